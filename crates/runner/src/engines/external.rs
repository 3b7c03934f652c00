//! The player that runs a program, whatever its protocol: it starts the process when it is first
//! needed, turns a failure into a forfeit, and starts a new process for the next move.

use std::sync::Arc;
use std::time::Duration;

use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_core::game::{Game, Policy};
use tttbench_core::message::{Message, message, option};
use tttbench_core::notation::RequestFields;
use tttbench_core::players::{Capabilities, Fault, Forfeit, Observed, Player, PlayerFactory, Turn};

use super::Limit;
use super::process::{Failure, Process, Program, TIMEOUT};
use crate::spec::{PlayerSpec, Settings};

/// How to talk to one kind of program. A value holds what is remembered about one process.
pub trait Protocol<G: Game>: Send + Sized + 'static {
    /// What all the processes of one player have in common.
    type Shared: Send + Sync;

    /// Whether the program must be told the moves of a game, and cannot start from a board.
    const NEEDS_HISTORY: bool = false;
    /// The keys of `--set` that this protocol takes, besides those of every program.
    const SETTINGS: &[&str] = &[];
    /// The line that asks the program to exit. It is killed soon afterwards in any case.
    const QUIT: Option<&str> = None;

    /// Prepares a new process for play, within the startup time.
    fn warm_up(
        process: &mut Process,
        turn: &Turn<G>,
        settings: &Settings,
        shared: &Arc<Self::Shared>,
    ) -> Result<Self, Failure>;

    /// Does what must come before the request for a move, off the clock. It may be called twice for
    /// one move. Returns false if the process must be replaced.
    fn get_ready(&mut self, _: &mut Process, _: &Turn<G>) -> Result<bool, Failure> {
        Ok(true)
    }

    /// Asks for a move.
    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<G>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure>;

    /// Tells the program of the position in which its game has ended.
    fn end_game(&mut self, _: &mut Process, _: &Turn<G>, _: &Settings) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether the process could be asked again after it forfeited for this reason.
    fn can_continue_after(&self, _reason: &str) -> bool {
        false
    }
}

/// Makes players that run `command` and talk to it in the protocol `P`.
pub fn factory<G: RequestFields, P: Protocol<G, Shared: Default>>(
    command: &str,
    spec: &PlayerSpec,
) -> Result<PlayerFactory<G>> {
    let mut factory =
        factory_of::<G, P>(Program::new(command, spec)?, spec.settings.clone(), Default::default())
            .map_err(|error| error.within(&spec.label))?;
    factory.observed = Some(Observed::new(&spec.label, &spec.settings.remarks));
    Ok(factory)
}

pub fn factory_of<G: RequestFields, P: Protocol<G>>(
    program: Program,
    settings: Settings,
    shared: P::Shared,
) -> Result<PlayerFactory<G>> {
    settings
        .own
        .allow_only(&[&["move-time", "clock", "dir", "restart"], P::SETTINGS], "its protocol")?;
    let (program, shared) = (Arc::new(program), Arc::new(shared));
    Ok(PlayerFactory::new(Capabilities::UNKNOWN, move || {
        let (program, settings, shared) = (program.clone(), settings.clone(), shared.clone());
        Ok(ExternalPlayer::<G, P> {
            program,
            settings,
            shared,
            running: None,
            game_id: 0,
            hash_seed: 0,
            taken: Duration::ZERO,
        })
    }))
}

struct ExternalPlayer<G: Game, P: Protocol<G>> {
    program: Arc<Program>,
    settings: Settings,
    shared: Arc<P::Shared>,
    /// `None` before the first move, and after a forfeit.
    running: Option<(Process, P)>,
    /// The game of the latest turn.
    game_id: u64,
    taken: Duration,
    /// It fixes the order of a Python program's sets.
    hash_seed: u32,
}

