//! What to tell the author of a bot whose reply cannot be played.

use tttbench_core::game::{Move, MoveWord, square_name};
use tttbench_core::notation::Size;
use tttbench_core::players::reply::BadReply;
use tttbench_core::text::{listed, plain, quoted};

use crate::engines::process::Failure;

pub const ILLEGAL: &str = "illegal move";
pub const UNREADABLE: &str = "unreadable reply";
/// A longer list of legal words is cut short.
const MAX_LISTED: usize = 16;

pub fn bad_reply(line: &str, fault: &BadReply, legal: &[MoveWord], size: Option<Size>) -> Failure {
    let is_move = matches!(fault, BadReply::NotLegal(word) if looks_like_a_move(word));
    let guess = match fault {
        BadReply::NotLegal(_) => guess(&plain(line).to_lowercase(), is_move, legal, size),
        _ => Some("a weight follows its move and a colon, with no space: `b1:3 c1:1`".to_owned()),
    };
    let (guess, debugging) = match guess {
        Some(guess) => (format!("{guess}; "), ""),
        None if is_move => (String::new(), ""),
        None => (String::new(), "print debugging to standard error, and "),
    };
    let mut words = legal[..legal.len().min(MAX_LISTED)].join(" ");
    if legal.len() > MAX_LISTED {
        words += " ...";
    }
    Failure::new(
        if is_move { ILLEGAL } else { UNREADABLE },
        format!("it replied {}: {fault}", quoted(line)),
        format!("{guess}{debugging}reply with words from the request's `legal`: {words}"),
    )
}

/// A square, a number or a pass.
fn looks_like_a_move(word: &str) -> bool {
    let number = word.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(word);
    number.parse::<u32>().is_ok() || word.eq_ignore_ascii_case("pass")
}

/// What the bot was trying to say.
fn guess(line: &str, is_move: bool, legal: &[&str], size: Option<Size>) -> Option<String> {
    let is_separator = |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '.');
    let words = Vec::from_iter(line.split(is_separator).filter(|word| !word.is_empty()));
    let words = Vec::from_iter(words.iter().map(|word| word.trim_end_matches(".0")));
    let mut named = Vec::from_iter(legal.iter().copied().filter(|word| words.contains(word)));
    if let [letter, row] = words[..] {
        named.extend(legal.iter().find(|&&word| word == format!("{letter}{row}")));
    }
    match words[..] {
        [] | ["none" | "null" | "nil" | "undefined" | "-1"] => {
            Some("it seems to have found no move, or not to have returned one".to_owned())
        }
        ["pass"] => Some("a bot never passes: a forced pass is made without asking".to_owned()),
        _ if named.is_empty() && size.is_some_and(|size| size.has_gravity) => column_advice(&words),
        _ if named.is_empty() => size.and_then(|size| square_of_numbers(&words, legal, size)),
        _ if is_move => None,
        _ => Some(format!(
            "it probably means {}, which must stand alone, with no quotes, brackets or commas",
            quoted(&named.join(" "))
        )),
    }
}

fn column_advice(words: &[&str]) -> Option<String> {
    let advice = match words {
        _ if words.contains(&"0") => "it seems to count columns from 0, and they count from 1",
        [word] if word.parse::<u32>().is_ok() => "that column is full, or is off the board",
        [word] if word.len() == 1 || looks_like_a_move(word) => "a move is the number of a column",
        _ => return None,
    };
    Some(advice.to_owned())
}

/// The squares that one or two numbers may stand for: the legal ones, if there are any.
fn square_of_numbers(
    words: &[&str],
    legal: &[&str],
    Size { width, height, .. }: Size,
) -> Option<String> {
    let numbers = Vec::from_iter(words.iter().filter_map(|word| word.parse::<usize>().ok()));
    let readings = |first: usize| {
        let from_0: Option<Vec<_>> = numbers.iter().map(|n| n.checked_sub(first)).collect();
        let places = match from_0.as_deref() {
            Some(&[index]) => vec![(index % width, index / width, "squares counted")],
            Some(&[a, b]) => vec![(a, b, "column and row"), (b, a, "row and column")],
            _ => Vec::new(),
        };
        places.into_iter().filter(|&(x, y, _)| x < width && y < height).map(move |(x, y, how)| {
            (square_name(Move((y * width + x) as u16), width), format!("{how} from {first}"))
        })
    };
    let mut squares = Vec::from_iter(readings(0).chain(readings(1)));
    squares.dedup_by_key(|(square, _)| *square);
    if squares.iter().any(|(square, _)| legal.contains(square)) {
        squares.retain(|(square, _)| legal.contains(square));
    }
    let squares = Vec::from_iter(squares.iter().map(|(square, how)| format!("`{square}` ({how})")));
    (!squares.is_empty()).then(|| format!("it probably means {}", listed(squares, "or")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_on_a_board_that_is_not_square() {
        let legal = ["a1", "d1", "b2", "a2", "e2"];
        let means = |line| {
            guess(line, false, &legal, Some(Size { width: 5, height: 2, has_gravity: false }))
        };
        assert_eq!(means("(3, 0)").unwrap(), "it probably means `d1` (column and row from 0)");
        assert_eq!(means("[2, 5]").unwrap(), "it probably means `e2` (row and column from 1)");
        assert_eq!(means("10").unwrap(), "it probably means `e2` (squares counted from 1)");
        for line in ["11", "9, 9", "1 2 3", "18446744073709551615", "hello"] {
            assert_eq!(means(line), None, "{line}");
        }
    }
}
