//! Depth-limited alpha-beta search.

use rustc_hash::FxHashMap;

use super::Evaluate;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, MoveSet, Status};

const INFINITY: i32 = i32::MAX - 1;
const MOST_ENTRIES: usize = 1 << 18;

type Bounds = (i32, i32);

pub struct AlphaBeta<G: Evaluate> {
    /// Bounds on values by class and remaining depth. An entry of another depth would change the
    /// moves found, and with them the games.
    table: Option<FxHashMap<(G::Key, u32), Bounds>>,
}

impl<G: Evaluate> AlphaBeta<G> {
    pub fn new(with_table: bool) -> Self {
        Self { table: with_table.then(FxHashMap::default) }
    }

    /// Every move with the best value `depth` plies ahead.
    pub fn best_moves(
        &mut self,
        game: &G,
        state: &G::State,
        depth: u32,
        control: &Control,
    ) -> Result<MoveSet> {
        let (mut best, mut top) = (MoveSet::EMPTY, -INFINITY);
        for mv in game.legal(state) {
            // Alpha stays one below the best so far, or a tie could not be told from a worse move.
            let value = self.value_of(game, state, mv, depth, (top - 1, INFINITY), control)?;
            if value > top {
                (best, top) = (MoveSet::EMPTY, value);
            }
            if value == top {
                best.insert(mv);
            }
        }
        Ok(best)
    }

    /// The value of a move: exact inside the window, and a bound at or beyond either end.
    fn value_of(
        &mut self,
        game: &G,
        state: &G::State,
        mv: Move,
        depth: u32,
        (alpha, beta): (i32, i32),
        control: &Control,
    ) -> Result<i32> {
        Ok(-self.value(game, &game.after(state, mv), depth - 1, (-beta, -alpha), control)?)
    }

    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        depth: u32,
        (alpha, beta): (i32, i32),
        control: &Control,
    ) -> Result<i32> {
        if depth == 0 || matches!(game.status(state), Status::Over(_)) {
            return Ok(game.evaluate(state));
        }
        control.proceed()?;
        let key = self.table.is_some().then(|| (game.class(state), depth));
        let known = key.and_then(|key| self.table.as_ref()?.get(&key).copied());
        let (low, high) = known.unwrap_or((-INFINITY, INFINITY));
        if low >= beta || low == high {
            return Ok(low);
        } else if high <= alpha {
            return Ok(high);
        }
        let mut best = -INFINITY;
        for mv in game.legal(state) {
            best = best.max(self.value_of(
                game,
                state,
                mv,
                depth,
                (alpha.max(best), beta),
                control,
            )?);
            if best >= beta {
                break;
            }
        }
        if let (Some(table), Some(key)) = (&mut self.table, key) {
            if table.len() >= MOST_ENTRIES {
                table.clear();
            }
            let low = if best > alpha { best } else { low };
            let high = if best < beta { best } else { high };
            table.insert(key, (low, high));
        }
        Ok(best)
    }
}
