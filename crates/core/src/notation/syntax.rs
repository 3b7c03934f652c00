//! From a move list to the squares that it names, whether or not they can be played.

use std::borrow::Cow;

use crate::game::{MAX_SIDE, Move, Picture};
use crate::text::{counted, quoted};

/// Only with up to this many squares, or columns to drop into, can digits run together.
const MAX_SQUARES_FOR_DIGITS: usize = 9;
pub const EMPTY_MARKS: [char; 3] = ['.', '-', '_'];
pub const PASSES: [&str; 3] = ["pass", "pa", "ps"];

/// One move of a list.
pub enum Step {
    Move(Move),
    /// A move that also says which cell it fills.
    Onto {
        mv: Move,
        cell: usize,
    },
    Pass,
    /// A square or column off the board, as it was written.
    OffBoard(String),
}

/// The steps of a list, or why it is not in some notation.
pub type Steps = Result<Vec<Step>, String>;

#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
    pub has_gravity: bool,
}

impl Size {
    pub fn of(picture: &Picture) -> Self {
        Self { width: picture.width, height: picture.height(), has_gravity: picture.has_gravity }
    }

    /// 0 in a game without a grid.
    pub fn squares(self) -> usize {
        self.width * self.height
    }

    pub fn joins_digits(self) -> bool {
        (if self.has_gravity { self.width } else { self.squares() }) <= MAX_SQUARES_FOR_DIGITS
    }

    fn step(self, x: Option<usize>, y: Option<usize>, written: impl FnOnce() -> String) -> Step {
        match x.zip(y).filter(|&(x, y)| x < self.width && y < self.height) {
            Some((x, y)) => Step::Move(Move((y * self.width + x) as u16)),
            None => Step::OffBoard(written()),
        }
    }
}

/// Without the numbers of lines or moves that are written as `1)`.
pub fn without_labels(text: &str) -> Cow<'_, str> {
    if !text.contains(')') || text.contains('(') {
        return text.into();
    }
    let pieces = text.split_inclusive(')').map(|piece| {
        let before =
            piece.strip_suffix(')').map(|it| it.trim_end_matches(|c: char| c.is_ascii_digit()));
        before.filter(|before| before.is_empty() || before.ends_with(' ')).unwrap_or(piece)
    });
    Vec::from_iter(pieces).join(" ").trim().to_owned().into()
}

/// Whether `text` is like `7,4 4 5`, in which a table's separator follows only the first number.
pub fn has_lone_first_number(text: &str) -> bool {
    let (first, rest) = split_digits(text);
    let Some(sign @ (',' | ';' | '\t' | '|')) = rest.trim_start_matches(' ').chars().next() else {
        return false;
    };
    !first.is_empty() && rest.matches(sign).count() == 1 && words(rest).count() > 1
}

/// The numbers of `4-4-5` or `4 -> 4 -> 5`.
pub fn joined_numbers(text: &str) -> Option<Vec<&str>> {
    const SIGNS: [&str; 10] = ["-", " - ", "->", " -> ", ">", " > ", "→", " → ", "+", " + "];
    text.find(['-', '>', '→', '+'])?;
    let sign =
        SIGNS.iter().find(|&&sign| text.contains(sign) && text.split(sign).all(is_number))?;
    Some(text.split(sign).collect())
}

#[inline]
pub fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '/' | '|' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'' | '、'
        )
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word could be moves, in some notation and on some board. A date could not.
pub fn is_move_word(word: &str) -> bool {
    let on_board = |step: &Step| !matches!(step, Step::OffBoard(_));
    let digits = word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit() || b == b'.');
    let order = word.len() <= MAX_SQUARES_FOR_DIGITS
        && word.chars().all(|c| c.is_ascii_digit() || EMPTY_MARKS.contains(&c));
    let largest = Size { width: MAX_SIDE, height: MAX_SIDE, has_gravity: false };
    let is_letter = word.len() == 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    digits
        || order
        || is_letter
        || squares(word, largest).is_ok_and(|steps| steps.iter().all(on_board))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn split_letter(text: &str) -> Option<(u8, &str)> {
    text.bytes().next().filter(u8::is_ascii_lowercase).map(|letter| (letter, &text[1..]))
}

