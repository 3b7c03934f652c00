//! The options that every command takes.

use super::{Exit, console};
use crate::catalog::GameSpec;
use crate::control::{Control, MAX_THREADS, machine};
use crate::error::Result;
use crate::text::{parse_size, parse_whole};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Global {
    /// The game: ttt, mnk:W,H,K, mnk:N, reversi, reversi:4, reversi:6 or domemo [default: ttt]
    #[arg(long, global = true)]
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
}

impl Global {
    /// Makes the process fit its limits, and refuses options that cannot.
    pub fn fit_limits(&self) -> Result<()> {
        machine::limit_arenas();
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
        let warn = if self.quiet { |_: &str| {} } else { console::warn };
        Control::new(self.threads.map(|threads| threads as usize), self.memory, warn)
    }

    /// The control of this process's one job, which Ctrl-C and SIGTERM stop.
    pub fn control(&self) -> Control {
        let control = self.bare_control();
        let job = control.clone();
        // Without a handler a signal still ends the process, only with no partial result.
        _ = ctrlc::set_handler(move || {
            job.stop();
            std::thread::sleep(GRACE);
            crate::players::process::kill_all();
            std::process::exit(Exit::Interrupted as i32);
        });
        control
    }
}

/// How long a stopped job has to finish. Only one that is blocked on a read or write needs it all.
const GRACE: std::time::Duration = std::time::Duration::from_secs(5);

/// A value parser for whole numbers within bounds.
pub fn whole<const LOW: u64, const HIGH: u64>(text: &str) -> Result<u64> {
    parse_whole(text, LOW..=HIGH)
}
