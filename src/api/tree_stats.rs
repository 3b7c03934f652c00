//! The counts of a whole game tree.

use serde::Serialize;

use super::Header;
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::Result;
pub use crate::game::Winner;
use crate::notation::{Notated, StartSpec, board_text};
use crate::search::census::{self, Census, Counts, Level};
use crate::search::oracle::Oracle;
use crate::search::perft::Count;
use crate::search::solve::{Aim, Solve};
use crate::search::truth::Truth;

#[derive(Serialize)]
pub struct TreeStats {
    #[serde(flatten)]
    pub header: Header,
    #[serde(skip)]
    pub sides: [&'static str; 2],
    /// The root, unless that is the start of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    #[serde(flatten)]
    pub total: Counts,
    pub value: Winner,
    pub by_depth: Vec<Level>,
}

impl Winner {
    /// Who wins from `state` with perfect play.
    pub fn of<G: Solve>(
        game: &G,
        state: &G::State,
        oracle: &mut Oracle<G>,
        control: &Control,
    ) -> Result<Self> {
        let verdict = oracle.value(game, state, Aim::Value, control)?.verdict;
        Ok(if game.mover(state) == 0 { verdict } else { verdict.opposite() }.into())
    }
}

pub fn tree_stats(spec: GameSpec, start: &StartSpec, control: &Control) -> Result<TreeStats> {
    with_open_game!(spec, |game| count(&game, Header::new("tree", spec), start, control))
}

fn count<G: Count + Solve + Notated>(
    game: &G,
    header: Header,
    start: &StartSpec,
    control: &Control,
) -> Result<TreeStats> {
    let root = start.read(game, control)?.state;
    let Census { total, levels } = census::count(game, &root, control)?;
    // A tree that could be counted is small enough for minimax, whatever the size of its board.
    let mut oracle = Oracle::new(game).unwrap_or_else(|_| Oracle::Table(Truth::new()));
    Ok(TreeStats {
        header,
        sides: [0, 1].map(|seat| game.seat_name(seat)),
        board: (game.key(&root) != game.key(&game.initial())).then(|| board_text(game, &root)),
        total,
        value: Winner::of(game, &root, &mut oracle, control)?,
        by_depth: levels,
    })
}
