//! What is shown of a game.
//!
//! On a terminal everything goes to standard output. Otherwise that gets the transcript alone, and
//! whatever is said to the person goes to standard error.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use tttbench_core::error::Result;
use tttbench_core::game::{Outcome, Status};
use tttbench_core::play::{BOLD, Hint, Scene, Seat, painted};
use tttbench_core::text::listed;
use tttbench_core::text::marks::Wording;

use super::board;
use super::keyboard::COMMANDS;
use crate::cli::console;
use crate::commands::play::Scoresheet;
use crate::report::{Format, Report};

const OBJECTION: Style = AnsiColor::Yellow.on_default();

pub struct Screen {
    seats: Vec<Seat>,
    pub wording: Wording,
    is_terminal: bool,
    has_colour: bool,
    /// Whether entries are typed, and so appear after their prompts.
    is_typed: bool,
}

impl Screen {
    pub fn new(seats: &[Seat], wording: Wording) -> Self {
        Self {
            wording,
            seats: seats.to_vec(),
            is_terminal: io::stdout().is_terminal(),
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            is_typed: io::stdin().is_terminal(),
        }
    }

    fn has_human(&self) -> bool {
        self.seats.iter().any(|seat| seat.is_human)
    }

    /// Whether somebody looks on while only programs play.
    pub fn is_watched(&self) -> bool {
        self.is_terminal && !self.has_human()
    }

    pub fn greet(&self, scene: &Scene) {
        if self.has_human() && self.is_typed {
            let commands = listed(COMMANDS.map(|(name, _)| painted(BOLD, name)), "or");
            self.say(&format!("Type {}, or {commands}.", a_move(scene)));
        }
    }

    pub fn show(&self, scene: &Scene, status: Status) -> Result<()> {
        let is_others_turn = matches!(status, Status::Turn(seat) if !self.seats[seat].is_human);
        let lines = match scene {
            Scene::Board(scene) if !self.is_terminal => {
                return console::print(&board::transcript(
                    scene,
                    &self.seats,
                    status,
                    self.wording,
                ));
            }
            Scene::Board(scene) => {
                board::draw(scene, &self.seats, status, self.has_colour, self.wording)
            }
            Scene::Text(lines) => lines.clone(),
            // A line for each call tells enough until the person has to choose.
            Scene::Table(_) if is_others_turn && self.has_human() => return Ok(()),
            Scene::Table(scene) => scene.draw(&self.seats, status),
        };
        self.print(&format!("\n{}\n\n", lines.join("\n")))?;
        match status {
            Status::Over(outcome) => self.print(&format!("{}\n\n", self.ending(scene, outcome))),
            Status::Turn(_) => Ok(()),
        }
    }

    fn ending(&self, scene: &Scene, outcome: Outcome) -> String {
        let winner = match scene {
            Scene::Board(_) | Scene::Text(_) => outcome.winner(),
            Scene::Table(_) => outcome.places.iter().position(|&place| place == 0),
        };
        painted(BOLD, winner.map_or("A draw.".into(), |seat| format!("{} wins.", self.who(seat))))
    }

    fn who(&self, seat: usize) -> String {
        format!("{} ({})", self.seats[seat].label, self.seats[seat].name)
    }

    /// A transcript's boards show their moves themselves.
    pub fn tell_move(&self, scene: &Scene, seat: usize, deed: &str) -> Result<()> {
        match scene {
            Scene::Board(_) if !self.is_terminal => Ok(()),
            _ => self.tell(seat, deed),
        }
    }

    pub fn tell(&self, seat: usize, deed: &str) -> Result<()> {
        self.print(&format!("{} {deed}\n", self.who(seat)))
    }

    pub fn close(&self, sheet: &Scoresheet) -> Result<()> {
        let gap = if self.is_terminal && !sheet.is_over { "\n" } else { "" };
        self.print(&format!(
            "{gap}{}",
            sheet.render_with(Format::Text, &Default::default(), false, self.wording)
        ))
    }

    pub fn prompt(&self, seat: usize) {
        if self.is_typed {
            self.converse(&painted(BOLD, format!("{}> ", self.who(seat))));
        }
    }

    /// Ends the line of a prompt that got no answer.
    pub fn leave_prompt(&self) {
        if self.is_typed {
            self.say("");
        }
    }

    pub fn help(&self, scene: &Scene) {
        self.say(&format!("Type {}, or one of these:", a_move(scene)));
        for (name, effect) in COMMANDS {
            self.say(&format!("  {BOLD}{name:6}{BOLD:#}  {effect}"));
        }
        match scene {
            Scene::Board(scene) => self.say(&board::key(scene)),
            Scene::Text(_) => self.say("The legal moves stand under the position."),
            Scene::Table(scene) => self.say(scene.rules()),
        }
    }

    pub fn hint(&self, Hint { mv, reason }: &Hint) {
        self.say(&format!("Hint: {} {reason}.", painted(BOLD, mv)));
    }

    pub fn object(&self, why: &str) {
        self.say(&painted(OBJECTION, why));
    }

    pub fn say(&self, line: &str) {
        self.converse(&format!("{line}\n"));
    }

    /// Prints a message for the person. A failed write is ignored, as it cannot be reported.
    fn converse(&self, text: &str) {
        let write = |out: &mut dyn Write| out.write_all(text.as_bytes()).and_then(|()| out.flush());
        _ = match self.is_terminal {
            true => write(&mut anstream::stdout()),
            false => write(&mut anstream::stderr()),
        };
    }

    fn print(&self, text: &str) -> Result<()> {
        if !self.is_terminal {
            return console::print(&anstream::adapter::strip_str(text).to_string());
        }
        self.converse(text);
        Ok(())
    }
}

fn a_move(scene: &Scene) -> String {
    match scene {
        Scene::Board(scene) => board::a_move(scene),
        Scene::Text(_) => "the name of a move".to_owned(),
        Scene::Table(scene) => scene.a_move().to_owned(),
    }
}
