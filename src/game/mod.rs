//! What every game offers, and the vocabulary that names no game.

mod moves;
mod outcome;
mod picture;
mod policy;

use std::hash::Hash;

use arrayvec::ArrayVec;

pub use moves::{Move, MoveSet, MoveWord};
pub use outcome::{MAX_SEATS, Outcome, Status, Verdict, Winner};
pub use picture::{Picture, square_name};
pub use policy::Policy;

use crate::rng::{Dice, Stream};

/// A game's rules. States are small values that are copied, and seats count from 0.
pub trait Game: Send + Sync + Sized + 'static {
    type State: Copy + Send + Sync;
    /// What one seat may know of a state. Players get this, never the state.
    type View: Copy;
    /// What all seats see of a move.
    type Event: Copy + Send + Sync;

    /// The name that `--game` takes.
    fn name(&self) -> String;
    fn seats(&self) -> usize;
    fn seat_name(&self, seat: usize) -> &'static str;
    fn move_word(&self, mv: Move) -> MoveWord;

    fn move_name(&self, mv: Move) -> String {
        self.move_word(mv).as_str().to_owned()
    }

    /// The one of `moves` that has this name, in either letter case.
    fn move_named(&self, moves: MoveSet, name: &str) -> Option<Move> {
        moves.into_iter().find(|&mv| self.move_word(mv).eq_ignore_ascii_case(name))
    }

    fn start(&self, deal: Dice) -> Self::State;
    fn status(&self, state: &Self::State) -> Status;
    fn view(&self, state: &Self::State, seat: usize) -> Self::View;
    /// The moves of the seat whose turn it is; none once the game is over.
    fn legal(&self, view: &Self::View) -> MoveSet;
    /// Plays a move, which must be legal.
    fn play(&self, state: &mut Self::State, mv: Move) -> Self::Event;

    /// Plays from a fresh start as random players would with these draws, if the game has a quicker
    /// way than asking them.
    fn play_at_random(&self, _start: &Self::State, _draws: Stream) -> Option<Playout> {
        None
    }

    /// Takes the seat whose turn it is out of the game, and gives the outcome if that ends it.
    fn forfeit(&self, _state: &mut Self::State, seat: usize) -> Option<Outcome> {
        Some(Outcome::won_by(Some(1 - seat)))
    }
}

/// Plays a random game from one state with each stream of draws, and gives their outcomes.
pub type RandomGames<G> = fn(&G, &<G as Game>::State, &[Stream]) -> Vec<Outcome>;

/// A game that can be searched: two seats that move in turn (a pass is a move), nothing hidden.
pub trait Open: Game<View = <Self as Game>::State, Event = Move> {
    /// The position itself, not a hash of it.
    type Key: Copy + Ord + Hash + Send + Sync;

    /// A quicker way than asking random players at every move, if the game has one.
    const RANDOM_GAMES: Option<RandomGames<Self>> = None;

    fn initial(&self) -> Self::State;
    /// The seat whose turn it is, or would be if the game were not over.
    fn mover(&self, state: &Self::State) -> usize;
    /// Which move of its game is played in this state, from 1, not counting passes.
    fn move_number(&self, state: &Self::State) -> usize;
    fn key(&self, state: &Self::State) -> Self::Key;
    /// The keys of the state's mirror images, one for each symmetry of the board, its own first.
    fn images(&self, state: &Self::State) -> ArrayVec<Self::Key, 8>;
    fn picture(&self, state: &Self::State) -> Picture;
    /// A number that the count of the game's positions does not exceed.
    fn most_positions(&self) -> f64;

    /// How many in a row win, in games that are won so.
    fn in_a_row(&self) -> Option<usize> {
        None
    }

    /// A key that mirror images share. They share values, but never policies: players need not be
    /// symmetric.
    fn class(&self, state: &Self::State) -> Self::Key {
        self.images(state).into_iter().min().unwrap_or_else(|| self.key(state))
    }

    #[inline]
    fn after(&self, state: &Self::State, mv: Move) -> Self::State {
        let mut next = *state;
        self.play(&mut next, mv);
        next
    }
}

/// How a game ended, without its moves.
pub struct Playout {
    pub outcome: Outcome,
    pub moves_by_seat: [u16; MAX_SEATS],
}

/// A state to play on from, and the events that led to it if they are known.
pub struct Start<G: Game> {
    pub state: G::State,
    pub history: Option<Vec<G::Event>>,
}

impl<G: Game> Clone for Start<G> {
    fn clone(&self) -> Self {
        Self { state: self.state, history: self.history.clone() }
    }
}

impl<G: Open> Start<G> {
    pub fn initial(game: &G) -> Self {
        Self { state: game.initial(), history: Some(Vec::new()) }
    }
}
