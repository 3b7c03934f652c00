//! The plain path: ask a player at every move. It serves every game and every player.

use std::ops::Range;

use super::field::Seats;
use super::{Batch, Detail, Field, GameLog, Pairing, Round, Stage};
use crate::error::{Error, Result};
use crate::game::{Game, Playout, Policy, Status};
use crate::players::{Fault, Forfeit, Lease, Turn};
use crate::rng::{Purpose, Stream};

pub struct Plain<'a, G: Game> {
    field: &'a Field<G>,
    pairing: Pairing,
    /// How each player of the lineup gets its moves.
    manners: Vec<Manner>,
    /// Whether all play at random, and nobody wants the moves.
    needs_only_outcomes: bool,
    detail: Detail,
    moves: Stream,
    dice: Stream,
}

#[derive(Clone, Copy)]
enum Manner {
    Asked,
    /// It is the random player, whose answer is known without asking.
    Blind,
    Absent,
}

impl<'a, G: Game> Plain<'a, G> {
    pub fn new(field: &'a Field<G>, pairing: &Pairing, detail: Detail) -> Self {
        let stream = |purpose| Stream::new(field.seed, purpose, pairing.number);
        let manner = |player: &usize| match () {
            () if pairing.absent.contains(player) => Manner::Absent,
            () if field.entrants[*player].is_random && !field.plain_only => Manner::Blind,
            () => Manner::Asked,
        };
        let manners = Vec::from_iter(pairing.lineup.iter().map(manner));
        let all_blind = manners.iter().all(|manner| matches!(manner, Manner::Blind));
        Self {
            field,
            pairing: pairing.clone(),
            manners,
            needs_only_outcomes: all_blind && detail == Detail::Totals,
            detail,
            moves: stream(Purpose::Moves),
            dice: stream(Purpose::Dice),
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
        if self.needs_only_outcomes
            && let Some(Playout { outcome, moves_by_seat }) = game.play_at_random(&state, draws)
        {
            (log.outcome, log.moves_by_seat) = (outcome, moves_by_seat);
            return control.proceed();
        }
        log.outcome = loop {
            let seat = match game.status(&state) {
                Status::Turn(seat) => seat,
                Status::Over(outcome) => break outcome,
            };
            control.proceed()?;
            let (ply, player) = (log.moves.len() as u64, usize::from(log.seating[seat]));
            let (view, draw) = (game.view(&state, seat), draws.draw(ply));
            let choice = match self.manners[player] {
                Manner::Asked => {
                    let (history, seed) = (history.as_deref(), dice.draw(ply));
                    let turn = Turn { game, view, control, history, game_id, seed };
                    players[player].policy(&turn).map(|policy| (policy.moves(), policy.pick(draw)))
                }
                Manner::Blind => {
                    let legal = game.legal(&view);
                    Ok((legal, Policy::from(legal).pick(draw)))
                }
                Manner::Absent => Err(absence()),
            };
            let label = || &self.field.entrants[self.pairing.lineup[player]].label;
            let (candidates, mv) = match choice {
                Ok(choice) => choice,
                Err(Fault::Error(error)) => return Err(error.blaming(label())),
                Err(Fault::Forfeit(forfeit)) => {
                    log.forfeits.push((seat, *forfeit));
                    match game.forfeit(&mut state, seat) {
                        Some(outcome) => break outcome,
                        None => continue,
                    }
                }
            };
            let mv = mv.ok_or_else(|| Error::input("no move").within(label()))?;
            log.by_chance = log.by_chance || candidates.len() > 1;
            log.moves_by_seat[seat] += 1;
            log.moves.push(mv);
            let event = game.play(&mut state, mv);
            if let Some(history) = history {
                history.push(event);
            }
        };
        Ok(())
    }
}

#[cold]
fn absence() -> Fault {
    let (reason, detail) = ("disqualified".to_owned(), "it was no longer asked".to_owned());
    Fault::Forfeit(Box::new(Forfeit { reason, detail }))
}

impl<G: Game> Stage for Plain<'_, G> {
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        let (pairing, has_outsider) =
            (&self.pairing, self.field.has_outsider(&self.pairing.lineup));
        let leases = pairing.lineup.iter().map(|&player| self.field.entrants[player].lease());
        let mut players = leases.collect::<Result<Vec<_>>>()?;
        let seats = players.len();
        let mut round = Round {
            games: vec![GameLog::default(); seats],
            is_ranked: pairing.is_ranked(),
            ..Round::default()
        };
        let (mut opening_history, mut history) = (Some(Vec::new()), None);
        let Field { game, openings, .. } = self.field;
        for number in rounds {
            round.number = number;
            let opened = openings.with(game, number, |opening| {
                round.opening_id = opening.id;
                opening_history.clone_from(&opening.start.history);
                opening.start.state
            })?;
            let deal =
                |rotation| opened.unwrap_or_else(|| self.field.deal(pairing, number, rotation));
            let shared = deal(0);
            for (rotation, seating) in pairing.seatings(number).enumerate() {
                let state = if has_outsider { deal(rotation) } else { shared };
                let log = &mut round.games[rotation];
                log.reset(seating);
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
