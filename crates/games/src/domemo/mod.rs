//! DOMEMO: each player sees every hand but its own, and calls the numbers that it thinks it holds.

mod deal;
mod drawing;
mod play;
mod players;
mod playout;
mod request;
mod rules;
mod setup;
#[cfg(test)]
mod tests;
mod tiles;
mod view;

pub use rules::Domemo;
pub use setup::Variant;

use tttbench_core::error::Result;

use super::{Family, GameFamily, LoadedGame};
use rules::State;
use rules::TITLE;
use setup::{SEATS, Setup};
use tiles::{NUMBERS, Tiles, every_call};
use view::{Call, View, hits};

impl GameFamily for Variant {
    const FAMILY: Family = Family {
        samples: &["domemo", "domemo:again=true"],
        wrong_game_hint: players::wrong_game_hint,
        is_ranked: true,
        ..Family::new(TITLE, &["domemo"])
    };

    fn named(_: &str, options: &str) -> Result<Self> {
        Self::parse(options)
    }

    fn load(self, _: Option<&str>, seats: usize) -> Result<LoadedGame> {
        Domemo::new(self, seats).map(LoadedGame::Ranked)
    }
}
