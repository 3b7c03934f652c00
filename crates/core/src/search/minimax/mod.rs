//! The textbook searches. They differ in the nodes that they visit, never in the values they find.

mod leaves;
mod negamax;
mod settings;
mod table;
mod window;

pub use leaves::{Estimates, FinalScores, Leaves};

use std::marker::PhantomData;

use super::budget::{Budget, Meter};
use super::{Aborted, Evaluate};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{Move, MoveSet, PerfectInfo, endless_play};
use negamax::{Negamax, Node};
use settings::WHOLE_GAME;
pub use settings::{Algorithm, MAX_DEPTH, Search};
use table::TranspositionTable;
use window::INFINITY;
pub use window::Window;

/// Fixed, so that the machine cannot change how far a budget of nodes goes.
pub const PLAYER_TABLE_BYTES: u64 = 16 << 20;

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
