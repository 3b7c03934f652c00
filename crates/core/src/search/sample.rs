//! How many positions there are, from how often random games collide.
//!
//! Two games that are played at random are in the same one of n positions with a chance of at
//! least 1/n. So the pairs that collide at a depth give a lower bound on its positions, and on
//! m,n,k boards, where all are about equally likely, a good estimate.

use rayon::prelude::*;

use crate::game::{MAX_PLIES, PerfectInfo};
use crate::rng::{Stream, below};

/// The pairs that would collide at a depth that just fits in memory.
const COLLISIONS: f64 = 100.0;
const MAX_GAMES: f64 = 400_000.0;

/// The positions at one depth.
pub struct Width {
    pub about: f64,
    pub at_least: f64,
}

impl Width {
    /// From the position that each game is in.
    pub fn of<K: Ord + Send>(mut keys: Vec<K>) -> Self {
        let pairs = |games: usize| games as f64 * games.saturating_sub(1) as f64 / 2.0;
        keys.par_sort_unstable();
        let collisions: f64 = keys.chunk_by(K::eq).map(|same| pairs(same.len())).sum();
        Self {
            about: pairs(keys.len()) / collisions.max(1.0),
            // Three standard deviations of a Poisson count, so that bad luck refuses nothing.
            at_least: pairs(keys.len()) / (collisions + 3.0 * collisions.sqrt() + 7.0),
        }
    }
}

/// Random games at each depth from the root, enough to tell whether `room` positions are exceeded.
pub fn depths<G: PerfectInfo>(
    game: &G,
    root: &G::State,
    room: f64,
) -> impl Iterator<Item = Vec<G::State>> {
    let games = vec![root.clone(); (2.0 * COLLISIONS * room).sqrt().min(MAX_GAMES) as usize];
    let mut streams = (0..).map(Stream);
    std::iter::successors(Some(games), move |games| Some(play_on(game, games, streams.next()?)))
        .take_while(|games| games.len() > 1)
        .take(MAX_PLIES as usize)
}

/// The games that are not over, one random move later.
fn play_on<G: PerfectInfo>(game: &G, games: &[G::State], stream: Stream) -> Vec<G::State> {
    let step = |(index, state): (usize, &G::State)| {
        let moves = game.legal(state);
        let choice = below(stream.draw(index as u64), moves.len() as u32);
        Some(game.after(state, moves.into_iter().nth(choice as usize)?))
    };
    games.par_iter().enumerate().filter_map(step).collect()
}
