//! Boards and positions for tests.

use proptest::prelude::*;
use tttbench_core::game::{Game, Move, MoveSet, PerfectInfo, Policy};
use tttbench_core::rng::Stream;
use tttbench_core::vector::Vectors;

use super::{ConnectFour, Shape, State};

pub fn game(numbers: &str) -> ConnectFour {
    ConnectFour::new(Shape::parse(numbers).unwrap())
}

/// Even and odd heights, every length of line, and each width of word and of vector.
pub fn boards() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec![
        "7,6", "7,6", "7,6", "4,4", "5,4", "4,5", "5,5", "6,5", "6,7", "8,7", "10,5", "12,4",
        "4,4,2", "4,4,3", "5,5,3", "6,4,3", "6,5,5", "7,6,5", "6,4,6", "9,7", "9,9,5", "25,4",
        "4,31",
    ])
}

/// The game on each instruction set that this processor has.
pub fn on_every_level(numbers: &str) -> impl Iterator<Item = ConnectFour> {
    Vectors::available().map(move |vectors| ConnectFour { vectors, ..game(numbers) })
}

/// The position after columns that are numbered from 1.
pub fn after(game: &ConnectFour, digits: &str) -> State {
    digits
        .bytes()
        .fold(game.initial(), |state, digit| game.after(&state, Move((digit - b'1').into())))
}

/// Every position of a game in which each move is a random one of `choices`.
pub fn random_game(
    game: &ConnectFour,
    seed: u64,
    choices: impl Fn(&State) -> MoveSet,
) -> Vec<State> {
    let next = |state: &State| {
        let draw = Stream(seed).draw(state.plies.into());
        Policy::from(choices(state)).pick(draw).map(|column| game.after(state, column))
    };
    std::iter::successors(Some(game.initial()), next).collect()
}

/// An unfinished position with about `empties` empty cells. It comes from a game in which the sides
/// avoid threats that can be played at once, so most such positions need a search.
pub fn endgame(game: &ConnectFour, empties: i32, seed: u64) -> State {
    let calmest = |state: &State| {
        game.legal(state).best_by(|column| {
            let child = game.after(state, column);
            (
                !child.is_won,
                game.wins_and_blocks(&child).0 == 0,
                game.wins_and_blocks(&child).1 == 0,
            )
        })
    };
    let states = random_game(game, seed, calmest);
    let reached = states.iter().take_while(|state| game.empties(state) > empties).count();
    states[reached.min(states.len() - 2)]
}
