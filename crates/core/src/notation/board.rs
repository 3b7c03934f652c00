//! Boards as text.

use super::Notated;
use super::grid::Grid;
use super::names::{play_names, position_text};
use super::syntax::{EMPTY_MARKS, Size, is_number, is_separator, words};
use crate::error::{Error, Result, refuse};
use crate::game::{Picture, SmallBoards};
use crate::text::marks::Marks;
use crate::text::{counted, listed, plain, quoted};

/// The rows run together, as in `o...x....`, and then the side to move or the next small board,
/// if the marks do not show it.
pub fn board_text<G: Notated>(game: &G, state: &G::State) -> String {
    let picture = game.picture(state);
    let rows = picture.line();
    if game.board_names_mover() {
        format!("{rows} {}", picture.marks[game.mover(state)])
    } else if let Some(route) = game.route(state) {
        position_text(&rows, &route)
    } else if let Some(next) = picture.next_board() {
        format!("{rows} {next}")
    } else {
        rows
    }
}

/// Reads a board, and refuses one that no game can reach.
pub fn read_board<G: Notated>(game: &G, typed: &str) -> Result<G::State> {
    read_typed_board(game, typed, Marks::Ox)
}

/// As [`read_board`], for a board that a person wrote, who may call the first player `x`.
pub fn read_typed_board<G: Notated>(game: &G, typed: &str, marks: Marks) -> Result<G::State> {
    if !game.has_grid() {
        let mut state = game.initial();
        let (_, fault) = play_names(game, &mut state, typed);
        return fault.map_or(Ok(state), |fault| Err(Error::input(fault)));
    }
    let (picture, mover) = read_marks(game, typed, marks)?;
    let explain = |why: Error| Error::input(marks.shown_sentence(&why.to_string()));
    // Without its next board, a position may only be incomplete.
    let fault = match picture.small_boards {
        Some(SmallBoards { playable: 0, .. }) => "this board is no position",
        _ => "no game can reach this board",
    };
    let bare = || Picture { small_boards: None, ..picture.clone() };
    refuse_floating(&picture)
        .and_then(|()| game.state_from_picture(&picture, mover).map_err(explain))
        .map_err(|why| Error::input(format!("{fault}: {why}\n{}", bare())))
}

fn refuse_floating(picture: &Picture) -> Result<()> {
    let pairs = picture.cells.iter().zip(&picture.cells[picture.width..]).enumerate();
    for (cell, pair) in pairs.rev().filter(|_| picture.has_gravity) {
        if let (&Some(seat), None) = pair {
            let (mark, name) = (picture.marks[seat], picture.cell_name(cell));
            let column = cell % picture.width + 1;
            refuse!(
                "the {mark} on {name} floats, since column {column} is empty below it; a board is \
                 written from its top row down"
            );
        }
    }
    Ok(())
}

/// Whether a text is a whole board and no more, reachable or not.
pub fn fills_board<G: Notated>(game: &G, typed: &str) -> bool {
    read_marks(game, typed, Marks::Ox).is_ok()
}

/// The marks, and the side to move if boards name it.
fn read_marks<G: Notated>(game: &G, typed: &str, marks: Marks) -> Result<(Picture, Option<usize>)> {
    let mut blank = game.picture(&game.initial()).in_marks(marks);
    let mut text = with_plain_marks(typed);
    if let Some(boards) = &mut blank.small_boards {
        (text, boards.playable) = split_next_board(&text)?;
    }
    if let Some(grid) = Grid::read(&text) {
        return Ok((from_grid(grid, blank, game.board_names_mover(), &game.name())?, None));
    }
    // The empty squares of a list of lists.
    let blanks = ["none", "null", "' '", "''"].into_iter().filter(|_| text.contains("[["));
    let text = blanks.fold(text.clone(), |text, blank| text.replace(blank, "."));
    let (rows, mover) = match game.board_names_mover() {
        true => split_mover(game, &text, &blank)?,
        false => (text.as_str(), None),
    };
    let cell = |mark: char| match seat_of(game, mark, &blank) {
        None if !EMPTY_MARKS.contains(&mark) => {
            let ([first, second], mark) = (blank.marks, quoted(&mark.to_string()));
            refuse!("{mark} is no mark: a board is its rows of {first}, {second} and dots")
        }
        holder => Ok(holder),
    };
    let cells = rows.chars().filter(|&c| !is_separator(c)).map(cell).collect::<Result<Vec<_>>>()?;
    check_size(rows, cells.len(), Size::of(&blank), &game.name())?;
    if game.board_names_mover() && mover.is_none() {
        let [first, second] = blank.marks;
        refuse!("the side to move is missing: write {first} or {second} after the board");
    }
    Ok((Picture { cells, ..blank }, mover))
}

