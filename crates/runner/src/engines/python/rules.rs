//! The rules, for a function in another process: it asks us what its moves lead to.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json, to_string};
use tttbench_core::any_game::AnyPosition;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::rng::Stream;

use super::grid::{self, Field};

#[derive(Deserialize)]
pub struct Query {
    /// A board, and the moves from there to the position in question.
    board: String,
    moves: Vec<String>,
    wants: Wanted,
    /// How much may be said of other positions besides.
    bytes: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Board,
    Legal,
    Outcomes,
    Value,
    /// What a request would say of it.
    Request,
}

impl Query {
    /// The line that answers. `current` is any position of the game. The only error is that the job
    /// was stopped.
    pub fn answer(
        &self,
        current: Option<AnyPosition>,
        allowed: Duration,
        job: &Control,
    ) -> Result<String> {
        let found = self.found(current, allowed, job);
        job.proceed()?;
        Ok(match found {
            Ok(found) => format!("{{\"found\":{found}}}\n"),
            Err(error) => format!("{}\n", json!({"error": error.to_string()})),
        })
    }

    fn found(
        &self,
        current: Option<AnyPosition>,
        allowed: Duration,
        job: &Control,
    ) -> Result<String> {
        let Some(mut position) = current else { refuse!("this game has no board") };
        if position.text() != self.board {
            position = position.read(&self.board, job)?;
        }
        // The positions that are listed along with this one differ from it in the last two moves.
        let (mut start, mut last_moves) = (position.clone(), Vec::new());
        for (ply, word) in self.moves.iter().enumerate() {
            let Some(mv) = position.named(word) else { refuse!("{word} is not legal") };
            position = position.after(mv);
            match ply + 2 < self.moves.len() {
                true => start = position.clone(),
                false => last_moves.push(mv),
            }
        }
        let listed = |wanted| to_string(&grid::listed(&start, &last_moves, wanted, self.bytes));
        let found = match self.wants {
            Wanted::Board => listed(Field::Board),
            Wanted::Legal => listed(Field::Legal),
            Wanted::Outcomes => listed(Field::Outcomes),
            Wanted::Request if position.game().has_grid() => to_string(&grid::fields(&position)),
            Wanted::Request => to_string(&request(&position)),
            Wanted::Value => {
                let own = Control::new(Some(1), Some(AnyPosition::SOLVER_MEMORY), |_| {});
                let value = own.stopping_after(allowed, job, || position.value(&own))?;
                let late = || Error::input("the solver needs more than the time for a move");
                to_string(&value.map_err(|error| if own.is_stopped() { late() } else { error })?)
            }
        };
        Ok(found.expect("an answer is plain data"))
    }
}

/// Plays the nearest positions and some random games, so that a fault of a user's rules there ends
/// the command. A listed game has been through all of its positions already.
pub fn try_nearby(position: &AnyPosition) {
    const POSITIONS: usize = 5_000;
    const GAMES: u64 = 50;
    let game = position.game();
    if game.own_rules().is_none() || game.is_small() {
        return;
    }
    let (mut states, mut next) = (vec![position.state.clone()], 0);
    while let Some(state) = states.get(next).cloned().filter(|_| states.len() < POSITIONS) {
        states.extend(game.legal(&state).iter().map(|mv| game.after(&state, mv)));
        next += 1;
    }
    game.playouts(&position.state, &Vec::from_iter((0..GAMES).map(Stream)));
}

/// For a game without a grid.
fn request(position: &AnyPosition) -> Value {
    let facts = position.facts();
    let legal = Vec::from_iter(position.legal().into_iter().map(|mv| facts.word(mv)));
    let (board, you, result) = (position.picture().rows(), position.you(), position.result());
    json!({"game": facts.name, "board": board, "you": you, "legal": legal, "result": result})
}
