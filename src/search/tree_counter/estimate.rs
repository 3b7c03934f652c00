//! How wide a tree is, before it is counted.

use rayon::prelude::*;

use super::layer::Layer;
use super::{PerfectInfo, TreeCounter, WHAT};
use crate::error::{Result, refuse};
use crate::search::sample::{self, Width};
use crate::text::size;

impl<G: PerfectInfo> TreeCounter<'_, G> {
    /// Refuses a tree that has a depth too wide for the memory. Otherwise returns about how many
    /// positions will be visited, unless the whole game is so small that it must fit.
    pub(super) fn estimate(&self, root: &G::State) -> Result<Option<u64>> {
        let room = (self.control.memory() / Layer::<G>::BYTES_PER_MEMBER) as f64;
        if self.game.most_positions() <= room {
            return Ok(None);
        }
        let mut total = 0.0;
        for (depth, games) in sample::depths(self.game, root, room).enumerate() {
            self.control.proceed()?;
            let Width { about, at_least } =
                Width::of(games.par_iter().map(|state| self.visit_key(state)).collect());
            if at_least > room {
                let needed = size((at_least as u64).saturating_mul(Layer::<G>::BYTES_PER_MEMBER));
                let cap = size(self.control.memory());
                refuse!(
                    "{WHAT} would not fit in {cap} of memory: by an estimate, depth {depth} alone \
                     takes over {needed}; --memory sets that cap, and --moves starts later"
                );
            }
            total += about;
        }
        Ok(Some(total as u64))
    }
}
