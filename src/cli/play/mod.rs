//! `tttbench play`.

mod board;
mod host;
mod keyboard;
mod screen;

use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::rng::fresh_seed;
use tttbench_core::text::parse_duration;
use tttbench_runner::spec::PlayerSpec;

use super::args::whole;
use super::bot_args::BotArgs;
use super::position::PositionArgs;
use super::{Exit, Global, console};
use crate::commands::play::{PlayOptions, Scoresheet, lineup};
use crate::report::{Annotated, Format, Report};
use host::GameLoop;
use screen::Screen;

const EXAMPLES: &str = "Examples:
  tttbench play
  tttbench play ai6 human
  tttbench play human mobility --game reversi
  tttbench play human bayes possible --game domemo
  tttbench play ai2 \"cmd:python3 bot.py\" --seed 7";

/// Play one game on the terminal, or watch one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The players in the order in which they move; `human` is you [default: human, and the top
    /// of the ladder]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// Fixes the players' choices and the deal [default: a fresh one, which is printed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, { u64::MAX }>)]
    seed: Option<u64>,
    /// The pause before each move of a game that is watched on a terminal
    #[arg(long, value_name = "TIME", default_value = "500ms", allow_hyphen_values = true, value_parser = parse_duration)]
    delay: Duration,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    bots: BotArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (settings, control) = (self.bots.settings(global)?, global.control());
        let spec = PlayOptions {
            players: lineup(global.game(), &self.players, &settings, &control)?,
            start: self.position.start(),
            notation: self.position.notation,
            seed: self.seed.unwrap_or_else(fresh_seed),
        };
        PlayerSpec::require_known_labels(&spec.players)?;
        let mut table = global.game().run(&spec, &control)?;
        let screen = Screen::new(table.seats());
        let mut host = GameLoop::new(&mut *table, &screen, &control, self.delay);
        let played = host.play();
        let forfeits = host.forfeits;
        // However the game stopped, its moves are not lost.
        let sheet = table.scoresheet();
        screen.close(&sheet)?;
        if let Some(timings) = &settings.timings {
            let times = Annotated::<Scoresheet> {
                report: None,
                timing: Some(timings.summary()),
                notes: Vec::new(),
            };
            console::note(times.render(Format::Text).trim_end());
        }
        console::complain(&forfeits, !self.bots.allow_forfeits);
        played.map(|()| Exit::of(!forfeits.is_empty() && !self.bots.allow_forfeits, None))
    }
}
