//! The recursion, in negamax form: every value is for the mover of its position.

use smallvec::SmallVec;

use super::table::Bounds;
use super::{Algorithm, INFINITY, Leaves, MAX_DEPTH, Search, WHOLE_GAME, Window};
use crate::control::Control;
use crate::game::{MAX_PLIES, Move, MoveSet, PerfectInfo, Status};
use crate::search::Aborted;

pub struct Node<G: PerfectInfo, L: Leaves<G>> {
    state: G::State,
    accumulator: L::Accumulator,
    /// Whether the same side moves here as in the parent, so that values keep their sign.
    keeps_turn: bool,
    /// From the root.
    ply: u16,
}

impl<G: PerfectInfo, L: Leaves<G>> Node<G, L> {
    pub fn root(game: &G, state: &G::State) -> Self {
        let accumulator = L::accumulator(game, state);
        Self { state: state.clone(), accumulator, keeps_turn: false, ply: 0 }
    }
}

/// A search in progress.
pub struct Negamax<'a, G: PerfectInfo, L> {
    search: &'a mut Search<G, L>,
    game: &'a G,
    control: &'a Control,
    pub counts_progress: bool,
    /// Whether some line was cut short by the depth.
    pub reached_horizon: bool,
    /// Whether the search was given up because a line did not end.
    pub met_endless_play: bool,
}

/// The best of a position's moves so far.
type Best = (i32, Move);

impl<'a, G: PerfectInfo, L: Leaves<G>> Negamax<'a, G, L> {
    pub fn new(search: &'a mut Search<G, L>, game: &'a G, control: &'a Control) -> Self {
        search.killers.resize(if L::ORDERS_MOVES { MAX_DEPTH as usize + 1 } else { 0 }, [None; 2]);
        let [counts_progress, reached_horizon, met_endless_play] = [false; 3];
        Self { search, game, control, counts_progress, reached_horizon, met_endless_play }
    }

    #[inline]
    pub fn child(&self, node: &Node<G, L>, mv: Move) -> Node<G, L> {
        let accumulator = L::accumulator_after(self.game, &node.state, node.accumulator, mv);
        let state = self.game.after(&node.state, mv);
        let keeps_turn = self.game.keeps_turn(&node.state, &state);
        Node { keeps_turn, state, accumulator, ply: node.ply + 1 }
    }

    /// Checks `sides_alternate` first, so that the test compiles away in games where they do.
    #[inline]
    fn keeps_turn(&self, child: &Node<G, L>) -> bool {
        !self.game.sides_alternate() && child.keeps_turn
    }

    /// The true value of `child` for its parent's mover. `depth` is the parent's.
    pub fn exact_for_parent(&mut self, child: &Node<G, L>, depth: u32) -> Result<i32, Aborted> {
        let value = self.exact(child, depth - 1)?;
        Ok(if self.keeps_turn(child) { value } else { -value })
    }

    /// Every move with the best value. `likely` is tried first.
    pub fn best_moves(
        &mut self,
        root: &Node<G, L>,
        depth: u32,
        likely: Option<Move>,
    ) -> Result<MoveSet, Aborted> {
        self.count_node()?;
        let others = self.game.legal(&root.state) - MoveSet::from_iter(likely);
        let (mut best, mut top) = (MoveSet::EMPTY, -INFINITY);
        for mv in likely.into_iter().chain(self.ordered_moves(root, others)) {
            let child = self.child(root, mv);
            // Alpha stays one below the best so far, or a tie could not be told from a worse move.
            let value = match self.search.algorithm {
                _ if best.is_empty() => self.exact_for_parent(&child, depth)?,
                Algorithm::Minimax => self.exact_for_parent(&child, depth)?,
                Algorithm::AlphaBeta => self.child_value(&child, depth, top - 1, INFINITY)?,
                Algorithm::Pvs | Algorithm::Mtdf => {
                    match self.child_value(&child, depth, top - 1, top + 1)? {
                        value if value <= top => value,
                        _ => self.exact_for_parent(&child, depth)?,
                    }
                }
            };
            if value > top {
                (best, top) = (MoveSet::EMPTY, value);
            }
            if value == top {
                best.insert(mv);
            }
        }
        Ok(best)
    }

    /// The true value of any position.
    fn exact(&mut self, node: &Node<G, L>, depth: u32) -> Result<i32, Aborted> {
        match self.search.algorithm == Algorithm::Mtdf && !self.is_leaf(node, depth) {
            true => Ok(self.value_and_move(node, depth, Window::FULL)?.0),
            false => self.value(node, depth, Window::FULL),
        }
    }

    /// The value of a position that is not a leaf, and a move that achieves it.
    pub fn value_and_move(
        &mut self,
        node: &Node<G, L>,
        depth: u32,
        window: Window,
    ) -> Result<Best, Aborted> {
        if self.search.algorithm != Algorithm::Mtdf {
            self.count_node()?;
            return self.expand(node, depth, window);
        }
        let (mut low, mut high) = (window.alpha, window.beta);
        let (mut guess, mut best) = (L::value(self.game, &node.state, node.accumulator), None);
        loop {
            let beta = guess.clamp(low + 1, high);
            self.count_node()?;
            let (value, mv) = self.expand(node, depth, Window { alpha: beta - 1, beta })?;
            guess = value;
            if value >= beta {
                (low, best) = (value, Some(mv));
            } else {
                high = value;
            }
            if low >= high {
                return Ok((value, best.unwrap_or(mv)));
            }
        }
    }

