//! Builds the graph of a game's positions, and remembers which position each node is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Edge, Graph};
use super::sample::{self, Width};
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::{
    Game, MAX_PLIES, Move, Outcome, PerfectInfo, Policy, Start, Status, endless_play,
};
use crate::rng::Stream;

/// The memory to allow for each node and edge, with what is later worked out for them.
pub const NODE_BYTES: usize = 400;
const EDGE_BYTES: usize = 64;
const BEYOND_ANY_MACHINE: f64 = 1e15;
const WHAT: &str = "the positions that can arise";

pub struct StateGraph<G: PerfectInfo> {
    pub graph: Graph,
    pub states: Vec<G::State>,
    /// The moves that led to the root, if they are known.
    pub opening: Option<Vec<Move>>,
    find: Box<Find<G>>,
}

type Find<G> = dyn Fn(&<G as Game>::State) -> Option<usize> + Send + Sync;

/// Says which moves to follow from a state, given the moves that led there if they are known.
/// With no moves, the mover loses on the spot.
pub type Choose<'a, G> = dyn FnMut(&<G as Game>::State, Option<&[Move]>) -> Result<Policy> + 'a;

impl<G: PerfectInfo> StateGraph<G> {
    /// Every position that can follow `start`.
    pub fn following(game: &G, start: &Start<G>, control: &Control) -> Result<Self> {
        let every_move = &mut |state: &G::State, _: Option<&[Move]>| Ok(game.legal(state).into());
        Self::build(game, start, control, every_move, true)
    }

    /// Follows the chosen moves from `start`, within the memory cap.
    pub fn explore(
        game: &G,
        start: &Start<G>,
        control: &Control,
        choose: &mut Choose<G>,
    ) -> Result<Self> {
        Self::build(game, start, control, choose, false)
    }

    fn build(
        game: &G,
        start: &Start<G>,
        control: &Control,
        choose: &mut Choose<G>,
        is_whole_game: bool,
    ) -> Result<Self> {
        let ((graph, states, nodes, open_edges), path) =
            (Default::default(), start.history.clone());
        let mut explorer =
            Explorer { game, control, choose, graph, states, nodes, path, open_edges };
        // The guess knows only of transpositions by the order of moves, which holds on a grid.
        if !game.is_small() && game.picture(&start.state).has_grid() {
            let bytes = explorer.estimate(start)? * NODE_BYTES as f64;
            if bytes > BEYOND_ANY_MACHINE {
                refuse!(
                    TooLarge: "{WHAT} would not fit in any memory; use a smaller game, or a played match"
                );
            }
            control.check_memory(bytes as u64, WHAT)?;
        }
        if !game.is_small() && is_whole_game && !turns_out_small(game, &start.state) {
            control.install(|| check_game_memory(game, &start.state, control))??;
        }
        explorer.visit(&start.state, 0)?;
        let (Explorer { graph, states, nodes, .. }, game) = (explorer, game.clone());
        let find = Box::new(move |state: &G::State| nodes.get(&game.key(state)).copied());
        Ok(Self { graph, states, opening: start.history.clone(), find })
    }

    /// The same graph with the states in another form.
    pub fn convert<H: PerfectInfo>(
        self,
        to: fn(G::State) -> H::State,
        from: fn(&H::State) -> &G::State,
    ) -> StateGraph<H> {
        let Self { graph, states, opening, find } = self;
        let (states, find) = (states.into_iter().map(to).collect(), move |it: &_| find(from(it)));
        StateGraph { graph, states, opening, find: Box::new(find) }
    }

    pub fn node(&self, state: &G::State) -> Option<usize> {
        (self.find)(state)
    }

    /// The nodes where someone is to move, each before those that it leads to.
    pub fn unfinished(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.graph.nodes().rev().filter(|&node| !self.graph.edges(node).is_empty())
    }
}

/// A game that gives no bound on its positions may still have few.
fn turns_out_small<G: PerfectInfo>(game: &G, root: &G::State) -> bool {
    const FEW: usize = 50_000;
    let (mut seen, mut unvisited) = (FxHashSet::default(), vec![root.clone()]);
    while game.max_positions().is_infinite() && seen.len() < FEW {
        let Some(state) = unvisited.pop() else { return true };
        let children = game.legal(&state).into_iter().map(|mv| game.after(&state, mv));
        unvisited.extend(children.filter(|child| seen.insert(game.key(child))));
    }
    false
}

