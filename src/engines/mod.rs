//! Players that are other programs: their processes, and a module for each protocol.
//!
//! A new protocol is one module that implements [`Protocol`]; [`factory`] makes its players.

pub mod bot;
mod external;
pub mod function;
pub mod gtp;
mod limit;
pub mod nboard;
pub mod pbrain;
pub mod process;
pub mod python;
mod version;

use std::path::PathBuf;

pub use external::{Protocol, factory};
use limit::Limit;
pub use version::version_of;

use crate::game::{Move, MoveSet, PerfectInfo};
use crate::notation::moves_text;
use crate::players::{PlayerSpec, PythonFile, Source};
use crate::text::quoted;
use process::{Failure, Program};

const SEE_THE_LOG: &str = "--bot-log FILE keeps every command and reply";

/// The move that an engine with a board of its own has named.
fn played_move<G: PerfectInfo>(game: &G, legal: MoveSet, word: &str) -> Result<Move, Failure> {
    game.move_named(legal, word).ok_or_else(|| {
        /// A longer list would not help.
        const MOST_LISTED: usize = 30;
        let why = match legal.len() > MOST_LISTED {
            true => "which is not a free square".to_owned(),
            false => format!("but the legal moves are {}", moves_text(game, legal)),
        };
        let what = format!("it disagrees about the board: it played {}, {why}", quoted(word));
        Failure::new("illegal move", what, SEE_THE_LOG)
    })
}

/// A player's table, or the words of its command that name files.
pub fn files_of(player: &PlayerSpec) -> Vec<PathBuf> {
    match &player.source {
        Source::Table(path) | Source::Python(PythonFile { path, .. }) => vec![path.clone()],
        Source::Bot(command) | Source::Engine { command, .. } => {
            Program::new(command, player).map_or(Vec::new(), |program| program.files())
        }
        Source::Builtin(_) | Source::Rows(_) | Source::Closure(_) | Source::Function(_) => {
            Vec::new()
        }
    }
}
