//! The plain path: ask a player at every move. It serves every game and every player.

use std::ops::Range;

use super::{Batch, Detail, Field, GameLog, Pairing, Round, Stage};
use crate::error::{Error, Result};
use crate::game::{Game, Outcome, Status};
use crate::players::{Fault, Lease, Turn};
use crate::rng::{Purpose, Stream};

pub struct Plain<'a, G: Game> {
    field: &'a Field<G>,
    lineup: Vec<usize>,
    detail: Detail,
    moves: Stream,
    dice: Stream,
    deals: Stream,
}

impl<'a, G: Game> Plain<'a, G> {
    pub fn new(field: &'a Field<G>, pairing: &Pairing, detail: Detail) -> Self {
        let stream = |purpose| Stream::new(field.seed, purpose, pairing.number);
        Self {
            field,
            lineup: pairing.lineup.clone(),
            detail,
            moves: stream(Purpose::Moves),
            dice: stream(Purpose::Dice),
            deals: stream(Purpose::Deal),
        }
    }

    /// Plays one game into `log`, whose seating is set. `history` is scratch space.
    fn play_game(
        &self,
        game_id: u64,
        mut state: G::State,
        history: &mut Option<Vec<G::Event>>,
        players: &mut [Lease<G>],
        log: &mut GameLog,
    ) -> Result<()> {
        let Field { game, control, .. } = self.field;
        let (draws, dice) = (self.moves.branch(game_id), self.dice.branch(game_id));
        log.outcome = loop {
            let seat = match game.status(&state) {
                Status::Turn(seat) => seat,
                Status::Over(outcome) => break outcome,
            };
            control.proceed()?;
            let (ply, player) = (log.moves.len() as u64, usize::from(log.seating[seat]));
            let view = game.view(&state, seat);
            let turn = Turn {
                game,
                view,
                control,
                history: history.as_deref(),
                game_id,
                seed: dice.draw(ply),
            };
            let label = || &self.field.entrants[self.lineup[player]].label;
            let policy = match players[player].policy(&turn) {
                Ok(policy) => policy,
                Err(Fault::Error(error)) => return Err(error.blaming(label())),
                Err(Fault::Forfeit(forfeit)) => {
                    log.forfeits.push((seat, *forfeit));
                    break Outcome::won_by(Some(1 - seat));
                }
            };
            let mv = policy
                .pick(draws.draw(ply))
                .ok_or_else(|| Error::input("no move").within(label()))?;
            log.by_chance = log.by_chance || policy.moves().len() > 1;
            log.moves.push(mv);
            let event = game.play(&mut state, mv);
            if let Some(history) = history {
                history.push(event);
            }
        };
        Ok(())
    }
}

impl<G: Game> Stage for Plain<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let leases = self.lineup.iter().map(|&player| self.field.entrants[player].lease());
        let mut players = leases.collect::<Result<Vec<_>>>()?;
        let seats = players.len();
        let mut round = Round { games: vec![GameLog::default(); seats], ..Round::default() };
        let (mut opening_history, mut history) = (Some(Vec::new()), None);
        let Field { game, openings, .. } = self.field;
        for number in rounds {
            round.number = number;
            let opened = openings.with(game, number, |opening| {
                round.opening_id = opening.id;
                opening_history.clone_from(&opening.start.history);
                opening.start.state
            })?;
            let state = opened.unwrap_or_else(|| game.start(self.deals.branch(number).dice()));
            for (rotation, log) in round.games.iter_mut().enumerate() {
                log.reset(GameLog::rotated_seating(seats, rotation));
                history.clone_from(&opening_history);
                let game_id = number * seats as u64 + rotation as u64;
                self.play_game(game_id, state, &mut history, &mut players, log)?;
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
