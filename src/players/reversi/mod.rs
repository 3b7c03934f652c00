//! The players of Reversi.

mod endgame;
mod engine;
mod ladder;

pub use ladder::is_rung;

use super::{Builtin, Entrant, PlayerSpec, Roster, perfect, sampling, searching};
use crate::error::Result;
use crate::games::reversi::Reversi;

impl Roster for Reversi {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        let mut builtins = ladder::builtins();
        builtins.extend(searching::builtins().into_iter().map(endgame::with_option));
        builtins.extend(sampling::builtins());
        builtins.push(perfect::builtin());
        builtins
    }

    fn ladder(&self) -> Vec<String> {
        let simple = ladder::builtins().into_iter().map(|builtin| builtin.names[0]);
        simple.chain(["alphabeta:depth=2", "alphabeta:depth=4"]).map(String::from).collect()
    }

    fn engine(&self, command: &str, spec: &PlayerSpec) -> Result<Entrant<Self>> {
        engine::entrant(command, spec)
    }
}
