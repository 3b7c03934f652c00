//! The positions that can arise under some choice of moves, as a graph that names no game.

use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, Open, Outcome, Policy, Start, Status};

/// Nodes are numbered children first, so one pass in order folds values back to the root.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Node {
    status: Status,
    edges_end: usize,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub mv: Move,
    pub child: usize,
    pub weight: u64,
}

impl Graph {
    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn status(&self, node: usize) -> Status {
        self.nodes[node].status
    }

    /// The moves out of a node, in reading order.
    pub fn edges(&self, node: usize) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |previous| self.nodes[previous].edges_end);
        &self.edges[start..self.nodes[node].edges_end]
    }
}

/// Says which moves to follow from a state, given the moves that led there if they are known.
/// With no moves, the mover loses on the spot.
pub type Choose<'a, G> =
    dyn FnMut(&<G as crate::game::Game>::State, Option<&[Move]>) -> Result<Policy> + 'a;

/// Follows the chosen moves from `start`, asking once for each unfinished position.
/// Returns the graph and the state of each node.
pub fn explore<G: Open>(
    game: &G,
    start: &Start<G>,
    control: &Control,
    choose: &mut Choose<G>,
) -> Result<(Graph, Vec<G::State>)> {
    let mut explorer = Explorer {
        game,
        control,
        graph: Graph::default(),
        states: Vec::new(),
        known: FxHashMap::default(),
        path: start.history.clone(),
        open_edges: Vec::new(),
    };
    explorer.visit(&start.state, choose)?;
    Ok((explorer.graph, explorer.states))
}

struct Explorer<'a, G: Open> {
    game: &'a G,
    control: &'a Control,
    graph: Graph,
    states: Vec<G::State>,
    known: FxHashMap<G::Key, usize>,
    path: Option<Vec<Move>>,
    /// The edges of the nodes along the path, which are not yet complete.
    open_edges: Vec<Edge>,
}

impl<G: Open> Explorer<'_, G> {
    fn visit(&mut self, state: &G::State, choose: &mut Choose<G>) -> Result<usize> {
        let key = self.game.key(state);
        if let Some(&node) = self.known.get(&key) {
            return Ok(node);
        }
        self.check_limits()?;
        let first_edge = self.open_edges.len();
        let mut status = self.game.status(state);
        if let Status::Turn(seat) = status {
            let policy = choose(state, self.path.as_deref())?;
            if policy.moves().is_empty() {
                status = Status::Over(Outcome::won_by(Some(1 - seat)));
            }
            for (mv, weight) in policy.weighted_moves() {
                self.path.iter_mut().for_each(|path| path.push(mv));
                let child = self.visit(&self.game.after(state, mv), choose)?;
                self.path.as_mut().and_then(Vec::pop);
                self.open_edges.push(Edge { mv, child, weight });
            }
        }
        self.graph.edges.extend(self.open_edges.drain(first_edge..));
        self.graph.nodes.push(Node { status, edges_end: self.graph.edges.len() });
        self.states.push(*state);
        self.known.insert(key, self.graph.root());
        Ok(self.graph.root())
    }

    fn check_limits(&self) -> Result<()> {
        /// Room for what is later folded over each node.
        const VALUES: usize = 96;
        self.control.proceed()?;
        let nodes = self.states.len();
        if nodes % 1024 != 1023 {
            return Ok(());
        }
        let per_node = size_of::<(Node, G::State)>() + 3 * size_of::<(G::Key, usize)>() + VALUES;
        let bytes = nodes * per_node + self.graph.edges.capacity() * size_of::<Edge>();
        self.control.afford(bytes as u64, "the positions that can arise")
    }
}
