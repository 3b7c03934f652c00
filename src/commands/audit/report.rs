//! What an audit found.

use serde::Serialize;
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::error::{Error, ErrorKind};
use tttbench_core::exact::{Evidence, PolicySnapshot, Scope};
use tttbench_core::game::{MoveSet, MoveWord, Picture, Verdict};
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::search::mistake::{Direction, Mistake};
use tttbench_core::stats::Fraction;
use tttbench_core::text::marks;

use super::{
    Audit, AuditOptions, Blunders, Clue, Comparison, Difference, Grades, Losses, SampleReport,
    Share, requirement,
};
use crate::commands::annotated_game::AnnotatedGame;
use crate::commands::measure::{Finding, Method};
use crate::commands::{Conclusion, ForfeitCount, Header};

#[derive(Clone, Debug, Serialize)]
pub struct AuditReport {
    #[serde(flatten)]
    pub header: Header,
    pub player: String,
    /// The board that the audit started from, unless that is the start of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    pub method: Method,
    pub evidence: Option<Evidence>,
    /// Whether the audit ended early, and so holds only what was found until then.
    pub partial: bool,
    /// Whether `--time-limit` ended it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    #[serde(skip)]
    pub cut_short: Option<Error>,
    /// An example of how the order of moves changes the player's answer, if it does.
    #[serde(skip)]
    pub history_dependence: Option<String>,
    /// Whether the player is so slow that fewer questions were repeated.
    #[serde(skip)]
    pub is_slow: bool,
    pub scope: Scope,
    /// How often the player was asked.
    pub questions: u64,
    pub positions: u64,
    /// This and the accuracy are unknown on a board that is too large to solve.
    pub optimal: Option<u64>,
    /// The chance that the player's move keeps the value, in the positions where not every move
    /// does.
    pub accuracy: Option<Share>,
    pub exploitability: Option<Fraction>,
    pub clues: Vec<Clue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<SampleReport>,
    /// None for a side that was not audited.
    pub first: Option<SideReport>,
    pub second: Option<SideReport>,
    /// Where a candidate gives away some of the game's value.
    pub mistakes: Cases,
    pub blunders: Blunders,
    /// Where the player keeps the value, but may pass over a move that wins at once.
    pub delayed_wins: Cases,
    /// In how many of `delayed_wins` its later moves may let the win slip.
    #[serde(skip)]
    pub wins_at_risk: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Cases>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    pub totals: Totals,
    pub forfeits: Vec<ForfeitCount>,
    #[serde(flatten)]
    pub requirement: Option<Finding>,
    #[serde(skip)]
    pub snapshot: PolicySnapshot,
    #[serde(skip)]
    pub grades: Option<Grades>,
    /// How many cases of each kind a reader is shown.
    #[serde(skip)]
    pub shown: usize,
}

/// How many cases there are of each kind, since the lists may be cut.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals {
    pub mistakes: u64,
    pub delayed_wins: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SideReport {
    #[serde(skip)]
    pub seat: usize,
    #[serde(skip)]
    pub name: &'static str,
    /// Can be true only in an exact audit that was finished.
    pub never_loses: bool,
    /// Whether it is known that this side loses against best play.
    #[serde(skip)]
    pub loses_by_force: bool,
    /// What keeps `never_loses` from being a proof, if anything does.
    #[serde(skip)]
    pub caveat: Option<&'static str>,
    /// A sampled audit has none.
    pub worst_loss: Option<Fraction>,
    pub losing_line: Option<Vec<MoveWord>>,
    #[serde(skip)]
    pub ends_in_forfeit: bool,
    /// The losing game, move by move, unless the audit is sampled.
    #[serde(skip)]
    pub game: Option<AnnotatedGame>,
    #[serde(flatten)]
    pub losses: Option<Losses>,
}

/// Positions of one kind. In JSON it is the list.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Cases {
    /// The plainest first in a sample. Otherwise those that can arise in the player's own games come
    /// first, then by move. A long list is cut.
    pub listed: Vec<Case>,
    #[serde(skip)]
    pub total: u64,
    #[serde(skip)]
    pub reachable: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub board: String,
    /// The player's candidates; none where it forfeits.
    pub plays: Vec<MoveWord>,
    /// The moves that keep the value, or that win at once.
    pub best: Vec<MoveWord>,
    /// The other player's candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Vec<MoveWord>>,
    #[serde(flatten)]
    pub difference: Option<Difference>,
    /// For a delayed win: whether the player's later moves win against every defence, if known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub still_wins: Option<bool>,
    /// For the side to move.
    pub value: Option<Verdict>,
    /// None in a game whose positions do not tell.
    pub move_number: Option<usize>,
    /// Whether the position can arise in the player's own games. In a sample that is unknown.
    pub reachable: Option<bool>,
    /// For a sampled position: the moves that lead to it, and what went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveWord>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Mistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    #[serde(skip)]
    pub node: usize,
    #[serde(skip)]
    pub picture: Picture,
    #[serde(skip)]
    pub mover: &'static str,
    /// The player's candidates, and the moves that they are compared with.
    #[serde(skip)]
    pub squares: [MoveSet; 2],
}

