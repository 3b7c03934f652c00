//! `solve`.

use std::path::PathBuf;
use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::search::minimax::Algorithm;
use tttbench_core::search::textbook::Textbook;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::options::{Names, options, switch, takes};
use super::output::OutputOptions;
use super::position::PositionOptions;
use super::value::Required;
use crate::commands::solve::SolveOptions;
use crate::commands::solve::comparison::CompareOptions;
use crate::commands::solve::file::FileOptions;

options! {
    /// Find the value of a position and a best move
    pub struct Solve in "" {
        /// Add every move's value, the distance to the end and a best line
        all: bool = switch(),
        /// Find only win, draw or loss, without Connect Four's score or the distance of --all
        weak: bool = switch(),
        /// Solve the position on each line, and check the best of the scores that follow it, or with
        /// --all every one: "POSITION; g8:+18; h1:+12", or in Connect Four "4453 -2"
        file: Option<PathBuf> = takes("FILE")
            .conflicts(&["moves", "position", "compare", "algorithm", "no_table", "narrow"]),
        /// Take on a position that could take days
        force: bool = switch(),
        /// Use a textbook search, on one thread, in place of the game's own solver
        algorithm: Option<Algorithm> = takes("NAME").choices(&Algorithm::ALL.map(Algorithm::name)),
        /// Search without a transposition table; alone, this picks alphabeta
        no_table: bool = switch(),
        /// Search with the window (-1, 1); alone, this picks alphabeta
        narrow: bool = switch(),
        /// Tabulate the nodes and time of every search
        compare: bool = switch().conflicts(&["all", "algorithm", "no_table", "narrow"]),
        /// How long each search of --compare may take
        time: Required<Duration> = takes("TIME").default("3s").requires(&["compare"]),
    } with { position: PositionOptions, output: OutputOptions }
}

impl Request for Solve {
    const NAME: &str = "solve";
    const EXAMPLES: Names = &[
        "tttbench solve --all --moves a1",
        "tttbench solve --game mnk:7,7,5",
        "tttbench solve --game connect4 --moves 4453 --all",
        "tttbench solve --algorithm alphabeta --no-table",
        "tttbench solve --compare --game mnk:4,3,3",
        "tttbench solve --file endgames.obf",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        let Self { all, weak, force, no_table, narrow, ref output, .. } = self;
        let start = self.position.start();
        if let Some(path) = &self.file {
            let options = FileOptions { path, all, weak, notation: self.position.notation, force };
            let output = output.open()?;
            let solved = job.watch(|control| job.game_of(path).run(options, control))?;
            let (is_partial, mismatches) = (solved.partial, solved.mismatches);
            let refused = solved.refused.require_none();
            return Ok(Answer::new(job, output, solved).of_lines(is_partial, mismatches, refused));
        } else if self.compare {
            let options = CompareOptions { start, patience: self.time.0 };
            return Answer::of_task(job, output.open()?, options);
        }
        let algorithm = self.algorithm.or((no_table || narrow).then_some(Algorithm::AlphaBeta));
        let textbook = algorithm.map(|algorithm| Textbook { algorithm, table: !no_table, narrow });
        Answer::of_task(job, output.open()?, SolveOptions { start, all, weak, textbook, force })
    }
}
