//! What an audit found, and the part of the grading that does not depend on how it asked.

use std::collections::BTreeMap;

use super::answer::Answer;
use super::blunders::Blunders;
use super::case::{Case, Cases};
use super::clues::{Clue, add_network_clues, clues};
use super::comparison::Comparison;
use super::sample_report::SampleReport;
use super::setup::Audit;
use super::side::SideReport;
use super::tactics_report::TacticsReport;
use super::value_head::ValueReport;
use crate::any_game::AnyGame;
use crate::error::Error;
use crate::exact::{Evidence, Method, PlayerQuery, PolicySnapshot, Scope};
use crate::message::Message;
use crate::notation::board_text;
use crate::players::ForfeitCount;
use crate::review::Share;
use crate::stats::Fraction;

#[derive(Clone, Debug)]
pub struct Findings {
    pub coverage: Coverage,
    pub player: Inquiry,
    /// The player that it is compared with.
    pub rival: Option<Inquiry>,
    /// The sides that were audited, the first mover first.
    pub sides: Vec<SideReport>,
    pub grades: Grades,
    /// With the rival, or with a baseline.
    pub comparison: Option<Comparison>,
}

/// Which positions were asked about, with what only that kind of audit finds.
#[derive(Clone, Debug)]
pub enum Coverage {
    Whole(WholeGame),
    Sample(SampleReport),
}

#[derive(Clone, Debug)]
pub struct WholeGame {
    pub scope: Scope,
    /// Only if the answers are exact and complete, and no position repeats in the player's games.
    pub exploitability: Option<Fraction>,
    /// Where the player keeps the value, but may pass over a move that wins at once.
    pub delayed_wins: Cases,
    /// In how many of `delayed_wins` its later moves may let the win slip.
    pub wins_at_risk: u64,
    /// Where the player keeps a won position, but may never finish the game. `None` in a game that
    /// always ends.
    pub endless_wins: Option<Cases>,
    /// An example of how the order of moves changes the player's answer, if it does.
    pub history_dependence: Option<Message>,
    /// Whether the player is so slow that fewer questions were repeated.
    pub is_slow: bool,
}

/// How the questions to one player went.
#[derive(Clone, Debug)]
pub struct Inquiry {
    pub label: String,
    pub method: Method,
    /// Why the method is `Estimated`, and what would make it exact.
    pub why_estimated: Option<Message>,
    pub evidence: Option<Evidence>,
    /// Whether it fails in positions that its own moves did not lead to.
    pub needs_own_games: bool,
    pub questions: u64,
    pub forfeits: Vec<ForfeitCount>,
    /// Why the questions ended early, if they did.
    pub cut_short: Option<Error>,
}

/// The player's answers, held against the right moves.
#[derive(Clone, Debug)]
pub struct Grades {
    pub positions: u64,
    /// The chance that the player's move keeps the value, in the positions where not every move
    /// does. On a board that is too large to solve, it is that on the tactical suite, if any.
    pub accuracy: Option<Share>,
    /// Where a candidate gives away some of the game's value.
    pub mistakes: Cases,
    pub blunders: Blunders,
    pub clues: Vec<Clue>,
    /// Only for a network with a value.
    pub value: Option<ValueReport>,
    /// What a baseline keeps: the replies, and by board the chance of a right move.
    pub snapshot: PolicySnapshot,
    pub chances: BTreeMap<String, f64>,
}

impl Findings {
    pub fn whole(&self) -> Option<&WholeGame> {
        if let Coverage::Whole(whole) = &self.coverage { Some(whole) } else { None }
    }

    pub fn sample(&self) -> Option<&SampleReport> {
        if let Coverage::Sample(sample) = &self.coverage { Some(sample) } else { None }
    }

    pub fn tactics(&self) -> Option<&TacticsReport> {
        self.sample()?.tactics.as_deref()
    }

    /// In how many positions it was graded, and in how many it errs, a tactical suite included.
    pub fn totals(&self) -> [u64; 2] {
        let tactical = |count: fn(&TacticsReport) -> u64| self.tactics().map_or(0, count);
        let Grades { positions, mistakes, .. } = &self.grades;
        [
            positions + tactical(TacticsReport::positions),
            mistakes.total + tactical(|it| it.mistakes.total),
        ]
    }