impl SideReport {
    /// The games that the player was shown to lose.
    pub fn lost_games(&self) -> impl Iterator<Item = &AnnotatedGame> {
        self.game.iter().chain(self.losses.iter().flat_map(|it| &it.games).map(|it| &it.game))
    }

    /// If this side loses by force, a note that the loss is not the player's fault.
    pub fn excuse(&self) -> Option<String> {
        let (name, other) = (marks::tagged(self.name), ["second", "first"][self.seat]);
        (self.loses_by_force && !self.ends_in_forfeit)
            .then(|| format!("{name} loses even with perfect play; --side {other} leaves it out"))
    }
}

impl Case {
    /// A position with the player's moves, and those that they are compared with.
    pub fn new(game: &AnyGame, state: &AnyState, moves: [MoveSet; 2]) -> Self {
        let [plays, best] =
            moves.each_ref().map(|set| set.into_iter().map(|mv| game.move_word(mv)).collect());
        Self {
            board: board_text(game, state),
            plays,
            best,
            other: None,
            difference: None,
            still_wins: None,
            value: None,
            move_number: game.move_number(state),
            reachable: None,
            moves: None,
            kind: None,
            direction: None,
            node: 0,
            picture: game.picture(state),
            mover: game.seat_name(game.mover(state)),
            squares: moves.map(|set| set.into_iter().map(|mv| game.cell(state, mv)).collect()),
        }
    }
}

impl Audit<'_> {
    /// A report with nothing found yet.
    pub(super) fn blank_report(&self) -> AuditReport {
        let has_start = !matches!(self.options.start, StartSpec::Initial);
        AuditReport {
            header: Header::new("audit", self.game.name()),
            player: self.player.label.clone(),
            start: has_start.then(|| board_text(self.game, &self.root.state)),
            method: Method::Sampled,
            evidence: None,
            partial: false,
            timed_out: false,
            cut_short: None,
            history_dependence: None,
            is_slow: false,
            scope: Scope::Sample,
            questions: 0,
            positions: 0,
            optimal: None,
            accuracy: None,
            exploitability: None,
            clues: Vec::new(),
            sample: None,
            first: None,
            second: None,
            mistakes: Cases::default(),
            blunders: Blunders::default(),
            delayed_wins: Cases::default(),
            wins_at_risk: 0,
            against: self.rival.as_ref().map(|rival| rival.label.clone()),
            differences: None,
            comparison: None,
            totals: Totals::default(),
            forfeits: Vec::new(),
            requirement: None,
            snapshot: PolicySnapshot::default(),
            grades: None,
            shown: self.options.shown,
        }
    }
}

impl AuditReport {
    /// Adds what follows from the findings.
    pub(super) fn concluded(mut self, options: &AuditOptions) -> Self {
        self.partial = self.cut_short.is_some();
        self.totals = Totals {
            mistakes: self.mistakes.total,
            delayed_wins: self.delayed_wins.total,
            differences: self.differences.as_ref().map(|cases| cases.total),
        };
        self.requirement = requirement::judge(options, &self);
        self
    }

    /// The sides that were audited.
    pub fn sides(&self) -> impl Iterator<Item = &SideReport> {
        self.first.iter().chain(&self.second)
    }

    pub fn was_interrupted(&self) -> bool {
        !self.timed_out
            && self.cut_short.as_ref().is_some_and(|why| why.kind() == ErrorKind::Interrupted)
    }

    pub fn conclusion(&self, allow_forfeits: bool) -> Conclusion {
        let was_interrupted = self.was_interrupted();
        let gave_up = self.partial && !was_interrupted && !self.timed_out;
        Conclusion {
            was_interrupted,
            findings: Vec::from_iter(self.requirement.clone()),
            ..Conclusion::of_forfeits(&self.forfeits, allow_forfeits && !gave_up)
        }
    }
}
