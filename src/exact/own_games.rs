//! The games that any opponent can have with a player on one side.

use super::Survey;
use crate::error::Result;
use crate::game::{Move, Outcome, Status};
use crate::notation::Notated;
use crate::search::graph::{Edge, Graph};

/// The part of a whole game's graph that the player's own moves allow, with their weights.
pub struct OwnGames {
    pub graph: Graph,
    /// For each node of the whole game, its number here if it can arise.
    pub places: Vec<Option<usize>>,
}

impl OwnGames {
    /// Asks the player about each position that can arise, unless the survey has its answer.
    pub fn of<G: Notated>(survey: &mut Survey<G>, seat: usize) -> Result<Self> {
        let whole = &survey.atlas.graph;
        let games = Self { graph: Graph::default(), places: vec![None; whole.nodes().len()] };
        let mut walk = Walk { survey, seat, games, path: Vec::new(), open_edges: Vec::new() };
        walk.visit(whole.root())?;
        Ok(walk.games)
    }
}

struct Walk<'a, 's, G: Notated> {
    survey: &'a mut Survey<'s, G>,
    seat: usize,
    games: OwnGames,
    path: Vec<Move>,
    /// The edges of the nodes along the path, which are not yet complete.
    open_edges: Vec<Edge>,
}

impl<G: Notated> Walk<'_, '_, G> {
    fn visit(&mut self, node: usize) -> Result<usize> {
        self.survey.interview.control.proceed()?;
        let (whole, first_edge) = (&self.survey.atlas.graph, self.open_edges.len());
        let (mut status, edges) = (whole.status(node), whole.edges(node));
        if status == Status::Turn(self.seat) {
            let policy = self.survey.answer(node, Some(&self.path))?;
            if policy.moves().is_empty() {
                status = Status::Over(Outcome::won_by(Some(1 - self.seat)));
            }
            let taken = edges.iter().filter(|edge| policy.moves().contains(edge.mv));
            for (&edge, (_, weight)) in taken.zip(policy.weighted_moves()) {
                self.follow(Edge { weight, ..edge })?;
            }
        } else {
            edges.iter().try_for_each(|&edge| self.follow(edge))?;
        }
        let place = self.games.graph.push(status, self.open_edges.drain(first_edge..));
        Ok(*self.games.places[node].insert(place))
    }

    fn follow(&mut self, edge: Edge) -> Result<()> {
        self.path.push(edge.mv);
        let child = self.games.places[edge.child].map_or_else(|| self.visit(edge.child), Ok)?;
        self.path.pop();
        self.open_edges.push(Edge { child, ..edge });
        Ok(())
    }
}
