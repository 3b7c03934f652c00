//! `tttbench review`.

use std::path::PathBuf;
use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::notation::Notation;
use tttbench_core::text::parse_duration;

use super::args::whole;
use super::judge::games_of;
use super::output::OutputArgs;
use super::{Exit, Global, progress};
use crate::commands::Conclusion;
use crate::commands::review::{DEFAULT_TIME, ReviewOptions};

const EXAMPLES: &str = "Examples:
  tttbench review b2 a2 a1 c3 c1 b1 a3
  tttbench review 4453632 --game connect4
  tttbench match ai6 ai7 -n 10 --record games.jsonl
  tttbench review --file games.jsonl --only 17";

/// Value each move of a game, and show the mistakes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("games").required(true).args(["words", "file"]))]
pub struct Args {
    /// A game's moves
    #[arg(value_name = "MOVES")]
    words: Vec<String>,
    /// A record, or a file with a game on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Review only these games of the file, counted from 1, such as 17 or 3,17
    #[arg(long, value_name = "N", conflicts_with = "words", value_delimiter = ',', allow_hyphen_values = true, value_parser = whole::<1, { u64::MAX }>)]
    only: Vec<u64>,
    /// How long the solver may take for each move [default: 5s]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = parse_duration)]
    time: Option<Duration>,
    /// How moves are written: square, xy, index, number, order or offset [default: whichever fits; in
    /// Connect Four, number]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open(global)?;
        let options = ReviewOptions {
            games: games_of(self.file, &self.words)?,
            notation: self.notation,
            time: self.time.unwrap_or(DEFAULT_TIME),
            only: self.only,
        };
        let report = progress::watch(global, |control| options.run(global.game, control))?;
        let exit = output.conclude(
            &report,
            Conclusion { was_interrupted: report.partial, ..Conclusion::default() },
        )?;
        if report.partial { Ok(exit) } else { report.refused.require_none().map(|()| exit) }
    }
}
