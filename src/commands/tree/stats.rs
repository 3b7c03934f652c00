//! The counts of a whole game tree.

use serde::Serialize;

use crate::commands::Header;
use crate::control::Control;
use crate::error::Result;
use crate::game::Winner;
use crate::games::{BoardGame, GameTask};
use crate::notation::{StartSpec, board_text};
use crate::search::oracle::Oracle;
use crate::search::solve::{Aim, Solve};
use crate::search::tree_counter::{self, Counts, Level, TreeCounts};
use crate::search::value_cache::ValueCache;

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

pub struct StatsOptions {
    pub start: StartSpec,
}

impl GameTask for StatsOptions {
    type Output = TreeStats;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<TreeStats> {
        let game = &game;
        let root = self.start.read(game, control)?.state;
        let TreeCounts { total, levels } = tree_counter::count(game, &root, control)?;
        // A tree that could be counted is small enough for minimax, whatever the size of its board.
        let mut oracle = Oracle::new(game).unwrap_or_else(|_| Oracle::Cache(ValueCache::new()));
        Ok(TreeStats {
            header: Header::new("tree", game.name()),
            sides: [0, 1].map(|seat| game.seat_name(seat)),
            board: (game.key(&root) != game.key(&game.initial())).then(|| board_text(game, &root)),
            total,
            value: Winner::of(game, &root, &mut oracle, control)?,
            by_depth: levels,
        })
    }
}
