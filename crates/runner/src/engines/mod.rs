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

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Move, MoveSet};
use tttbench_core::message::{Message, message, option_with};
use tttbench_core::notation::moves_text;
use tttbench_core::players::PlayerFactory;
use tttbench_core::text::quoted;

use crate::spec::{PlayerSpec, PythonFile, Source};
use process::{Failure, Program};

fn see_the_log() -> Message {
    message!("{} keeps every command and reply", option_with("bot_log", "FILE"))
}

/// Makes the players of `PROTOCOL:COMMAND`, for one of the `ENGINE_PROTOCOLS`.
pub fn speaking(
    protocol: &str,
    command: &str,
    spec: &PlayerSpec,
) -> Result<PlayerFactory<AnyGame>> {
    match protocol {
        "gtp" => factory::<AnyGame, gtp::Gtp>(command, spec),
        "nboard" => factory::<AnyGame, nboard::Nboard>(command, spec),
        "pbrain" => factory::<AnyGame, pbrain::Pbrain>(command, spec),
        _ => refuse!("there is no protocol {}", quoted(protocol)),
    }
}

/// The move that an engine with a board of its own has named.
fn played_move(game: &AnyGame, legal: MoveSet, word: &str) -> Result<Move, Failure> {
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
