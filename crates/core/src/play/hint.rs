//! Quick hints: the solver's move if it is found in time, and otherwise a search's best guess.

use std::time::Duration;

use crate::any_game::{AnyGame, AnyState};
use crate::control::Control;
use crate::error::Result;
use crate::game::{Status, Verdict};
use crate::search::budget::Budget;
use crate::search::solve::{Aim, Resources, Solution, verdict};
use crate::text::counted;

const TIME_TO_SOLVE: Duration = Duration::from_millis(1000);
const TIME_TO_GUESS: Duration = Duration::from_millis(300);
/// A larger table would take longer to clear than to fill.
const MAX_MEMORY: u64 = 128 << 20;
const WINS_AT_ONCE: &str = "wins at once";

pub struct Hint {
    pub mv: String,
    /// What the move leads to, to follow its name.
    pub reason: String,
}

pub fn on_a_board(game: &AnyGame, state: &AnyState, control: &Control) -> Result<Hint> {
    let mut solved = from_the_book(game, state);
    if let Ok(mut solver) = game.solver(Resources::OneThread) {
        let own = Control::new(Some(1), Some(control.memory().min(MAX_MEMORY)), |_| {});
        own.stopping_after(TIME_TO_SOLVE, control, || {
            solved = solved.or_else(|| solver.solve(game, state, Aim::Value, &own).ok());
            if solved.is_some() && !game.has_margin() {
                solved = solver.solve(game, state, Aim::Distance, &own).ok().or(solved);
            }
        })?;
    }
    if let Some(solution) = solved {
        let reason = prospect(solution, game.has_margin());
        return Ok(Hint { mv: game.move_name(solution.best), reason });
    }
    let wins = |&mv: &_| match game.status(&game.after(state, mv)) {
        Status::Over(outcome) => outcome.winner() == Some(game.mover(state)),
        Status::Turn(_) => false,
    };
    if let Some(mv) = game.legal(state).into_iter().find(wins) {
        return Ok(Hint { mv: game.move_name(mv), reason: WINS_AT_ONCE.to_owned() });
    }
    let (best, depth) = game.deepen(state, Budget::Time(TIME_TO_GUESS), false, control)?;
    Ok(Hint {
        mv: game.move_name(best.first().expect("an unfinished game has a move")),
        reason: format!("looks best at depth {depth}; this position is too large to solve now"),
    })
}

/// The best-evaluated of the moves that keep the value, if the book has every move.
fn from_the_book(game: &AnyGame, state: &AnyState) -> Option<Solution> {
    let worth = |mv| {
        let child = game.after(state, mv);
        let for_mover = |score| game.score_before(state, &child, score);
        Some((for_mover(game.book_value(&child)?.sign()), for_mover(game.evaluate(&child)), mv))
    };
    let moves = game.legal(state).into_iter().map(worth).collect::<Option<Vec<_>>>()?;
    let (score, _, best) = moves.into_iter().max()?;
    Some(Solution { score, best, plies: None })
}

fn prospect(Solution { score, plies, .. }: Solution, has_margin: bool) -> String {
    let margin = || counted(score.unsigned_abs().into(), "disc");
    let own_moves = plies.map(|plies| counted(plies.div_ceil(2).into(), "move"));
    match (verdict(score), own_moves) {
        (Verdict::Draw, _) => "holds the draw".to_owned(),
        (Verdict::Win, _) if has_margin => format!("wins by {}", margin()),
        (Verdict::Loss, _) if has_margin => format!("loses by the least, {}", margin()),
        (Verdict::Win, _) if plies == Some(1) => WINS_AT_ONCE.to_owned(),
        (Verdict::Win, Some(moves)) => format!("wins in {moves}"),
        (Verdict::Win, None) => "wins, though perhaps not soonest".to_owned(),
        (Verdict::Loss, Some(moves)) => {
            format!("holds out longest, but the opponent can win in {moves}")
        }
        (Verdict::Loss, None) => "loses to best play, as every move does".to_owned(),
    }
}
