//! The list of a game's built-in players.

use serde::Serialize;

use super::Header;
use crate::catalog::{GameSpec, with_game};
use crate::error::Result;
use crate::game::MAX_SEATS;
use crate::players::{Options, Roster};

#[derive(Serialize)]
pub struct PlayerList {
    #[serde(flatten)]
    pub header: Header,
    pub players: Vec<Listing>,
}

#[derive(Serialize)]
pub struct Listing {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub options: Vec<OptionListing>,
    pub summary: &'static str,
}

#[derive(Serialize)]
pub struct OptionListing {
    pub name: &'static str,
    pub default: String,
}

pub fn players(spec: GameSpec) -> Result<PlayerList> {
    let header = Header::new("players", spec);
    with_game!(spec, MAX_SEATS, |game| Ok(PlayerList { header, players: listings(&game) }))
}

/// The players that can play this game.
fn listings<G: Roster>(game: &G) -> Vec<Listing> {
    let listings = game.builtins().into_iter().filter_map(|builtin| {
        let mut options = Options::default();
        (builtin.build)(game, &mut options).ok()?;
        let options = options.declared().iter().cloned();
        Some(Listing {
            name: builtin.names[0],
            aliases: &builtin.names[1..],
            options: options.map(|(name, default)| OptionListing { name, default }).collect(),
            summary: builtin.summary,
        })
    });
    listings.collect()
}
