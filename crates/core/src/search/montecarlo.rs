//! Flat Monte Carlo: random playouts after each move, and no tree.

use super::Evaluate;
use super::budget::Budget;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, Verdict};
use crate::rng::Rng;

/// How the playouts after one move ended for the side that made it.
#[derive(Clone, Copy)]
pub struct Trials {
    pub mv: Move,
    pub played: u64,
    pub wins: u64,
    pub draws: u64,
}

/// Gives every move the same number of playouts: as many as fit in the budget, and at least one.
pub fn trials<G: Evaluate>(
    game: &G,
    state: &G::State,
    budget: Budget,
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<Trials>> {
    let (meter, mover) = (budget.start(), game.mover(state));
    let untried = |mv| Trials { mv, played: 0, wins: 0, draws: 0 };
    let mut finished = Vec::from_iter(game.legal(state).into_iter().map(untried));
    let (mut round, mut playouts, mut is_spent) = (finished.clone(), 0, false);
    loop {
        control.proceed()?;
        for trials in &mut round {
            if is_spent && trials.played > 0 {
                return Ok(finished);
            }
            let verdict = game.rollout(game.after(state, trials.mv), rng).verdict(mover);
            trials.played += 1;
            trials.wins += u64::from(verdict == Verdict::Win);
            trials.draws += u64::from(verdict == Verdict::Draw);
            playouts += 1;
            is_spent |= meter.is_spent(playouts);
        }
        finished.copy_from_slice(&round);
        is_spent |= round.len() == 1;
    }
}
