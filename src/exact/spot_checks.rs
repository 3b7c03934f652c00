//! Asking a user's own player again, to find dice, memory, or a dependence on the order of moves.
//! Whatever differs shows in the probe's log.

use super::probe::PolicyProbe;
use super::repeat_budget::RepeatBudget;
use crate::error::Result;
use crate::game::{Policy, Status};
use crate::notation::Notated;
use crate::rng::Stream;
use crate::search::graph::Graph;
use crate::search::routes::Routes;

/// Dice that change one reply in a hundred get through this many repeats twice in 10^9 times.
const REPLAYED_TURNS: usize = 2000;
/// How often each of two conflicting answers must come again, before dice are ruled out.
const CONFIRMATIONS: usize = 12;

impl<G: Notated> PolicyProbe<'_, G> {
    /// Plays random games through the graphs in turn, in each of which the player has one seat.
    /// It is thus asked most often where its games most often go.
    pub fn replay_random_games(&mut self, graphs: &[(&Graph, usize)]) -> Result<()> {
        let mut turns = 0;
        for (number, &(graph, seat)) in (0..REPLAYED_TURNS as u64).zip(graphs.iter().cycle()) {
            let (mut node, mut history) = (graph.root(), Vec::new());
            while self.log.variation.is_none() && turns < REPLAYED_TURNS * graphs.len() {
                if graph.status(node) == Status::Turn(seat) {
                    self.repeat_alone(&history)?;
                    turns += 1;
                }
                let edges = graph.edges(node);
                let moves = Policy::weighted(edges.iter().map(|edge| (edge.mv, edge.weight)));
                let drawn = moves.pick(Stream(number).draw(history.len() as u64));
                let Some(edge) = edges.iter().find(|edge| Some(edge.mv) == drawn) else { break };
                history.push(edge.mv);
                node = edge.child;
            }
        }
        Ok(())
    }

    /// Asks about every turn of these seats again, the last ones first: after each move that leads
    /// there, or after one.
    pub fn revisit(&mut self, graph: &Graph, seats: &[usize], each_last_move: bool) -> Result<()> {
        let routes = Routes::new(graph);
        let is_own = |&node: &usize| seats.iter().any(|&s| graph.status(node) == Status::Turn(s));
        for node in graph.nodes().filter(is_own) {
            let variants = if each_last_move { routes.last_moves(node).max(1) } else { 1 };
            for variant in 1..=variants {
                if self.log.variation.is_some() {
                    return Ok(());
                }
                self.repeat(&routes.to(node, variant))?;
            }
        }
        Ok(())
    }

    /// Whether the order of moves changes its answers, and dice do not explain it.
    pub fn depends_on_history(&mut self) -> Result<bool> {
        let conflicts = self.log.order_conflicts.clone();
        self.budget.begin_stage(RepeatBudget::FOR_A_CHECK);
        let histories = conflicts.iter().flat_map(|conflict| &conflict.histories);
        let repeats = std::iter::repeat_n(histories, CONFIRMATIONS).flatten();
        for (number, history) in repeats.enumerate() {
            // The first conflict is tried again however slow the player is.
            if self.log.variation.is_none() && !self.repeat(history)? && number < 2 {
                self.ask_after(history)?;
            }
        }
        Ok(!conflicts.is_empty() && self.log.variation.is_none())
    }
}
