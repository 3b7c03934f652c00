//! Our player as an engine of NBoard.

use std::time::{Duration, Instant};

use tttbench_core::any_game::AnyPosition;
use tttbench_core::error::{Result, refuse};
use tttbench_core::notation::game_files::ggf;
use tttbench_core::players::TimeLeft;
use tttbench_core::text::printable;

use super::engine::{Dialogue, Engine, brief};

/// NBoard gives every game this time, even one that has no clock.
const NO_CLOCK: Duration = Duration::from_secs(15 * 60);
/// NBoard waits for a move even after the time is up, so a bot is not stopped sooner than this.
const MIN_TIME_LEFT: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    engine: Engine<'a>,
    position: AnyPosition,
    /// By seat.
    clocks: [Option<ggf::Clock>; 2],
    /// How long the last `go` took, for a GUI that sends the move back without its time.
    thought: Option<Duration>,
}

impl Dialogue for Session<'_> {
    fn hear(&mut self, line: &str) -> (String, bool) {
        (
            self.obey(line).unwrap_or_else(|error| format!("status {}\n", brief(&error))),
            line != "quit",
        )
    }
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        Self { position: engine.initial.clone(), engine, clocks: [None; 2], thought: None }
    }

    /// The protocol asks that any other command be ignored.
    fn obey(&mut self, line: &str) -> Result<String> {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (command, rest.trim().strip_prefix("game")) {
            ("nboard", _) => {
                return Ok(format!(
                    "set myname tttbench-{}\n",
                    printable(&self.engine.player.label)
                ));
            }
            ("ping", _) => return Ok(format!("pong {}\n", printable(rest))),
            ("learn", _) => return Ok("learned\n".to_owned()),
            ("go", _) => {
                let began = Instant::now();
                let word = self.choose()?;
                self.thought = Some(began.elapsed());
                return Ok(format!("=== {word}\n"));
            }
            ("hint", _) => {
                return Ok(format!(
                    "search {} 0 0 0 its move, with no evaluation\nstatus\n",
                    self.choose()?
                ));
            }
            ("set", Some(text)) => {
                let (game, clocks) = ggf::parse(text.trim())?;
                self.engine.switch_to(game.rules)?;
                self.position = self.engine.after(&game)?;
                self.clocks = clocks.map(|clock| clock.filter(|clock| clock.start < NO_CLOCK));
                self.thought = None;
            }
            ("move", _) => {
                let word = rest.split('/').next().unwrap_or_default().trim();
                let Some(mv) = self.position.named(if word.eq_ignore_ascii_case("pa") {
                    "pass"
                } else {
                    word
                }) else {
                    refuse!("{} is not legal", printable(word));
                };
                let time = ggf::move_time(rest).or(self.thought);
                if let Some((clock, time)) = self.clocks[self.position.mover()].as_mut().zip(time) {
                    clock.charge(time);
                }
                (self.position, self.thought) = (self.position.after(mv), None);
            }
            _ => {}
        }
        Ok(String::new())
    }

    fn choose(&self) -> Result<String> {
        let clock = self.clocks[self.position.mover()];
        let left = clock.map(|clock| TimeLeft {
            share_ms: TimeLeft::new(clock.left, clock.increment).share_ms,
            ..TimeLeft::new(clock.left.max(MIN_TIME_LEFT), clock.increment)
        });
        let mv = self.engine.choose(&self.position, left)?;
        Ok(ggf::word(self.position.facts().word(mv)))
    }
}
