//! `codingame:` players: bots of CodinGame's tic-tac-toe contest.
//!
//! Such a bot is told only its opponent's last move and the legal replies, so a process plays one
//! game. It can be led into a position only by offering it a single move on each earlier turn.

use std::sync::Arc;
use std::time::Duration;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::{Move, MoveSet, Policy};
use tttbench_core::message::{message, option};
use tttbench_core::notation::moves_text;
use tttbench_core::players::{Observation, PlayerFactory, Turn};
use tttbench_core::text::{listed, quoted};

use super::process::{Failure, Process, TIMEOUT};
use super::{Limit, Protocol};
use crate::spec::{PlayerSpec, Settings};

const STRAY_OUTPUT: &str = "unreadable reply";
const ONE_LINE: &str =
    "print one line for each turn, as `ROW COLUMN`, and print debugging to standard error";
/// A longer list would not help.
const MAX_LISTED: usize = 9;

pub fn factory(command: &str, spec: &PlayerSpec) -> Result<PlayerFactory<AnyGame>> {
    let factory = super::factory::<AnyGame, CodinGame>(command, spec)?;
    factory.observed.iter().for_each(|observed| observed.note(Observation::WholeGames));
    Ok(factory)
}

pub struct CodinGame {
    width: usize,
    /// The game up to the bot's last answer.
    known: Vec<Move>,
    /// Whether some of its moves in this game were chosen for it.
    was_led: bool,
}

impl Protocol<AnyGame> for CodinGame {
    type Shared = ();

    const NEEDS_HISTORY: bool = true;

    fn warm_up(
        process: &mut Process,
        turn: &Turn<AnyGame>,
        _: &Settings,
        _: &Arc<()>,
    ) -> Result<Self, Failure> {
        // Most bots never look for the end of their input, and would go on thinking.
        process.time_to_quit = Duration::ZERO;
        let width = turn.game.picture(&turn.view).width;
        Ok(Self { width, known: Vec::new(), was_led: false })
    }

    fn get_ready(&mut self, _: &mut Process, turn: &Turn<AnyGame>) -> Result<bool, Failure> {
        let before = turn.history.and_then(<[Move]>::split_last).map(|(_, before)| before);
        Ok(self.known.is_empty() || before == Some(&self.known))
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<AnyGame>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let history = turn.history.unwrap_or_default();
        // The contest's longer first answer includes the start of the process, and is not charged.
        let first_time = settings.startup_time.saturating_add(limit.allowed);
        if self.known.is_empty() {
            self.lead(process, turn.game, history, first_time)?;
        }
        let legal = turn.game.legal(&turn.view);
        let mut ask = || {
            self.offer(process, history.last(), &legal)?;
            let line = match self.known.is_empty() {
                true => process.answer(first_time, |line| Some(line.to_owned()))?.0,
                false => limit.answer(process, |line| Some(line.to_owned()))?,
            };
            self.read(&line, &legal)
        };
        let mv = ask().map_err(|failure| self.unless_confused(failure))?;
        self.known = [history, &[mv]].concat();
        Ok(MoveSet::only(mv).into())
    }
}

impl CodinGame {
    /// Takes a new process through its own turns among `moves`.
    fn lead(
        &mut self,
        process: &mut Process,
        game: &AnyGame,
        moves: &[Move],
        allowed: Duration,
    ) -> Result<(), Failure> {
        for ply in (moves.len() % 2..moves.len()).step_by(2) {
            let only = MoveSet::only(moves[ply]);
            self.was_led = true;
            self.offer(process, moves[..ply].last(), &only)?;
            let answer = process.answer(allowed, |line| Some(line.to_owned()));
            match answer.and_then(|(line, _)| self.read(&line, &only)) {
                Err(Failure::Program { reason, what, .. }) if reason != STRAY_OUTPUT => {
                    let moves = moves_text(game, moves.iter().copied());
                    return Err(cannot_be_led(&format!(
                        "it cannot be put into a position: on the way to {moves}, {what}"
                    )));
                }
                answer => answer?,
            };
            self.known = moves[..=ply].to_vec();
        }
        Ok(())
    }

    /// A bot that was led may have put its own choice on its board, and so is not to blame.
    fn unless_confused(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Program { reason, what, .. }
                if self.was_led && ![TIMEOUT, STRAY_OUTPUT].contains(&reason) =>
            {
                cannot_be_led(&format!(
                    "{what}, in a game whose given first moves may have confused it"
                ))
            }
            other => other,
        }
    }

    fn offer(
        &self,
        process: &mut Process,
        last: Option<&Move>,
        moves: &MoveSet,
    ) -> Result<(), Failure> {
        if process.has_unread_output() {
            let what = "it printed more after the line with its last move";
            return Err(Failure::new(STRAY_OUTPUT, what, ONE_LINE));
        }
        let last = last.map_or("-1 -1".to_owned(), |&last| point(last, self.width));
        let lines = String::from_iter(moves.iter().map(|mv| point(mv, self.width) + "\n"));
        process.send(&format!("{last}\n{}\n{lines}", moves.len()))
    }

    fn read(&self, line: &str, offered: &MoveSet) -> Result<Move, Failure> {
        let Some([row, column]) = numbers(line) else {
            let what = format!("it printed {} on standard output, which is no move", quoted(line));
            return Err(Failure::new(STRAY_OUTPUT, what, ONE_LINE));
        };
        square([row, column], self.width).filter(|&mv| offered.contains(mv)).ok_or_else(|| {
            let points = offered.iter().map(|mv| quoted(&point(mv, self.width)));
            let why = match offered.len() {
                1..=MAX_LISTED => format!("but was offered only {}", listed(points, "and")),
                many => format!("which is none of the {many} moves that it was offered"),
            };
            let hint = "print the row and then the column, both from 0, of a move in the list";
            Failure::new("illegal move", format!("it played `{row} {column}`, {why}"), hint)
        })
    }
}

/// Whether the bot erred on the way to a position or later, that may be our doing.
fn cannot_be_led(what: &str) -> Failure {
    Failure::Ours(Error::input(message!(
        "{what}\n  hint: a CodinGame bot gets an opening or a position only as a list of one legal \
         move on each turn, which many bots ignore. Let its games start from the empty board: \
         compare it by a match without openings, and audit it alone, on ttt with {}",
        option("sample")
    )))
}

/// A square as its row and its column.
pub fn point(square: Move, width: usize) -> String {
    format!("{} {}", square.index() / width, square.index() % width)
}

/// The two numbers that a line starts with. The rest is a comment.
pub fn numbers(line: &str) -> Option<[i64; 2]> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    Some([numbers.next()??, numbers.next()??])
}

/// The reverse of [`point`], on a square board.
pub fn square([row, column]: [i64; 2], width: usize) -> Option<Move> {
    let side = 0..width as i64;
    (side.contains(&row) && side.contains(&column)).then(|| Move((row * side.end + column) as u16))
}
