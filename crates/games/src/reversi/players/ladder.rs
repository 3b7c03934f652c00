//! Five players that look no further than their own move.

use tttbench_core::game::{Game, Move, MoveSet, PerfectInfo};
use tttbench_core::players::{Builtin, PlayerFactory, random};

use crate::reversi::{PASS, Reversi, State};

/// What a square is worth, by its distance from the nearest side edge and from the nearest end.
/// A square beside a corner gives the corner away.
#[rustfmt::skip]
const SQUARE_VALUES: [[i32; 4]; 4] = [
    [ 50,  -8,  6,  3],
    [ -8, -20, -3, -2],
    [  6,  -3,  1,  0],
    [  3,  -2,  0,  0],
];

/// A reply on a corner counts as this many replies.
const CORNER_REPLIES: usize = 4;

pub fn builtins() -> Vec<Builtin<Reversi>> {
    let mobility = "The moves that leave the fewest replies, a corner counting as four";
    vec![
        random("Any legal move"),
        scoring(&["first"], "The first legal move", |_, _, mv| -i32::from(mv.0)),
        scoring(&["greedy"], "The moves that flip the most discs", discs_held),
        scoring(&["squares"], "The best squares of a fixed table, corners first", square_value),
        scoring(&["mobility"], mobility, fewest_replies),
    ]
}

fn scoring(
    names: &'static [&'static str],
    summary: &'static str,
    score: fn(&Reversi, &State, Move) -> i32,
) -> Builtin<Reversi> {
    let candidates = move |game: &Reversi, state: &State| match game.legal(state) {
        only if only.len() == 1 => only,
        legal => legal.best_by(|mv| score(game, state, mv)),
    };
    Builtin::new(names, summary, move |_, _| Ok(PlayerFactory::from_fn(candidates)))
}

fn discs_held(game: &Reversi, state: &State, mv: Move) -> i32 {
    game.after(state, mv).discs().other.count_ones() as i32
}

fn square_value(game: &Reversi, _: &State, mv: Move) -> i32 {
    let size = game.layout.size as usize;
    let depth = |place: usize| place.min(size - 1 - place);
    SQUARE_VALUES[depth(mv.index() / size)][depth(mv.index() % size)]
}

fn fewest_replies(game: &Reversi, state: &State, mv: Move) -> i32 {
    let replies = game.legal(&game.after(state, mv)) - MoveSet::only(PASS);
    let corners = &replies & game.layout.move_set(game.layout.corners);
    -((replies.len() + (CORNER_REPLIES - 1) * corners.len()) as i32)
}
