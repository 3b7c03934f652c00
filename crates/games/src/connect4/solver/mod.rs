//! The exact solver. It never looks in the book.

mod children;
mod follow_up;
mod key;
mod node;
mod ordering;
mod root;
mod search;
mod table;
mod team;
#[cfg(test)]
mod tests;

use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{MoveSet, Verdict};
use tttbench_core::search::solve::{Resources, Solve, Solver, Suite};

use super::shape::MAX_COLUMNS;
use super::{ConnectFour, Shape, State, book, players};
use root::ConnectFourSolver;

/// The empty 8x7 board takes hours, and the next sizes far longer.
const MAX_EMPTIES: i32 = 56;
/// With more empty cells than 7x6 has, a player could think for minutes about one move.
const MAX_EMPTIES_IN_PLAY: i32 = 42;
/// With lines of five or more, fewer games are decided early.
const MAX_EMPTIES_WITH_LONG_LINES: i32 = 30;
/// What `is_easy` may take: a second or so.
const TRIAL_NODES: u64 = 4_000_000;
/// Fixed, so that the machine cannot change what `is_easy` answers.
const TRIAL_MEMORY: u64 = 64 << 20;

impl Solve for ConnectFour {
    fn quick_empties(&self) -> usize {
        34
    }

    fn bulk_empties(&self) -> usize {
        20
    }

    fn nodes_per_millisecond(&self) -> u64 {
        5_000
    }

    fn scores_distance(&self) -> bool {
        true
    }

    fn keeps_table_for_a_file(&self) -> bool {
        true
    }

    fn solver(&self, resources: Resources) -> Result<Box<dyn Solver<Self>>> {
        Ok(match (self.narrow, self.shape.width) {
            (Some(_), ..=8) => Box::new(ConnectFourSolver::<u64, 8>::new(self, resources)),
            (Some(_), _) => Box::new(ConnectFourSolver::<u64, 16>::new(self, resources)),
            _ => Box::new(ConnectFourSolver::<u128, MAX_COLUMNS>::new(self, resources)),
        })
    }

    fn suite(&self) -> Option<Suite> {
        let suite = Suite { name: "connect4-1", lines: include_str!("../suite.txt") };
        (self.shape == Shape::STANDARD).then_some(suite)
    }

    fn book_value(&self, state: &State) -> Option<Verdict> {
        book::value(self, state)
    }

    /// In a lost position every move keeps the value, even one that lets a beginner win at once.
    fn sensible_moves(&self, state: &State, value: Verdict) -> MoveSet {
        if value == Verdict::Loss {
            players::stubborn(self, state)
        } else {
            players::safe(self, state)
        }
    }

    fn refuse_if_hopeless(&self, state: &State, resources: Resources) -> Result<()> {
        let (most, too_long) = match resources {
            Resources::All => (MAX_EMPTIES, "could take days or far longer"),
            Resources::OneThread if self.shape.k > Shape::STANDARD.k => {
                (MAX_EMPTIES_WITH_LONG_LINES, "would take too long")
            }
            Resources::OneThread => (MAX_EMPTIES_IN_PLAY, "would take too long"),
        };
        // Shorter lines come within a few moves, on any board.
        let empties = self.empties(state);
        if empties > most && state.open != 0 && self.shape.k >= Shape::STANDARD.k {
            refuse!(
                TooLarge: "solving {empties} empty cells {too_long}; start from a position with at most {most}"
            );
        }
        Ok(())
    }

    fn is_easy(&self, state: &State, control: &Control) -> Result<bool> {
        let own = Control::new(Some(1), Some(TRIAL_MEMORY), |_| {});
        let mut solver = self.solver(Resources::All)?;
        solver.stop_at(TRIAL_NODES);
        let found = solver.value(self, state, &own);
        control.proceed().map(|()| found.is_ok())
    }
}
