//! The perfect player that beats the random one most often.

use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::Policy;
use crate::game::{MoveSet, Open, Status, Verdict};
use crate::games::mnk::{Board, Mnk, Shape};
use crate::players::{Builtin, Entrant, Fault, Kind, Player, Turn};
use crate::search::atlas::Atlas;
use crate::search::chances::{Chances, Chooser};
use crate::search::graph::Edge;

pub fn builtin<B: Board>() -> Builtin<Mnk<B>> {
    let summary = "Of perfect's moves, those with the best chance of beating ai2";
    Builtin::new(&["trapper"], summary, |game: &Mnk<B>, _| {
        if game.shape() != Shape::TIC_TAC_TOE {
            refuse!("it plays only on 3x3; perfect plays on other small boards");
        }
        Ok(Entrant::new(Kind::Exact, || Trapper::new(&Mnk::<B>::new(Shape::TIC_TAC_TOE))))
    })
}

struct Trapper<G: Open> {
    atlas: Atlas<G>,
    candidates: Vec<MoveSet>,
}

impl<G: Open> Trapper<G> {
    fn new(game: &G) -> Result<Self> {
        let atlas = Atlas::of_game(game, &Control::default())?;
        let (graph, verdicts) = (&atlas.graph, atlas.graph.verdicts());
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
        Ok(Self { candidates: graph.nodes().map(candidates).collect(), atlas })
    }
}

impl<G: Open> Player<G> for Trapper<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let node =
            self.atlas.node(turn.game, &turn.view).expect("every legal position is in the atlas");
        Ok(self.candidates[node].into())
    }
}