pub fn squares(text: &str, size: Size) -> Steps {
    let mut steps = Vec::new();
    for word in words(text) {
        let mut rest = word;
        while !rest.is_empty() {
            let unreadable = || format!("{} is not a square such as b2", quoted(word));
            let (step, after) = next_square(rest, size).ok_or_else(unreadable)?;
            steps.extend(step);
            rest = after;
        }
    }
    // Dots and move numbers alone belong to other notations.
    if steps.is_empty() && words(text).next().is_some() {
        return Err(format!("{} names no square", quoted(text)));
    }
    Ok(steps)
}

/// The step that `text` starts with, unless that is a move number or a dash, and what follows.
fn next_square(text: &str, size: Size) -> Option<(Option<Step>, &str)> {
    if let Some(rest) = PASSES.iter().find_map(|pass| text.strip_prefix(pass)) {
        return Some((Some(Step::Pass), rest));
    }
    let (digits, after_digits) = split_digits(text);
    if let Some(rest) = after_digits.strip_prefix('.').or(text.strip_prefix(['-', '>', '→'])) {
        return Some((None, rest));
    }
    let (letter, after_letter) = split_letter(after_digits)?;
    let (row, rest) =
        if digits.is_empty() { split_digits(after_letter) } else { (digits, after_letter) };
    let y = row.parse::<usize>().ok().and_then(|row| row.checked_sub(1));
    let written = || text[..text.len() - rest.len()].to_owned();
    is_number(row).then(|| (Some(size.step(Some(usize::from(letter - b'a')), y, written)), rest))
}

/// Whether `text` is pairs of whole numbers, of which some are negative.
pub fn has_negative_pairs(text: &str) -> bool {
    let numbers = words(text).map(str::parse).collect::<Result<Vec<i8>, _>>().unwrap_or_default();
    numbers.len().is_multiple_of(2) && numbers.iter().any(|&number| number < 0)
}

/// Whether `text` is spelled as Gomocup's openings are: `0,0, 1,1`.
pub fn is_spelled_as_offsets(text: &str) -> bool {
    let is_pair =
        |pair: &str| pair.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
    text.contains(", ") && text.split(", ").all(is_pair)
}

pub fn offsets(text: &str, size: Size) -> Steps {
    let number = |word: &str| {
        word.parse::<i8>().map_err(|_| format!("{} is no distance from the centre", quoted(word)))
    };
    let numbers = words(text).map(number).collect::<Result<Vec<_>, _>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err("its numbers are not in pairs, such as 0,0, -1,1".to_owned());
    };
    let from_centre = |side: usize, offset: i8| (side / 2).checked_add_signed(offset.into());
    let step = |&[x, y]: &[i8; 2]| {
        size.step(from_centre(size.width, x), from_centre(size.height, y), || format!("({x},{y})"))
    };
    Ok(pairs.iter().map(step).collect())
}

pub fn pairs(text: &str, size: Size) -> Steps {
    let pair = |group: &str| {
        let (x, y) = match Vec::from_iter(words(group))[..] {
            [x, y] if is_number(x) && is_number(y) => (x, y),
            [xy] if is_number(xy) && xy.len() == 2 && size.joins_digits() => xy.split_at(1),
            [xy] if is_number(xy) && xy.len() == 2 => return Err(needs_separators(xy)),
            _ => return Err(format!("{} is not a column and a row such as (1,0)", quoted(group))),
        };
        Ok(size.step(x.parse().ok(), y.parse().ok(), || format!("({x},{y})")))
    };
    let groups = bracketed_groups(text).or_else(|| spaced_groups(text));
    groups.unwrap_or_else(|| words(text).collect()).into_iter().map(pair).collect()
}

