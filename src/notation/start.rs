//! The position to start from: a move list or a board.

use super::board::is_board;
use super::{Notated, Notation, read_board, read_games};
use crate::control::Control;
use crate::error::Result;
use crate::game::Start;
use crate::text::Line;

/// A start as the user gave it, for whichever game.
#[derive(Clone, Debug, Default)]
pub enum StartSpec {
    #[default]
    Initial,
    Moves(String, Option<Notation>),
    Board(String),
}

impl StartSpec {
    pub fn read<G: Notated>(&self, game: &G, control: &Control) -> Result<Start<G>> {
        match self {
            Self::Initial => Ok(Start::initial(game)),
            Self::Moves(text, notation) => read_start(game, text, *notation, control),
            Self::Board(text) => from_board(game, text),
        }
    }
}

/// Reads a move list or a board, whichever the text is.
pub fn read_start<G: Notated>(
    game: &G,
    text: &str,
    notation: Option<Notation>,
    control: &Control,
) -> Result<Start<G>> {
    if is_board(text) {
        return from_board(game, text);
    }
    Ok(read_games(game, &[(text, None)], notation, control)?.1.remove(0).into())
}

/// Reads a move list or a board from each line. The lists share one notation.
pub fn read_starts<G: Notated>(
    game: &G,
    lines: &[Line],
    notation: Option<Notation>,
    control: &Control,
) -> Result<Vec<Start<G>>> {
    let lists = lines.iter().filter(|line| !is_board(&line.text));
    let lists = Vec::from_iter(lists.map(|line| (line.text.as_str(), Some(line))));
    let mut replays = read_games(game, &lists, notation, control)?.1.into_iter();
    let start = |line: &Line| match is_board(&line.text) {
        true => from_board(game, &line.text).map_err(|error| error.within(line)),
        false => Ok(replays.next().expect("each list was read").into()),
    };
    lines.iter().map(start).collect()
}

fn from_board<G: Notated>(game: &G, text: &str) -> Result<Start<G>> {
    Ok(Start { state: read_board(game, text)?, history: None })
}
