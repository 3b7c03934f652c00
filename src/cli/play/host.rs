//! The course of a game: whose turn it is, and what each entry does.

use std::time::{Duration, Instant};

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::{Move, Status};
use tttbench_core::players::{Fault, Forfeit};
use tttbench_core::text::did_you_mean;

use super::keyboard::{COMMANDS, Entry, Keyboard, POLL};
use super::screen::Screen;
use crate::commands::play::AnySession;

pub struct GameLoop<'a> {
    table: &'a mut dyn AnySession,
    screen: &'a Screen,
    control: &'a Control,
    keyboard: Keyboard,
    /// The pause before each move.
    delay: Duration,
    /// What the bots did wrong.
    pub forfeits: Vec<String>,
}

/// What a seat does with its turn.
enum Act {
    Play(Move),
    /// The seat leaves the game. The text says how.
    Leave(String),
    /// Moves were taken back.
    Rewind,
    Quit,
}

impl<'a> GameLoop<'a> {
    pub fn new(
        table: &'a mut dyn AnySession,
        screen: &'a Screen,
        control: &'a Control,
        delay: Duration,
    ) -> Self {
        let delay = if screen.is_watched() { delay } else { Duration::ZERO };
        Self { table, screen, control, keyboard: Keyboard::default(), delay, forfeits: Vec::new() }
    }

    /// Plays until the game is over or a person quits.
    pub fn play(&mut self) -> Result<()> {
        self.screen.greet(&self.table.scene());
        loop {
            self.screen.show(&self.table.scene(), self.table.status())?;
            let Status::Turn(seat) = self.table.status() else { return Ok(()) };
            match self.act(seat)? {
                Act::Play(mv) => {
                    let deed = self.table.play(mv);
                    self.screen.tell_move(&self.table.scene(), seat, &deed)?;
                }
                Act::Leave(how) => {
                    self.table.forfeit(seat);
                    self.screen.tell(seat, &how)?;
                }
                Act::Rewind => {}
                Act::Quit => return Ok(()),
            }
        }
    }

    fn act(&mut self, seat: usize) -> Result<Act> {
        let due = Instant::now() + self.delay;
        let automatic = self.table.automatic_move();
        while Instant::now() < due && !self.control.is_stopped() {
            std::thread::sleep(POLL);
        }
        self.control.proceed()?;
        match automatic {
            Ok(Some(mv)) => Ok(Act::Play(mv)),
            Ok(None) => self.ask(seat),
            Err(Fault::Forfeit(forfeit)) => Ok(self.note_forfeit(seat, *forfeit)),
            Err(Fault::Error(error)) => Err(error),
        }
    }

    fn note_forfeit(&mut self, seat: usize, Forfeit { reason, detail }: Forfeit) -> Act {
        // The details quote the bot, and the hands as it saw them.
        let detail = match self.table.has_secrets() {
            true => "the details would show your hand, and --bot-log keeps them",
            false => &detail,
        };
        self.forfeits.push(format!("{} forfeited: {detail}", self.table.seats()[seat].label));
        Act::Leave(format!("forfeits: {reason}"))
    }

    /// Asks a person until they do something with their turn.
    fn ask(&mut self, seat: usize) -> Result<Act> {
        loop {
            self.screen.prompt(seat);
            let entry = self.keyboard.entry(self.control);
            if !matches!(entry, Ok(Some(_))) {
                self.screen.leave_prompt();
            }
            match entry?.unwrap_or(Entry::Quit) {
                Entry::Nothing => {}
                Entry::Help => self.screen.help(&self.table.scene()),
                Entry::Hint => self.screen.hint(&self.table.hint()?),
                Entry::Resign => return Ok(Act::Leave("resigns".to_owned())),
                Entry::Quit => return Ok(Act::Quit),
                Entry::Undo => match self.table.undo() {
                    Ok(gone) => {
                        self.screen.say(&format!("Took back {}.", gone.join(" ")));
                        return Ok(Act::Rewind);
                    }
                    Err(why) => self.screen.object(&why.to_string()),
                },
                Entry::Move(typed) => match self.table.read(&typed) {
                    Ok(mv) => return Ok(Act::Play(mv)),
                    Err(why) => {
                        self.screen.object(&objection(&typed, &self.screen.wording.error(why)))
                    }
                },
            }
        }
    }
}

/// Why an entry was refused, without the error's board, which is already on the screen.
fn objection(typed: &str, why: &Error) -> String {
    let why = why.to_string();
    let nearest = did_you_mean(typed, COMMANDS.map(|(name, _)| name));
    format!("{}{nearest}", why.lines().next().unwrap_or_default())
}
