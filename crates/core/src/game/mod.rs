//! The traits that a game's rules implement, and the vocabulary that names no game.
//!
//! Their comments are the contract, and `src/tests/contract.rs` holds every game to it.

mod failing_rules;
mod move_set;
mod moves;
mod named_moves;
mod outcome;
mod perfect_info;
mod picture;
mod policy;
pub mod rule_source;
mod rules;
mod small_boards;
mod squares;

pub use failing_rules::{rules_failed, unless_rules_fail};
pub use move_set::MoveSet;
pub use moves::{Move, MoveWord, intern, number_name, square_name};
pub use named_moves::as_one_word;
pub use outcome::{MAX_SEATS, Outcome, Status, Verdict, Winner};
pub use perfect_info::PerfectInfo;
pub use picture::{MAX_SIDE, Picture, PositionText};
pub use policy::{Drawn, Policy};
pub use rules::{Game, MAX_MOVES_PER_SEAT, MAX_PLIES, Playout, endless_play, plain_playout};
pub use small_boards::SmallBoards;
pub use squares::{MAX_WORDS, Squares};

/// A state to play on from, and the events that led to it if they are known.
pub struct Start<G: Game> {
    pub state: G::State,
    pub history: Option<Vec<G::Event>>,
}

impl<G: Game> Clone for Start<G> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), history: self.history.clone() }
    }
}

impl<G: PerfectInfo> Start<G> {
    pub fn initial(game: &G) -> Self {
        Self { state: game.initial(), history: Some(Vec::new()) }
    }

    /// Which move of its game comes next, from 1.
    pub fn move_number(&self, game: &G) -> usize {
        game.move_number(&self.state).unwrap_or(self.history.as_ref().map_or(0, Vec::len) + 1)
    }

    pub fn play(&mut self, game: &G, mv: Move) {
        game.play(&mut self.state, mv);
        self.history.iter_mut().for_each(|history| history.push(mv));
    }
}
