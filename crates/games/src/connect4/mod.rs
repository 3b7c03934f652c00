//! Connect Four, on 7x6 and on every other board that fits 128 bits. `o` moves first.

mod bits;
mod book;
mod evaluation;
mod expert;
mod layout;
mod notation;
mod players;
mod playout;
mod rules;
mod shape;
mod solver;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use shape::Shape;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;

use super::{Family, GameFamily, LoadedGame};
use bits::Bits;
use layout::Layout;
use rules::TITLE;
use rules::{ConnectFour, State, with_layout};

impl GameFamily for Shape {
    const FAMILY: Family = Family {
        forms: &["connect4", "connect4:W,H", "connect4:W,H,K"],
        samples: &["connect4", "connect4:4,4,3", "connect4:8,7", "connect4:12,5", "connect4:9,9,5"],
        styles: &["kaggle"],
        wrong_game_hint: players::wrong_game_hint,
        // Few rounds, because the slow `perfect` is paired with each of nine other players.
        ladder_rounds: Some(10),
        ..Family::new(TITLE, &["connect4", "connect-four", "connectx"])
    };

    fn named(_: &str, numbers: &str) -> Result<Self> {
        Self::parse(numbers)
    }

    fn load(self, _: Option<&str>, _: usize) -> Result<LoadedGame> {
        Ok(LoadedGame::Board(AnyGame::new(ConnectFour::new(self))))
    }
}
