//! Reads the lines of `solve --file`.
//!
//! A line is a position, and then any moves with their scores: `POSITION; g8:+18; h1:+12;`. In a game
//! with customary scores, the position's own may follow it: `4453 -2`.

use std::path::Path;

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Move, Start};
use tttbench_core::io::{ARROW, Line, List, SecondColumn};
use tttbench_core::notation::{
    GAME_COLUMNS, GameLines, Notation, Size, default_notation, is_board, is_separator, read_move,
    read_start, words,
};
use tttbench_core::text::{plain, quoted};

pub struct Problem {
    pub line: Line,
    pub start: Start<AnyGame>,
    /// The position's own score.
    pub score: Option<i32>,
    /// Best first.
    pub move_scores: Vec<(Move, i32)>,
}

pub fn read(
    game: &AnyGame,
    path: &Path,
    lines: impl Iterator<Item = Result<Line>>,
    notation: Option<Notation>,
    control: &Control,
) -> Result<Vec<Problem>> {
    let second_column = match game.scores_distance() {
        true => SecondColumn::Outcome(&["score", "scores"]),
        false => SecondColumn::More(&["scores"]),
    };
    let lines = GameLines::new(size_of::<(Move, i32)>(), control)
        .of_list(&List { entry: GAME_COLUMNS, second_column }, lines)?;
    if lines.is_empty() {
        refuse!("{} holds no position", path.display());
    }
    let texts = Vec::from_iter(lines.iter().map(|line| plain(&line.text).replace(ARROW, "; ")));
    let split = |text| match str::contains(text, ':') {
        false if game.scores_distance() => {
            Cells { position: text, score: None, listed: Vec::new() }
        }
        _ => Cells::of(text),
    };
    let mut cells = Vec::from_iter(texts.iter().map(String::as_str).map(split));
    if game.scores_distance() {
        split_scores(&mut cells, &lines, Size::of(&game.picture(&game.initial())))?;
    }
    let move_lists = cells.iter().map(|cells| cells.position).filter(|text| !is_board(text));
    let notation = notation.or_else(|| default_notation(game, move_lists));
    let problem = |(cells, line): (Cells, Line)| cells.read(game, line, notation, control);
    cells.into_iter().zip(lines).map(problem).collect()
}

struct Cells<'a> {
    position: &'a str,
    score: Option<i32>,
    listed: Vec<&'a str>,
}

impl<'a> Cells<'a> {
    /// A spreadsheet may have changed the semicolons between the position and the scores.
    fn of(text: &'a str) -> Self {
        let before_scores = text.split_once(':').map_or("", |(before, _)| before);
        let end = match (before_scores.find(';'), before_scores.rfind([',', '\t'])) {
            (None, Some(end)) => Some(end),
            _ => text.find(';'),
        };
        let (position, scores) = end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]));
        let separators = if text.contains(';') { &[';'][..] } else { &[',', '\t'] };
        Self { position, score: None, listed: scores.split(separators).collect() }
    }

    fn read(
        self,
        game: &AnyGame,
        line: Line,
        notation: Option<Notation>,
        control: &Control,
    ) -> Result<Problem> {
        let within = |error: tttbench_core::error::Error| error.within(&line);
        let start = read_start(game, self.position, notation, control).map_err(within)?;
        let scored = |entry: &str| {
            let (mv, score) = entry.split_once(':').unwrap_or_default();
            let Ok(score) = score.trim().parse::<i16>() else {
                let example = if game.scores_distance() { "4:+1" } else { "g8:+18" };
                refuse!("{} is not a move with its score, such as {example}", quoted(entry));
            };
            Ok((read_move(game, &start.state, mv, notation)?, i32::from(score)))
        };
        let entries = self.listed.into_iter().map(|entry| entry.trim_matches([' ', '\t', '"']));
        let mut entries = entries.filter(|entry| !entry.is_empty()).peekable();
        // Edax writes a finished game's score with no move.
        let own = entries.next_if(|entry| game.has_margin() && entry.parse::<i16>().is_ok());
        let score = self.score.or(own.and_then(|own| own.parse().ok()));
        let mut move_scores = entries.map(scored).collect::<Result<Vec<_>>>().map_err(within)?;
        move_scores.sort_by_key(|&(_, score)| -score);
        Ok(Problem { line, start, score, move_scores })
    }
}

/// A position that ends in a number, which is its score or its last move.
struct Ending<'a> {
    rest: &'a str,
    /// The separator between `rest` and `number`.
    gap: &'a str,
    number: i32,
    /// Whether the rest is several moves with that same gap between them.
    continues_list: bool,
    /// Whether this line alone shows that the number is no move.
    is_score: bool,
}

impl<'a> Ending<'a> {
    fn of(text: &'a str, size: Size) -> Option<Self> {
        let text = text.trim_end_matches(is_separator);
        let last = words(text).last()?;
        let before = &text[..text.len() - last.len()];
        let rest = before.trim_end_matches(is_separator);
        let (gap, number) = (&before[rest.len()..], last.parse::<i8>().ok()?.into());
        let Some(first) = words(rest).next() else {
            // An empty cell of moves is the empty board.
            let ending = Self { rest, gap, number, continues_list: false, is_score: true };
            return gap.contains(';').then_some(ending);
        };
        let after_first = &rest.trim_start_matches(is_separator)[first.len()..];
        let first_gap = after_first.split(|c| !is_separator(c)).next().unwrap_or_default();
        let is_run = |word: &str| size.joins_digits() && word.len() > 1;
        let is_score = last.starts_with(['+', '-'])
            || !first.starts_with(|c: char| c.is_ascii_digit())
            || is_run(last) && !words(rest).any(is_run)
            || if first_gap.is_empty() { is_run(first) } else { first_gap != gap };
        Some(Self { rest, gap, number, continues_list: first_gap == gap, is_score })
    }
}

/// Takes each position's score off its end. The unambiguous lines decide how to read a line such as
/// `7 2`.
fn split_scores(cells: &mut [Cells], lines: &[Line], size: Size) -> Result<()> {
    let endings = Vec::from_iter(cells.iter().map(|cells| Ending::of(cells.position, size)));
    let sure = endings.iter().flatten().filter(|ending| ending.is_score);
    let mut styles = Vec::from_iter(sure.map(|ending| (ending.gap, ending.continues_list)));
    styles.sort_unstable();
    styles.dedup();
    for ((cells, ending), line) in cells.iter_mut().zip(endings).zip(lines) {
        let Some(Ending { rest, gap, number, continues_list, is_score }) = ending else { continue };
        let is_lone = words(rest).count() == 1;
        if is_score || is_lone && styles.iter().any(|&(used, _)| used == gap) {
            (cells.position, cells.score) = (rest, Some(number));
        } else if size.joins_digits() && words(rest).any(|word| word.len() > 1) {
            refuse!(
                "{line}: it has several numbers after its moves, or moves in several groups; write \
                 the moves as one word, and at most a score after them"
            );
        } else if continues_list && styles.contains(&(gap, true)) {
            refuse!(
                "{line}: the {number} at its end may be a move or a score, as on other lines; put a \
                 semicolon before each score"
            );
        }
    }
    Ok(())
}
