//! Reads Reversi's boards and recorded scores.

use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Move, PerfectInfo, Status};
use tttbench_core::notation::Notated;
use tttbench_core::text::listed;

use super::{Discs, PASS, Reversi, State};
use tttbench_core::notation::game_files::Rules;

impl Notated for Reversi {
    fn file_rules(&self) -> Option<Rules> {
        Some(Rules::Othello { side: self.layout.size as usize })
    }

    fn has_discs(&self) -> bool {
        true
    }

    fn board_names_mover(&self) -> bool {
        true
    }

    fn records_scores(&self) -> bool {
        true
    }

    fn other_marks(&self) -> &'static [(char, usize)] {
        &[('*', 0)]
    }

    fn state_from_cells(&self, cells: &[Option<usize>], mover: Option<usize>) -> Result<State> {
        let mover = mover.unwrap_or(0);
        let held_by = |seat| {
            let held = (0..).zip(cells).filter(|(_, cell)| **cell == Some(seat));
            held.fold(0, |discs, (index, _)| discs | 1 << self.layout.square(Move(index)))
        };
        let discs = Discs { own: held_by(mover), other: held_by(1 - mover) };
        if self.layout.empty(discs) & (Discs::START.own | Discs::START.other) != 0 {
            refuse!("one of the four middle squares is empty, and they are full from the start");
        }
        Ok(self.with_discs(discs, mover))
    }

    fn why_illegal(&self, state: &State, mv: Move) -> String {
        let why = if mv == PASS { "is not allowed while there is a move" } else { "flips nothing" };
        let legal = listed(self.legal(state).into_iter().map(|mv| self.move_name(mv)), "or");
        format!("{why}; {} can play {legal}", self.seat_name(self.mover(state)))
    }

    /// Black's discs, with the empty squares given to the winner or split in a draw.
    fn recorded_score(&self, state: &State) -> Option<u32> {
        let Status::Over(outcome) = self.status(state) else { return None };
        Some((self.layout.area + i32::from(outcome.margin)) as u32 / 2)
    }
}
