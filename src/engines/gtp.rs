//! `gtp:` players: engines that speak the Go Text Protocol.
//!
//! An engine keeps a board of its own, so it is told every move that it has not seen. It is never
//! told of a pass, which some engines refuse even when it is forced.

use std::sync::Arc;
use std::time::Duration;

use super::bot::Protocol;
use super::process::{Deadline, Failure, Process, Program};
use crate::error::{Error, Result};
use crate::game::{Move, MoveSet, Policy};
use crate::notation::{Notated, moves_text};
use crate::players::{Fault, Kind, Player, PlayerFactory, PlayerSpec, Settings, Turn};
use crate::text::quoted;

const SEE_THE_LOG: &str = "--bot-log FILE keeps every command and reply";

pub fn factory<G: Notated>(command: &str, spec: &PlayerSpec) -> Result<PlayerFactory<G>> {
    let (program, settings) = (Arc::new(Program::new(command, spec)?), spec.settings.clone());
    Ok(PlayerFactory::new(Kind::External, move || {
        Ok(Engine { program: program.clone(), settings: settings.clone(), link: None })
    }))
}

struct Engine {
    program: Arc<Program>,
    settings: Settings,
    /// `None` before the first move, and after a forfeit.
    link: Option<Link>,
}

impl<G: Notated> Player<G> for Engine {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let Some(history) = turn.history else {
            return Err(Error::input(
                "an engine can start from a list of moves, but not from a board",
            )
            .into());
        };

        let mut link = self.link.take().map_or_else(|| self.start(turn), Ok)?;
        let allowed = self.settings.move_time + self.settings.time_margin;
        match link.catch_up(turn.game, history, allowed).and_then(|()| link.ask(turn, allowed)) {
            Ok(mv) => {
                self.link = Some(link);
                Ok(MoveSet::only(mv).into())
            }
            Err(failure) => {
                let position = turn.game.position(&turn.view, turn.history);
                Err(failure.forfeit(link.process, &G::describe(&position)))
            }
        }
    }

    fn get_ready(&mut self, turn: &Turn<G>) -> Result<()> {
        if self.link.is_none() {
            self.link = Some(self.start(turn)?);
        }
        Ok(())
    }
}

impl Engine {
    fn start<G: Notated>(&self, turn: &Turn<G>) -> Result<Link> {
        let mut link =
            Link { process: Process::start(&self.program, turn.control)?, known: Vec::new() };
        for command in
            [&format!("boardsize {}", turn.game.picture(&turn.view).width), "clear_board"]
        {
            if let Err(failure) = link.command(command, self.settings.startup_time) {
                return Err(failure.cannot_start(link.process));
            }
        }
        Ok(link)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(link) = &mut self.link {
            // It is ended soon afterwards whether it heeds this or not.
            _ = link.process.send("quit\n");
        }
    }
}

/// A running engine.
struct Link {
    process: Process,
    /// The moves that lead to its board, passes included.
    known: Vec<Move>,
}

impl Link {
    /// Brings its board to the end of `history`.
    fn catch_up<G: Notated>(
        &mut self,
        game: &G,
        history: &[Move],
        allowed: Duration,
    ) -> Result<(), Failure> {
        if !history.starts_with(&self.known) {
            self.command("clear_board", allowed)?;
            self.known.clear();
        }
        for (ply, &mv) in history.iter().enumerate().skip(self.known.len()) {
            if Some(mv) != G::PASS {
                self.command(
                    &format!("play {} {}", game.seat_name(ply % 2), game.move_name(mv)),
                    allowed,
                )?;
            }
            self.known.push(mv);
        }
        Ok(())
    }

    fn ask<G: Notated>(
        &mut self,
        &Turn { game, view, .. }: &Turn<G>,
        allowed: Duration,
    ) -> Result<Move, Failure> {
        let reply =
            self.command(&format!("genmove {}", game.seat_name(game.mover(&view))), allowed)?;
        let legal = game.legal(&view);
        if let Some(mv) = game.move_named(legal, &reply) {
            self.known.push(mv);
            return Ok(mv);
        }
        Err(if reply.eq_ignore_ascii_case("resign") {
            let cure = "turn resigning off in the engine to have its games played out".to_owned();
            Failure::Protocol { reason: "resignation", what: "it resigned".to_owned(), cure }
        } else {
            let (reply, legal) = (quoted(&reply), moves_text(game, legal));
            let what = format!(
                "it disagrees about the board: it played {reply}, but the legal moves are {legal}"
            );
            Failure::Protocol { reason: "illegal move", what, cure: SEE_THE_LOG.to_owned() }
        })
    }

    /// Sends a command, and returns what follows the `=` of its reply.
    fn command(&mut self, command: &str, allowed: Duration) -> Result<String, Failure> {
        self.process.send(&format!("{command}\n"))?;
        let mut deadline = Deadline::after(allowed);
        while let Some(line) = self.process.line_before(&mut deadline)? {
            match Reply::parse(&line) {
                Some(Reply::Done(answer)) => return Ok(answer.to_owned()),
                Some(Reply::Refused) => {
                    let what = format!("it answered {} to `{command}`", quoted(&line));
                    let (reason, cure) = ("refused command", SEE_THE_LOG.to_owned());
                    return Err(Failure::Protocol { reason, what, cure });
                }
                None => {}
            }
        }
        Err(self.process.silence(deadline))
    }
}

/// What an engine says.
pub enum Reply<'a> {
    /// What follows the `=`.
    Done(&'a str),
    Refused,
}

impl<'a> Reply<'a> {
    /// A greeting, or the blank line that ends a reply, is none.
    pub fn parse(line: &'a str) -> Option<Self> {
        let done = line.strip_prefix('=').map(|answer| Self::Done(answer.trim()));
        done.or(line.starts_with('?').then_some(Self::Refused))
    }
}