/// The pairs of `(0,0) (0,1)` or `[[0,0],[0,1]]`. One pair of square brackets is a flat list.
pub fn bracketed_groups(text: &str) -> Option<Vec<&str>> {
    let groups = text.split(['(', ')', '[', ']']).filter(|group| words(group).next().is_some());
    let groups = Vec::from_iter(groups);
    let is_one_pair = text.matches('[').count() > 1 || text.contains('(');
    (groups.len() > 1 || (is_one_pair && words(text).count() == 2)).then_some(groups)
}

/// The pairs of `0,0 0,1` or `0,0;0,1`.
fn spaced_groups(text: &str) -> Option<Vec<&str>> {
    let groups = Vec::from_iter(text.split([' ', '\t', ';']).filter(|group| !group.is_empty()));
    (groups.len() > 1 && groups.iter().all(|group| words(group).count() == 2)).then_some(groups)
}

/// The entries of a flat list, and whether they were separated.
fn entries(text: &str, size: Size) -> Result<(Vec<&str>, bool), String> {
    if bracketed_groups(text).is_some() {
        return Err("its numbers come in pairs".to_owned());
    }
    let words = Vec::from_iter(words(text));
    let are_rows = words.len() == size.height && words.iter().all(|row| row.len() == size.width);
    if size.joins_digits() && (words.len() == 1 || (are_rows && size.width > 2)) {
        let characters = words.iter().flat_map(|word| word.split_inclusive(|_| true));
        return Ok((characters.collect(), false));
    }
    match words.iter().find(|word| is_number(word) && word.len() > 3) {
        Some(run) if !size.joins_digits() => Err(needs_separators(run)),
        _ => Ok((words, true)),
    }
}

fn needs_separators(run: &str) -> String {
    let run = quoted(run);
    format!("{run} needs separators: digits run together only on boards of up to nine squares")
}

pub fn counted_from(first: usize, text: &str, size: Size) -> Steps {
    let step = |entry: &str| {
        if PASSES.contains(&entry) {
            return Ok(Step::Pass);
        } else if !is_number(entry) || (entry.len() > 1 && entry.starts_with('0')) {
            return Err(format!("{} is not the number of a square", quoted(entry)));
        }
        let square = entry.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
        let (x, y) = square.map(|square| (square % size.width, square / size.width)).unzip();
        Ok(size.step(x, y, || entry.to_owned()))
    };
    match joined_numbers(text) {
        Some(numbers) => numbers.into_iter().map(step).collect(),
        None if PASSES.contains(&text) => Ok(vec![Step::Pass]),
        None => entries(text, size)?.0.into_iter().map(step).collect(),
    }
}

pub fn order(text: &str, size: Size) -> Steps {
    let (entries, separated) = entries(text, size)?;
    if entries.len() > size.squares() {
        let squares = counted(size.squares() as u64, "square");
        return Err(format!("it has {} entries for {squares}", entries.len()));
    }
    let cells = text.trim_end_matches(is_separator).replace(' ', "").replace([';', '\t'], ",");
    if cells.starts_with(',') || cells.contains(",,") {
        return Err("a cell is blank, which would shift the squares; write . in it".to_owned());
    }
    let zero_is_empty = separated && entries.len() == size.squares();
    let mut played = Vec::new();
    for (square, entry) in (0..=u16::MAX).zip(entries) {
        match entry.parse::<usize>() {
            Err(_) if entry.len() == 1 && entry.starts_with(EMPTY_MARKS) => {}
            Ok(0) if zero_is_empty => {}
            Ok(0) => return Err("`0` is empty only in a separated list of full length".to_owned()),
            Ok(turn) if !entry.starts_with(['0', '+']) => played.push((turn, Move(square))),
            _ => return Err(format!("{} is neither a turn nor an empty square", quoted(entry))),
        }
    }
    played.sort_unstable();
    let step = |(expected, (turn, square)): (usize, (usize, Move))| match turn {
        _ if turn < expected => Err(format!("two squares were played in turn {turn}")),
        _ if turn > expected => Err(format!("no square was played in turn {expected}")),
        _ => Ok(Step::Move(square)),
    };
    (1..).zip(played).map(step).collect()
}
