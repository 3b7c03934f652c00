//! The players that suit any game for two with nothing hidden.

use super::builtin::{Builtin, random};
use super::{perfect, sampling, searching};
use crate::search::Evaluate;
use crate::search::solve::Solve;

/// The players that any board game can have: the searching ones, the Monte Carlo ones and
/// `perfect`. `adapt` may change each searching player.
pub fn standard<G: Evaluate + Solve>(adapt: fn(Builtin<G>) -> Builtin<G>) -> Vec<Builtin<G>> {
    let searching = searching::builtins().into_iter().map(adapt);
    searching.chain(sampling::builtins()).chain([perfect::builtin()]).collect()
}

/// `random` and the [`standard`] players, for a game that has none of its own.
pub fn of_any_board_game<G: Evaluate + Solve>() -> Vec<Builtin<G>> {
    [random("Any legal move")].into_iter().chain(standard(|player| player)).collect()
}
