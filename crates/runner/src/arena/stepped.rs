//! Plays many games in step, so that a network is asked about many positions at once. The games are
//! those of the plain path.

use std::ops::{Range, RangeInclusive};

use tttbench_core::error::Result;
use tttbench_core::game::Policy;
use tttbench_core::play::MatchGame;
use tttbench_core::players::GameLog;
use tttbench_core::players::{Lease, Turn};

use super::plain::PlainRunner;
use super::{Batch, Detail, GameSetup, Pairing, Round, RoundRunner};

pub struct SteppedRunner<'a, G: MatchGame> {
    plain: PlainRunner<'a, G>,
    /// Each player's batch size, by its index in the lineup.
    sizes: Vec<usize>,
}

/// A game under way.
struct Ongoing<G: MatchGame> {
    id: u64,
    state: G::State,
    history: Option<Vec<G::Event>>,
    log: GameLog,
    /// Who must answer before the game can go on, with that player's view and seed.
    question: Option<(usize, G::View, u32)>,
    answer: Option<Policy>,
}

impl<'a, G: MatchGame> SteppedRunner<'a, G> {
    /// None unless some player takes batches.
    pub fn new(setup: &'a GameSetup<G>, pairing: &Pairing, detail: Detail) -> Option<Self> {
        let sizes = Vec::from_iter(
            pairing.lineup.iter().map(|&it| setup.factories[it].capabilities.batch_size),
        );
        let runner = Self { plain: PlainRunner::new(setup, pairing, detail), sizes };
        (runner.largest_batch() > 1 && !runner.has_state() && !setup.has_clocks()).then_some(runner)
    }

    /// A player that may keep state gets one game at a time.
    fn has_state(&self) -> bool {
        let PlainRunner { setup, pairing, .. } = &self.plain;
        pairing.lineup.iter().any(|&player| setup.factories[player].may_keep_state())
    }

    /// The rounds with their games, unless a player turns out to keep state.
    fn play_in_step(&self, numbers: Range<u64>) -> Result<Option<Vec<Round>>> {
        let (mut players, mut games) = (self.plain.lease_players()?, Vec::new());
        let mut rounds =
            numbers.map(|number| self.begin(number, &mut games)).collect::<Result<Vec<_>>>()?;
        // A player in a Python file reports its variables as it starts, which shows whether it may
        // keep state.
        let GameSetup { game, control, .. } = self.plain.setup;
        for (first, player) in games.iter().zip(&mut players) {
            let turn =
                Turn::new(game, game.view(&first.state, 0), first.history.as_deref(), control);
            player.get_ready(&turn).map_err(|error| error.blaming(&player.factory().label))?;
        }
        let mut open = Vec::from_iter(&mut games);
        while !open.is_empty() {
            for ongoing in std::mem::take(&mut open) {
                if self.has_state() {
                    return Ok(None);
                } else if self.advance(ongoing, &mut players)? {
                    open.push(ongoing);
                }
            }
            for (place, player) in players.iter_mut().enumerate() {
                self.ask(place, player, &mut open)?;
            }
        }
        let mut logs = games.into_iter().map(|ongoing| ongoing.log);
        rounds.iter_mut().for_each(|round| round.games.extend(logs.by_ref().take(players.len())));
        Ok(Some(rounds))
    }

    /// A round without its games, and those games as they start.
    fn begin(&self, number: u64, games: &mut Vec<Ongoing<G>>) -> Result<Round> {
        let PlainRunner { setup, pairing, .. } = &self.plain;
        let mut round = Round { number, is_ranked: pairing.is_ranked(), ..Round::default() };
        let mut history = Some(Vec::new());
        let opened = setup.openings.with(&setup.game, number, |opening| {
            round.opening_id = opening.id;
            history.clone_from(&opening.start.history);
            opening.start.state.clone()
        })?;
        games.extend(pairing.seatings(number).enumerate().map(|(rotation, seating)| Ongoing {
            id: number * pairing.lineup.len() as u64 + rotation as u64,
            state: opened.clone().unwrap_or_else(|| setup.deal(pairing, number, rotation)),
            history: history.clone(),
            log: GameLog { seating, ..GameLog::default() },
            question: None,
            answer: None,
        }));
        Ok(round)
    }

    /// Plays until a batch is needed, and says whether one is.
    fn advance(&self, ongoing: &mut Ongoing<G>, players: &mut [Lease<G>]) -> Result<bool> {
        let Ongoing { id, state, history, log, question, answer } = ongoing;
        let ask = |player: usize, turn: &Turn<G>, draw| {
            if self.sizes[player] == 1 || turn.game.forced_pass(&turn.view).is_some() {
                return Some(players[player].choose(turn, draw));
            }
            *question = Some((player, turn.view.clone(), turn.seed));
            answer.take().map(|policy| Ok(policy.drawn(draw)))
        };
        self.plain
            .games
            .play(&self.plain.setup.game, *id, state, history, ask, log)
            .map(|is_over| !is_over)
    }

    fn ask(
        &self,
        place: usize,
        player: &mut Lease<G>,
        games: &mut [&mut Ongoing<G>],
    ) -> Result<()> {
        let GameSetup { game, control, factories, .. } = self.plain.setup;
        let is_asked = |ongoing: &&mut &mut Ongoing<G>| {
            ongoing.question.clone().is_some_and(|it| it.0 == place)
        };
        let mut asked = Vec::from_iter(games.iter_mut().filter(is_asked));
        for chunk in asked.chunks_mut(self.sizes[place]) {
            let turns = chunk.iter().filter_map(|ongoing| {
                let ((_, view, seed), history) =
                    (ongoing.question.clone()?, ongoing.history.as_deref());
                Some(Turn { game_id: ongoing.id, seed, ..Turn::new(game, view, history, control) })
            });
            let label = &factories[self.plain.pairing.lineup[place]].label;
            let answers = player
                .policies(&Vec::from_iter(turns))
                .map_err(|fault| fault.into_error().blaming(label))?;
            chunk
                .iter_mut()
                .zip(answers)
                .for_each(|(ongoing, answer)| ongoing.answer = Some(answer));
        }
        Ok(())
    }
}

impl<G: MatchGame> RoundRunner for SteppedRunner<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let Some(rounds) = self.play_in_step(rounds.clone())? else {
            return self.plain.play(rounds, batch);
        };
        for round in rounds {
            batch.tally.add(&round);
            batch.rounds.extend((self.plain.detail == Detail::Games).then_some(round));
        }
        Ok(())
    }

    fn largest_batch(&self) -> u64 {
        self.sizes.iter().copied().max().unwrap_or(1) as u64
    }

    fn batch_sizes(&self) -> RangeInclusive<u64> {
        self.largest_batch()..=self.largest_batch()
    }
}
