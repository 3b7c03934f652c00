//! What each move of a game did to its value.

use super::mistake::{Mistake, Tactic};
use super::solve::Solve;
use crate::game::{Move, MoveSet, Verdict};
use crate::notation::Notated;

/// Values are for the mover, and `None` where they were not found.
pub struct Annotation<G: Solve> {
    pub state: G::State,
    pub mv: Move,
    /// From 1. Passes are not counted, so a pass has the number of the next move.
    pub number: usize,
    /// Whether the same side moves next.
    keeps_turn: bool,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
    /// Where a value before or after is unknown: the margin that `expert` expects.
    pub estimates: [Option<f64>; 2],
    /// Every move that keeps the value.
    pub best: Option<MoveSet>,
    pub tactic: Option<Tactic>,
    pub forced_win: Option<ForcedWin>,
    /// Where `best` is unknown: some moves that are proved to avoid the mistake.
    pub proved_better: MoveSet,
    /// Whether the move is part of an opening that the players were given.
    pub is_given: bool,
}

/// A short win that a move passed over or allowed.
#[derive(Clone, Copy)]
pub struct ForcedWin {
    pub kind: Mistake,
    /// The length of the win, in the winner's moves.
    pub moves: u8,
}

impl<G: Solve + Notated> Annotation<G> {
    /// The moves of a game, with only what needs no solver.
    pub fn unsolved(game: &G, start: &G::State, moves: &[Move]) -> Vec<Self> {
        let (mut next, mut next_number) = (start.clone(), game.move_number(start).unwrap_or(1));
        let annotation = |&mv: &Move| {
            let (state, number) = (next.clone(), next_number);
            next_number += usize::from(Some(mv) != game.pass());
            game.play(&mut next, mv);
            Self {
                keeps_turn: game.keeps_turn(&state, &next),
                mv,
                number,
                before: None,
                after: None,
                estimates: [None; 2],
                best: None,
                tactic: Tactic::of(game, &state),
                forced_win: None,
                proved_better: MoveSet::EMPTY,
                is_given: false,
                state,
            }
        };
        moves.iter().map(annotation).collect()
    }

    /// The value of the next position, for the side that made this move.
    pub fn for_mover(&self, next: Verdict) -> Verdict {
        if self.keeps_turn { next } else { next.opposite() }
    }

    /// What is wrong with the move, whoever chose it.
    pub fn flaw(&self) -> Option<Mistake> {
        let by_value = Mistake::of(self.mv, self.tactic, self.before.zip(self.after));
        by_value.or(self.forced_win.map(|win| win.kind))
    }

    /// What the player did wrong.
    pub fn mistake(&self) -> Option<Mistake> {
        self.flaw().filter(|_| !self.is_given)
    }

    /// The length of the forced win, if the mistake is to miss or allow one.
    pub fn win_in(&self) -> Option<u8> {
        self.forced_win.filter(|win| self.mistake() == Some(win.kind)).map(|win| win.moves)
    }

    /// The moves to show in place of a mistake. For a missed win in one, those that win at once.
    pub fn better(&self) -> MoveSet {
        match (self.mistake(), self.tactic) {
            (None, _) => MoveSet::EMPTY,
            (Some(kind), Some(tactic)) if kind == tactic.missed => tactic.moves.into(),
            _ => self.best.as_ref().unwrap_or(&self.proved_better).clone(),
        }
    }
}
