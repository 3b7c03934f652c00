//! `review`.

use std::path::PathBuf;
use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::notation::Notation;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::judge::games_of;
use super::options::{Names, operand, options, takes};
use super::output::OutputOptions;
use crate::commands::review::{DEFAULT_TIME, ReviewOptions};

options! {
    /// Value each move of a game, and show the mistakes
    pub struct Review in "" {
        /// A game's moves
        moves: Vec<String> = operand("MOVES"),
        /// A record, or a file with a game on each line; - is standard input
        file: Option<PathBuf> = takes("FILE").conflicts(&["moves"]),
        /// Review only these games of the file, counted from 1, such as 17 or 3,17
        only: Vec<Vec<u64>> = takes("N").not_zero().conflicts(&["moves"]),
        /// How long the solver may take for each move [default: 5s]
        time: Option<Duration> = takes("TIME"),
        /// How moves are written: square, xy, index, number, order or offset [default: whichever fits; in
        /// Connect Four, number]
        notation: Option<Notation> = takes("NAME"),
    } with { output: OutputOptions }
}

impl Request for Review {
    const NAME: &str = "review";
    const EXAMPLES: Names = &[
        "tttbench review b2 a2 a1 c3 c1 b1 a3",
        "tttbench review 4453632 --game connect4",
        "tttbench match ai6 ai7 -n 10 --record games.jsonl",
        "tttbench review --file games.jsonl --only 17",
    ];
    const ONE_OF: Names = &["moves", "file"];

    fn run(self, job: &Job) -> Result<Answer> {
        let output = self.output.open()?;
        let options = ReviewOptions {
            games: games_of(self.file, &self.moves)?,
            notation: self.notation,
            time: self.time.unwrap_or(DEFAULT_TIME),
            only: self.only.concat(),
        };
        let report = job.watch(|control| options.run(job.named_game, control))?;
        let (is_partial, refused) = (report.partial, report.refused.require_none());
        Ok(Answer::new(job, output, report).of_lines(is_partial, 0, refused))
    }
}
