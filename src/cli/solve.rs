//! `tttbench solve`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tttbench_core::error::Result;
use tttbench_core::search::minimax::Algorithm;
use tttbench_core::search::textbook::Textbook;
use tttbench_core::text::parse_duration;

use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::commands::solve::SolveOptions;
use crate::commands::solve::comparison::CompareOptions;
use crate::commands::solve::file::FileOptions;

const EXAMPLES: &str = "Examples:
  tttbench solve --all --moves a1
  tttbench solve --game mnk:7,7,5
  tttbench solve --game connect4 --moves 4453 --all
  tttbench solve --algorithm alphabeta --no-table
  tttbench solve --compare --game mnk:4,3,3
  tttbench solve --file endgames.obf";

/// Find the value of a position and a best move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Add every move's value, the distance to the end and a best line
    #[arg(long)]
    all: bool,
    /// Find only win, draw or loss, without Connect Four's score or the distance of --all
    #[arg(long)]
    weak: bool,
    /// Solve the position on each line, and check the best of the scores that follow it, or with
    /// --all every one: "POSITION; g8:+18; h1:+12", or in Connect Four "4453 -2"
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "position", "compare", "algorithm", "no_table", "narrow"])]
    file: Option<PathBuf>,
    /// Take on a position that could take days
    #[arg(long)]
    force: bool,
    /// Use a textbook search, on one thread, in place of the game's own solver
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = algorithm())]
    algorithm: Option<Algorithm>,
    /// Search without a transposition table; alone, this picks alphabeta
    #[arg(long)]
    no_table: bool,
    /// Search with the window (-1, 1); alone, this picks alphabeta
    #[arg(long)]
    narrow: bool,
    /// Tabulate the nodes and time of every search
    #[arg(long, conflicts_with_all = ["all", "algorithm", "no_table", "narrow"])]
    compare: bool,
    /// How long each search of --compare may take
    #[arg(long, default_value = "3s", requires = "compare", allow_hyphen_values = true, value_parser = parse_duration)]
    time: Duration,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let Self { all, weak, force, .. } = self;
        let start = self.position.start();
        if let Some(path) = &self.file {
            return self.run_file(path, global);
        } else if self.compare {
            return self.output.open(global)?.run(CompareOptions { start, patience: self.time });
        }
        let options = SolveOptions { start, all, weak, textbook: self.textbook(), force };
        self.output.open(global)?.run(options)
    }

    fn run_file(&self, path: &Path, global: &Global) -> Result<Exit> {
        let Self { all, weak, force, .. } = *self;
        let spec = FileOptions { path, all, weak, notation: self.position.notation, force };
        let output = self.output.open(global)?;
        let game = global.game_of(path);
        let solved = progress::watch(global, |control| game.run(spec, control))?;
        if solved.partial {
            return output.keep_partial(&solved);
        }
        output.deliver(&solved)?;
        solved.refused.require_none()?;
        Ok(if solved.mismatches > 0 { Exit::Failed } else { Exit::Done })
    }

    fn textbook(&self) -> Option<Textbook> {
        let implied = (self.no_table || self.narrow).then_some(Algorithm::AlphaBeta);
        let algorithm = self.algorithm.or(implied)?;
        Some(Textbook { algorithm, table: !self.no_table, narrow: self.narrow })
    }
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name)).try_map(|name| {
        let named = |algorithm: &Algorithm| algorithm.name().eq_ignore_ascii_case(&name);
        Algorithm::ALL.into_iter().find(named).ok_or("no such algorithm")
    })
}