impl<G: RequestFields, P: Protocol<G>> Player<G> for ExternalPlayer<G, P> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        if P::NEEDS_HISTORY && turn.history.is_none() {
            let message = "an engine can start from a list of moves, but not from a board";
            return Err(Error::input(message).into());
        }
        self.get_ready(turn)?;
        let (process, protocol) = self.running.as_mut().expect("it was just started");
        let mut limit = Limit::new(&self.settings, self.settings.clock_of(turn.clock));
        let answer = protocol.ask(process, turn, &self.settings, &mut limit);
        self.taken = limit.taken;
        answer.or_else(|failure| {
            let is_on_time = turn.clock.is_some() && limit.has_run_out(&failure);
            let forfeit =
                if is_on_time { self.lose_on_time()? } else { self.forfeit(failure, turn)? };
            Err(Fault::Forfeit(Box::new(forfeit)))
        })
    }

    /// The game is over, so a program that fails now forfeits nothing. It gets a new process.
    fn end_game(&mut self, end: &Turn<G>) -> Result<()> {
        let Some((process, protocol)) = &mut self.running else { return Ok(()) };
        match protocol.end_game(process, end, &self.settings) {
            Err(Failure::Ours(error)) => return Err(error),
            Err(Failure::Program { .. }) => self.quit(),
            Ok(()) => {}
        }
        Ok(())
    }

    fn change_process(&mut self) {
        self.quit();
        self.hash_seed += 1;
    }

    fn time_taken(&self) -> Option<Duration> {
        Some(self.taken)
    }

    fn get_ready(&mut self, turn: &Turn<G>) -> Result<()> {
        let is_new_game = std::mem::replace(&mut self.game_id, turn.game_id) != turn.game_id;
        if let Some((process, protocol)) = &mut self.running {
            let is_fit = !(is_new_game && self.settings.own.restart)
                && match protocol.get_ready(process, turn) {
                    Err(Failure::Ours(error)) => return Err(error),
                    readiness => readiness.unwrap_or(false),
                };
            if !is_fit {
                self.quit();
            }
        }
        if self.running.is_none() {
            let mut process = Process::start(&self.program, self.hash_seed, turn.control)?;
            match P::warm_up(&mut process, turn, &self.settings, &self.shared) {
                Ok(protocol) => self.running = Some((process, protocol)),
                Err(failure) => {
                    let (_, what, hint) = explain(failure, "startup_time")?;
                    let message = format!("could not start: {what}");
                    let stderr = process.kill_after_failure(&message)?;
                    let message = message!("{message}{stderr}\n  hint: {}", hint);
                    return Err(Error::new(ErrorKind::Bot, message));
                }
            }
        }
        Ok(())
    }
}

impl<G: RequestFields, P: Protocol<G>> ExternalPlayer<G, P> {
    /// Turns a failure during a game into a forfeit, and ends the process unless it may continue.
    #[cold]
    fn forfeit(&mut self, failure: Failure, turn: &Turn<G>) -> Result<Forfeit> {
        let (process, protocol) = self.running.take().expect("it was just asked");
        let (reason, what, hint) = explain(failure, "move_time")?;
        let stderr = if self.settings.survives_bad_replies && protocol.can_continue_after(reason) {
            self.running.insert((process, protocol)).0.last_stderr()
        } else {
            process.kill_after_failure(&format!("forfeit: {what}"))?
        };
        let position = turn.game.describe(&turn.game.position(&turn.view, turn.history));
        let detail = message!("{what}\n  position: {}{stderr}\n  hint: {}", position, hint);
        Ok(Forfeit { reason: reason.to_owned(), detail })
    }
}

/// A failure's reason, description and hint, unless the process is not to blame.
fn explain(failure: Failure, time_option: &str) -> Result<(&'static str, String, Message)> {
    match failure {
        Failure::Program { reason: TIMEOUT, what, hint } => Ok((
            TIMEOUT,
            what,
            message!("{}; if it needs longer, raise {}", hint, option(time_option)),
        )),
        Failure::Program { reason, what, hint } => Ok((reason, what, hint)),
        Failure::Ours(error) => Err(error),
    }
}

impl<G: Game, P: Protocol<G>> ExternalPlayer<G, P> {
    fn quit(&mut self) {
        if let (Some((mut process, _)), Some(quit)) = (self.running.take(), P::QUIT) {
            _ = process.send(&format!("{quit}\n"));
        }
    }

    /// The program is still thinking, so the next game gets a new process.
    fn lose_on_time(&mut self) -> Result<Forfeit> {
        let (process, _) = self.running.take().expect("it was just asked");
        process.kill_after_failure("its clock ran out").map(|_| Forfeit::on_time())
    }
}

impl<G: Game, P: Protocol<G>> Drop for ExternalPlayer<G, P> {
    fn drop(&mut self) {
        self.quit();
    }
}
