//! What a game offers to people who play it a move at a time.

mod boards;
mod hint;
mod scene;

pub use hint::Hint;
pub use scene::{BOLD, BoardScene, FAINT, Scene, Seat, TableScene, painted};

use crate::control::Control;
use crate::error::Result;
use crate::game::{Game, Move, Start};
use crate::notation::{Notation, RequestFields, StartSpec};
use crate::players::{BuiltinPlayers, GameLoop, Lease, PlayGame, Turn};
use crate::rng::Rng;

/// What matches, bots and `play` need. [`AnyGame`](crate::any_game::AnyGame) implements it, and so
/// does each game with a deal and hidden hands.
pub trait MatchGame: BuiltinPlayers + RequestFields + Playable {
    /// A deal as records write it.
    fn deal_text(&self, _start: &Self::State) -> Option<String> {
        None
    }

    /// A quicker way to play games between these players than through their leases, if there is
    /// one.
    fn builtin_games<'a>(
        &'a self,
        _: &'a GameLoop,
        _players: &'a mut [Lease<Self>],
    ) -> Option<PlayGame<'a, Self>> {
        None
    }
}

/// A game for a table of players, with a random deal.
pub trait RankedGame: MatchGame {
    /// The reverse of [`MatchGame::deal_text`].
    fn read_deal(&self, text: &str) -> Result<Self::State>;
}

/// What playing with people asks of a game beyond its rules.
pub trait Playable: Game {
    fn opening(&self, start: &StartSpec, deal: Rng, control: &Control) -> Result<Start<Self>>;
    /// The events lead from `first` to `state`. `viewer` is the seat of the person who sees the
    /// scene.
    fn scene(
        &self,
        first: &Self::State,
        state: &Self::State,
        events: &[Self::Event],
        viewer: Option<usize>,
    ) -> Scene;
    /// The position as `--position` takes it, in games that have boards.
    fn board(&self, state: &Self::State) -> Option<String>;

    fn read(&self, view: &Self::View, typed: &str, told: Option<Notation>) -> Result<Move>;
    fn hint(turn: &Turn<Self>) -> Result<Hint>;
    fn move_of(event: Self::Event) -> Move;
    /// What the mover did, to follow its name.
    fn deed(&self, event: Self::Event) -> String;
}
