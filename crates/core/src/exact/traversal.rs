//! Asks a player through its own games.

use super::Survey;
use super::histories::HistoryGraph;
use super::own_games::OwnGames;
use crate::error::Result;
use crate::game::{Move, Outcome, Status};
use crate::search::graph::{Edge, Graph};

impl OwnGames {
    /// Asks the player about each position that can arise, unless the survey has its answer.
    pub fn by_position(survey: &mut Survey, seat: usize) -> Result<Self> {
        let whole = &survey.whole.graph;
        let games = Self { graph: Graph::default(), places: vec![None; whole.nodes().len()] };
        let mut walk = Traversal { survey, seat, games, path: Vec::new(), open_edges: Vec::new() };
        walk.visit(whole.root())?;
        Ok(walk.games)
    }

    /// Asks the player after each history that can arise, while it has questions `left`.
    pub fn by_history(survey: &mut Survey, seat: usize, left: &mut u64) -> Result<Self> {
        let (whole, is_asked, probe) = (survey.whole, survey.sides.has(seat), &mut survey.probe);
        let (game, root) = (probe.game, probe.query.root.state.clone());
        let unfolded = HistoryGraph::unfold(game, &root, &mut |state, history| {
            if game.mover(state) != seat {
                return Ok(Some(game.legal(state).into()));
            } else if !is_asked {
                return Ok(None);
            }
            probe.control.progress().advance(1);
            match probe.known_after(state, history) {
                None if *left > 0 => {
                    *left -= 1;
                    probe.ask_after(history).map(Some)
                }
                known => Ok(known),
            }
        })?;
        let mut places = vec![None; whole.states.len()];
        for (place, state) in unfolded.states.iter().enumerate() {
            whole.node(state).inspect(|&node| places[node] = Some(place));
        }
        Ok(Self { graph: unfolded.graph, places })
    }
}

struct Traversal<'a, 's> {
    survey: &'a mut Survey<'s>,
    seat: usize,
    games: OwnGames,
    path: Vec<Move>,
    /// The edges of the nodes along the path, which are not yet complete.
    open_edges: Vec<Edge>,
}

impl Traversal<'_, '_> {
    fn visit(&mut self, node: usize) -> Result<usize> {
        let (whole, first_edge) = (&self.survey.whole.graph, self.open_edges.len());
        let (mut status, edges) = (whole.status(node), whole.edges(node));
        if status != Status::Turn(self.seat) {
            edges.iter().try_for_each(|&edge| self.follow(edge))?;
        } else if let Some(policy) = self.survey.answer(node, &self.path)? {
            if policy.moves().is_empty() {
                status = Status::Over(Outcome::won_by(Some(1 - self.seat)));
            }
            let taken = edges.iter().filter(|edge| policy.moves().contains(edge.mv));
            for (&edge, (_, weight)) in taken.zip(policy.weighted_moves()) {
                self.follow(Edge { weight, ..edge })?;
            }
        } else {
            status = Status::Over(Outcome::won_by(None));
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
