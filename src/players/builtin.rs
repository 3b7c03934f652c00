//! How a game lists its built-in players.

use super::board_players::BoardPlayers;
use super::bot::Protocol;
use super::{Entrant, Options, PlayerSpec};
use crate::error::{Result, refuse};
use crate::game::Game;

/// A game with players of its own.
pub trait Roster: Protocol + BoardPlayers {
    fn builtins(&self) -> Vec<Builtin<Self>>;
    /// Who plays in a tournament that names nobody, weakest first.
    fn ladder(&self) -> Vec<String>;

    /// The player that `gtp:COMMAND` names.
    fn engine(&self, _command: &str, _spec: &PlayerSpec) -> Result<Entrant<Self>> {
        refuse!("gtp: engines play only Reversi; add --game reversi, or run a bot with cmd:")
    }
}

type Build<G> = Box<dyn Fn(&G, &mut Options) -> Result<Entrant<G>>>;

pub struct Builtin<G: Game> {
    /// Its name, then its other names.
    pub names: &'static [&'static str],
    pub summary: &'static str,
    /// Reads its options and makes the player. It must be quick: `players` calls it to learn them.
    pub build: Build<G>,
}

impl<G: Game> Builtin<G> {
    pub fn new(
        names: &'static [&'static str],
        summary: &'static str,
        build: impl Fn(&G, &mut Options) -> Result<Entrant<G>> + 'static,
    ) -> Self {
        Self { names, summary, build: Box::new(build) }
    }
}
