//! Iterative deepening: one ply deeper each time, until the budget is spent.

use super::negamax::{Negamax, Node};
use super::table::TranspositionTable;
use super::{Algorithm, Estimates, MAX_DEPTH, PLAYER_TABLE_BYTES, Search};
use crate::control::Control;
use crate::error::Result;
use crate::game::MoveSet;
use crate::search::budget::{Budget, Meter};
use crate::search::{Aborted, Evaluate};

/// The best moves of the deepest search that finished, and its depth. Depth 1 always finishes.
/// If `fastest`, it prefers the soonest win and the latest loss.
pub fn deepen<G: Evaluate>(
    game: &G,
    state: &G::State,
    budget: Budget,
    fastest: bool,
    control: &Control,
) -> Result<(MoveSet, u32)> {
    let (meter, root) = (budget.start(), Node::root(game, state));
    // Nothing is kept from earlier decisions, which would change how far a budget of nodes goes.
    let mut search = Search::<G, Estimates>::new(Algorithm::Pvs, None).fastest(fastest);
    let mut finished = (MoveSet::EMPTY, 0);
    for depth in 1..=MAX_DEPTH {
        search.table = Some(TranspositionTable::new(PLAYER_TABLE_BYTES));
        search.meter = if depth == 1 { Meter::ENDLESS } else { meter };
        let mut negamax = Negamax::new(&mut search, game, control);
        match negamax.best_moves(&root, depth, finished.0.first()) {
            Ok(best) => finished = (best, depth),
            Err(Aborted) => break,
        }
        if !negamax.reached_horizon || game.legal(state).len() == 1 {
            break;
        }
    }
    control.proceed().map(|()| finished)
}
