//! The true value of positions in a small game, by memoised minimax.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::Result;
use crate::game::{PerfectInfo, Status, Verdict};

/// How perfect play ends for one side. A sooner win and a later loss are better.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub verdict: Verdict,
    /// The plies until the end.
    pub plies: u16,
}

impl Value {
    /// The same value one ply earlier, for the other side.
    pub fn for_previous_mover(self) -> Self {
        Self { verdict: self.verdict.opposite(), plies: self.plies + 1 }
    }

    fn rank(self) -> (Verdict, i32) {
        let sign = match self.verdict {
            Verdict::Win => -1,
            Verdict::Draw => 0,
            Verdict::Loss => 1,
        };
        (self.verdict, sign * i32::from(self.plies))
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for Value {}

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
            best =
                best.max(self.value(game, &game.after(state, mv), control)?.for_previous_mover());
        }
        if self.0.len() == self.0.capacity() {
            let grown = 4 * self.0.len() * size_of::<(G::Key, Value)>();
            control.check_memory(grown as u64, "the values of the game's positions")?;
        }
        self.0.insert(key, best);
        Ok(best)
    }
}