    fn value(&mut self, node: &Node<G, L>, depth: u32, window: Window) -> Result<i32, Aborted> {
        self.count_node()?;
        if self.is_leaf(node, depth) {
            let early_win_bonus =
                if self.search.fastest { L::early_win_bonus(self.game, &node.state) } else { 0 };
            return Ok(L::value(self.game, &node.state, node.accumulator) + early_win_bonus);
        }
        // One ply from the horizon, a look-up costs more than it saves.
        let Some(table) = self.search.table.as_ref().filter(|_| depth > 1) else {
            return Ok(self.expand(node, depth, window)?.0);
        };
        let key = (self.game.canonical_key(&node.state), depth);
        let Bounds { low, high } = table.get(&key);
        if low >= window.beta || low == high {
            return Ok(low);
        } else if high <= window.alpha {
            return Ok(high);
        }
        let window = Window { alpha: window.alpha.max(low), beta: window.beta.min(high) };
        let (value, _) = self.expand(node, depth, window)?;
        let low = if value > window.alpha { value } else { low };
        let high = if value < window.beta { value } else { high };
        if let Some(table) = &mut self.search.table {
            table.insert(key, Bounds { low, high });
        }
        Ok(value)
    }

    /// Tries a position's moves, the likeliest first, until one causes a cutoff.
    fn expand(&mut self, node: &Node<G, L>, depth: u32, window: Window) -> Result<Best, Aborted> {
        if u64::from(node.ply) == MAX_PLIES {
            self.met_endless_play = true;
            return Err(Aborted);
        }
        let (legal, mut best) = (self.game.legal(&node.state), (-INFINITY, Move(0)));
        if !L::ORDERS_MOVES || self.search.algorithm == Algorithm::Minimax {
            self.search_moves(node, legal, depth, window, &mut best)?;
            return Ok(best);
        }
        let slot = depth.min(MAX_DEPTH) as usize;
        let killers = self.search.killers[slot].map(|mv| mv.filter(|&mv| legal.contains(mv)));
        let rest = legal - MoveSet::from_iter(killers.into_iter().flatten());
        let is_cutoff =
            self.search_moves(node, killers.into_iter().flatten(), depth, window, &mut best)?
                || match depth {
                    1 => self.search_moves(node, rest, depth, window, &mut best)?,
                    _ => self.search_moves(
                        node,
                        self.ordered_moves(node, rest),
                        depth,
                        window,
                        &mut best,
                    )?,
                };
        let killers = &mut self.search.killers[slot];
        if is_cutoff && killers[0] != Some(best.1) {
            *killers = [Some(best.1), killers[0]];
        }
        Ok(best)
    }

    /// Raises `best` by these moves, and says whether one of them caused a cutoff.
    #[inline]
    fn search_moves(
        &mut self,
        node: &Node<G, L>,
        moves: impl IntoIterator<Item = Move>,
        depth: u32,
        window: Window,
        best: &mut Best,
    ) -> Result<bool, Aborted> {
        for mv in moves {
            let (child, alpha, beta) =
                (self.child(node, mv), window.alpha.max(best.0), window.beta);
            let value = match self.search.algorithm {
                Algorithm::Minimax => self.child_value(&child, depth, -INFINITY, INFINITY)?,
                Algorithm::Pvs if best.0 > -INFINITY && depth > 1 => {
                    match self.child_value(&child, depth, alpha, alpha + 1)? {
                        least if alpha < least && least < beta => {
                            self.child_value(&child, depth, least, beta)?
                        }
                        bound => bound,
                    }
                }
                _ => self.child_value(&child, depth, alpha, beta)?,
            };
            if value > best.0 {
                *best = (value, mv);
            }
            if value >= beta && self.search.algorithm != Algorithm::Minimax {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The value of `child` for its parent's mover. `depth`, `alpha` and `beta` are the parent's.
    #[inline]
    fn child_value(
        &mut self,
        child: &Node<G, L>,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        let depth = if depth == WHOLE_GAME { depth } else { depth - 1 };
        match self.keeps_turn(child) {
            true => self.value(child, depth, Window { alpha, beta }),
            false => Ok(-self.value(child, depth, -Window { alpha, beta })?),
        }
    }

    /// The moves in order of the positions that they leave, the best first.
    fn ordered_moves(&self, node: &Node<G, L>, moves: MoveSet) -> SmallVec<[Move; 32]> {
        let for_opponent = |child: Node<G, L>| {
            let value = L::value(self.game, &child.state, child.accumulator);
            if self.keeps_turn(&child) { -value } else { value }
        };
        let mut scored: SmallVec<[(i32, Move); 32]> =
            moves.into_iter().map(|mv| (for_opponent(self.child(node, mv)), mv)).collect();
        scored.sort_unstable();
        scored.iter().map(|&(_, mv)| mv).collect()
    }

    #[inline]
    fn is_leaf(&mut self, node: &Node<G, L>, depth: u32) -> bool {
        let is_over = matches!(self.game.status(&node.state), Status::Over(_));
        self.reached_horizon |= depth == 0 && !is_over;
        is_over || depth == 0
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Aborted> {
        const NODES_PER_REPORT: u64 = 1024;
        if self.search.meter.is_spent(self.search.nodes) {
            return Err(Aborted);
        }
        self.search.nodes += 1;
        if self.search.nodes.is_multiple_of(NODES_PER_REPORT) {
            if self.counts_progress {
                self.control.progress().advance(NODES_PER_REPORT);
            }
            self.control.proceed().map_err(|_| Aborted)?;
        }
        Ok(())
    }
}
