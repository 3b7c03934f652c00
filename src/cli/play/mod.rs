//! `tttbench play`.

mod board;
mod host;
mod keyboard;
mod screen;

use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::rng::fresh_seed;
use tttbench_runner::spec::PlayerSpec;

use super::{console, signals};
use crate::commands::play::{PlayOptions, lineup};
use crate::report::Annotations;
use crate::requests::bots::Bots;
use crate::requests::command::Request;
use crate::requests::exit::Exit;
use crate::requests::job::Job;
use crate::requests::options::{Names, operand, options, takes};
use crate::requests::position::PositionOptions;
use crate::requests::value::Required;
use host::GameLoop;
use screen::Screen;

options! {
    /// Play one game on the terminal, or watch one
    pub struct Play in "" {
        /// The players in the order in which they move; `human` is you [default: human, and the top
        /// of the ladder]
        seated: Vec<PlayerSpec> = operand("PLAYER"),
        /// Fixes the players' choices and the deal [default: a fresh one, which is printed]
        seed: Option<u64> = takes("N"),
        /// The pause before each move of a game that is watched on a terminal
        delay: Required<Duration> = takes("TIME").default("500ms"),
    } with { position: PositionOptions, bots: Bots }
}

impl Request<Exit> for Play {
    const NAME: &str = "play";
    const EXAMPLES: Names = &[
        "tttbench play",
        "tttbench play ai6 human",
        "tttbench play human mobility --game reversi",
        "tttbench play human bayes possible --game domemo",
        "tttbench play ai2 \"cmd:python3 bot.py\" --seed 7",
    ];

    fn run(self, job: &Job) -> Result<Exit> {
        let (settings, control) = (self.bots.settings(job)?, &job.control);
        signals::stop_on_signal(control.clone());
        let spec = PlayOptions {
            players: lineup(job.game(), &self.seated, &settings, control)?,
            start: self.position.start(),
            notation: self.position.notation,
            seed: self.seed.unwrap_or_else(fresh_seed),
        };
        PlayerSpec::require_known_labels(&spec.players)?;
        let mut table = job.game().run(&spec, control)?;
        let screen = Screen::new(table.seats(), job.wording());
        let mut host = GameLoop::new(&mut *table, &screen, control, self.delay.0);
        let played = host.play();
        let forfeits = host.forfeits;
        // However the game stopped, its moves are not lost.
        let sheet = table.scoresheet();
        screen.close(&sheet)?;
        if let Some(timings) = &settings.timings {
            let times = Annotations { timing: Some(timings.summary()), ..Default::default() };
            console::note(times.text().trim_end());
        }
        console::complain(&forfeits, !self.bots.allow_forfeits);
        played.map(|()| Exit::of(!forfeits.is_empty() && !self.bots.allow_forfeits, None))
    }
}
