//! The players of m,n,k games.

mod ladder;
mod rules;

use super::{Builtin, Roster, perfect, searching};
use crate::games::mnk::{Board, Mnk};

impl<B: Board> Roster for Mnk<B> {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        let mut builtins = ladder::builtins();
        builtins.extend(searching::builtins());
        builtins.push(perfect::builtin());
        builtins
    }
}
