//! The positions of `--positions`: reading them, checking their values and solving the rest.

use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::audit::SampledPosition;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::exact::Sides;
use tttbench_core::game::{Move, Picture, Start};
use tttbench_core::io::{Line, Lines};
use tttbench_core::message::{message, option};
use tttbench_core::notation::{GameLines, Notation, read_board};
use tttbench_core::search::referee::{Effort, Referee};
use tttbench_core::search::solve::{Resources, verdict};

use crate::commands::refused::Refused;
use crate::commands::solve::listing::{self, Problem};

/// The solver's budget for checking the values of one line.
const CHECKING: Effort = Effort::Work(8);

/// A line in the form of Kaggle's ConnectX reference moves.
#[derive(Deserialize)]
struct KaggleLine {
    /// From the top row, with 1 for the first side and 2 for the second.
    board: Vec<usize>,
    score: Option<i32>,
    /// For every move, legal or not.
    #[serde(default, rename = "move score")]
    move_scores: Vec<i32>,
}

pub struct PositionsFile<'a> {
    pub game: &'a AnyGame,
    pub sides: Sides,
    pub notation: Option<Notation>,
    pub control: &'a Control,
}

impl PositionsFile<'_> {
    /// The file's unfinished positions, each once, until `size` of them are decisive.
    pub fn read(&self, path: &Path, size: Option<u64>) -> Result<Vec<SampledPosition>> {
        let (game, control, mut seen) = (self.game, self.control, FxHashSet::default());
        let mut problems = self.read_problems(path)?;
        problems.retain(|Problem { start: Start { state, .. }, .. }| {
            !game.legal(state).is_empty() && self.sides.has(game.mover(state))
        });

        control.progress().begin("positions solved", Some(problems.len() as u64));
        let (mut positions, mut refused, mut rest) =
            (Vec::new(), Refused::default(), &problems[..]);
        let mut lacking = size.map_or(usize::MAX, |size| size as usize);
        while lacking > 0 && !rest.is_empty() && refused.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(lacking.min(rest.len()));
            let referee = || Referee::patient(game, control);
            let complete = |referee: &mut _, problem: &Problem| {
                control.progress().advance(1);
                self.completed(problem, referee).map_err(|error| error.within(&problem.line))
            };
            let valued: Vec<_> =
                control.install(|| batch.par_iter().map_init(referee, complete).collect())?;
            control.proceed()?;
            for (position, problem) in valued.into_iter().zip(batch) {
                let Some(position) = refused.sift(&problem.line, position) else { continue };
                if seen.insert(game.key(&position.start.state)) {
                    lacking -= usize::from(position.is_decisive(game));
                    positions.push(position);
                }
            }
        }
        refused.require_none()?;
        if !positions.iter().any(|position| position.is_decisive(game)) {
            let wanted = match game.solver(Resources::OneThread) {
                Ok(_) => "both good and bad moves",
                Err(_) => "a win in one or one line to block, and the board is too large to solve",
            };
            refuse!("{}: no position of an audited side has {wanted}", path.display());
        }
        Ok(positions)
    }

    fn read_problems(&self, path: &Path) -> Result<Vec<Problem>> {
        let mut lines = Lines::open(path)?;
        if !lines.is_json()? {
            return listing::read(self.game, path, lines, self.notation, self.control);
        }
        let read = |line: Line| self.kaggle_problem(&line).map_err(|error| error.within(&line));
        GameLines::new(0, self.control).all(lines)?.into_iter().map(read).collect()
    }

    fn kaggle_problem(&self, line: &Line) -> Result<Problem> {
        let KaggleLine { board, score, move_scores } = serde_json::from_str(&line.text)
            .map_err(|cause| Error::input(format!("this is no position of ConnectX ({cause})")))?;
        let (game, blank) = (self.game, self.game.picture(&self.game.initial()));
        if board.len() != blank.cells.len() || board.iter().any(|&mark| mark > 2) {
            let (name, cells) = (game.name(), blank.cells.len());
            refuse!(message!(
                "a board of {name} is {cells} numbers, each 0, 1 or 2; {} names the game",
                option("game")
            ));
        }
        let cells = board.into_iter().map(|mark| mark.checked_sub(1)).collect();
        let state = read_board(game, &Picture { cells, ..blank }.rows().join("/"))?;
        let scored = game.all_moves().into_iter().zip(move_scores);
        let move_scores = scored.filter(|&(mv, _)| game.legal(&state).contains(mv)).collect();
        Ok(Problem {
            line: line.clone(),
            start: Start { state, history: None },
            score,
            move_scores,
        })
    }

    /// A line's position with the score of every move, unless the board is too large to solve.
    fn completed(
        &self,
        problem: &Problem,
        referee: &mut Referee<AnyGame>,
    ) -> Result<SampledPosition> {
        let (game, state) = (self.game, &problem.start.state);
        if game.solver(Resources::OneThread).is_err() {
            return Ok(SampledPosition::new(game, problem.start.clone(), Vec::new()));
        }
        let given = Vec::from_iter(
            problem.move_scores.iter().map(|&(mv, score)| (mv, self.comparable(score))),
        );
        Referee::quick(game, self.control).within(CHECKING, |quick| {
            given.iter().try_for_each(|&(mv, claimed)| match quick.score_after(state, mv) {
                Some(found) => {
                    self.agree(&format!("the move {}", game.move_name(mv)), claimed, found)
                }
                None => Ok(()),
            })
        })??;

        let mut scored = |mv: Move| {
            if let Some(&known) = given.iter().find(|known| known.0 == mv) {
                return Ok(known);
            }
            game.refuse_if_hopeless(&game.after(state, mv), Resources::OneThread)?;
            match referee.within(Effort::Time(Duration::MAX), |it| it.score_after(state, mv))? {
                Some(score) => Ok((mv, score)),
                None => refuse!(message!(
                    "the solver has too little memory for it; {} sets its cap",
                    option("memory")
                )),
            }
        };
        let scores = game.legal(state).into_iter().map(&mut scored).collect::<Result<_>>()?;
        let position = SampledPosition::new(game, problem.start.clone(), scores);
        if let Some((claimed, found)) = problem.score.zip(position.best_score()) {
            self.agree("the position", self.comparable(claimed), found)?;
        }
        Ok(position)
    }

    /// Of a score that says how soon the game ends, only the sign counts.
    fn comparable(&self, score: i32) -> i32 {
        if self.game.has_margin() { score } else { score.signum() }
    }

    fn agree(&self, what: &str, claimed: i32, found: i32) -> Result<()> {
        if claimed != found {
            let [claimed, found] = [claimed, found].map(|score| match self.game.has_margin() {
                true => format!("{score:+}"),
                false => format!("a {}", verdict(score).name()),
            });
            refuse!("the file gives {what} as {claimed}, but it is {found}");
        }
        Ok(())
    }
}
