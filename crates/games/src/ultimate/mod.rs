//! Ultimate tic-tac-toe: nine small boards, of which three in a line win. `o` moves first.

mod evaluation;
mod expert;
mod history;
mod lanes;
mod network;
mod notation;
mod players;
mod playout;
mod rules;
mod small;
mod solver;
mod state;
#[cfg(test)]
mod tests;

pub use rules::Variant;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;

use super::{Family, GameFamily, LoadedGame};
use rules::{TITLE, Ultimate};

impl GameFamily for Variant {
    const FAMILY: Family = Family {
        forms: &["ultimate", "ultimate:codingame"],
        samples: &["ultimate", "ultimate:codingame"],
        wrong_game_hint: players::wrong_game_hint,
        ..Family::new(TITLE, &["ultimate", "uttt"])
    };

    fn named(_: &str, options: &str) -> Result<Self> {
        Self::parse(options)
    }

    fn load(self, _: Option<&str>, _: usize) -> Result<LoadedGame> {
        Ok(LoadedGame::Board(AnyGame::new(Ultimate(self))))
    }
}
