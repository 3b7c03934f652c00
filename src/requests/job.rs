//! One run of a command: the options that every command takes, and what follows from them.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use tttbench_core::control::{Control, MAX_THREADS, lock, machine};
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::message::{FrontEnd, Message};
use tttbench_core::players::{Remarks, Timings};
use tttbench_core::text::marks::{Marks, Wording};

use super::options::{Given, Options, options, switch, takes};
use super::value::Bytes;
use crate::catalog::{GameSpec, default_game_warning};
use crate::commands::player_list::peek_at;
use tttbench_core::game::unless_rules_fail;

options! {
    pub struct Common in "Options of every command" {
        /// The game
        game: Option<GameSpec> = takes("GAME"),
        /// In a game of your own, a played game is a draw after this many moves [default: 1000]
        max_moves: Option<u64> = takes("N").within(1..=30_000),
        /// Threads to use [default: all cores]
        threads: Option<u64> = takes("N").short('j').within(1..=MAX_THREADS as u64),
        /// The cap for tables, such as 512M [default: half of the machine's or container's memory]
        memory: Option<Bytes> = takes("SIZE"),
        /// Print no progress, speed or warnings, and no summary of a report that goes to a file
        quiet: bool = switch().short('q'),
        /// With xo, the first player is x in boards that you type and in reports for people
        /// [default: ox]
        marks: Option<Marks> = takes("ox|xo"),
    }
}

/// Where a person follows a job that the command line runs.
pub trait Console: Sync {
    fn warn(&self, message: &str);
    fn note(&self, message: &str);
    /// Whether a printed report would go to a terminal.
    fn is_terminal(&self) -> bool;
    /// Runs `work`, which says whether it succeeded. Signals stop it, and its progress is shown.
    fn watch(&self, control: &Control, is_quiet: bool, work: &mut dyn FnMut() -> bool);
}

pub struct Job {
    /// The game that was named, or that the style of a player implies.
    pub named_game: Option<GameSpec>,
    pub named_marks: Option<Marks>,
    pub front_end: FrontEnd,
    pub control: Control,
    /// Without one, a program runs the command, and keeps its report and its warnings.
    pub console: Option<&'static dyn Console>,
    pub remarks: Arc<Remarks>,
    /// Set if the players' times are wanted.
    pub timings: OnceLock<Arc<Timings>>,
    warnings: Arc<Mutex<Vec<String>>>,
    is_quiet: bool,
}

impl Job {
    pub fn new(
        given: &Given,
        front_end: FrontEnd,
        console: Option<&'static dyn Console>,
    ) -> Result<Self> {
        given.check()?;
        let Common { game, max_moves, threads, memory, quiet, marks } = Common::read(given)?;
        let game = game.or(given.game()?);
        let memory = memory.map(|Bytes(bytes)| bytes);
        machine::vet(threads, memory).map_err(|error| Wording::from(front_end).error(error))?;
        let mut players = Vec::from_iter(given.players());
        // Boards are read before the players are made.
        let remarks = Arc::<Remarks>::default();
        remarks.x_moves_first.store(players.iter().any(|it| it.calls_first_side_x()), Relaxed);
        // A game without a grid has no marks, and its text must stay as it is.
        let marks = game.filter(|game| game.family().has_own_rules).map(|_| Marks::Ox).or(marks);
        let wording = Wording { front_end, marks: marks_of(marks, &remarks) };
        let warnings = Arc::<Mutex<Vec<String>>>::default();
        let kept = warnings.clone();
        let warn = move |message: &Message| match console {
            _ if quiet => {}
            Some(console) => console.warn(&wording.say(message)),
            None => lock(&kept).push(wording.say(message)),
        };
        let control = Control::new(threads.map(|threads| threads as usize), memory, warn);
        let list = given.get::<Option<PathBuf>>("players")?.filter(|_| game.is_none());
        players.extend(list.iter().flat_map(|list| peek_at(list)));
        let game = game.or_else(|| GameSpec::implied_by_players(&players));
        default_game_warning(&players).filter(|_| game.is_none()).inspect(|it| control.advise(it));
        let game =
            game.or(max_moves.map(|_| GameSpec::default())).map(|it| it.with_max_moves(max_moves));
        Ok(Self {
            named_game: game.transpose().map_err(|error| wording.error(error))?,
            named_marks: marks,
            front_end,
            control: control.with_marks(wording.marks),
            console,
            remarks,
            timings: OnceLock::new(),
            warnings,
            is_quiet: quiet,
        })
    }

    pub fn game(&self) -> GameSpec {
        self.named_game.unwrap_or_default()
    }

    /// The game that was named, or else the one that a file's name implies.
    pub fn game_of(&self, file: &Path) -> GameSpec {
        self.named_game.or(GameSpec::implied_by(file)).unwrap_or_default()
    }

    pub fn wording(&self) -> Wording {
        Wording { front_end: self.front_end, marks: marks_of(self.named_marks, &self.remarks) }
    }

    /// The console, if its user wants asides.
    pub fn listener(&self) -> Option<&dyn Console> {
        self.console.filter(|_| !self.is_quiet)
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.warnings))
    }

    /// Does the long part of the job, which ends with a partial result if it is stopped.
    pub fn watch<T>(&self, work: impl FnOnce(&Control) -> Result<T>) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        let run = &mut || {
            result = work.take().map(|work| unless_rules_fail(|| work(&self.control)));
            matches!(result, Some(Ok(_)))
        };
        match self.console {
            Some(console) => console.watch(&self.control, self.is_quiet, run),
            None => _ = run(),
        }
        result.expect("the console runs the work").map_err(|error| match error.kind() {
            ErrorKind::Bot => self.wording().error(error),
            _ => error,
        })
    }
}

/// The marks that were asked for, or else those that some player's style implies.
fn marks_of(named: Option<Marks>, remarks: &Remarks) -> Marks {
    named.or(remarks.x_moves_first.load(Relaxed).then_some(Marks::Xo)).unwrap_or_default()
}
