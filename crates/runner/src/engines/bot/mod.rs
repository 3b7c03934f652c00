//! `cmd:` players: programs that answer a line of JSON with a line of moves.

mod advice;
mod request;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use advice::bad_reply;
pub use request::{Envelope, Request, VERSION};

use tttbench_core::game::Policy;
use tttbench_core::notation::RequestFields;
use tttbench_core::players::{Turn, reply};
use tttbench_core::rng::Stream;
use tttbench_core::text::quoted;

use super::process::{Deadline, Failure, Process};
use super::{Limit, Protocol};
use crate::spec::Settings;

/// How long to listen for a second reply where one is suspected.
const SECOND_REPLY_WAIT: Duration = Duration::from_millis(10);
/// The `game_id` of the request that a new process gets first. A bot that counts its turns in a
/// game must not take it for one of them.
const PRACTICE_GAME: u64 = i32::MAX as u64;

pub struct Bot {
    /// The game's name in requests.
    game: String,
    last_reply: String,
    /// A bot that replies twice nearly always does so from the start. Waiting after its first
    /// replies catches it before one is taken for the answer to a later request.
    is_new: bool,
    slowest_reply: Duration,
}

impl<G: RequestFields> Protocol<G> for Bot {
    type Shared = ();

    /// Asks about a game's first move and ignores the reply, so that loading loses no game.
    fn warm_up(
        process: &mut Process,
        turn: &Turn<G>,
        settings: &Settings,
        _: &Arc<()>,
    ) -> Result<Self, Failure> {
        let &Turn { game, control, .. } = turn;
        let (name, view) = (game.name_in_requests(), game.view(&game.start(Stream(0).rng()), 0));
        let turn = Turn { game_id: PRACTICE_GAME, ..Turn::new(game, view, Some(&[]), control) };
        // A bot that uses all the time that the request advises must still start in time.
        let clock = settings.clock_of(None);
        let time = Limit::new(settings, clock).advice.min(settings.startup_time / 2);
        process.send(&Request::new(&name, &turn, time, clock).line())?;
        let (last_reply, _) = process.answer(settings.startup_time, as_reply)?;
        Ok(Self { game: name, last_reply, is_new: true, slowest_reply: Duration::ZERO })
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<G>,
        _: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let request = Request::new(&self.game, turn, limit.advice, limit.clock);
        let wait =
            if std::mem::take(&mut self.is_new) { SECOND_REPLY_WAIT } else { Duration::ZERO };
        let line = request.line();
        self.expect_silence(process, wait)?;
        process.send(&line)?;
        let sent = Instant::now();
        self.last_reply = limit.answer(process, as_reply)?;
        self.slowest_reply = self.slowest_reply.max(sent.elapsed());
        if !wait.is_zero() || process.has_unread_output() {
            self.expect_silence(process, wait)?;
        }
        reply::parse(turn.game, &turn.game.legal(&turn.view), &self.last_reply).or_else(|fault| {
            // If a valid reply follows, the bad line was stray output.
            self.expect_silence(process, SECOND_REPLY_WAIT)?;
            let size = turn.game.board_size();
            Err(bad_reply(&self.last_reply, &fault, &request.legal, size))
        })
    }

    /// True only after a bad reply, from a bot so quick that a second reply would have come by now.
    fn can_continue_after(&self, reason: &str) -> bool {
        [advice::ILLEGAL, advice::UNREADABLE].contains(&reason)
            && self.slowest_reply < SECOND_REPLY_WAIT
    }
}

impl Bot {
    fn expect_silence(&self, process: &mut Process, wait: Duration) -> Result<(), Failure> {
        let Some(second) = reply_before(process, Deadline::after(wait))? else { return Ok(()) };
        let [first, second] = [&self.last_reply, &second].map(|reply| quoted(reply));
        let what = format!("it printed {first} and then {second} for one request");
        let hint = "print debugging to standard error, or start its lines with #";
        Err(Failure::new("second reply", what, hint))
    }
}

fn as_reply(line: &str) -> Option<String> {
    (!line.is_empty() && !line.starts_with('#')).then(|| line.to_owned())
}

/// The next line that is neither blank nor a comment.
fn reply_before(process: &mut Process, mut deadline: Deadline) -> Result<Option<String>, Failure> {
    while let Some(line) = process.line_before(&mut deadline)? {
        if let Some(reply) = as_reply(&line) {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}
