//! Reversi on 8x8, 6x6 and 4x4. Black, the first seat, moves first.

mod discs;
mod evaluation;
mod expert;
mod kernel;
mod layout;
mod notation;
mod patterns;
mod perft;
mod players;
mod playout;
mod rules;
mod solver;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use layout::Layout;
pub use rules::Reversi;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;

use super::{Family, GameFamily, LoadedGame};
use discs::{Discs, Squares};
use kernel::{Kernel, compiled, with_kernel};
use layout::with_neighbours;
use rules::TITLE;
use rules::{PASS, State};

impl GameFamily for Layout {
    const FAMILY: Family = Family {
        forms: &["reversi", "reversi:4", "reversi:6"],
        extensions: &["obf"],
        samples: &["reversi", "reversi:4", "reversi:6"],
        wrong_game_hint: players::wrong_game_hint,
        has_margin: true,
        ..Family::new(TITLE, &["reversi", "othello"])
    };

    fn named(_: &str, size: &str) -> Result<Self> {
        Self::parse(size)
    }

    fn load(self, _: Option<&str>, _: usize) -> Result<LoadedGame> {
        Ok(LoadedGame::Board(AnyGame::new(Reversi::new(self))))
    }
}
