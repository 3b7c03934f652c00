//! `cmd:` players: programs that answer a line of JSON with a line of moves.

mod advice;
mod board;
mod conversation;
mod protocol;

use std::sync::Arc;
use std::time::Duration;

pub use advice::bad_reply;
pub use protocol::{Envelope, Protocol, Situation, VERSION};

use super::process::{Deadline, Program};
use crate::error::Result;
use crate::game::Policy;
use crate::players::{Fault, Kind, Player, PlayerFactory, PlayerSpec, Settings, Turn, reply};
use crate::rng::Stream;
use conversation::Conversation;
use protocol::{Request, words};

pub fn factory<G: Protocol>(
    game: &G,
    command: &str,
    spec: &PlayerSpec,
) -> Result<PlayerFactory<G>> {
    let (program, settings) = (Arc::new(Program::new(command, spec)?), spec.settings.clone());
    let game = game.name_in_requests();
    Ok(PlayerFactory::new(Kind::External, move || {
        let (program, settings, game) = (program.clone(), settings.clone(), game.clone());
        Ok(Bot { program, settings, game, conversation: None })
    }))
}

struct Bot {
    program: Arc<Program>,
    settings: Settings,
    game: String,
    /// `None` before the first request, and after a forfeit.
    conversation: Option<Conversation>,
}

impl<G: Protocol> Player<G> for Bot {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let legal = turn.game.legal(&turn.view);

        let mut conversation = self.conversation.take().map_or_else(|| self.start(turn), Ok)?;
        let Settings { move_time, time_margin, .. } = self.settings;
        let request = self.request(turn, move_time);
        let answer = conversation.ask(&request.line(), move_time + time_margin).and_then(|line| {
            reply::parse(turn.game, legal, &line).map(Ok).or_else(|fault| {
                conversation.expect_no_second_reply()?;
                Ok(Err(bad_reply(&line, &fault, &request.legal, G::board_size(&request.position))))
            })
        });
        let position = || G::describe(&request.position);
        let answer = match (answer, conversation.if_in_step()) {
            (Ok(Ok(policy)), _) => Ok(policy),
            (Ok(Err(bad_reply)), Some(process)) if self.settings.survives_bad_replies => {
                Err(bad_reply.forfeit_and_go_on(process, &position()))
            }
            (Ok(Err(failure)) | Err(failure), _) => {
                return Err(failure.forfeit(conversation.end(), &position()));
            }
        };
        self.conversation = Some(conversation);
        answer
    }

    fn get_ready(&mut self, turn: &Turn<G>) -> Result<()> {
        if self.conversation.is_none() {
            self.conversation = Some(self.start(turn)?);
        }
        Ok(())
    }
}

impl Bot {
    /// Starts a process, and asks it about a game's first move, so that loading loses no game.
    fn start<G: Protocol>(&self, &Turn { game, control, .. }: &Turn<G>) -> Result<Conversation> {
        let view = game.view(&game.start(Stream(0).rng()), 0);
        let turn = Turn { game, view, control, history: Some(&[]), game_id: 0, seed: 0 };
        let Settings { move_time, startup_time, .. } = self.settings;
        // A bot that uses all the time that it is told of must still be in time.
        let request = self.request(&turn, move_time.min(startup_time / 2));
        let mut conversation = Conversation::start(&self.program, control)?;
        match conversation.warm_up(&request.line(), Deadline::after(startup_time)) {
            Ok(()) => Ok(conversation),
            Err(failure) => Err(failure.cannot_start(conversation.end())),
        }
    }

    fn request<G: Protocol>(&self, turn: &Turn<G>, time: Duration) -> Request<'_, G::Position> {
        let (game, view) = (turn.game, &turn.view);
        Request {
            protocol: VERSION,
            game: &self.game,
            game_id: turn.game_id,
            position: game.position(view, turn.history),
            legal: words(game, game.legal(view).into_iter()),
            seed: turn.seed,
            time_ms: time.as_millis() as u64,
        }
    }
}
