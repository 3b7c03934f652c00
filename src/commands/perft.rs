//! The count of move sequences.

use serde::Serialize;

use super::Header;
use crate::control::Control;
use crate::error::Result;
use crate::games::{BoardGame, GameTask};
use crate::notation::StartSpec;
use crate::search::perft::divide;

#[derive(Serialize)]
pub struct Perft {
    #[serde(flatten)]
    pub header: Header,
    pub depth: u32,
    pub count: u64,
    /// The count below each first move, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveCount>>,
}

#[derive(Serialize)]
pub struct MoveCount {
    #[serde(rename = "move")]
    pub name: String,
    pub count: u64,
}

pub struct PerftOptions {
    pub start: StartSpec,
    pub depth: u32,
    pub by_move: bool,
}

impl GameTask for PerftOptions {
    type Output = Perft;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<Perft> {
        let Self { start, depth, by_move } = self;
        let (count, branches) = divide(&game, &start.read(&game, control)?.state, depth, control)?;
        let named = |(mv, count)| MoveCount { name: game.move_name(mv), count };
        let moves = by_move.then(|| branches.into_iter().map(named).collect());
        Ok(Perft { header: Header::new("perft", game.name()), depth, count, moves })
    }
}
