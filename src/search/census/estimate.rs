//! How wide a tree is, from how often random games meet.
//!
//! Two games that are played at random are in the same one of n positions with a chance of at
//! least 1/n. So the pairs that meet at a depth give a lower bound on its positions, and on m,n,k
//! boards, where all are about equally likely, a good estimate.

use rayon::prelude::*;

use super::layer::Layer;
use super::{WHAT, Walk};
use crate::error::{Result, refuse};
use crate::rng::{Stream, below};
use crate::search::perft::Count;
use crate::text::size;

/// The pairs that would meet at a depth that just fits in memory.
const MEETINGS: f64 = 100.0;
const MOST_GAMES: f64 = 400_000.0;

impl<G: Count> Walk<'_, G> {
    /// Refuses a tree that has a depth too wide for the memory. Otherwise returns about how many
    /// positions will be visited, unless the whole game is so small that it must fit.
    pub(super) fn estimate(&self, root: &G::State) -> Result<Option<u64>> {
        let room = (self.control.memory() / Layer::<G>::BYTES_PER_MEMBER) as f64;
        if self.game.most_positions() <= room {
            return Ok(None);
        }
        let mut games = vec![*root; (2.0 * MEETINGS * room).sqrt().min(MOST_GAMES) as usize];
        let (mut total, mut depth) = (0.0, 0);
        while games.len() > 1 {
            self.control.proceed()?;
            let pairs = pairs(games.len());
            let met = self.meetings(&games);
            // Three standard deviations of a Poisson count, so that bad luck refuses nothing.
            let at_least = pairs / (met + 3.0 * met.sqrt() + 7.0);
            if at_least > room {
                let needed = size((at_least as u64).saturating_mul(Layer::<G>::BYTES_PER_MEMBER));
                let cap = size(self.control.memory());
                refuse!(
                    "{WHAT} would not fit in {cap} of memory: by an estimate, depth {depth} alone \
                     takes over {needed}; --memory sets that cap, and --moves starts later"
                );
            }
            total += pairs / met.max(1.0);
            games = self.play_on(&games, Stream(depth));
            depth += 1;
        }
        Ok(Some(total as u64))
    }

    fn meetings(&self, games: &[G::State]) -> f64 {
        let mut keys: Vec<G::Key> = games.par_iter().map(|state| self.identity(state)).collect();
        keys.par_sort_unstable();
        keys.chunk_by(G::Key::eq).map(|same| pairs(same.len())).sum()
    }

    /// The games that are not over, one random move later.
    fn play_on(&self, games: &[G::State], stream: Stream) -> Vec<G::State> {
        let step = |(index, state): (usize, &G::State)| {
            let moves = self.game.legal(state);
            let choice = below(stream.draw(index as u64), moves.len() as u32);
            Some(self.game.after(state, moves.into_iter().nth(choice as usize)?))
        };
        games.par_iter().enumerate().filter_map(step).collect()
    }
}

fn pairs(games: usize) -> f64 {
    games as f64 * (games - 1) as f64 / 2.0
}
