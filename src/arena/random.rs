//! Two random players, in a game that has a loop of its own for them.
//!
//! The loop uses the plain path's draws, so both play the same games.

use std::ops::Range;

use super::{Batch, GameLog, Round, Stage};
use crate::error::Result;
use crate::game::{Open, RandomGames};
use crate::rng::Stream;

pub struct Random<'a, G: Open> {
    game: &'a G,
    start: G::State,
    draws: Stream,
    play: RandomGames<G>,
}

impl<'a, G: Open> Random<'a, G> {
    /// The loop tells only how games end, so the first move must show that they vary.
    pub fn new(game: &'a G, start: G::State, draws: Stream) -> Option<Self> {
        let play = G::RANDOM_GAMES.filter(|_| game.legal(&start).len() > 1)?;
        Some(Self { game, start, draws, play })
    }
}

impl<G: Open> Stage for Random<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let game_ids = 2 * rounds.start..2 * rounds.end;
        let streams = Vec::from_iter(game_ids.map(|game_id| self.draws.branch(game_id)));
        let games = vec![GameLog { by_chance: true, ..GameLog::default() }; 2];
        let mut round = Round { games, ..Round::default() };
        for outcomes in (self.play)(self.game, &self.start, &streams).chunks(2) {
            (round.games[0].outcome, round.games[1].outcome) = (outcomes[0], outcomes[1]);
            batch.tally.add(&round);
        }
        Ok(())
    }

    fn largest_batch(&self) -> u64 {
        1 << 13
    }
}