fn from_grid(grid: Grid, blank: Picture, names_mover: bool, game: &str) -> Result<Picture> {
    let (Grid { cells, width }, [first, second]) = (grid, blank.marks);
    check_size("", cells.len(), Size::of(&blank), game)?;
    if let Some(width) = width.filter(|&width| width != blank.width) {
        refuse!("the board's rows have {width} squares, but {game} is {} wide", blank.width);
    } else if names_mover {
        refuse!(
            "a board of numbers does not say whose discs are whose, or who is to move: write its \
             rows with {first}, {second} and dots, and then the side to move"
        );
    }
    Ok(Picture { cells, ..blank })
}

/// Whether a text is meant as a board. Every list of moves has a digit.
pub fn is_board(typed: &str) -> bool {
    if is_number(typed) {
        return false;
    }
    let text = with_plain_marks(typed);
    let head = text.split(';').next().unwrap_or_default();
    Grid::read(&text).is_some()
        || head.starts_with(|c| is_separator(c) || "ox*".contains(c) || EMPTY_MARKS.contains(&c))
            && head.contains(|c| "ox".contains(c) || EMPTY_MARKS.contains(&c))
            && !head.contains(|c: char| c.is_ascii_digit())
}

/// In lower case, with the circles and crosses of Japanese text as `o` and `x`.
pub fn with_plain_marks(typed: &str) -> String {
    let mark = |c| match c {
        '〇' | '○' | '◯' | '⭕' => 'o',
        '×' | '✕' | '✖' | '❌' => 'x',
        '・' | '·' => '.',
        other => other,
    };
    plain(typed).to_lowercase().chars().filter(|&c| c != '\u{fe0f}').map(mark).collect()
}

pub fn seat_of<G: Notated>(game: &G, mark: char, blank: &Picture) -> Option<usize> {
    let other = || game.other_marks().iter().find(|other| other.0 == mark).map(|other| other.1);
    blank.marks.iter().position(|own| own.eq_ignore_ascii_case(&mark)).or_else(other)
}

/// The rows, and the side to move that follows them. After a semicolon come only remarks.
fn split_mover<'a, G: Notated>(
    game: &G,
    text: &'a str,
    blank: &Picture,
) -> Result<(&'a str, Option<usize>)> {
    let text = text.split(';').next().unwrap_or_default().trim_end_matches(is_separator);
    let marks = Vec::from_iter(text.char_indices().filter(|&(_, c)| !is_separator(c)));
    let (rows, side) = match text.rsplit_once(' ') {
        // The side is a last word that is not a row, or else one mark more than there are squares.
        Some((rows, side)) if side.len() < blank.width || seat_named(game, side).is_some() => {
            (rows, side)
        }
        _ if marks.len() == blank.cells.len() + 1 => text.split_at(marks[blank.cells.len()].0),
        _ => return Ok((text, None)),
    };
    let by_mark = || seat_of(game, side.parse().ok()?, blank);
    let Some(seat) = by_mark().or_else(|| seat_named(game, side)) else {
        let [first, second] = blank.marks;
        refuse!("{} is not a side to move: write {first} or {second}", quoted(side));
    };
    Ok((rows, Some(seat)))
}

/// The rows, and the small boards that the word after them names, which are none without that word.
fn split_next_board(text: &str) -> Result<(String, u16)> {
    let text = text.trim_end_matches(|c| is_separator(c) && c != ']');
    let (rows, word) = text.split_at(text.trim_end_matches(is_no_mark).len());
    match SmallBoards::named(word) {
        Some(boards) => Ok((rows.to_owned(), boards)),
        None if word.is_empty() || !rows.ends_with(is_separator) => Ok((text.to_owned(), 0)),
        None => {
            let words = listed(SmallBoards::NAMES.into_iter().chain([SmallBoards::ANY]), "or");
            refuse!("{} names no board: after the rows, write {words}", quoted(word))
        }
    }
}

fn is_no_mark(letter: char) -> bool {
    letter.is_ascii_alphabetic() && !"ox".contains(letter)
}

/// The seat with this name, or with this initial.
fn seat_named<G: Notated>(game: &G, word: &str) -> Option<usize> {
    (0..2).find(|&seat| [game.seat_name(seat), &game.seat_name(seat)[..1]].contains(&word))
}

fn check_size(text: &str, squares: usize, size: Size, game: &str) -> Result<()> {
    let Size { width, height, .. } = size;
    if squares != size.squares() {
        let (found, needed) = (counted(squares as u64, "square"), size.squares());
        refuse!("the board has {found}, but {game} has {needed} ({width} by {height})");
    }
    // Slashes end rows for certain; spaces and commas may stand between squares too.
    let rows = text.split(['/', '\n']).map(|row| words(row).map(str::len).sum::<usize>());
    let rows = Vec::from_iter(rows.filter(|&length| length > 0));
    if let Some(row) = rows.iter().position(|length| length % width != 0) {
        let found = counted(rows[row] as u64, "square");
        refuse!("row {} of the board has {found}, but {game} is {width} wide", row + 1);
    }
    Ok(())
}
