//! The plain path: ask a player at every move. It serves every game and every player.

use std::ops::Range;

use super::{Batch, Detail, GameLog, GameSetup, Pairing, Round, RoundRunner};
use crate::error::{Error, Result};
use crate::game::{Drawn, Game, Policy, Status};
use crate::players::{Fault, Forfeit, Kind, Lease, Need, Turn};
use crate::rng::{Purpose, Stream};

pub struct PlainRunner<'a, G: Game> {
    pub(super) setup: &'a GameSetup<G>,
    pub(super) pairing: Pairing,
    /// How each player of the lineup gets its moves.
    sources: Vec<MoveSource>,
    pub(super) detail: Detail,
    moves: Stream,
    rng: Stream,
}

#[derive(Clone, Copy)]
enum MoveSource {
    /// An exact player is asked too, but needs no seed.
    Exact,
    Asked,
    /// It is the random player, whose answer is known without asking.
    Random,
    Absent,
}

impl<'a, G: Game> PlainRunner<'a, G> {
    pub fn new(setup: &'a GameSetup<G>, pairing: &Pairing, detail: Detail) -> Self {
        let stream = |purpose| Stream::new(setup.seed, purpose, pairing.number);
        let source = |player: &usize| match () {
            () if pairing.absent.contains(player) => MoveSource::Absent,
            () if setup.factories[*player].is_random && !setup.plain_only => MoveSource::Random,
            () if setup.factories[*player].kind == Kind::Exact => MoveSource::Exact,
            () => MoveSource::Asked,
        };
        let sources = Vec::from_iter(pairing.lineup.iter().map(source));
        let (moves, rng) = (stream(Purpose::Moves), stream(Purpose::Players));
        Self { setup, pairing: pairing.clone(), sources, detail, moves, rng }
    }

    /// Plays a game on into `log`, whose seating is set, and says whether it is over. It stops where
    /// `ask` has no answer yet.
    #[inline(always)]
    pub(super) fn play_game(
        &self,
        game_id: u64,
        reached: &mut G::State,
        history: &mut Option<Vec<G::Event>>,
        mut ask: impl FnMut(usize, &Turn<G>, u32) -> Option<Result<Drawn, Box<Fault>>>,
        log: &mut GameLog,
    ) -> Result<bool> {
        let GameSetup { game, control, .. } = self.setup;
        let (draws, rng) = (self.moves.branch(game_id), self.rng.branch(game_id));
        // A copy can stay in the registers.
        let state = &mut { *reached };
        log.outcome = loop {
            let seat = match game.status(state) {
                Status::Turn(seat) => seat,
                Status::Over(outcome) => break outcome,
            };
            control.proceed()?;
            let (ply, player) = (log.moves.len() as u64, usize::from(log.seating[seat]));
            let (view, draw) = (game.view(state, seat), draws.draw(ply));
            let choice = match self.sources[player] {
                source @ (MoveSource::Exact | MoveSource::Asked) => {
                    let seed = match source {
                        MoveSource::Asked => rng.draw(ply),
                        _ => 0,
                    };
                    let history = history.as_deref();
                    let turn = Turn {
                        game,
                        view,
                        control,
                        history,
                        game_id,
                        seed,
                        need: Need::Move,
                        clock: None,
                    };
                    let Some(answer) = ask(player, &turn, draw) else {
                        *reached = *state;
                        return Ok(false);
                    };
                    answer
                }
                MoveSource::Random => Ok(Policy::from(game.legal(&view)).drawn(draw)),
                MoveSource::Absent => Err(absence()),
            };
            let label = || &self.setup.factories[self.pairing.lineup[player]].label;
            let drawn = match choice.map_err(|fault| *fault) {
                Ok(drawn) => drawn,
                Err(Fault::Error(error)) => return Err(error.blaming(label())),
                Err(Fault::Forfeit(forfeit)) => {
                    log.forfeits.push((seat, *forfeit));
                    match game.forfeit(state, seat) {
                        Some(outcome) => break outcome,
                        None => continue,
                    }
                }
            };
            let mv = drawn.mv().ok_or_else(|| Error::input("no move").within(label()))?;
            log.by_chance |= drawn.by_chance();
            log.moves_by_seat[seat] += 1;
            log.moves.push(mv);
            let event = game.play(state, mv);
            if let Some(history) = history {
                history.push(event);
            }
        };
        *reached = *state;
        Ok(true)
    }

