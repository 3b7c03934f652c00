//! `tttbench judge`.

use std::path::{Path, PathBuf};

use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::commands::judge::{Games, judge};
use crate::error::{Result, refuse};
use crate::notation::StartSpec;
use crate::text::printable;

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
    /// A file with such a game on each line, or a record file; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open()?;
        let names_a_file =
            matches!(&self.words[..], [word] if word.contains('.') && Path::new(word).is_file());
        let games = match (self.file, self.position.start()) {
            (Some(path), _) => Games::File(path),
            (_, StartSpec::Moves(text, _) | StartSpec::Board(text)) => Games::Typed(text),
            (_, StartSpec::Initial) if names_a_file => {
                refuse!("{0} is a file; write --file {0}", printable(&self.words[0]))
            }
            (_, StartSpec::Initial) => Games::Typed(self.words.join(" ")),
        };
        let notation = self.position.notation;
        let report =
            progress::watch(global, |control| judge(global.game, &games, notation, control))?;
        output.deliver(&report)?;
        report.refused().require_none()?;
        let (_, mismatches) = report.counts();
        Ok(if mismatches > 0 { Exit::Failed } else { Exit::Done })
    }
}
