//! The true value of positions in a small game, by memoised minimax.

use rustc_hash::FxHashMap;

use super::solve::{Aim, Solution, Solver};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{PerfectInfo, Status, Verdict};

/// How perfect play ends for one side.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub verdict: Verdict,
    /// The plies until the end.
    pub plies: u16,
}

impl Value {
    /// The same value one ply earlier, for the side that moved then.
    pub fn for_previous_mover(self, is_same_side: bool) -> Self {
        let verdict = if is_same_side { self.verdict } else { self.verdict.opposite() };
        Self { verdict, plies: self.plies + 1 }
    }

    /// Orders values from worst to best: a sooner win and a later loss are better.
    pub fn rank(self) -> (Verdict, i32) {
        (self.verdict, -self.verdict.sign() * i32::from(self.plies))
    }
}

/// The values found so far, one for all the mirror images of a position.
pub struct ValueCache<G: PerfectInfo> {
    values: FxHashMap<G::Key, Value>,
    nodes: u64,
    max_nodes: u64,
}

impl<G: PerfectInfo> Default for ValueCache<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: PerfectInfo> ValueCache<G> {
    pub fn new() -> Self {
        Self { values: FxHashMap::default(), nodes: 0, max_nodes: u64::MAX }
    }

    /// The value of a position for its mover.
    pub fn value(&mut self, game: &G, state: &G::State, control: &Control) -> Result<Value> {
        if let Status::Over(outcome) = game.status(state) {
            return Ok(Value { verdict: outcome.verdict(game.mover(state)), plies: 0 });
        }
        let key = game.canonical_key(state);
        if let Some(&known) = self.values.get(&key) {
            return Ok(known);
        }
        control.proceed()?;
        if self.nodes >= self.max_nodes {
            return Err(Error::interrupted());
        }
        self.nodes += 1;
        let mut best = Value { verdict: Verdict::Loss, plies: 0 };
        for mv in game.legal(state) {
            let next = game.after(state, mv);
            let value =
                self.value(game, &next, control)?.for_previous_mover(game.keeps_turn(state, &next));
            best = std::cmp::max_by_key(best, value, |value| value.rank());
        }
        if self.values.len() == self.values.capacity() {
            let grown = 4 * self.values.len() * size_of::<(G::Key, Value)>();
            control.check_memory(grown as u64, "the values of the game's positions")?;
        }
        self.values.insert(key, best);
        Ok(best)
    }
}

impl<G: PerfectInfo> Solver<G> for ValueCache<G> {
    fn solve(&mut self, game: &G, state: &G::State, _: Aim, control: &Control) -> Result<Solution> {
        let value = ValueCache::value(self, game, state, control)?;
        for best in game.legal(state) {
            let next = game.after(state, best);
            let after = ValueCache::value(self, game, &next, control)?;
            if after.for_previous_mover(game.keeps_turn(state, &next)).rank() == value.rank() {
                return Ok(Solution {
                    score: value.verdict.sign(),
                    best,
                    plies: Some(value.plies),
                });
            }
        }
        unreachable!("the value of an unfinished position is that of one of its moves")
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn stop_at(&mut self, nodes: u64) {
        self.max_nodes = nodes;
    }
}
