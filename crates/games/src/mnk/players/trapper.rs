//! The perfect player that beats the random one most often.

use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::Start;
use tttbench_core::game::{MoveSet, PerfectInfo, Policy, Status, Verdict};
use tttbench_core::players::{Builtin, Capabilities, Fault, Player, PlayerFactory, Turn};
use tttbench_core::search::chances::{Chances, Chooser};
use tttbench_core::search::graph::Edge;
use tttbench_core::search::state_graph::StateGraph;

use crate::mnk::{Board, Mnk, Shape};

pub fn builtin<B: Board<W>, const W: usize>() -> Builtin<Mnk<B, W>> {
    let summary = "Of perfect's moves, those with the best chance of beating ai2";
    Builtin::new(&["trapper"], summary, |game: &Mnk<B, W>, _| {
        if game.shape() != Shape::TIC_TAC_TOE {
            refuse!("it plays only on 3x3; perfect plays on other small boards");
        }
        Ok(PlayerFactory::new(Capabilities::PURE, || {
            Trapper::new(&Mnk::<B, W>::new(Shape::TIC_TAC_TOE))
        }))
    })
}

struct Trapper<G: PerfectInfo> {
    state_graph: StateGraph<G>,
    candidates: Vec<MoveSet>,
}

impl<G: PerfectInfo> Trapper<G> {
    fn new(game: &G) -> Result<Self> {
        let state_graph = StateGraph::following(game, &Start::initial(game), &Control::default())?;
        let (graph, verdicts) = (&state_graph.graph, state_graph.graph.verdicts());
        let keeps_value = |node: usize, edge: &Edge| verdicts[edge.child] == verdicts[node];
        let wins = [0, 1].map(|seat| {
            let chooser = Chooser { seat, may_take: &keeps_value };
            Chances::of(graph, |outcome| outcome.verdict(seat) == Verdict::Win, Some(chooser))
                .numerators
        });
        let candidates = |node| {
            let Status::Turn(seat) = graph.status(node) else { return MoveSet::EMPTY };
            let is_best = |edge: &&Edge| {
                keeps_value(node, edge) && wins[seat][edge.child] == wins[seat][node]
            };
            graph.edges(node).iter().filter(is_best).map(|edge| edge.mv).collect()
        };
        Ok(Self { candidates: graph.nodes().map(candidates).collect(), state_graph })
    }
}

impl<G: PerfectInfo> Player<G> for Trapper<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let node = self.state_graph.node(&turn.view);
        Ok(self.candidates[node.expect("every legal position is in the graph")].clone().into())
    }
}
