//! Files of games in the formats of other programs.

mod charset;
pub mod ggf;
mod kaggle;
mod pgn;
mod properties;
mod psq;
mod rules;
pub mod sgf;
mod trees;
mod uci;
mod written;
mod wthor;

use std::path::Path;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::io::{Line, Lines};
pub use rules::Rules;
use written::{
    BYTES_PER_MOVE, board_size, five_in_a_row, players, require_text, square, standing_of_lead,
};
pub use written::{Cause, EarlyEnd, Entries, WrittenGame};

/// The memory for each byte of a text file, in which a move takes four bytes or more.
const BYTES_PER_BYTE: usize = BYTES_PER_MOVE / 4;
/// A title and a header may come before the line that shows the format.
const LINES_TO_RECOGNISE: usize = 4;

pub enum Content {
    Games(Entries),
    /// The file is in none of these formats. All of its lines are still unread.
    Other(Lines),
}

/// A text format is known by its content, so that it may come through a pipe.
pub fn read(path: &Path, control: &Control) -> Result<Content> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wtb")) {
        return wthor::read(path, control).map(numbered);
    }
    let mut lines = Lines::open(path)?;
    let head = lines.peek()?;
    let has =
        |is_it: fn(&str) -> bool| head.iter().take(LINES_TO_RECOGNISE).any(|line| is_it(line));
    let is_tree = has(trees::begins_one);
    let read: fn(Vec<Line>) -> Entries = match () {
        () if kaggle::begins_one(&head) => kaggle::read,
        () if lines.is_json()? => return Ok(Content::Other(lines)),
        () if is_tree => trees::read,
        () if has(|line| pgn::tag(line).is_some()) => pgn::read,
        () if has(|line| psq::heading(line).is_some()) => psq::read,
        () if has(|line| uci::board(line).is_some()) => uci::read,
        () => return Ok(Content::Other(lines)),
    };
    let names_encoding = is_tree && !lines.is_unicode;
    let bytes = lines.into_bytes(|length| {
        control.proceed()?;
        control.check_memory((length * BYTES_PER_BYTE) as u64, "the games of the file")
    })?;
    let text = match names_encoding {
        true => charset::decode(&bytes).map_err(|error| error.within(path.display()))?,
        false => String::from_utf8_lossy(&bytes).into_owned(),
    };
    drop(bytes);
    Ok(numbered(read(Lines::of_text(path, text).collect::<Result<_>>()?)))
}

/// Numbers the games, so that an error can name its game.
fn numbered(entries: Entries) -> Content {
    let name = |(number, (line, game)): (u64, (Line, Result<_>))| {
        let line = line.with(&format!("game {number}"));
        let game = game.map_err(|error| located(error, &line));
        (line, game)
    };
    Content::Games((1..).zip(entries).map(name).collect())
}

pub fn located(error: Error, line: &Line) -> Error {
    error.within(&line.text).within(line)
}
