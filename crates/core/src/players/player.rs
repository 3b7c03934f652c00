//! What a player is told, and how it answers.

use std::any::Any;
use std::time::Duration;

use super::clock::TimeLeft;
use super::forfeit::Fault;
use crate::control::Control;
use crate::error::Error;
use crate::game::{Drawn, Game, Move, Policy};
use crate::rng::Stream;
use crate::search::Score;

/// A player, used by one thread at a time. Nothing that it keeps between decisions may change its
/// answers, or results would depend on the threads.
pub trait Player<G: Game>: Any + Send {
    /// The legal moves that the player chooses among: at least one. It is not asked about a forced
    /// pass.
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault>;

    /// A move drawn from the policy. Matches call this, so that only the move crosses the dynamic
    /// call.
    fn choose(&mut self, turn: &Turn<G>, draw: u32) -> Result<Drawn, Box<Fault>> {
        Ok(self.policy(turn)?.drawn(draw))
    }

    /// Many answers at once, for a player that is quicker in batches.
    fn policies(&mut self, turns: &[Turn<G>]) -> Result<Vec<Policy>, Fault> {
        turns.iter().map(|turn| self.policy(turn)).collect()
    }

    /// What the player expects from each position for its mover, from -1 to 1, if it has a value
    /// head. Any position will do, even a finished one.
    fn values(&mut self, _turns: &[Turn<G>]) -> Result<Option<Vec<f64>>, Fault> {
        Ok(None)
    }

    /// The same policy, with the scores behind it if the player keeps any.
    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        self.policy(turn).map(Explanation::from)
    }

    /// The time of the last answer, if the player measures it better than the caller can.
    fn time_taken(&self) -> Option<Duration> {
        None
    }

    /// Does any preparation, such as starting a process, that should not count towards the next
    /// answer's time.
    fn get_ready(&mut self, _turn: &Turn<G>) -> Result<(), Error> {
        Ok(())
    }

    /// Goes on in a process that differs from its earlier ones as two runs of a program may.
    fn change_process(&mut self) {}

    /// Says before a played game which seeds its turns will have.
    fn expect_seeds(&mut self, _seeds: Seeds) {}

    /// Receives the final position of a game, if the player has asked for that.
    fn end_game(&mut self, _end: &Turn<G>) -> Result<(), Error> {
        Ok(())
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
    /// For a player with random numbers of its own: the same whenever this ply of this game is
    /// played. It is short enough for any language's numbers, and comes from another stream than
    /// the deal.
    pub seed: u32,
    pub need: Need,
    pub clock: Option<TimeLeft>,
}

impl<G: Game> Clone for Turn<'_, G> {
    fn clone(&self) -> Self {
        Self { view: self.view.clone(), ..*self }
    }
}

impl<'a, G: Game> Turn<'a, G> {
    /// A request for a move in the game 0, with the seed 0 and no clock.
    pub fn new(
        game: &'a G,
        view: G::View,
        history: Option<&'a [G::Event]>,
        control: &'a Control,
    ) -> Self {
        Self { game, view, control, history, game_id: 0, seed: 0, need: Need::Move, clock: None }
    }
}

/// The seeds of the turns of one game of a match.
#[derive(Clone, Copy)]
pub struct Seeds {
    pub of_games: Stream,
    pub game_id: u64,
}

impl Seeds {
    #[inline]
    pub fn at(self, ply: u64) -> u32 {
        self.of_games.branch(self.game_id).draw(ply)
    }
}

/// How much of the policy is wanted, for players whose whole policy costs more than one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Move,
    /// The policy if that is little work, and the same on every machine.
    Sample,
    /// The policy, for an exact result.
    Odds,
    /// A move that does not count, so that a failure ends nothing. If the turn is known to have led
    /// to some move, a player with random numbers is made to choose that one if it can.
    Practice(Option<Move>),
}

impl Need {
    /// The name that Python's `Asker` uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Move | Self::Practice(_) => "move",
            Self::Sample => "sample",
            Self::Odds => "odds",
        }
    }

    pub fn led_to(self) -> Option<Move> {
        if let Self::Practice(mv) = self { mv } else { None }
    }
}

pub struct Explanation {
    pub policy: Policy,
    /// What the scores are, such as `value 4 plies ahead`; empty if the player keeps none.
    pub meaning: String,
    pub scores: Vec<(Move, Score)>,
}

impl From<Policy> for Explanation {
    fn from(policy: Policy) -> Self {
        Self { policy, meaning: String::new(), scores: Vec::new() }
    }
}
