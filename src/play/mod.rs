//! What a game offers to people who play it a move at a time.

mod boards;
mod hint;
mod scene;

pub use hint::Hint;
pub use scene::{BOLD, BoardScene, FAINT, Scene, Seat, TableScene, painted};

use crate::control::Control;
use crate::error::Result;
use crate::game::{Game, Move, Start};
use crate::notation::{Notation, StartSpec};
use crate::players::Turn;
use crate::rng::Rng;

/// What playing with people asks of a game beyond its rules.
pub trait Playable: Game {
    fn opening(&self, start: &StartSpec, deal: Rng, control: &Control) -> Result<Start<Self>>;
    /// The events lead from `first` to `state`. `viewer` is the seat of a person who looks on.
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
