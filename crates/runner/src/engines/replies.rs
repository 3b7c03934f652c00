//! What the engines' protocols share in reading a reply.

use super::process::Failure;
use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;
use tttbench_core::game::{Move, MoveSet};
use tttbench_core::message::{Message, message, option_with};
use tttbench_core::notation::moves_text;
use tttbench_core::text::quoted;

pub fn see_the_log() -> Message {
    message!("{} keeps every command and reply", option_with("bot_log", "FILE"))
}

/// The move that an engine with a board of its own has named.
pub fn played_move(game: &AnyGame, legal: MoveSet, word: &str) -> Result<Move, Failure> {
    game.move_named(&legal, word).ok_or_else(|| {
        /// A longer list would not help.
        const MAX_LISTED: usize = 30;
        let why = match legal.len() > MAX_LISTED {
            true => "which is not a free square".to_owned(),
            false => format!("but the legal moves are {}", moves_text(game, legal)),
        };
        let what = format!("it disagrees about the board: it played {}, {why}", quoted(word));
        Failure::new("illegal move", what, see_the_log())
    })
}