/// Refuses a game for which even a lower bound on its nodes and edges is over the memory cap.
fn check_game_memory<G: PerfectInfo>(game: &G, root: &G::State, control: &Control) -> Result<()> {
    let room = control.memory() as f64 / NODE_BYTES as f64;
    let mut bytes = 0.0;
    for mut games in sample::depths(game, root, room) {
        // Positions that can repeat would be counted again at each depth.
        bytes = if game.can_repeat() { 0.0 } else { bytes };
        // Positions with the same number of moves are counted together, since they cost the same.
        let moves = |state: &G::State| game.legal(state).len();
        games.sort_by_cached_key(moves);
        for alike in games.chunk_by(|a, b| moves(a) == moves(b)) {
            let width = Width::of(alike.iter().map(|state| game.key(state)).collect());
            bytes += width.at_least * (NODE_BYTES + moves(&alike[0]) * EDGE_BYTES) as f64;
        }
        control.proceed()?;
        control.check_memory(bytes as u64, &format!("by an estimate, {WHAT}"))?;
    }
    Ok(())
}

struct Explorer<'a, 'c, G: PerfectInfo> {
    game: &'a G,
    control: &'a Control,
    choose: &'a mut Choose<'c, G>,
    graph: Graph,
    states: Vec<G::State>,
    nodes: FxHashMap<G::Key, usize>,
    path: Option<Vec<Move>>,
    /// The edges of the nodes along the path, which are not yet complete.
    open_edges: Vec<Edge>,
}

impl<G: PerfectInfo> Explorer<'_, '_, G> {
    fn visit(&mut self, state: &G::State, ply: u64) -> Result<usize> {
        if let Some(&node) = self.nodes.get(&self.game.key(state)) {
            return Ok(node);
        }
        self.control.proceed()?;
        let first_edge = self.open_edges.len();
        let mut status = self.game.status(state);
        if let Status::Turn(seat) = status {
            if ply == MAX_PLIES {
                return Err(endless_play());
            }
            let policy = (self.choose)(state, self.path.as_deref())?;
            if policy.moves().is_empty() {
                status = Status::Over(Outcome::won_by(Some(1 - seat)));
            }
            for (mv, weight) in policy.weighted_moves() {
                self.path.iter_mut().for_each(|path| path.push(mv));
                let child = self.visit(&self.game.after(state, mv), ply + 1)?;
                self.path.as_mut().and_then(Vec::pop);
                self.open_edges.push(Edge { mv, child, weight });
            }
        }
        let Self { graph, states, nodes, .. } = self;
        let node = graph.push(status, self.open_edges.drain(first_edge..));
        states.push(state.clone());
        nodes.insert(self.game.key(state), node);
        if node % 1024 == 1023 {
            let bytes = node * NODE_BYTES + graph.edge_count() * EDGE_BYTES;
            self.control.check_memory(bytes as u64, WHAT)?;
        }
        Ok(node)
    }

    /// A low guess at the number of positions, from a few random games: the ways to reach each
    /// depth, over the orders of the same moves that reach the same position.
    fn estimate(&mut self, start: &Start<G>) -> Result<f64> {
        const GAMES: u64 = 4;
        let mut total = 0.0;
        for draws in (0..GAMES).map(Stream) {
            let (mut state, mut path, mut positions) =
                (start.state.clone(), start.history.clone(), 1.0);
            let mut line = Vec::new();
            for ply in 0.. {
                let Status::Turn(_) = self.game.status(&state) else { break };
                let policy = (self.choose)(&state, path.as_deref())?;
                let Some(mv) = policy.pick(draws.draw(ply)) else { break };
                line.push(mv);
                let orders = last_moves(self.game, &start.state, &mut line);
                positions = (positions * policy.moves().len() as f64 / orders as f64).max(1.0);
                total += positions;
                state = self.game.after(&state, mv);
                path.iter_mut().for_each(|path| path.push(mv));
            }
        }
        Ok(total / GAMES as f64)
    }
}

/// How many of the last mover's moves in a line could have come last, with the same result.
fn last_moves<G: PerfectInfo>(game: &G, start: &G::State, line: &mut [Move]) -> usize {
    let end = |line: &[Move]| {
        let play = |state, &mv| game.legal(&state).contains(mv).then(|| game.after(&state, mv));
        line.iter().try_fold(start.clone(), play).map(|state| game.key(&state))
    };
    let (last, target) = (line.len() - 1, end(line));
    let commutes = |&earlier: &usize| {
        line.swap(earlier, last);
        let reached = end(line);
        line.swap(earlier, last);
        reached == target
    };
    (last % 2..=last).step_by(2).filter(commutes).count()
}
