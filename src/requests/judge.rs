//! `judge`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use tttbench_core::error::{Result, refuse};
use tttbench_core::message::{message, option_with};
use tttbench_core::notation::StartSpec;
use tttbench_core::text::printable;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options, takes};
use super::output::OutputOptions;
use super::position::PositionOptions;
use crate::commands::judge::{Games, JudgeReport, judge};

options! {
    /// Replay games and say, or check, who won
    pub struct Judge in "" {
        /// A game's moves or its last board, and then perhaps the result that is expected
        words: Vec<String> = operand("MOVES").conflicts(&["file", "moves", "position"]),
        /// A file with such a game on each line, a record, or a file of WTHOR, GGF, PGN or SGF; - is standard input
        file: Option<PathBuf> = takes("FILE").conflicts(&["moves", "position"]),
    } with { position: PositionOptions, output: OutputOptions }
}

impl Request for Judge {
    const NAME: &str = "judge";
    const EXAMPLES: Names = &[
        "tttbench judge a1 a2 b1 b2 c1",
        "tttbench judge 14253 --notation number",
        "tttbench judge --file games.txt",
    ];
    const ONE_OF: Names = &["words", "file", "moves", "position"];

    fn run(self, job: &Job) -> Result<Answer> {
        let output = self.output.open()?;
        let games = match self.position.start() {
            StartSpec::Moves(text, _) | StartSpec::Board(text) => games_of(None, &[text])?,
            StartSpec::Initial => games_of(self.file, &self.words)?,
        };
        let notation = self.position.notation;
        let report = job.watch(|control| judge(job.named_game, &games, notation, control))?;
        let is_x_first = matches!(&report, JudgeReport::Boards(judgement) if judgement.is_x_first);
        job.remarks.x_moves_first.store(is_x_first, Relaxed);
        let ((_, mismatches), refused) = (report.counts(), report.refused().require_none());
        Ok(Answer::new(job, output, report).of_lines(false, mismatches, refused))
    }
}

/// The games of the file, or else the one that was typed.
pub fn games_of(file: Option<PathBuf>, words: &[String]) -> Result<Games> {
    match (file, words) {
        (Some(path), _) => Ok(Games::File(path)),
        (None, [word]) if word.contains('.') && Path::new(word).is_file() => {
            let word = printable(word);
            refuse!(message!("{word} is a file; write {}", option_with("file", &word)))
        }
        (None, _) => Ok(Games::Typed(words.join(" "))),
    }
}
