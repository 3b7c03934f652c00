//! A match between two players.

use std::ops::ControlFlow;

use super::MatchResult;
use crate::arena::{self, Detail, MAX_ROUNDS, Pairing, Tally};
use crate::catalog::{self, GameSpec};
use crate::control::Control;
use crate::error::{ErrorKind, Result, refuse};
use crate::games::mnk::BoardKind;
use crate::players::{Kind, PlayerSpec};
use crate::rng::fresh_seed;
use crate::text::count;

/// A match of rounds, each of one game from either side.
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) game: GameSpec,
    pub(crate) players: [PlayerSpec; 2],
    pub(crate) rounds: Option<u64>,
    pub(crate) seed: Option<u64>,
    pub(crate) board: Option<BoardKind>,
}

impl Match {
    /// A match of tic-tac-toe, whose result is seen from `player`'s side.
    pub fn new(player: PlayerSpec, opponent: PlayerSpec) -> Self {
        Self {
            game: GameSpec::default(),
            players: [player, opponent],
            rounds: None,
            seed: None,
            board: None,
        }
    }

    /// Plays another game.
    pub fn game(self, game: GameSpec) -> Self {
        Self { game, ..self }
    }

    /// Sets the number of games from each side.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Fixes the games. Without a seed each run plays new ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Plays the match on all cores.
    pub fn run(&self) -> Result<MatchResult> {
        self.run_with(&Control::default())
    }

    pub(crate) fn run_with(&self, control: &Control) -> Result<MatchResult> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let venue = catalog::venue(self.game, self.board, &self.players, seed, control)?;
        let rounds = self
            .rounds
            .unwrap_or_else(|| default_rounds(self.game, [0, 1].map(|player| venue.kind(player))));
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            refuse!("a match has from 1 to {} rounds", count(MAX_ROUNDS));
        }
        let pairing = Pairing { number: 0, lineup: vec![0, 1] };
        let mut tally = Tally::default();
        control.progress().begin("rounds", Some(rounds));
        let ending = venue.stage(&pairing, Detail::Totals).and_then(|stage| {
            arena::run(&*stage, 0..rounds, control, &mut |batch| {
                tally.merge(batch.tally);
                Ok(ControlFlow::Continue(()))
            })
        });
        let partial = match ending {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            ending => ending.is_err(),
        };
        Ok(MatchResult::sampled(self.game, &*venue, &pairing, seed, &tally, partial))
    }
}

/// As many rounds as take a moment.
fn default_rounds(game: GameSpec, kinds: [Kind; 2]) -> u64 {
    match kinds {
        _ if game != GameSpec::default() || kinds.contains(&Kind::Sampled) => 100,
        [Kind::Exact, Kind::Exact] => 10_000,
        _ => 1_000,
    }
}
