//! What a game says about solving it.

use super::minimax::{Algorithm, PLAYER_TABLE_BYTES};
pub use super::solver::{Aim, Solution, Solver, Value, verdict};
use super::textbook::Textbook;
use super::threats::TacticalSuite;
use crate::control::Control;
use crate::error::Result;
use crate::game::{MoveSet, PerfectInfo, Verdict};

/// How a game is solved. A score is the final margin in games that have one, and else 1, 0 or -1.
pub trait Solve: PerfectInfo {
    /// With up to this many empty cells, one position is solved in a moment.
    fn quick_empties(&self) -> usize {
        16
    }

    /// With up to this many empty cells, thousands of positions are solved in a few seconds.
    fn bulk_empties(&self) -> usize {
        10
    }

    /// Roughly how fast the solver is. It scales the budgets of nodes that seeded audits rest on,
    /// so it stays the same when the solver gets quicker.
    fn nodes_per_millisecond(&self) -> u64 {
        10_000
    }

    /// Whether the game's solvers customarily give a score that says how soon it is won: 1 more
    /// than the moves that the winner had left.
    fn scores_distance(&self) -> bool {
        false
    }

    /// Whether one solver takes all the positions of a file, and so learns from each for the next.
    fn keeps_table_for_a_file(&self) -> bool {
        false
    }

    /// A new solver, or why there is none for these rules. Cheap: it allocates only when it solves.
    fn solver(&self, _resources: Resources) -> Result<Box<dyn Solver<Self>>> {
        Textbook { algorithm: Algorithm::AlphaBeta, table: true, narrow: false }
            .solver(self, PLAYER_TABLE_BYTES)
    }

    /// The mover's value, if an opening book has it. `solve` never asks.
    fn book_value(&self, _state: &Self::State) -> Option<Verdict> {
        None
    }

    /// The positions that audits of these rules sample, if there are standard ones.
    fn suite(&self) -> Option<Suite> {
        None
    }

    /// The positions that audits grade by wins by threats, where the board is too large to solve.
    fn tactical_suite(&self) -> Option<TacticalSuite> {
        None
    }

    /// The moves that `perfect` prefers among those that keep `value`, if it has any.
    fn sensible_moves(&self, state: &Self::State, _value: Verdict) -> MoveSet {
        self.legal(state)
    }

    /// Refuses a position of a size that usually takes far too long with `resources`.
    fn refuse_if_hopeless(&self, _state: &Self::State, _resources: Resources) -> Result<()> {
        Ok(())
    }

    /// Whether a short trial shows that the solver can manage a position that
    /// [`Self::refuse_if_hopeless`] refuses. The answer depends on the position alone.
    fn is_easy(&self, _state: &Self::State, _control: &Control) -> Result<bool> {
        Ok(false)
    }
}

/// Standard positions with the value of every move. Once released, a suite never changes.
pub struct Suite {
    pub name: &'static str,
    /// A position on each line, as `audit --save-positions` writes them.
    pub lines: &'static str,
}

/// The threads and memory that a solver may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resources {
    /// Every thread and all the memory. The solver counts its nodes as the job's progress.
    All,
    /// The calling thread and a little memory, as a player in a match may.
    OneThread,
}

impl Resources {
    pub fn threads(self, control: &Control) -> usize {
        if self == Self::All { control.threads() } else { 1 }
    }

    pub fn memory(self, control: &Control) -> u64 {
        const MAX_FOR_ONE_THREAD: u64 = 512 << 20;
        match self {
            Self::All => control.memory(),
            Self::OneThread => {
                MAX_FOR_ONE_THREAD.min(control.memory() / (2 * control.threads() as u64))
            }
        }
    }
}
