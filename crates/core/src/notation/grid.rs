//! Boards of numbers, as NumPy and Python print them: 0 is empty, 1 the first player's, and -1 or 2
//! the second's.

use super::syntax::{bracketed_groups, words};
use crate::io::Line;

/// Pairs of such numbers name at most 16 squares, so a longer list is not a list of moves.
const MAX_NUMBERS_OF_MOVES: usize = 32;
/// A row of two numbers would be a column and a row.
const MIN_WIDTH: usize = 3;

pub struct Grid {
    /// The seat that holds each cell.
    pub cells: Vec<Option<usize>>,
    /// Known only if brackets show the rows.
    pub width: Option<usize>,
}

impl Grid {
    /// The board, if the text is one and cannot be a list of moves.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.split("dtype").next().unwrap_or_default();
        let text = text.trim_start().trim_start_matches("array").trim_start_matches("tensor");
        let number = |word: &str| {
            let number = word.parse::<f32>().ok()?;
            [0, 1, -1, 2].into_iter().find(|&own| f32::from(own) == number)
        };
        let numbers = words(text).map(number).collect::<Option<Vec<i8>>>()?;
        let count = |wanted| numbers.iter().filter(|&&number| number == wanted).count();
        let rows = bracketed_groups(text).filter(|rows| rows.len() > 1);
        let width = rows.as_ref().map(|rows| words(rows[0]).count());
        let is_board = match rows.zip(width) {
            Some((rows, width)) => {
                width >= MIN_WIDTH && rows.iter().all(|row| words(row).count() == width)
            }
            // Offsets come in pairs.
            None if count(-1) > 0 && numbers.len() % 2 == 1 => {
                numbers.len() >= MIN_WIDTH * MIN_WIDTH
            }
            None => numbers.len() > MAX_NUMBERS_OF_MOVES,
        };
        let seat = |&number: &i8| (number != 0).then_some(usize::from(number != 1));
        (is_board && count(-1).min(count(2)) == 0)
            .then(|| Self { cells: numbers.iter().map(seat).collect(), width })
    }
}

/// Joins the lines of each board that is printed with one row to a line.
pub fn join_rows(lines: Vec<Line>) -> Vec<Line> {
    let (mut joined, mut first_row) = (Vec::<Line>::with_capacity(lines.len()), None);
    for line in lines {
        let (opens, closes) = (line.text.contains("[["), line.text.contains("]]"));
        if opens {
            first_row = Some(joined.len());
        }
        joined.push(line);
        if let Some(first) = first_row.take_if(|_| closes).filter(|_| !opens) {
            let text = Vec::from_iter(joined[first..].iter().map(|row| &*row.text)).join(" ");
            let board = text.split_inclusive("]]").next().unwrap_or_default();
            if Grid::read(board).is_some() {
                joined.truncate(first + 1);
                joined[first].text = text;
            }
        }
    }
    joined
}
