//! Moves on a board with gravity, which are columns: `4453`, `3342` from 0, or `d d e c`.

use super::Notation;
use super::syntax::{
    Size, Step, Steps, bracketed_groups, is_number, joined_numbers, without_labels, words,
};
use crate::game::Move;
use crate::text::{plain, quoted};

/// Numbers from 1 are the convention, so digits are never ambiguous. A 0 shows that the columns
/// count from 0.
pub fn default_notation<'a>(texts: impl Iterator<Item = &'a str>, size: Size) -> Notation {
    let (mut lettered, mut numbered, mut has_zero) = (0, 0, false);
    for text in texts.map(plain) {
        let text = without_labels(&text);
        match moves(&text).next() {
            Some(word) if word.starts_with(char::is_alphabetic) => lettered += 1,
            Some(_) => {
                let is_zero = |word: &str| word == "0" || size.joins_digits() && word.contains('0');
                has_zero |= moves(&text).filter(|word| is_number(word)).any(is_zero);
                numbered += 1;
            }
            None => {}
        }
    }
    match () {
        () if lettered > numbered => Notation::Square,
        () if has_zero => Notation::Index,
        () => Notation::Number,
    }
}

pub fn steps(text: &str, notation: Notation, size: Size) -> Steps {
    match notation {
        Notation::Number => numbered(1, text, size),
        Notation::Index => numbered(0, text, size),
        Notation::Square => lettered(text, size),
        Notation::Xy | Notation::Order | Notation::Offset => {
            Err("a move is a column here, in number, index or square notation".to_owned())
        }
    }
}

/// The words of `text` without move numbers, such as those of `1. d1 d2 2. e1`.
fn moves(text: &str) -> impl Iterator<Item = &str> {
    let words = match is_number(text) {
        true => vec![text],
        false => joined_numbers(text).unwrap_or_else(|| words(text).collect()),
    };
    words.into_iter().filter(|word| !word.strip_suffix('.').is_some_and(is_number))
}

fn numbered(first: usize, text: &str, size: Size) -> Steps {
    let words = Vec::from_iter(moves(text));
    if let Some(word) = words.iter().find(|word| !is_number(word)) {
        let advice = "write moves as `4 4 5 3`, with spaces or commas between them";
        return Err(format!("{} is not the number of a column; {advice}", quoted(word)));
    } else if words.len() > 1 && bracketed_groups(text).is_some_and(|groups| groups.len() > 1) {
        return Err("its numbers come in groups, but a move is one column; write one game as \
                    `4 4 5 3`, or a board as rows of 0, 1 and 2"
            .to_owned());
    } else if size.joins_digits() && !are_even_groups(&words) {
        return Err(format!(
            "{} has groups of different lengths, so one may be a row's number or a score; write \
             the moves as one word, under a header `moves` if there are other columns",
            quoted(text)
        ));
    }
    let mut steps = Vec::with_capacity(text.len());
    for word in words {
        if !size.joins_digits() && (word.len() > 2 || word.len() == 2 && word < "1") {
            let run = quoted(word);
            return Err(format!("{run} needs separators, since the board has ten columns or more"));
        }
        let length = if size.joins_digits() { 1 } else { word.len() };
        for number in (0..word.len()).step_by(length).map(|at| &word[at..at + length]) {
            let column = number.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
            steps.push(match column.filter(|&column| column < size.width) {
                Some(column) => Step::Move(Move(column as u16)),
                None => Step::OffBoard(number.to_owned()),
            });
        }
    }
    Ok(steps)
}

/// Whether runs of digits are grouped only to be easier to read, as in `44 53 2`.
fn are_even_groups(words: &[&str]) -> bool {
    let [first, middle @ .., last] = words else { return true };
    let may_be_short = !middle.is_empty() || first.len() == 2;
    middle.iter().all(|word| word.len() == first.len())
        && (last.len() == first.len() || may_be_short && last.len() < first.len())
}

/// Reads column letters, each with an optional row that counts from the bottom.
fn lettered(text: &str, size: Size) -> Steps {
    let mut steps = Vec::new();
    for word in moves(text) {
        let mut rest = word;
        while let Some(letter) = rest.bytes().next() {
            if !letter.is_ascii_lowercase() {
                return Err(format!("{} is not a column such as d or d1", quoted(word)));
            }
            let written;
            (written, rest) =
                rest.split_at(1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count());
            steps.push(square(usize::from(letter - b'a'), written, size));
        }
    }
    Ok(steps)
}

fn square(column: usize, written: &str, Size { width, height, .. }: Size) -> Step {
    let mv = Move(column as u16);
    match written[1..].parse::<usize>() {
        _ if column < width && written.len() == 1 => Step::Move(mv),
        Ok(row) if column < width && (1..=height).contains(&row) => {
            Step::Onto { mv, cell: (height - row) * width + column }
        }
        _ => Step::OffBoard(written.to_owned()),
    }
}
