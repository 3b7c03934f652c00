//! Rounds between random players, who need not be asked.

use std::ops::Range;

use tttbench_core::error::Result;
use tttbench_core::game::{Game, Status};
use tttbench_core::players::GameLog;
use tttbench_core::rng::{Purpose, Stream};

use super::{Batch, GameSetup, Openings, Pairing, Round, RoundRunner};

pub struct RandomRunner<'a, G: Game> {
    setup: &'a GameSetup<G>,
    pairing: Pairing,
    /// The start of every game, unless each round has a deal.
    start: G::State,
}

impl<'a, G: Game> RandomRunner<'a, G> {
    /// `None` unless all players are random and the first move has a choice. Playouts report only
    /// their outcomes, so nothing else would show that the games vary.
    pub fn new(setup: &'a GameSetup<G>, pairing: &Pairing) -> Option<Self> {
        let start = match &setup.openings {
            Openings::Default => setup.deal(pairing, 0, 0),
            Openings::Listed(list) if list.len() == 1 => list[0].start.state.clone(),
            _ => return None,
        };
        let Status::Turn(seat) = setup.game.status(&start) else { return None };
        let varies = setup.game.legal(&setup.game.view(&start, seat)).has_several();
        let are_random = pairing.lineup.iter().all(|&player| setup.factories[player].is_random);
        (varies && are_random).then(|| Self { setup, pairing: pairing.clone(), start })
    }
}

impl<G: Game> RoundRunner for RandomRunner<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let Self { setup, pairing, .. } = self;
        let (seats, draws) =
            (pairing.lineup.len(), Stream::new(setup.seed, Purpose::Moves, pairing.number));
        let games = vec![GameLog { by_chance: true, ..GameLog::default() }; seats];
        let mut round = Round { games, is_ranked: setup.game.is_ranked(), ..Round::default() };
        let (mut start, mut streams, mut rotation) = (self.start.clone(), Vec::new(), 0);
        // Games with one start are handed over together, so that they can be played side by side.
        let together = if setup.game.is_ranked() { 1 } else { (rounds.end - rounds.start).max(1) };
        for first in rounds.step_by(together as usize) {
            if setup.game.is_ranked() {
                start = setup.deal(pairing, first, 0);
                for (log, seating) in round.games.iter_mut().zip(pairing.seatings(first)) {
                    log.seating = seating;
                }
            }
            let game_ids = first * seats as u64..(first + together) * seats as u64;
            streams.clear();
            streams.extend(game_ids.map(|game_id| draws.branch(game_id)));
            setup.game.random_games(&start, &streams, |ended| {
                let log = &mut round.games[rotation];
                (log.outcome, log.moves_by_seat) = (ended.outcome, ended.moves_by_seat);
                rotation += 1;
                if rotation == seats {
                    rotation = 0;
                    batch.tally.add(&round);
                }
            });
        }
        Ok(())
    }

    fn largest_batch(&self) -> u64 {
        1 << 13
    }
}
