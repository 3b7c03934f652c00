//! The counts of a whole game tree.

use serde::Serialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::Winner;
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::search::oracle::Oracle;
use tttbench_core::search::tree_counter::{Counts, Level, TreeCounts};

use crate::commands::Header;
use crate::task::GameTask;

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

pub struct StatsOptions {
    pub start: StartSpec,
}

impl GameTask for StatsOptions {
    type Output = TreeStats;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<TreeStats> {
        let game = &game;
        let root = self.start.read(game, control)?.state;
        let TreeCounts { total, levels } = game.count_tree(&root, control)?;
        // A tree that could be counted is small enough for minimax, whatever the size of its board.
        let mut oracle = Oracle::new(game).unwrap_or_else(|_| Oracle::tablebase());
        Ok(TreeStats {
            header: Header::new("tree", game.name()),
            sides: [0, 1].map(|seat| game.seat_name(seat)),
            board: (game.key(&root) != game.key(&game.initial())).then(|| board_text(game, &root)),
            total,
            value: oracle.winner(game, &root, control)?,
            by_depth: levels,
        })
    }
}
