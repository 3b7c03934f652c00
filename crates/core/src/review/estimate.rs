//! `expert`'s estimates, for the moves that no solver reached.

use crate::any_game::{AnyGame, AnyState};
use crate::control::Control;
use crate::error::Result;
use crate::game::Status;
use crate::search::annotation::Annotation;

const MILLISECONDS: u64 = 10;
/// Forced moves may run in a circle.
const MAX_FORCED: usize = 64;

/// Only in a game with a margin, since that gives an estimate its unit.
pub fn add_estimates(
    game: &AnyGame,
    annotations: &mut [Annotation<AnyGame>],
    control: &Control,
) -> Result<()> {
    let mut previous = None;
    for it in annotations.iter_mut().filter(|_| game.has_margin()) {
        let next = game.after(&it.state, it.mv);
        let before =
            it.before.is_none().then(|| previous.or_else(|| margin(game, &it.state, control)));
        previous = it.after.is_none().then(|| margin(game, &next, control)).flatten();
        // Adding 0 turns a negative zero into a plain one.
        let for_mover = |margin: f64| [margin, -margin][game.mover(&it.state)] + 0.0;
        it.estimates = [before.flatten(), previous].map(|margin| margin.map(for_mover));
        control.proceed()?;
    }
    Ok(())
}

/// The first seat's final margin, to a tenth of a point.
fn margin(game: &AnyGame, state: &AnyState, control: &Control) -> Option<f64> {
    let (state, most) = (past_forced_moves(game, state), game.picture(state).cells.len() as f64);
    let margin = match game.status(&state) {
        Status::Over(outcome) => game.final_score(outcome, 0).into(),
        Status::Turn(_) if game.legal(&state).is_single() => return None,
        Status::Turn(mover) => {
            game.expert_estimate(&state, MILLISECONDS, control)? * [1.0, -1.0][mover]
        }
    };
    Some((10.0 * margin.clamp(-most, most)).round() / 10.0)
}

/// `expert` estimates only a position that offers a choice.
pub fn past_forced_moves(game: &AnyGame, state: &AnyState) -> AnyState {
    let mut state = state.clone();
    for _ in 0..MAX_FORCED {
        let legal = game.legal(&state);
        let Some(only) = legal.first().filter(|_| legal.is_single()) else { break };
        game.play(&mut state, only);
    }
    state
}
