//! The true value of positions in a small game, by memoised minimax.

use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::Result;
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
pub struct ValueCache<G: PerfectInfo>(FxHashMap<G::Key, Value>);

impl<G: PerfectInfo> ValueCache<G> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// The value of a position for its mover.
    pub fn value(&mut self, game: &G, state: &G::State, control: &Control) -> Result<Value> {
        if let Status::Over(outcome) = game.status(state) {
            return Ok(Value { verdict: outcome.verdict(game.mover(state)), plies: 0 });
        }
        let key = game.canonical_key(state);
        if let Some(&known) = self.0.get(&key) {
            return Ok(known);
        }
        control.proceed()?;
        let mut best = Value { verdict: Verdict::Loss, plies: 0 };
        for mv in game.legal(state) {
            let next = game.after(state, mv);
            let value =
                self.value(game, &next, control)?.for_previous_mover(game.keeps_turn(state, &next));
            best = std::cmp::max_by_key(best, value, |value| value.rank());
        }
        if self.0.len() == self.0.capacity() {
            let grown = 4 * self.0.len() * size_of::<(G::Key, Value)>();
            control.check_memory(grown as u64, "the values of the game's positions")?;
        }
        self.0.insert(key, best);
        Ok(best)
    }
}
