//! The positions of a sample, with what is known of their moves.

use super::asking::SeededQuery;
use super::tactics::TacticalSample;
use crate::any_game::AnyGame;
use crate::audit::answer::Answer;
use crate::audit::sample_report::{ReferencePlayer, SampleSource};
use crate::error::Result;
use crate::game::{Move, MoveSet, Policy, Start, Verdict};
use crate::notation::{board_text, moves_text, read_written};
use crate::search::mistake::{Mistake, Tactic};
use crate::search::solve::verdict;
use crate::text::marks::Marks;

/// The decisive positions that a player is asked about.
pub struct Sample {
    pub source: SampleSource,
    pub seed: u64,
    pub positions: Vec<SampledPosition>,
    pub tactics: Option<Box<TacticalSample>>,
    pub(super) reference_players: Vec<ReferencePlayer>,
}

pub struct SampledPosition {
    pub start: Start<AnyGame>,
    /// Each legal move's margin, or 1, 0 or -1. There are none on a board too large to solve.
    pub scores: Vec<(Move, i32)>,
    pub tactic: Option<Tactic>,
}

impl Sample {
    pub fn new(source: SampleSource, seed: u64, positions: Vec<SampledPosition>) -> Self {
        Self { source, seed, positions, tactics: None, reference_players: Vec::new() }
    }

    /// The sample's games are numbered from 1.
    pub(super) fn ask(&self, player: &SeededQuery) -> Result<Vec<Option<Policy>>> {
        player.ask_at(&Vec::from_iter(self.positions.iter().map(|it| &it.start)), 1)
    }

    pub fn is_solved(&self) -> bool {
        self.positions.iter().all(|position| position.value().is_some())
    }

    /// The answers, leaving out the positions that have none.
    pub(super) fn answers<'a>(
        &'a self,
        game: &AnyGame,
        policies: &'a [Option<Policy>],
    ) -> Vec<Answer<'a>> {
        let all = self.positions.iter().zip(policies).enumerate();
        Vec::from_iter(all.filter_map(|(index, (position, policy))| {
            Some(Answer {
                index,
                state: &position.start.state,
                policy: policy.as_ref()?,
                right: position.right_moves(game),
                value: position.value(),
                reachable: None,
                history: position.start.history.as_deref(),
            })
        }))
    }
}

impl SampledPosition {
    pub fn new(game: &AnyGame, start: Start<AnyGame>, scores: Vec<(Move, i32)>) -> Self {
        Self { tactic: Tactic::of(game, &start.state), start, scores }
    }

    /// The reverse of [`Self::line`]. A test reads every suite, so this cannot fail.
    pub fn of_suite(game: &AnyGame, line: &str) -> Self {
        let read = || {
            let (moves, scores) = line.split_once("; ")?;
            let start = read_written(game, &game.initial(), moves).ok()?;
            let scored = |entry: &str| {
                let (name, score) = entry.split_once(':')?;
                Some((game.move_named(&game.legal(&start.state), name)?, score.parse().ok()?))
            };
            let scores = scores.split("; ").map(scored).collect::<Option<_>>()?;
            Some(Self::new(game, start, scores))
        };
        read().expect("a suite is well-formed")
    }

    /// The position and its scores as a line that `solve --file` reads.
    pub fn line(&self, game: &AnyGame, marks: Marks) -> String {
        let position = match self.start.history.as_deref() {
            Some(moves @ [_, ..]) => moves_text(game, moves.iter().copied()),
            _ => marks.shown(&board_text(game, &self.start.state)).into_owned(),
        };
        let scored = |&(mv, score): &(Move, i32)| format!("; {}:{score}", game.move_name(mv));
        position + &String::from_iter(self.scores.iter().map(scored))
    }

    pub fn best_score(&self) -> Option<i32> {
        self.scores.iter().map(|&(_, score)| score).max()
    }

    pub fn value(&self) -> Option<Verdict> {
        self.best_score().map(verdict)
    }

    pub fn mistake(&self, mv: Move) -> Option<Mistake> {
        let after =
            self.scores.iter().find(|scored| scored.0 == mv).map(|scored| verdict(scored.1));
        Mistake::of(mv, self.tactic, self.value().zip(after))
    }

    /// The moves that are no mistake.
    pub fn right_moves(&self, game: &AnyGame) -> MoveSet {
        let Some(value) = self.value() else {
            return self
                .tactic
                .map_or_else(|| game.legal(&self.start.state), |tactic| tactic.moves.into());
        };
        self.scores
            .iter()
            .filter(|scored| verdict(scored.1) == value)
            .map(|scored| scored.0)
            .collect()
    }

    pub fn is_decisive(&self, game: &AnyGame) -> bool {
        self.right_moves(game) != game.legal(&self.start.state)
    }
}
