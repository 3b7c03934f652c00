//! The textbook searches. They differ in the nodes that they visit, never in the values they find.

mod leaves;
mod negamax;
mod table;

pub use leaves::{Estimates, FinalScores, Leaves};

use std::marker::PhantomData;

use super::budget::{Budget, Meter};
use super::{Aborted, Evaluate};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{Move, MoveSet, PerfectInfo, endless_play};
use negamax::{Negamax, Node};
use table::TranspositionTable;

/// Beyond every value, with room for a window around it.
const INFINITY: i32 = i32::MAX - 2;
/// The depth of a search that goes on until the game ends.
const WHOLE_GAME: u32 = u32::MAX;
pub const MAX_DEPTH: u32 = 255;
/// Fixed, so that the machine cannot change how far a budget of nodes goes.
pub const PLAYER_TABLE_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// Every move, everywhere.
    Minimax,
    /// Skips the remaining moves after a beta cutoff.
    AlphaBeta,
    /// Principal variation search: asks of each later move only whether it beats the first.
    Pvs,
    /// MTD(f): closes in on the value by asking only whether it is above or below a guess.
    Mtdf,
}

impl Algorithm {
    pub const ALL: [Self; 4] = [Self::Minimax, Self::AlphaBeta, Self::Pvs, Self::Mtdf];

    pub const fn name(self) -> &'static str {
        ["minimax", "alphabeta", "pvs", "mtdf"][self as usize]
    }
}

/// The values that matter. A search returns the true value if that lies strictly inside; at or
/// below `alpha` it returns an upper bound, and at or above `beta` a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };
}

/// One algorithm with its table, taking the values of its leaves from `L`.
pub struct Search<G: PerfectInfo, L> {
    algorithm: Algorithm,
    table: Option<TranspositionTable<G::Key>>,
    /// For each remaining depth, the last two moves that caused a cutoff.
    killers: Vec<[Option<Move>; 2]>,
    nodes: u64,
    /// Once the meter is spent, every search ends as if it had been interrupted.
    pub meter: Meter,
    fastest: bool,
    leaves: PhantomData<fn() -> L>,
}

impl<G: PerfectInfo, L: Leaves<G>> Search<G, L> {
    /// The table, if there is one, grows as needed up to `table_bytes`.
    pub fn new(algorithm: Algorithm, table_bytes: Option<u64>) -> Self {
        let (table, killers) = (table_bytes.map(TranspositionTable::new), Vec::new());
        let (meter, leaves) = (Meter::ENDLESS, PhantomData);
        Self { algorithm, table, killers, nodes: 0, meter, fastest: false, leaves }
    }

    /// Sets whether the search prefers the soonest win and the latest loss.
    pub fn fastest(self, fastest: bool) -> Self {
        Self { fastest, ..self }
    }

    /// The positions visited so far, roots and leaves included.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Searches an unfinished game to its end, for its value and a move that keeps it. The window's
    /// ends must not lie strictly inside the range of values. Nodes count as the job's progress.
    pub fn solve(
        &mut self,
        game: &G,
        state: &G::State,
        window: Window,
        control: &Control,
    ) -> Result<(i32, Move)> {
        self.run(game, state, control, |negamax, root| {
            negamax.counts_progress = true;
            negamax.value_and_move(root, WHOLE_GAME, window)
        })
    }

    /// Every move with the best value `depth` plies ahead, the move itself being ply 1.
    pub fn best_moves(
        &mut self,
        game: &G,
        state: &G::State,
        depth: u32,
        control: &Control,
    ) -> Result<MoveSet> {
        self.run(game, state, control, |negamax, root| negamax.best_moves(root, depth, None))
    }

    /// The value of every move `depth` plies ahead.
    pub fn values(
        &mut self,
        game: &G,
        state: &G::State,
        depth: u32,
        control: &Control,
    ) -> Result<Vec<(Move, i32)>> {
        self.run(game, state, control, |negamax, root| {
            let value = |mv| Ok((mv, negamax.exact_for_parent(&negamax.child(root, mv), depth)?));
            game.legal(state).into_iter().map(value).collect()
        })
    }

    fn run<T>(
        &mut self,
        game: &G,
        state: &G::State,
        control: &Control,
        job: impl FnOnce(&mut Negamax<G, L>, &Node<G, L>) -> Result<T, Aborted>,
    ) -> Result<T> {
        let mut negamax = Negamax::new(self, game, control);
        let found = job(&mut negamax, &Node::root(game, state));
        found.map_err(|Aborted| match negamax.met_endless_play {
            true => endless_play(),
            false => Error::interrupted(),
        })
    }
}

/// The best moves of the deepest search that finished, and its depth. Depth 1 always finishes.
/// If `fastest`, it prefers the soonest win and the latest loss.
pub fn deepen<G: Evaluate>(
    game: &G,
    state: &G::State,
    budget: Budget,
    fastest: bool,
    control: &Control,
) -> Result<(MoveSet, u32)> {
    let (meter, root) = (budget.start(), Node::root(game, state));
    // Nothing is kept from earlier decisions, which would change how far a budget of nodes goes.
    let mut search = Search::<G, Estimates>::new(Algorithm::Pvs, None).fastest(fastest);
    let mut finished = (MoveSet::EMPTY, 0);
    for depth in 1..=MAX_DEPTH {
        search.table = Some(TranspositionTable::new(PLAYER_TABLE_BYTES));
        search.meter = if depth == 1 { Meter::ENDLESS } else { meter };
        let mut negamax = Negamax::new(&mut search, game, control);
        match negamax.best_moves(&root, depth, finished.0.first()) {
            Ok(best) => finished = (best, depth),
            Err(Aborted) => break,
        }
        if !negamax.reached_horizon || game.legal(state).len() == 1 {
            break;
        }
    }
    control.proceed().map(|()| finished)
}
