//! Solves a file of positions, and checks the scores that it gives.
//!
//! A line is a position, and then any moves with their scores: `POSITION; g8:+18; h1:+12;`.

use std::path::Path;

use serde::Serialize;

use super::{SolverSession, Valuation, require_feasible, with_force_hint};
use crate::commands::Header;
use crate::commands::refused::Refused;
use crate::control::Control;
use crate::error::{ErrorKind, Result, refuse};
use crate::game::Move;
use crate::games::{BoardGame, GameTask};
use crate::io::{Line, Lines, List, SecondColumn};
use crate::notation::{GAME_COLUMNS, GameLines, Notated, board_text, read_move, read_start};
use crate::search::solve::{Aim, Resources, Solve};
use crate::text::{plain, quoted};

const LIST: List = List { entry: GAME_COLUMNS, second_column: SecondColumn::More(&["scores"]) };

pub struct FileOptions<'a> {
    pub path: &'a Path,
    /// Whether to check every listed move, and not only the best.
    pub all: bool,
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
    #[serde(rename = "move")]
    pub mv: String,
    pub expected: i32,
    pub found: i32,
    /// If not, this is a best move that the file lacks, and `expected` is the file's best score.
    pub listed: bool,
}

impl GameTask for FileOptions<'_> {
    type Output = SolvedFile;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<SolvedFile> {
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
fn solve_lines<G: Solve + Notated>(
    game: &G,
    spec: &FileOptions,
    control: &Control,
    solved: &mut Vec<SolvedLine>,
    refused: &mut Refused,
) -> Result<()> {
    let read = |line: &Line| Problem::read(game, line, control).map_err(|error| error.within(line));
    let lines = GameLines::new(size_of::<(Move, i32)>(), control)
        .of_list(&LIST, Lines::open(spec.path)?)?;
    let problems = lines.iter().map(read).collect::<Result<Vec<_>>>()?;
    if problems.is_empty() {
        refuse!("{} holds no position", spec.path.display());
    }
    let mut feasible = Vec::new();
    for (problem, line) in problems.into_iter().zip(&lines) {
        let listed = problem.scores.iter().map(|&(mv, _)| mv).filter(|_| spec.all);
        let check = || require_feasible(game, &problem.state, listed.collect(), control);
        let verdict = if spec.force { Ok(()) } else { check() };
        control.proceed()?;
        let verdict = verdict.map_err(|refusal| with_force_hint(refusal).within(line));
        feasible.extend(refused.sift(line, verdict.map(|()| problem)));
    }
    if feasible.is_empty() {
        return refused.require_none();
    }
    control.progress().begin("nodes", None);
    for problem in feasible {
        solved.push(problem.solve(game, spec.all, control)?);
    }
    Ok(())
}

/// A line's position and its scores. A spreadsheet may have changed the semicolons between them.
fn split_cells(text: &str) -> (&str, Vec<&str>) {
    let before_scores = text.split_once(':').map_or("", |(before, _)| before);
    let end = match (before_scores.find(';'), before_scores.rfind([',', '\t'])) {
        (None, Some(end)) => Some(end),
        _ => text.find(';'),
    };
    let (position, scores) = end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]));
    let separators = if text.contains(';') { &[';'][..] } else { &[',', '\t'] };
    (position, scores.split(separators).collect())
}

struct Problem<G: Solve> {
    line: u64,
    state: G::State,
    /// Best first.
    scores: Vec<(Move, i32)>,
}

impl<G: Solve + Notated> Problem<G> {
    fn read(game: &G, line: &Line, control: &Control) -> Result<Self> {
        let text = plain(&line.text);
        let (position, listed) = split_cells(&text);
        let state = read_start(game, position, None, control)?.state;
        let scored = |entry: &str| {
            let (mv, score) = entry.split_once(':').unwrap_or_default();
            let Ok(score) = score.trim().parse::<i16>() else {
                refuse!("{} is not a move with its score, such as g8:+18", quoted(entry));
            };
            Ok((read_move(game, &state, mv, None)?, i32::from(score)))
        };
        let entries = listed.into_iter().map(|entry| entry.trim_matches([' ', '\t', '"']));
        let entries = entries.filter(|entry| !entry.is_empty());
        let mut scores = entries.map(scored).collect::<Result<Vec<_>>>()?;
        scores.sort_by_key(|&(_, score)| -score);
        Ok(Self { line: line.number, state, scores })
    }

    /// A solver of its own gives each line the node count that it has alone.
    fn solve(self, game: &G, all: bool, control: &Control) -> Result<SolvedLine> {
        let mut session = SolverSession { game, solver: game.solver(Resources::All)?, control };
        let (top, best) = session.solve(&self.state, Aim::Value)?;
        let claimed = self.scores.first().map(|&(_, score)| score);
        let is_listed = |mv| self.scores.iter().any(|&(listed, _)| listed == mv);
        let (mut checked, mut wrong_scores) = (0, Vec::new());
        let mut check = |mv, expected, found| {
            checked += 1;
            if expected != found {
                let listed = is_listed(mv);
                wrong_scores.push(Mismatch { mv: game.move_name(mv), expected, found, listed });
            }
        };
        // The file's best score stands for a best move that it does not list.
        if let (Some(best), Some(claimed)) = (best.filter(|&best| !is_listed(best)), claimed) {
            check(best, claimed, top);
        }
        for &(mv, expected) in &self.scores {
            if Some(mv) == best {
                check(mv, expected, top);
            } else if all || expected >= top {
                check(mv, expected, -session.solve(&game.after(&self.state, mv), Aim::Value)?.0);
            }
        }
        Ok(SolvedLine {
            line: self.line,
            board: board_text(game, &self.state),
            valuation: Valuation::of::<G>(top),
            best: best.map(|mv| game.move_name(mv)),
            nodes: session.solver.nodes(),
            checked,
            wrong_scores,
        })
    }
}
