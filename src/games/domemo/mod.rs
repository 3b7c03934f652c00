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

pub use setup::Variant;

use super::{AnyGame, Control, Family, GameFamily, GameTask};
use crate::error::Result;
use rules::{Domemo, State};
use setup::{SEATS, Setup};
use tiles::{NUMBERS, Tiles};
use view::{Call, View, hits};

impl GameFamily for Variant {
    const FAMILY: Family = Family {
        #[cfg(test)]
        samples: &["domemo", "domemo:again=true"],
        wrong_game_hint: players::wrong_game_hint,
        ..Family::of::<Domemo>(&["domemo"])
    };

    fn named(_: &str, options: &str) -> Result<Self> {
        Self::parse(options)
    }

    fn run<T: GameTask>(self, task: T, control: &Control) -> Result<T::Output> {
        let game = Domemo::new(self, task.seats())?;
        task.ranked_game(game, control)
    }
}

impl AnyGame for Domemo {}
