//! The players of m,n,k games.

mod ladder;
mod trapper;

use tttbench_core::control::Control;
use tttbench_core::game::MoveSet;
use tttbench_core::message::{Message, message, option_with};
use tttbench_core::players::{Builtin, BuiltinPlayers, expert, standard};
use tttbench_core::text::{listed, quoted};

use super::{Board, Mnk, Shape};

impl<B: Board<W>, const W: usize> BuiltinPlayers for Mnk<B, W> {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        let mut builtins = ladder::builtins();
        builtins.extend(standard(|player| player));
        builtins.extend([trapper::builtin(), expert::builtin()]);
        builtins
    }

    fn expert_advice(&self, state: &Self::State, ms: u64, control: &Control) -> Option<MoveSet> {
        Some(expert::advice(self, state, ms, control))
    }

    fn expert_estimate(&self, state: &Self::State, ms: u64, control: &Control) -> Option<f64> {
        Some(expert::estimate(self, state, ms, control))
    }

    fn ladder(&self) -> Vec<String> {
        if self.shape() == Shape::TIC_TAC_TOE {
            return (1..=14).map(|rung| format!("ai{rung}")).collect();
        }
        let rungs = ["ai1", "ai2", "ai5", "ai6", "alphabeta:depth=2", "alphabeta:depth=4"];
        rungs.map(String::from).into()
    }

    fn reference_players(&self) -> Vec<&'static str> {
        vec!["ai5", "ai6"]
    }

    fn engine_protocols(&self) -> &'static [&'static str] {
        match self.shape() {
            Shape::TIC_TAC_TOE => &["codingame"],
            Shape { k: 5, .. } => &["pbrain"],
            _ => &[],
        }
    }
}

pub fn wrong_game_hint(player: &str, game: &str, its_ladder: &[String]) -> Option<Message> {
    if player == "pbrain" {
        return Some(message!(
            "pbrain: engines play only five in a row; add {}",
            option_with("game", "gomoku")
        ));
    }
    ladder::is_rung(player).then(|| {
        let (player, rungs) = (quoted(player), listed(its_ladder, "and"));
        message!("{player} is a rung of the tic-tac-toe ladder; that of {game} has {rungs}")
    })
}
