//! Plays one game, asking a player at every move.

use super::{Fault, Forfeit, Need, Seeds, Turn};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{Drawn, Game, MAX_SEATS, Move, Outcome, Status};
use crate::rng::Stream;

/// What the games of one lineup of players have in common.
pub struct GameLoop<'a> {
    /// Each player's label, and where its moves come from.
    pub players: Vec<(&'a str, MoveSource)>,
    /// The draws that pick among a player's candidates.
    pub draws: Stream,
    /// The seeds for a player's own random numbers.
    pub seeds: Stream,
    pub control: &'a Control,
}

#[derive(Clone, Copy)]
pub enum MoveSource {
    Asked,
    /// The `random` player, whose answer is known without asking.
    Random,
    /// A disqualified player, which forfeits without being asked.
    Absent,
}

/// Plays the game with this number from a state, into a log whose seating is set.
pub type PlayGame<'a, G> =
    Box<dyn FnMut(u64, &<G as Game>::State, &mut GameLog) -> Result<()> + 'a>;

#[derive(Clone, Debug, Default)]
pub struct GameLog {
    /// Who sat in each seat, as indices into the lineup.
    pub seating: [u8; MAX_SEATS],
    /// The moves after the opening.
    pub moves: Vec<Move>,
    pub moves_by_seat: [u16; MAX_SEATS],
    pub outcome: Outcome,
    /// Whether some move was drawn from several candidates.
    pub by_chance: bool,
    /// The seats that forfeited.
    pub forfeits: Vec<(usize, Forfeit)>,
}

impl GameLog {
    /// Makes ready for another game, keeping the allocations.
    #[inline]
    pub fn reset(&mut self, seating: [u8; MAX_SEATS]) {
        self.seating = seating;
        self.by_chance = false;
        self.moves.clear();
        self.moves_by_seat = [0; MAX_SEATS];
        self.forfeits.clear();
    }
}

impl GameLoop<'_> {
    /// Continues a game, recording it in `log`, whose seating must be set. Returns whether the game
    /// is over: play pauses where `ask` has no answer yet.
    #[inline(always)]
    pub fn play<G: Game>(
        &self,
        game: &G,
        game_id: u64,
        state: &mut G::State,
        history: &mut Option<Vec<G::Event>>,
        mut ask: impl FnMut(usize, &Turn<G>, u32) -> Option<Result<Drawn, Box<Fault>>>,
        log: &mut GameLog,
    ) -> Result<bool> {
        let control = self.control;
        let (draws, seeds) = (self.draws.branch(game_id), Seeds { of_games: self.seeds, game_id });
        log.outcome = loop {
            let seat = match game.status_after(state, log.moves.len() as u64) {
                Status::Turn(seat) => seat,
                Status::Over(outcome) => break outcome,
            };
            control.proceed()?;
            let (ply, player) = (log.moves.len() as u64, usize::from(log.seating[seat]));
            let ((label, source), draw) = (self.players[player], draws.draw(ply));
            let choice = match source {
                MoveSource::Asked => {
                    let (view, history) = (game.view(state, seat), history.as_deref());
                    let (seed, need) = (seeds.at(ply), Need::Move);
                    let turn =
                        Turn { game, view, control, history, game_id, seed, need, clock: None };
                    let Some(answer) = ask(player, &turn, draw) else { return Ok(false) };
                    answer
                }
                MoveSource::Random => Ok(Drawn::of(&game.legal(&game.view(state, seat)), draw)),
                MoveSource::Absent => Err(absence()),
            };
            let drawn = match choice.map_err(|fault| *fault) {
                Ok(drawn) => drawn,
                Err(Fault::Error(error)) => return Err(error.blaming(label)),
                Err(Fault::Forfeit(forfeit)) => {
                    log.forfeits.push((seat, *forfeit));
                    match game.forfeit(state, seat) {
                        Some(outcome) => break outcome,
                        None => continue,
                    }
                }
            };
            let mv = drawn.mv().ok_or_else(|| Error::input("no move").within(label))?;
            log.by_chance |= drawn.by_chance();
            log.moves_by_seat[seat] += 1;
            log.moves.push(mv);
            let event = game.play(state, mv);
            if let Some(history) = history {
                history.push(event);
            }
        };
        Ok(true)
    }
}

#[cold]
fn absence() -> Box<Fault> {
    let (reason, detail) = ("disqualified".to_owned(), "it was no longer asked".into());
    Box::new(Fault::Forfeit(Box::new(Forfeit { reason, detail })))
}
