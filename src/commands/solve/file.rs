//! Solves a file of positions, and checks the scores that it gives.

use std::path::Path;

use serde::Serialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::game::Start;
use tttbench_core::io::Lines;
use tttbench_core::notation::{Notation, board_text};
use tttbench_core::search::solve::{Aim, Resources};

use super::listing::{self, Problem};
use super::{SolverSession, Valuation, detail, require_feasible, with_force_hint};
use crate::commands::Header;
use crate::commands::refused::Refused;
use crate::task::GameTask;

pub struct FileOptions<'a> {
    pub path: &'a Path,
    /// Whether to check every listed move, and not only the best.
    pub all: bool,
    /// Whether to find only values, and check only the sign of each score.
    pub weak: bool,
    pub notation: Option<Notation>,
    pub force: bool,
}

#[derive(Serialize)]
pub struct SolvedFile {
    #[serde(flatten)]
    pub header: Header,
    pub positions: Vec<SolvedLine>,
    pub nodes: u64,
    /// How many of the file's scores were checked, and how many of those were wrong.
    pub checked: u64,
    pub mismatches: u64,
    pub partial: bool,
    /// The lines that would take too long.
    #[serde(skip_serializing_if = "Refused::is_empty")]
    pub refused: Refused,
}

#[derive(Serialize)]
pub struct SolvedLine {
    pub line: u64,
    pub board: String,
    #[serde(flatten)]
    pub valuation: Valuation,
    pub best: Option<String>,
    pub nodes: u64,
    pub checked: u64,
    pub wrong_scores: Vec<Mismatch>,
}

#[derive(Serialize)]
pub struct Mismatch {
    /// None if the game is over.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    pub expected: i32,
    pub found: i32,
    /// If false, this is a best move that the file lacks, and `expected` is the file's best score.
    pub listed: bool,
}

impl GameTask for FileOptions<'_> {
    type Output = SolvedFile;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<SolvedFile> {
        let header = Header::new("solve", game.name());
        let (mut positions, mut refused) = (Vec::new(), Refused::default());
        let partial = match solve_lines(&game, &self, control, &mut positions, &mut refused) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            ending => ending.is_err(),
        };
        Ok(SolvedFile {
            header,
            nodes: positions.iter().map(|solved| solved.nodes).sum(),
            checked: positions.iter().map(|solved| solved.checked).sum(),
            mismatches: positions.iter().map(|solved| solved.wrong_scores.len() as u64).sum(),
            positions,
            partial,
            refused,
        })
    }
}

/// Reads every line before it solves any, so that a slip near the end wastes no work.
fn solve_lines(
    game: &AnyGame,
    spec: &FileOptions,
    control: &Control,
    solved: &mut Vec<SolvedLine>,
    refused: &mut Refused,
) -> Result<()> {
    let detail = detail(game, spec.weak)?;
    let mut feasible = Vec::new();
    for problem in listing::read(game, spec.path, Lines::open(spec.path)?, spec.notation, control)?
    {
        let listed = problem.move_scores.iter().map(|&(mv, _)| mv).filter(|_| spec.all);
        let check = || require_feasible(game, &problem.start.state, listed.collect(), control);
        let verdict = if spec.force { Ok(()) } else { check() };
        control.proceed()?;
        let verdict = verdict.map_err(|refusal| with_force_hint(refusal).within(&problem.line));
        if refused.sift(&problem.line, verdict).is_some() {
            feasible.push(problem);
        }
    }
    if feasible.is_empty() {
        return refused.require_none();
    }
    control.progress().begin("nodes", None);
    let mut session = SolverSession { game, solver: game.solver(Resources::All)?, detail, control };
    for problem in feasible {
        solved.push(solve_line(&mut session, &problem, spec.all)?);
        // With a fresh solver, each line gets the node count that it would have alone.
        if !game.keeps_table_for_a_file() {
            session.solver = game.solver(Resources::All)?;
        }
    }
    Ok(())
}

fn solve_line(
    session: &mut SolverSession,
    Problem { line, start: Start { state, .. }, score, move_scores }: &Problem,
    all: bool,
) -> Result<SolvedLine> {
    let (game, nodes_before) = (session.game, session.solver.nodes());
    let (top, best) = session.solve(state, Aim::Value)?;
    // Where only values were found, only the signs of the file's scores can be checked.
    let only_signs = game.scores_distance() && !session.has_scores();
    let (mut checked, mut wrong_scores) = (0, Vec::new());
    let mut check = |mv: Option<_>, expected: i32, found, listed| {
        let expected = if only_signs { expected.signum() } else { expected };
        checked += 1;
        if expected != found {
            wrong_scores.push(Mismatch {
                mv: mv.map(|mv| game.move_name(mv)),
                expected,
                found,
                listed,
            });
        }
    };
    // The file's best score stands for a best move that it does not list.
    let is_best_listed = move_scores.iter().any(|&(mv, _)| Some(mv) == best);
    let implied = move_scores.first().map(|&(_, score)| score).filter(|_| !is_best_listed);
    if let Some(claimed) = score.or(implied) {
        check(best, claimed, top, false);
    }
    for &(mv, expected) in move_scores {
        if Some(mv) == best {
            check(best, expected, top, true);
        } else if all || expected >= top {
            let next = game.after(state, mv);
            check(Some(mv), expected, game.score_before(state, &next, session.score(&next)?), true);
        }
    }
    Ok(SolvedLine {
        line: line.number,
        board: board_text(game, state),
        valuation: session.valuation(top),
        best: best.map(|mv| game.move_name(mv)),
        nodes: session.solver.nodes() - nodes_before,
        checked,
        wrong_scores,
    })
}