    #[inline(never)]
    fn play_on_clocks(
        &self,
        game_id: u64,
        state: &mut G::State,
        history: &mut Option<Vec<G::Event>>,
        players: &mut [Lease<G>],
        log: &mut GameLog,
    ) -> Result<bool> {
        let mut clocks = Vec::from_iter(
            self.pairing.lineup.iter().map(|&player| self.setup.factories[player].clock),
        );
        let ask = |player: usize, turn: &Turn<G>, draw| {
            let policy = players[player].policy_on_clock(turn, &mut clocks[player]);
            Some(policy.map(|policy| policy.drawn(draw)).map_err(Box::new))
        };
        self.play_game(game_id, state, history, ask, log)
    }

    #[inline(never)]
    fn end_game(
        &self,
        game_id: u64,
        end: &G::State,
        history: Option<&[G::Event]>,
        players: &mut [Lease<G>],
        log: &GameLog,
    ) -> Result<()> {
        let GameSetup { game, control, .. } = self.setup;
        (0..players.len()).try_for_each(|seat| {
            let turn = Turn::new(game, game.view(end, seat), history, control);
            players[usize::from(log.seating[seat])].end_game(&Turn { game_id, ..turn })
        })
    }

    pub(super) fn lease_players(&self) -> Result<Vec<Lease<'a, G>>> {
        self.pairing.lineup.iter().map(|&player| self.setup.factories[player].lease()).collect()
    }
}

#[cold]
fn absence() -> Box<Fault> {
    let (reason, detail) = ("disqualified".to_owned(), "it was no longer asked".to_owned());
    Box::new(Fault::Forfeit(Box::new(Forfeit { reason, detail })))
}

impl<G: Game> RoundRunner for PlainRunner<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let (pairing, has_external) =
            (&self.pairing, self.setup.is_any_external(&self.pairing.lineup));
        let mut players = self.lease_players()?;
        let (seats, has_clocks) = (players.len(), self.setup.has_clocks());
        let games = vec![GameLog::default(); seats];
        let mut round = Round { games, is_ranked: pairing.is_ranked(), ..Round::default() };
        let (mut opening_history, mut history) = (Some(Vec::new()), None);
        let GameSetup { game, openings, .. } = self.setup;
        for number in rounds {
            round.number = number;
            let opened = openings.with(game, number, |opening| {
                round.opening_id = opening.id;
                opening_history.clone_from(&opening.start.history);
                opening.start.state
            })?;
            let deal =
                |rotation| opened.unwrap_or_else(|| self.setup.deal(pairing, number, rotation));
            let shared = deal(0);
            for (rotation, seating) in pairing.seatings(number).enumerate() {
                let mut state = if has_external { deal(rotation) } else { shared };
                let log = &mut round.games[rotation];
                log.reset(seating);
                history.clone_from(&opening_history);
                let game_id = number * seats as u64 + rotation as u64;
                if has_clocks {
                    self.play_on_clocks(game_id, &mut state, &mut history, &mut players, log)?;
                } else {
                    let ask = |player: usize, turn: &Turn<G>, draw| {
                        Some(players[player].choose(turn, draw))
                    };
                    self.play_game(game_id, &mut state, &mut history, ask, log)?;
                }
                if has_external && log.forfeits.is_empty() {
                    self.end_game(game_id, &state, history.as_deref(), &mut players, log)?;
                }
            }
            batch.tally.add(&round);
            if self.detail == Detail::Games {
                batch.rounds.push(round.clone());
            }
        }
        Ok(())
    }

    fn largest_batch(&self) -> u64 {
        match self.detail {
            Detail::Totals => 1 << 16,
            Detail::Games => 256,
        }
    }
}
