//! The true odds between two players, from the graph of the games that they can play.

use super::{Evidence, MatchGames, PolicySnapshot};
use crate::any_game::AnyGame;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Policy, Start, Status, Verdict};
use crate::players::PlayerFactory;
use crate::search::chances::Chances;
use crate::search::graph::Graph;
use crate::stats::Fraction;

/// One side's chances of winning and of losing.
#[derive(Clone, Debug)]
pub struct Odds {
    pub win: Fraction,
    pub loss: Fraction,
}

impl Odds {
    pub fn of(&self, verdict: Verdict) -> Fraction {
        match verdict {
            Verdict::Win => self.win.clone(),
            Verdict::Loss => self.loss.clone(),
            Verdict::Draw => [&self.win, &self.loss].into_iter().sum::<Fraction>().complement(),
        }
    }

    fn mean(all: &[Self]) -> Self {
        let [win, loss] = [|odds: &Self| odds.win.clone(), |odds: &Self| odds.loss.clone()]
            .map(|chance| Fraction::mean(&Vec::from_iter(all.iter().map(chance))));
        Self { win, loss }
    }
}

/// What the odds are wanted for.
#[derive(Clone, Copy, Default)]
pub struct ExactPurpose {
    /// A gate may pass on them, so they must be proved.
    pub is_gate: bool,
    pub with_snapshot: bool,
}

/// The odds of a match, from the view of the first-named player.
pub struct ExactMatch {
    /// As the first player, and as the second.
    pub odds: [Odds; 2],
    /// Its mean lead over both sides, in games that count points.
    pub margin: f64,
    /// How often users' own players were asked.
    pub questions: u64,
    /// The weaker of the two players' evidence.
    pub evidence: Evidence,
    /// What the first-named player does in the positions that arise, if that was wanted.
    pub snapshot: PolicySnapshot,
}

impl ExactMatch {
    /// Every start is equally likely.
    pub fn compute(
        game: &AnyGame,
        starts: &[&Start<AnyGame>],
        [player, opponent]: [&PlayerFactory<AnyGame>; 2],
        purpose: ExactPurpose,
        control: &Control,
    ) -> Result<Self> {
        let mut games = MatchGames::new(game, purpose.is_gate, control);
        let (mut margin, mut snapshot) = (0.0, PolicySnapshot::default());
        let mut side = |seat: usize, seats: [&PlayerFactory<AnyGame>; 2]| -> Result<Odds> {
            let mut by_start = Vec::new();
            for start in starts {
                let (graph, states) = games.graph(start, seats)?;
                margin += [1.0, -1.0][seat] * mean_margin(&graph) / (2 * starts.len()) as f64;
                if purpose.with_snapshot {
                    let answers = answers(&graph, seat);
                    snapshot
                        .extend(game, answers.map(|(node, policy)| (states[node].clone(), policy)));
                }
                let [win, loss] = [Verdict::Win, Verdict::Loss].map(|verdict| {
                    Chances::of(&graph, |outcome| outcome.verdict(seat) == verdict, None)
                        .at(graph.root())
                });
                by_start.push(Odds { win, loss });
            }
            Ok(Odds::mean(&by_start))
        };
        let odds = [side(0, [player, opponent])?, side(1, [opponent, player])?];
        Ok(Self { odds, margin, questions: games.questions, evidence: games.evidence, snapshot })
    }
}

/// The first seat's expected lead, when moves are drawn by their weights.
fn mean_margin(graph: &Graph) -> f64 {
    let margins = graph.fold(|node, known: &[f64]| match graph.status(node) {
        Status::Over(outcome) => f64::from(outcome.margin),
        Status::Turn(_) => {
            let edges = graph.edges(node).iter();
            let total: f64 = edges.clone().map(|edge| edge.weight as f64).sum();
            edges.map(|edge| edge.weight as f64 * known[edge.child]).sum::<f64>() / total
        }
    });
    margins[graph.root()]
}

/// The policy at each node where `seat` is to move.
fn answers(graph: &Graph, seat: usize) -> impl Iterator<Item = (usize, Policy)> {
    let nodes = graph.nodes().rev().filter(move |&node| graph.status(node) == Status::Turn(seat));
    nodes.map(|node| {
        (node, Policy::weighted(graph.edges(node).iter().map(|edge| (edge.mv, edge.weight))))
    })
}
