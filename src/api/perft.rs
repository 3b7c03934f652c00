//! The count of move sequences.

use serde::Serialize;

use super::Header;
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::Result;
use crate::notation::{Notated, StartSpec};
use crate::search::perft::{Count, divide};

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

pub fn perft(
    spec: GameSpec,
    start: &StartSpec,
    depth: u32,
    by_move: bool,
    control: &Control,
) -> Result<Perft> {
    let (count, moves) = with_open_game!(spec, |game| count(&game, start, depth, control))?;
    Ok(Perft { header: Header::new("perft", spec), depth, count, moves: by_move.then_some(moves) })
}

fn count<G: Count + Notated>(
    game: &G,
    start: &StartSpec,
    depth: u32,
    control: &Control,
) -> Result<(u64, Vec<MoveCount>)> {
    let (total, branches) = divide(game, &start.read(game, control)?.state, depth, control)?;
    let named = |(mv, count)| MoveCount { name: game.move_name(mv), count };
    Ok((total, branches.into_iter().map(named).collect()))
}
