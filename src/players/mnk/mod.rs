//! The players of m,n,k games.

mod ladder;
mod rules;
mod scorer;
mod trapper;

pub use ladder::is_rung;

use super::{Builtin, Roster, perfect, sampling, searching};
use crate::games::mnk::{Board, Mnk, Shape};

impl<B: Board> Roster for Mnk<B> {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        let mut builtins = ladder::builtins();
        builtins.extend(searching::builtins());
        builtins.extend(sampling::builtins());
        builtins.push(perfect::builtin());
        builtins.push(trapper::builtin());
        builtins
    }

    fn ladder(&self) -> Vec<String> {
        if self.shape() == Shape::TIC_TAC_TOE {
            return (1..=14).map(|rung| format!("ai{rung}")).collect();
        }
        ["ai1", "ai2", "ai5", "ai6", "alphabeta:depth=2", "alphabeta:depth=4"]
            .map(String::from)
            .into()
    }
}
