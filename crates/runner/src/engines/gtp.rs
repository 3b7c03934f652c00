//! `gtp:` players: engines that speak the Go Text Protocol.
//!
//! An engine keeps a board of its own, so it is told every move that it has not seen. Some refuse a
//! pass even when it is forced, and others need it, so that is a setting.

use std::sync::Arc;
use std::time::Duration;

use tttbench_core::any_game::AnyGame;
use tttbench_core::game::{Move, MoveSet, Policy};
use tttbench_core::message::{message, option_with};
use tttbench_core::players::Turn;
use tttbench_core::text::quoted;

use super::process::{Failure, Process};
use super::{Limit, Protocol, played_move, see_the_log};
use crate::spec::Settings;

const REFUSED: &str = "refused command";
/// An engine that refuses `boardsize` can still play on its own board.
const DEFAULT_SIDE: usize = 8;

pub struct Gtp {
    /// The moves that lead to the engine's board, passes included.
    known: Vec<Move>,
    takes_time_left: bool,
}

impl Protocol<AnyGame> for Gtp {
    type Shared = ();

    const NEEDS_HISTORY: bool = true;
    const SETTINGS: &[&str] = &["passes"];
    const QUIT: Option<&str> = Some("quit");

    fn warm_up(
        process: &mut Process,
        turn: &Turn<AnyGame>,
        settings: &Settings,
        _: &Arc<()>,
    ) -> Result<Self, Failure> {
        let mut send = |text: &str| command(process, text, settings.startup_time);
        let width = turn.game.picture(&turn.view).width;
        match send(&format!("boardsize {width}")) {
            Err(Failure::Program { reason: REFUSED, .. }) if width == DEFAULT_SIDE => {}
            answer => drop(answer?),
        }
        send("clear_board")?;
        // Some engines think longer once they hear of time at all.
        let Some(clock) = settings.own.clock else {
            return Ok(Self { known: Vec::new(), takes_time_left: false });
        };
        let mut knows = |name: &str| match send(&format!("known_command {name}")) {
            Err(Failure::Program { reason: REFUSED, .. }) => Ok(false),
            answer => answer.map(|answer| answer.eq_ignore_ascii_case("true")),
        };
        let [takes_settings, takes_time_left] = [knows("time_settings")?, knows("time_left")?];
        if takes_settings {
            send(&format!("time_settings {} 0 0", clock.start.as_secs().max(1)))?;
        }
        Ok(Self { known: Vec::new(), takes_time_left })
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<AnyGame>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let answer = self
            .catch_up(process, turn, settings)
            .and_then(|()| self.genmove(process, turn, settings, limit));
        let mut latest =
            turn.history.unwrap_or_default().iter().take(self.known.len() + 1).rev().take(3);
        match answer {
            Err(Failure::Program { reason, what, hint })
                if latest.any(|&mv| Some(mv) == turn.game.pass()) =>
            {
                let other = !settings.own.passes;
                let hint = message!(
                    "this came just after a pass, so try {}; {}",
                    option_with("set", format!("passes={other}")),
                    hint
                );
                Err(Failure::Program { reason, what, hint })
            }
            answer => answer,
        }
    }
}

impl Gtp {
    /// Tells the engine the moves that it has not seen.
    fn catch_up(
        &mut self,
        process: &mut Process,
        &Turn { game, ref view, history, .. }: &Turn<AnyGame>,
        settings: &Settings,
    ) -> Result<(), Failure> {
        let mut send =
            |text: &str| command(process, text, settings.move_time + settings.time_margin);
        let history = history.unwrap_or_default();
        if !history.starts_with(&self.known) {
            send("clear_board")?;
            self.known.clear();
        }
        for (ply, &mv) in history.iter().enumerate().skip(self.known.len()) {
            let (side, is_pass) = (game.seat_name(ply % 2), Some(mv) == game.pass());
            if is_pass && settings.own.passes && ply % 2 == game.mover(view) {
                played_move(game, MoveSet::only(mv), &send(&format!("genmove {side}"))?)?;
            } else if !is_pass || settings.own.passes {
                send(&format!("play {side} {}", game.move_name(mv)))?;
            }
            self.known.push(mv);
        }
        Ok(())
    }

    fn genmove(
        &mut self,
        process: &mut Process,
        &Turn { game, ref view, .. }: &Turn<AnyGame>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let side = game.seat_name(game.mover(view));
        if let Some(clock) = limit.clock.filter(|_| self.takes_time_left) {
            command(
                process,
                &format!("time_left {side} {} 0", clock.ms / 1000),
                settings.move_time + settings.time_margin,
            )?;
        }
        let request = format!("genmove {side}");
        process.send(&format!("{request}\n"))?;
        let reply = limit.answer(process, |line| response(line, &request))??;
        if reply.eq_ignore_ascii_case("resign") {
            let hint = "turn resigning off in the engine to have its games played out";
            return Err(Failure::new("resignation", "it resigned", hint));
        }
        let mv = played_move(game, game.legal(view), &reply)?;
        self.known.push(mv);
        Ok(MoveSet::only(mv).into())
    }
}

/// Sends a command and returns its answer.
fn command(process: &mut Process, text: &str, allowed: Duration) -> Result<String, Failure> {
    process.send(&format!("{text}\n"))?;
    process.answer(allowed, |line| response(line, text))?.0
}

/// None for a greeting or a blank line.
fn response(line: &str, command: &str) -> Option<Result<String, Failure>> {
    let refusal = || {
        Failure::new(REFUSED, format!("it answered {} to `{command}`", quoted(line)), see_the_log())
    };
    answer(line)
        .map(|answer| Ok(answer.to_owned()))
        .or_else(|| line.starts_with('?').then(|| Err(refusal())))
}

/// What follows the `=` of a successful reply.
pub fn answer(line: &str) -> Option<&str> {
    line.strip_prefix('=').map(str::trim)
}
