//! Telling the numbers in front of a list's lines from moves.

use super::Line;
use crate::error::{Result, refuse};

/// Whether the lines start with numbers that count up, and that are unlike what follows them.
/// Numbers that count up and may as well be moves are an error.
pub fn have_row_numbers(lines: &[Line]) -> Result<bool> {
    /// With fewer lines than this, the first numbers count up by chance too often.
    const SUSPICIOUS_LINES: usize = 3;
    let lines = Vec::from_iter(
        lines
            .iter()
            .filter_map(|line| line.clone().bare().ok())
            .filter(|line| line.text.contains(|c| !",;\t ".contains(c))),
    );
    let rows = lines.iter().map(|line| Numbered::of(&line.text));
    let Some(rows) = rows.collect::<Option<Vec<_>>>() else { return Ok(false) };
    if !counts_up(&Vec::from_iter(rows.iter().map(|row| Some(row.number)))) {
        return Ok(false);
    }
    let are_labels = rows.iter().any(Numbered::is_label);
    if !are_labels && rows.len() >= SUSPICIOUS_LINES && rows.iter().all(|row| numbers(row.rest) > 1)
    {
        refuse!(
            "{}: the first numbers of the lines count up, and may be moves or not; if they number \
             the lines, write them as `1)`, and otherwise put the moves of this one line in [ ]",
            lines[0]
        );
    }
    Ok(are_labels)
}

/// Whether the numbers count up from 0 or 1.
pub fn counts_up(numbers: &[Option<usize>]) -> bool {
    let Some(&Some(first @ 0..=1)) = numbers.first() else { return false };
    numbers.iter().zip(first..).all(|(&number, expected)| number == Some(expected))
}

pub fn without_row_number(text: &str) -> &str {
    Numbered::of(text).map_or(text, |row| row.rest)
}

/// A line that starts with a number.
struct Numbered<'a> {
    number: usize,
    separator: char,
    rest: &'a str,
}

impl<'a> Numbered<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let text = text.trim_start_matches(['"', ' ']);
        let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - after.len()].parse().ok()?;
        let after = after.strip_prefix('"').unwrap_or(after);
        let unspaced = after.trim_start_matches(' ');
        let (separator, rest) = match unspaced.chars().next()? {
            sign @ (',' | ';' | '\t' | '|' | ':') => (sign, &unspaced[1..]),
            '.' if after.starts_with(". ") => ('.', &after[1..]),
            _ if unspaced.len() < after.len() => (' ', unspaced),
            _ => return None,
        };
        Some(Self { number, separator, rest })
    }

    /// Whether the number cannot be the first of the moves that follow it.
    fn is_label(&self) -> bool {
        let cell = self.rest.trim_start().split(self.separator).next().unwrap_or_default();
        // The number of a square has at most three digits.
        let is_run =
            cell.trim_start_matches('"').bytes().take_while(u8::is_ascii_digit).count() > 3;
        // Two numbers may be halves of pairs, as in `0,0 1,1`, or a move and a score: `1 4;2`.
        let is_list = numbers(cell) > if ", ".contains(self.separator) { 2 } else { 1 };
        // Squares, names such as `ai2`, boards, and lists in brackets. Scores follow a semicolon.
        let entry = if self.separator == ';' {
            self.rest
        } else {
            self.rest.split(';').next().unwrap_or_default()
        };
        let is_of_another_kind = entry.as_bytes().windows(2).any(|pair| match pair {
            [b'(' | b'[', _] | [b'o' | b'x' | b'O' | b'X', b'.' | b'-'] => true,
            _ => pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit(),
        });
        let is_quoted_list = cell.starts_with('"') && cell.matches('"').count() == 1;
        is_run || is_list || is_of_another_kind || is_quoted_list
    }
}

fn numbers(text: &str) -> usize {
    let words = text.split(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    words.filter(|word| word.parse::<u32>().is_ok() && !word.starts_with('+')).count()
}
