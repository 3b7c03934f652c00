//! Counts move sequences, with no table, as a test of the rules.

use rayon::prelude::*;

use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, PerfectInfo};
use crate::rng::Stream;

/// Enough tasks to keep every thread busy and the progress bar moving.
const ENOUGH_TASKS: usize = 4096;
/// This many sequences take days to count, at a few billion a second.
const DAYS_OF_SEQUENCES: f64 = 1e15;

/// The count below one first move.
pub type Branch = (Move, u64);

/// The sequences of `depth` moves from `state`: in all, and by their first move.
pub fn divide<G: PerfectInfo>(
    game: &G,
    state: &G::State,
    depth: u32,
    control: &Control,
) -> Result<(u64, Vec<Branch>)> {
    let moves = game.legal(state);
    if depth == 0 || moves.is_empty() {
        return Ok((game.perft(state, depth), Vec::new()));
    }
    let expected = estimate(game, state, depth);
    if expected > DAYS_OF_SEQUENCES {
        let digits = expected.log10().round();
        control
            .warn(&format!("about 10^{digits} sequences would take days or far longer to count"));
    }
    let first = |mv| Task { first: mv, state: game.after(state, mv), depth: depth - 1 };
    let mut tasks: Vec<Task<G>> = moves.iter().map(first).collect();
    while tasks.len() < ENOUGH_TASKS && tasks.iter().any(|task| task.is_long(game)) {
        tasks = tasks.into_iter().flat_map(|task| task.split(game)).collect();
    }
    control.progress().begin("branches", Some(tasks.len() as u64));
    let count =
        |task: &Task<G>| task.count(game, control).inspect(|_| control.progress().advance(1));
    let counts: Vec<u64> =
        control.install(|| tasks.par_iter().map(count).collect::<Result<_>>())??;
    let below = |mv| {
        tasks.iter().zip(&counts).filter(|(task, _)| task.first == mv).map(|(_, count)| count).sum()
    };
    Ok((counts.iter().sum(), moves.into_iter().map(|mv| (mv, below(mv))).collect()))
}

/// Knuth's estimate: the mean, over random games, of the product of the choices along each.
fn estimate<G: PerfectInfo>(game: &G, start: &G::State, depth: u32) -> f64 {
    const GAMES: u64 = 16;
    let product = |draws: Stream| {
        let (mut state, mut product) = (start.clone(), 1.0f64);
        for ply in 0..depth {
            let moves = game.legal(&state);
            let Some(mv) = moves.pick(draws.draw(ply.into())) else { break };
            (state, product) = (game.after(&state, mv), (product * moves.len() as f64).min(1e300));
        }
        product
    };
    (0..GAMES).map(Stream).map(product).sum::<f64>() / GAMES as f64
}

struct Task<G: PerfectInfo> {
    first: Move,
    state: G::State,
    depth: u32,
}

impl<G: PerfectInfo> Task<G> {
    fn is_long(&self, game: &G) -> bool {
        self.depth > game.quick_perft_depth() && !game.legal(&self.state).is_empty()
    }

    fn children(&self, game: &G) -> impl Iterator<Item = Self> {
        let child =
            |mv| Self { state: game.after(&self.state, mv), depth: self.depth - 1, ..*self };
        game.legal(&self.state).into_iter().map(child)
    }

    fn split(self, game: &G) -> Vec<Self> {
        if self.is_long(game) { self.children(game).collect() } else { vec![self] }
    }

    fn count(&self, game: &G, control: &Control) -> Result<u64> {
        control.proceed()?;
        if !self.is_long(game) {
            return Ok(game.perft(&self.state, self.depth));
        }
        self.children(game).map(|child| child.count(game, control)).sum()
    }
}
