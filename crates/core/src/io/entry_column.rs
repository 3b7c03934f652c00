//! A column called `game` or `moves` may number the games or count their moves, and not hold them.

use super::Line;
use super::row_numbers::counts_up;
use super::rows::Header;
use crate::error::{Result, refuse};
use crate::text::quoted;

/// The column that holds the entries, given the column `named`, whose name suggests that it does,
/// and the first `rows`. The columns with a name among `outcomes` do not hold them.
pub fn entry_column(
    header: &Header,
    rows: &[Line],
    named: usize,
    outcomes: &[&str],
    is_entry: &dyn Fn(&str) -> bool,
) -> Result<usize> {
    let columns = header.columns(rows);
    let numbers = Vec::from_iter(columns[named].iter().map(|cell| cell.parse::<usize>().ok()));
    if numbers.is_empty() || numbers.contains(&None) {
        return Ok(named);
    }
    let longest = |place: usize| columns[place].iter().map(String::len).max().unwrap_or(0);
    let could_hold_entries = |&place: &usize| {
        let is_fraction = |cell: &str| cell.contains('.') && cell.parse::<f64>().is_ok();
        let entries = columns[place].iter().filter(|cell| is_entry(cell) && !is_fraction(cell));
        longest(place) > longest(named).max(2)
            && !outcomes.contains(&&*header.names[place])
            && columns[place].iter().any(|cell| cell.contains(|c: char| c.is_numeric() || c == '.'))
            && 2 * entries.count() > numbers.len()
    };
    let others = Vec::from_iter((0..columns.len()).filter(could_hold_entries));
    let is_counted = |&place: &usize| {
        columns[place].iter().zip(&numbers).all(|(cell, &number)| number == Some(length(cell)))
    };
    if let Some(counted) = others.iter().copied().find(is_counted) {
        return Ok(counted);
    }
    let (line, name) = (&header.line, &header.names[named]);
    let is_ordinal = name != "moves" && counts_up(&numbers);
    match others.first() {
        Some(&other) if is_ordinal || name.starts_with("game") => refuse!(
            "{line}: the column {name} may only number the games, with their moves in {}; name the \
             column of moves `moves`",
            quoted(&header.names[other])
        ),
        None if is_ordinal && numbers.len() > 1 && name.starts_with("game") => {
            refuse!("{line}: the column {name} counts up; if it holds the moves, name it `moves`")
        }
        _ => {}
    }
    Ok(named)
}

/// How many moves `4453`, `f5d6` or `4 4 5 3` has.
fn length(moves: &str) -> usize {
    let words = moves.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    match Vec::from_iter(words)[..] {
        [run] if run.contains(char::is_alphabetic) => run.matches(char::is_alphabetic).count(),
        [run] => run.len(),
        ref words => words.len(),
    }
}