    /// The listed mistakes, with those on a tactical suite last.
    pub fn all_mistakes(&self) -> impl Iterator<Item = &Case> {
        let tactical = self.tactics().into_iter().flat_map(|it| &it.mistakes.listed);
        self.grades.mistakes.listed.iter().chain(tactical)
    }

    pub fn scope(&self) -> Scope {
        self.whole().map_or(Scope::Sample, |whole| whole.scope)
    }

    /// In how many positions every candidate is right. Unknown on a board too large to solve.
    pub fn optimal(&self) -> Option<u64> {
        let Grades { positions, mistakes, .. } = &self.grades;
        self.sample().is_none_or(|sample| sample.is_solved).then(|| positions - mistakes.total)
    }

    /// Why the audit has no accuracy, if it has none.
    pub fn why_no_accuracy(&self) -> &'static str {
        match (self.scope(), self.optimal()) {
            _ if self.player.is_partial() => "the audit ended early",
            (Scope::Reachable, _) if self.player.needs_own_games => {
                "it can be asked only about its own games"
            }
            (Scope::Reachable, _) => "the gate needs only the positions of its own games",
            (Scope::Sample, Some(_)) => {
                "the solver reached no position with both good and bad moves"
            }
            (_, Some(_)) => "none of its positions has both good and bad moves",
            (_, None) => "the board is too large to solve",
        }
    }

    /// This and the methods below hold for the player and its rival together.
    pub fn method(&self) -> Method {
        self.why_estimated().map_or(self.player.method, |_| Method::Estimated)
    }

    pub fn why_estimated(&self) -> Option<&Message> {
        self.inquiries().find_map(|it| it.why_estimated.as_ref())
    }

    pub fn evidence(&self) -> Option<Evidence> {
        self.inquiries().map(|it| it.evidence).min()?
    }

    pub fn forfeits(&self) -> Vec<ForfeitCount> {
        ForfeitCount::sum(self.inquiries().flat_map(|it| it.forfeits.clone()))
    }

    pub fn cut_short(&self) -> Option<&Error> {
        self.inquiries().find_map(|it| it.cut_short.as_ref())
    }

    /// Whether the audit ended early, and so holds only what was found until then.
    pub fn is_partial(&self) -> bool {
        self.cut_short().is_some()
    }

    fn inquiries(&self) -> impl Iterator<Item = &Inquiry> {
        std::iter::once(&self.player).chain(&self.rival)
    }
}

impl Inquiry {
    pub fn is_partial(&self) -> bool {
        self.cut_short.is_some()
    }

    pub(super) fn new(query: &PlayerQuery, method: Method, evidence: Option<Evidence>) -> Self {
        let (label, cut_short) = (query.factory.label.clone(), query.cut_short().cloned());
        let (questions, forfeits) = (query.questions(), query.forfeits());
        let (why_estimated, needs_own_games) = (None, query.factory.needs_own_games());
        Self {
            label,
            method,
            why_estimated,
            evidence,
            needs_own_games,
            questions,
            forfeits,
            cut_short,
        }
    }
}

impl Grades {
    pub(super) fn of<'a>(
        audit: &Audit,
        answers: impl Iterator<Item = Answer<'a>> + Clone,
        positions: u64,
        accuracy: Option<Share>,
        mistakes: Cases,
    ) -> Self {
        let Audit { game, listing, .. } = *audit;
        let blunders = Blunders::of(game, answers.clone(), listing.max_blunders);
        let clues = if mistakes.total > 0 { clues(game, answers) } else { Vec::new() };
        let (snapshot, chances) = Default::default();
        Self { positions, accuracy, mistakes, blunders, clues, value: None, snapshot, chances }
    }

    /// Adds what only a network has.
    pub(super) fn add_network<'a>(
        &mut self,
        game: &AnyGame,
        answers: impl Iterator<Item = Answer<'a>> + Clone,
        value: Option<ValueReport>,
    ) {
        add_network_clues(&mut self.clues, game, answers, value.as_ref());
        self.value = value;
    }

    /// Keeps the answers for a baseline.
    pub(super) fn keep<'a>(
        &mut self,
        game: &AnyGame,
        answers: impl Iterator<Item = Answer<'a>> + Clone,
        with_chances: bool,
    ) {
        self.snapshot.extend(game, answers.clone().map(|it| (it.state.clone(), it.policy.clone())));
        if with_chances {
            let decisive = answers.filter(|it| it.is_decisive(game));
            self.chances = decisive.map(|it| (board_text(game, it.state), it.chance())).collect();
        }
    }
}
