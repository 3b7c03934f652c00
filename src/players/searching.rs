//! The players that search a fixed number of plies ahead.

use super::{Builtin, Entrant, Fault, Kind, Options, Player, Turn};
use crate::error::Result;
use crate::game::Policy;
use crate::search::Evaluate;
use crate::search::alphabeta::AlphaBeta;

const MAX_DEPTH: u64 = 255;

pub fn builtins<G: Evaluate>() -> Vec<Builtin<G>> {
    vec![
        Builtin::new(
            &["alphabeta"],
            "Every move with the best minimax value, depth plies ahead",
            |game: &G, options| {
                let depth = options.whole("depth", game.default_depth().into(), 1..=MAX_DEPTH)?;
                entrant(depth, options)
            },
        ),
        Builtin::new(
            &["ai_abs_dls"],
            "alphabeta with depth = maxdepth + 1",
            |game: &G, options| {
                let default = u64::from(game.default_depth()) - 1;
                entrant(options.whole("maxdepth", default, 0..=MAX_DEPTH - 1)? + 1, options)
            },
        ),
    ]
}

fn entrant<G: Evaluate>(depth: u64, options: &mut Options) -> Result<Entrant<G>> {
    let (depth, table) = (depth as u32, options.switch("table", true)?);
    Ok(Entrant::new(Kind::Exact, move || Ok(Searcher { search: AlphaBeta::new(table), depth })))
}

struct Searcher<G: Evaluate> {
    search: AlphaBeta<G>,
    depth: u32,
}

impl<G: Evaluate> Player<G> for Searcher<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        Ok(self.search.best_moves(turn.game, &turn.view, self.depth, turn.control)?.into())
    }
}
