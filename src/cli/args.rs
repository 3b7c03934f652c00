//! The options that every command takes.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tttbench_core::control::{Control, MAX_THREADS, machine};
use tttbench_core::error::Result;
use tttbench_core::players::Remarks;
use tttbench_core::text::marks::Marks;
use tttbench_core::text::{parse_size, parse_whole};

use super::{Caller, console, signals};
use crate::catalog::{GameSpec, game_forms};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Global {
    #[arg(long, global = true, help = format!("The game: {} [default: {}]", game_forms("or"), GameSpec::default()))]
    pub game: Option<GameSpec>,
    /// Threads to use [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", allow_hyphen_values = true, value_parser = whole::<1, { MAX_THREADS as u64 }>)]
    threads: Option<u64>,
    /// The cap for tables, such as 512M [default: half of the machine's or container's memory]
    #[arg(long, global = true, value_name = "SIZE", allow_hyphen_values = true, value_parser = parse_size)]
    memory: Option<u64>,
    /// Print no progress, speed or warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// With xo, the first player is x in boards that you type and in reports for people [default: ox]
    #[arg(long, global = true, value_name = "ox|xo")]
    pub marks: Option<Marks>,
    /// The program that runs the command, unless a person does.
    #[arg(skip)]
    pub caller: Option<Arc<Caller>>,
    #[arg(skip)]
    pub remarks: Arc<Remarks>,
}

impl Global {
    /// Adapts the process to the machine's limits, and refuses options that exceed them.
    pub fn fit_limits(&self) -> Result<()> {
        if self.caller.is_none() {
            machine::limit_arenas();
            machine::allow_open_files(self.threads);
        }
        machine::vet(self.threads, self.memory)
    }

    /// The game that was named, or else the one that a file's name implies.
    pub fn game_of(&self, file: &std::path::Path) -> GameSpec {
        self.game.or(GameSpec::implied_by(file)).unwrap_or_default()
    }

    pub fn game(&self) -> GameSpec {
        self.game.unwrap_or_default()
    }

    /// The control of a job that has nothing to save, and that Ctrl-C ends at once.
    pub fn bare_control(&self) -> Control {
        let (is_quiet, caller) = (self.quiet, self.caller.clone());
        let warn = move |message: &str| match &caller {
            _ if is_quiet => {}
            Some(caller) => caller.warn(message),
            None => console::warn(message),
        };
        let control = Control::new(self.threads.map(|threads| threads as usize), self.memory, warn);
        self.caller.iter().for_each(|caller| caller.host(&control));
        control
    }

    /// The control of this process's one job, which Ctrl-C and SIGTERM stop.
    pub fn control(&self) -> Control {
        let control = self.bare_control();
        if self.caller.is_none() {
            signals::stop_on_signal(control.clone());
        }
        control
    }

    /// Whether progress and other asides are wanted.
    pub fn is_chatty(&self) -> bool {
        !self.quiet && self.caller.is_none()
    }

    pub fn warn(&self, message: &str) {
        if !self.quiet {
            self.complain(&[message.to_owned()], false);
        }
    }

    /// Says what went wrong, even if the command is to be quiet.
    pub fn complain(&self, complaints: &[String], is_error: bool) {
        match &self.caller {
            Some(caller) => complaints.iter().for_each(|complaint| caller.warn(complaint)),
            None => console::complain(complaints, is_error),
        }
    }

    /// The marks that `--marks` asks for, or else those that some player's style implies.
    pub fn marks(&self) -> Marks {
        let implied = self.remarks.x_moves_first.load(Relaxed).then_some(Marks::Xo);
        self.marks.or(implied).unwrap_or_default()
    }
}

/// A value parser for whole numbers within bounds.
pub fn whole<const LOW: u64, const HIGH: u64>(text: &str) -> Result<u64> {
    parse_whole(text, LOW..=HIGH)
}
