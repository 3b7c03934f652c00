//! Our player as an Othello engine of the Go Text Protocol, version 2.

use std::time::{Duration, Instant};

use tttbench_core::any_game::AnyPosition;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::Status;
use tttbench_core::notation::game_files::Rules;
use tttbench_core::players::TimeLeft;
use tttbench_core::text::printable;

use super::engine::{Dialogue, Engine, brief};
use crate::catalog::GTP_GAMES;

const COMMANDS: [&str; 18] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
    "list_games",
    "set_game",
];

pub struct Session<'a> {
    engine: Engine<'a>,
    position: AnyPosition,
    /// For `undo`.
    earlier: Vec<AnyPosition>,
    /// By seat.
    clocks: [Option<Time>; 2],
    /// What `time_settings` gives each side for a game.
    full_clock: Option<Time>,
}

#[derive(Clone, Copy)]
struct Time {
    left: Duration,
    /// How many moves `left` is for. With 0, it is for the rest of the game.
    stones: u32,
}

impl Dialogue for Session<'_> {
    fn hear(&mut self, line: &str) -> (String, bool) {
        let line = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
        let mut words = line.split_whitespace().peekable();
        let id = words.next_if(|word| word.parse::<u64>().is_ok()).unwrap_or_default();
        let words = Vec::from_iter(words);
        let answer = match self.obey(&words) {
            Ok(answer) => format!("={id} {answer}\n\n"),
            Err(error) => format!("?{id} {}\n\n", brief(&error)),
        };
        (answer, words != ["quit"])
    }
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        Self {
            position: engine.initial.clone(),
            engine,
            earlier: Vec::new(),
            clocks: [None; 2],
            full_clock: None,
        }
    }

    fn obey(&mut self, words: &[&str]) -> Result<String> {
        match *words {
            ["protocol_version"] => return Ok("2".to_owned()),
            ["name"] => return Ok(format!("tttbench {}", printable(&self.engine.player.label))),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["list_games"] => return Ok(GTP_GAMES.join("\n")),
            ["set_game", name] if GTP_GAMES.iter().any(|own| own.eq_ignore_ascii_case(name)) => {}
            ["set_game", _, ..] => refuse!("unsupported game"),
            ["showboard"] => return Ok(format!("\n{}", self.position.picture())),
            ["final_score"] => return self.final_score(),
            ["genmove", colour] => return self.genmove(seat(colour)?),
            ["quit"] | ["komi", _] => {}
            ["boardsize", side] => {
                let rules = Rules::Othello { side: number(side)? as usize };
                self.engine.switch_to(rules).map_err(|_| Error::input("unacceptable size"))?;
                self.clear();
            }
            ["clear_board"] => self.clear(),
            ["undo"] => {
                self.position = self.earlier.pop().ok_or_else(|| Error::input("cannot undo"))?
            }
            ["play", colour, word] => {
                let turn = self.turn_of(seat(colour)?);
                let next = turn.as_ref().and_then(|turn| Some(turn.after(turn.named(word)?)));
                match next {
                    Some(next) => self.go_on(next),
                    // The game is over, or the pass has been made already.
                    None if word == "pass" && turn.is_none_or(|it| it.result().is_some()) => {}
                    None => refuse!("illegal move"),
                }
            }
            ["time_settings", main, period, stones] => {
                let (main, period, stones) = (number(main)?, number(period)?, number(stones)?);
                let is_endless = stones == 0 && (period > 0 || main == 0);
                self.full_clock = (!is_endless)
                    .then(|| if main > 0 { Time::new(main, 0) } else { Time::new(period, stones) });
                self.clocks = [self.full_clock; 2];
            }
            ["time_left", colour, seconds, stones] => {
                self.clocks[seat(colour)?] = Some(Time::new(number(seconds)?, number(stones)?))
            }
            [name, ..] if COMMANDS.contains(&name) => refuse!("syntax error"),
            _ => refuse!("unknown command"),
        }
        Ok(String::new())
    }

    fn clear(&mut self) {
        (self.position, self.earlier) = (self.engine.initial.clone(), Vec::new());
        self.clocks = [self.full_clock; 2];
    }

    fn go_on(&mut self, next: AnyPosition) {
        self.earlier.push(std::mem::replace(&mut self.position, next));
    }

    /// The position in which this seat moves, after a forced pass that it was not told of.
    fn turn_of(&self, seat: usize) -> Option<AnyPosition> {
        match self.position.mover() == seat {
            true => Some(self.position.clone()),
            false => self.position.named("pass").map(|pass| self.position.after(pass)),
        }
    }

    fn genmove(&mut self, seat: usize) -> Result<String> {
        if self.position.result().is_some() {
            return Ok("pass".to_owned());
        }
        let Some(turn) = self.turn_of(seat) else { refuse!("it is the other side's turn") };
        let began = Instant::now();
        let mv = self.engine.choose(&turn, self.clocks[seat].map(Time::read))?;
        // A controller need not send `time_left`.
        if let Some(time) = self.clocks[seat].as_mut().filter(|time| time.stones == 0) {
            time.left = time.left.saturating_sub(began.elapsed());
        }
        self.go_on(turn.after(mv));
        Ok(turn.facts().word(mv).to_string())
    }

    fn final_score(&self) -> Result<String> {
        let Status::Over(outcome) = self.position.status() else { refuse!("cannot score") };
        Ok(outcome.winner().map_or("0".to_owned(), |seat| {
            format!("{}+{}", ['B', 'W'][seat], outcome.margin.abs())
        }))
    }
}

fn seat(colour: &str) -> Result<usize> {
    match colour {
        "b" | "black" => Ok(0),
        "w" | "white" => Ok(1),
        _ => refuse!("syntax error"),
    }
}

fn number(word: &str) -> Result<u32> {
    word.parse().map_err(|_| Error::input("syntax error"))
}

impl Time {
    fn new(seconds: u32, stones: u32) -> Self {
        Self { left: Duration::from_secs(seconds.into()), stones }
    }

    fn read(self) -> TimeLeft {
        let clock = TimeLeft::new(self.left, Duration::ZERO);
        clock
            .ms
            .checked_div(self.stones)
            .map_or(clock, |each| TimeLeft { share_ms: each / 5 * 4, ..clock })
    }
}
