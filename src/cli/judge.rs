//! `tttbench judge`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use tttbench_core::error::{Result, refuse};
use tttbench_core::notation::StartSpec;
use tttbench_core::text::printable;

use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::commands::judge::{Games, JudgeReport, judge};

const EXAMPLES: &str = "Examples:
  tttbench judge a1 a2 b1 b2 c1
  tttbench judge 14253 --notation number
  tttbench judge --file games.txt";

/// Replay games and say, or check, who won
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("games").required(true).args(["words", "file", "moves", "position"]))]
pub struct Args {
    /// A game's moves or its last board, and then perhaps the result that is expected
    #[arg(value_name = "MOVES")]
    words: Vec<String>,
    /// A file with such a game on each line, a record, or a file of WTHOR, GGF, PGN or SGF; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open(global)?;
        let games = match self.position.start() {
            StartSpec::Moves(text, _) | StartSpec::Board(text) => Games::Typed(text),
            StartSpec::Initial => games_of(self.file, &self.words)?,
        };
        let notation = self.position.notation;
        let report =
            progress::watch(global, |control| judge(global.game, &games, notation, control))?;
        let is_x_first = matches!(&report, JudgeReport::Boards(judgement) if judgement.is_x_first);
        global.remarks.x_moves_first.store(is_x_first, Relaxed);
        output.deliver(&report)?;
        report.refused().require_none()?;
        let (_, mismatches) = report.counts();
        Ok(if mismatches > 0 { Exit::Failed } else { Exit::Done })
    }
}

/// The games of `--file`, or else the one that was typed.
pub fn games_of(file: Option<PathBuf>, words: &[String]) -> Result<Games> {
    match (file, words) {
        (Some(path), _) => Ok(Games::File(path)),
        (None, [word]) if word.contains('.') && Path::new(word).is_file() => {
            refuse!("{0} is a file; write --file {0}", printable(word))
        }
        (None, _) => Ok(Games::Typed(words.join(" "))),
    }
}
