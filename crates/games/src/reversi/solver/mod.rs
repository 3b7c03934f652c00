//! The exact endgame solver.

mod last_squares;
mod ordering;
mod root;
mod search;
mod shared;
mod split;
mod table;
#[cfg(test)]
mod tests;

pub use shared::EndgameSearch;
pub use table::TranspositionTable;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::{Game, MoveSet, PerfectInfo, Verdict};
use tttbench_core::search::Aborted;
use tttbench_core::search::budget::Meter;
use tttbench_core::search::solve::{Aim, Resources, Solution, Solve, Solver, Suite, verdict};

use super::patterns::Patterns;
use super::{PASS, Reversi, State, with_kernel};

/// With more empty squares than this, a player could think for many minutes about one move.
pub const MAX_EMPTIES_IN_PLAY: u32 = 26;
/// 24 empty squares take seconds, and each further one multiplies the time by about 2.6.
const DAYS_FROM_EMPTIES: u32 = 34;
/// Fixed, so that the machine cannot change what `is_easy` answers.
const TRIAL_TABLE_BYTES: usize = 4 << 20;

impl Solve for Reversi {
    fn nodes_per_millisecond(&self) -> u64 {
        25_000
    }

    fn suite(&self) -> Option<Suite> {
        let suite = Suite { name: "reversi-1", lines: include_str!("../suite.txt") };
        (self.layout.area == 64).then_some(suite)
    }

    fn solver(&self, resources: Resources) -> Result<Box<dyn Solver<Self>>> {
        Ok(Box::new(EndgameSolver::new(resources)))
    }

    fn refuse_if_hopeless(&self, state: &State, resources: Resources) -> Result<()> {
        let (empties, (most, too_long)) = (
            self.empties(state),
            match resources {
                Resources::All => (DAYS_FROM_EMPTIES - 1, "could take days or far longer"),
                Resources::OneThread => (MAX_EMPTIES_IN_PLAY, "would take too long"),
            },
        );
        if empties > most && !state.is_over() {
            refuse!(
                TooLarge: "solving {empties} empty squares {too_long}; start from a position with \
                 at most {most}"
            );
        }
        Ok(())
    }

    fn is_easy(&self, state: &State, control: &Control) -> Result<bool> {
        let table = TranspositionTable::new(TRIAL_TABLE_BYTES)?;
        let found = with_kernel!(self.kernel, |kernel| {
            EndgameSearch::new(Patterns::new(kernel, self.layout), &table, control)
                .finds_wipe_out(state.discs())
        });
        control.proceed().map(|()| found.unwrap_or(false))
    }
}

/// Finds final margins, with the empty squares given to the winner.
pub struct EndgameSolver {
    resources: Resources,
    /// Keeping the table between positions changes no margin: an exact search uses only exact
    /// bounds.
    table: Option<TranspositionTable>,
    nodes: u64,
    max_nodes: u64,
    /// A search is abandoned once this time is up.
    pub time: Meter,
}

/// Evaluates `$work` with `$search` bound to an [`EndgameSearch`] on this thread and its pool.
macro_rules! with_search {
    ($solver:ident, $game:ident, $control:ident, |$search:ident| $work:expr) => {{
        let table = $solver.table.as_ref().expect("the table is allocated before any search");
        let max_nodes = $solver.max_nodes.saturating_sub($solver.nodes);
        let (nodes, resources, time) = (&mut $solver.nodes, $solver.resources, $solver.time);
        with_kernel!($game.kernel, |kernel| {
            let mut $search =
                EndgameSearch::new(Patterns::new(kernel, $game.layout), table, $control);
            $search.helpers = resources.threads($control) - 1;
            $search.shows_progress = resources == Resources::All;
            $search.max_nodes = max_nodes;
            $search.time = time;
            let result = $work;
            *nodes += $search.nodes;
            result.map_err(|Aborted| Error::interrupted())
        })
    }};
}

impl EndgameSolver {
    pub fn new(resources: Resources) -> Self {
        Self { resources, table: None, nodes: 0, max_nodes: u64::MAX, time: Meter::ENDLESS }
    }

    /// Every move with the best final margin.
    pub fn best_moves(
        &mut self,
        game: &Reversi,
        state: &State,
        control: &Control,
    ) -> Result<MoveSet> {
        let Solution { score, best, .. } = self.solve(game, state, Aim::Value, control)?;
        let mut tied = MoveSet::only(best);
        for mv in game.legal(state) - &tied {
            let (discs, threshold) = (game.after(state, mv).discs(), 1 - score);
            let reply = with_search!(self, game, control, |search| search.null_window(
                discs,
                search.moves(discs),
                threshold
            ));
            if reply? < threshold {
                tied.insert(mv);
            }
        }
        Ok(tied)
    }

    /// Takes no more memory than the position can use, since a search touches all of it.
    fn allocate_table(&mut self, empties: u32, control: &Control) -> Result<()> {
        let bytes = self.resources.memory(control).min(1 << (empties + 2).clamp(12, 31)) as usize;
        if self.table.as_ref().is_none_or(|table| bytes / 2 >= table.bytes()) {
            // The old table goes first, or both together could pass the cap.
            self.table = None;
            self.table = Some(TranspositionTable::new(bytes)?);
        }
        Ok(())
    }
}

impl Solver<Reversi> for EndgameSolver {
    fn solve(
        &mut self,
        game: &Reversi,
        state: &State,
        _: Aim,
        control: &Control,
    ) -> Result<Solution> {
        if self.resources == Resources::OneThread {
            game.refuse_if_hopeless(state, Resources::OneThread)?;
        }
        self.allocate_table(game.empties(state), control)?;
        let alone = self.resources.threads(control) == 1;
        let mut work = || with_search!(self, game, control, |search| search.solve(state.discs()));
        let best = if alone { work() } else { control.install(work)? }?;
        let must_pass = game.legal(state).contains(PASS);
        let mv = if must_pass { PASS } else { game.layout.move_at(best.square) };
        Ok(Solution { score: best.margin, best: mv, plies: None })
    }

    /// On one thread, two null-window searches give the verdict without the exact margin.
    fn value(&mut self, game: &Reversi, state: &State, control: &Control) -> Result<Verdict> {
        if self.resources == Resources::All {
            return Ok(verdict(self.solve(game, state, Aim::Value, control)?.score));
        }
        game.refuse_if_hopeless(state, Resources::OneThread)?;
        self.allocate_table(game.empties(state), control)?;
        let discs = state.discs();
        for (threshold, reached) in [(1, Verdict::Win), (-1, Verdict::Draw)] {
            let bound = with_search!(self, game, control, |search| search.null_window(
                discs,
                search.moves(discs),
                threshold
            ));
            if bound? > threshold {
                return Ok(reached);
            }
        }
        Ok(Verdict::Loss)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn stop_at(&mut self, nodes: u64) {
        self.max_nodes = nodes;
    }
}
