//! Everything that chooses moves.

pub mod bot;
mod builtin;
mod domemo;
mod enlist;
mod entrant;
mod explanation;
mod mnk;
mod options;
mod perfect;
pub mod process;
pub mod reply;
mod reversi;
mod sampling;
mod searching;
mod settings;
mod spec;

pub use builtin::{Builtin, Roster};
pub use enlist::enlist;
pub use entrant::{Entrant, Kind, Lease};
pub use explanation::Explanation;
pub use options::Options;
pub use settings::Settings;
pub use spec::{PlayerSpec, Source};

use serde::{Deserialize, Serialize};

use crate::control::Control;
use crate::error::Error;
use crate::game::{Game, Policy};

/// A player, used by one thread at a time. Nothing that it keeps between decisions may change its
/// answers, or results would depend on the threads.
pub trait Player<G: Game>: Send {
    /// The legal moves that it chooses among: at least one.
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault>;

    /// The same policy, with the scores behind it if the player keeps any.
    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        self.policy(turn).map(Explanation::from)
    }
}

/// All that a player is told.
pub struct Turn<'a, G: Game> {
    pub game: &'a G,
    pub view: G::View,
    pub control: &'a Control,
    /// The events that led here, unless play began from a bare position.
    pub history: Option<&'a [G::Event]>,
    /// The game's number within its pairing.
    pub game_id: u64,
    /// For a player that throws dice of its own: the same whenever this ply of this game is played.
    /// It is short enough for any language's numbers, and to keep the deal a secret.
    pub seed: u32,
}

/// Why a player gave no policy.
#[derive(Debug)]
pub enum Fault {
    /// It loses this game, and the run goes on.
    Forfeit(Box<Forfeit>),
    /// The run cannot go on.
    Error(Error),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    /// The kind of fault in a word or two, by which forfeits are counted.
    pub reason: String,
    /// What happened, and the likely cure. It may have several lines.
    pub detail: String,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}
