//! The plain path: ask a player at every move. It serves every game and every player.

use std::ops::Range;

use arrayvec::ArrayVec;
use tttbench_core::error::Result;
use tttbench_core::game::MAX_SEATS;
use tttbench_core::play::MatchGame;
use tttbench_core::players::{GameLog, GameLoop, Lease, MoveSource, Seeds, Turn};
use tttbench_core::rng::{Purpose, Stream};

use super::{Batch, Detail, GameSetup, Pairing, Round, RoundRunner};

pub struct PlainRunner<'a, G: MatchGame> {
    pub(super) setup: &'a GameSetup<G>,
    pub(super) pairing: Pairing,
    pub(super) games: GameLoop<'a>,
    pub(super) detail: Detail,
}

impl<'a, G: MatchGame> PlainRunner<'a, G> {
    pub fn new(setup: &'a GameSetup<G>, pairing: &Pairing, detail: Detail) -> Self {
        let stream = |purpose| Stream::new(setup.seed, purpose, pairing.number);
        let player = |&player: &usize| {
            let factory = &setup.factories[player];
            let source = match () {
                () if pairing.absent.contains(&player) => MoveSource::Absent,
                () if factory.is_random && !setup.plain_only => MoveSource::Random,
                () => MoveSource::Asked,
            };
            (factory.label.as_str(), source)
        };
        let games = GameLoop {
            players: pairing.lineup.iter().map(player).collect(),
            draws: stream(Purpose::Moves),
            seeds: stream(Purpose::Players),
            control: &setup.control,
        };
        Self { setup, pairing: pairing.clone(), games, detail }
    }

    pub(super) fn lease_players(&self) -> Result<Vec<Lease<'a, G>>> {
        self.pairing.lineup.iter().map(|&player| self.setup.factories[player].lease()).collect()
    }

    /// `play` gets a game's number, its start, the events that led there, and its log.
    fn play_rounds(
        &self,
        rounds: Range<u64>,
        batch: &mut Batch,
        mut play: impl FnMut(u64, &G::State, &Option<Vec<G::Event>>, &mut GameLog) -> Result<()>,
    ) -> Result<()> {
        let (GameSetup { game, openings, .. }, pairing) = (self.setup, &self.pairing);
        let (seats, has_external) =
            (pairing.lineup.len(), self.setup.is_any_external(&pairing.lineup));
        let (games, is_ranked) = (vec![GameLog::default(); seats], pairing.is_ranked());
        let mut round = Round { games, is_ranked, ..Round::default() };
        let (mut start, mut history) = (self.setup.deal(pairing, 0, 0), Some(Vec::new()));
        for number in rounds {
            round.number = number;
            openings.with(game, number, |opening| {
                round.opening_id = opening.id;
                history.clone_from(&opening.start.history);
                start.clone_from(&opening.start.state);
            })?;
            for (rotation, seating) in pairing.seatings(number).enumerate() {
                if is_ranked && (rotation == 0 || has_external) {
                    start = self.setup.deal(pairing, number, rotation);
                }
                let log = &mut round.games[rotation];
                log.reset(seating);
                play(number * seats as u64 + rotation as u64, &start, &history, log)?;
            }
            batch.tally.add(&round);
            if self.detail == Detail::Games {
                batch.rounds.push(round.clone());
            }
        }
        Ok(())
    }

    /// Plays one game with any players, on their clocks.
    fn play_game(
        &self,
        game_id: u64,
        state: &mut G::State,
        history: &mut Option<Vec<G::Event>>,
        players: &mut [Lease<G>],
        log: &mut GameLog,
    ) -> Result<()> {
        let GameSetup { game, control, .. } = self.setup;
        let mut clocks: ArrayVec<_, MAX_SEATS> =
            players.iter().map(|player| player.factory().clock).collect();
        let seeds = Seeds { of_games: self.games.seeds, game_id };
        players.iter_mut().for_each(|player| player.player().expect_seeds(seeds));
        let ask = |player: usize, turn: &Turn<G>, draw| {
            Some(match &mut clocks[player] {
                None => players[player].choose(turn, draw),
                Some(clock) => (players[player].policy_on_clock(turn, clock))
                    .map(|policy| policy.drawn(draw))
                    .map_err(Box::new),
            })
        };
        self.games.play(game, game_id, state, history, ask, log)?;
        for (seat, &player) in log.seating[..players.len()].iter().enumerate() {
            let player = &mut players[usize::from(player)];
            if player.factory().listens() && log.forfeits.is_empty() {
                let end = Turn::new(game, game.view(state, seat), history.as_deref(), control);
                player.end_game(&Turn { game_id, ..end })?;
            }
        }
        Ok(())
    }
}

impl<G: MatchGame> RoundRunner for PlainRunner<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let mut players = self.lease_players()?;
        let is_timed = |it: &Lease<G>| it.factory().times.is_some() || it.factory().clock.is_some();
        if !players.iter().any(is_timed)
            && let Some(mut play) = self.setup.game.builtin_games(&self.games, &mut players)
        {
            return self.play_rounds(rounds, batch, |id, start, _, log| play(id, start, log));
        }
        let mut history = None;
        self.play_rounds(rounds, batch, |game_id, start, opening, log| {
            history.clone_from(opening);
            self.play_game(game_id, &mut start.clone(), &mut history, &mut players, log)
        })
    }

    fn largest_batch(&self) -> u64 {
        match self.detail {
            Detail::Totals => 1 << 16,
            Detail::Games => 256,
        }
    }
}
