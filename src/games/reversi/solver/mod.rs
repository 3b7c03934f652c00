//! The exact endgame solver, as the rest of the program uses it.

mod last_squares;
pub mod lookahead;
mod ordering;
mod pages;
mod root;
pub mod search;
mod split;
pub mod table;
#[cfg(test)]
mod tests;

use super::evaluation::features::Evaluation;
use super::{PASS, Reversi, State, with_kernel};
use crate::control::Control;
use crate::error::{Error, Result, refuse};
use crate::game::{Game, MoveSet, PerfectInfo};
use crate::search::solve::{Aim, Share, Solution, Solve, Solver};
use search::{Abandoned, Search};
use table::TranspositionTable;

/// With more empty squares than this, a player could think for many minutes about one move.
pub const MOST_EMPTIES_IN_PLAY: u32 = 26;
/// 24 empty squares take seconds, and each further one makes it about 2.6 times as long.
const DAYS_FROM_EMPTIES: u32 = 34;
/// Fixed, so that the machine cannot change what a trial finds.
const TRIAL_TABLE_BYTES: usize = 4 << 20;

impl Solve for Reversi {
    fn solver(&self, share: Share) -> Result<Box<dyn Solver<Self>>> {
        Ok(Box::new(Endgames::new(share)))
    }

    fn refuse_if_hopeless(&self, state: &State, share: Share) -> Result<()> {
        let (empties, (most, too_long)) = (
            self.empties(state),
            match share {
                Share::Whole => (DAYS_FROM_EMPTIES - 1, "could take days or far longer"),
                Share::Slice => (MOST_EMPTIES_IN_PLAY, "would take too long"),
            },
        );
        if empties > most && !state.is_over() {
            refuse!(
                "solving {empties} empty squares {too_long}; start from a position with \
                 at most {most}"
            );
        }
        Ok(())
    }

    fn is_easy(&self, state: &State, control: &Control) -> Result<bool> {
        let table = TranspositionTable::new(TRIAL_TABLE_BYTES)?;
        let found = with_kernel!(self.kernel, |kernel| {
            Search::new(Evaluation::new(kernel, self.layout), &table, control)
                .finds_wipe_out(state.discs())
        });
        control.proceed().map(|()| found.unwrap_or(false))
    }
}

/// Finds final margins, with the empty squares given to the winner.
pub struct Endgames {
    share: Share,
    /// A proof uses only its proven bounds, so keeping it changes no margin.
    table: Option<TranspositionTable>,
    nodes: u64,
}

/// Evaluates `$work` with `$search` bound to a [`Search`] on the calling thread and its pool.
macro_rules! searching {
    ($solver:ident, $game:ident, $control:ident, |$search:ident| $work:expr) => {{
        let table = $solver.table.as_ref().expect("room is made before any search");
        let (nodes, share) = (&mut $solver.nodes, $solver.share);
        with_kernel!($game.kernel, |kernel| {
            let mut $search = Search::new(Evaluation::new(kernel, $game.layout), table, $control);
            $search.helpers = share.threads($control) - 1;
            $search.shows_progress = share == Share::Whole;
            let result = $work;
            *nodes += $search.nodes;
            result.map_err(|Abandoned| Error::interrupted())
        })
    }};
}

impl Endgames {
    pub fn new(share: Share) -> Self {
        Self { share, table: None, nodes: 0 }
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
        for mv in game.legal(state) - tied {
            let (discs, bar) = (game.after(state, mv).discs(), 1 - score);
            let reply = searching!(self, game, control, |search| search.bound(
                discs,
                search.moves(discs),
                bar
            ));
            if reply? < bar {
                tied.insert(mv);
            }
        }
        Ok(tied)
    }

    /// Takes no more memory than the position can use, since a search touches all of it.
    fn make_room(&mut self, empties: u32, control: &Control) -> Result<()> {
        let bytes = self.share.memory(control).min(1 << (empties + 2).clamp(12, 31)) as usize;
        if self.table.as_ref().is_none_or(|table| bytes / 2 >= table.bytes()) {
            // The old table goes first, or both together could pass the cap.
            self.table = None;
            self.table = Some(TranspositionTable::new(bytes)?);
        }
        Ok(())
    }
}

impl Solver<Reversi> for Endgames {
    fn solve(
        &mut self,
        game: &Reversi,
        state: &State,
        _: Aim,
        control: &Control,
    ) -> Result<Solution> {
        if self.share == Share::Slice {
            game.refuse_if_hopeless(state, Share::Slice)?;
        }
        self.make_room(game.empties(state), control)?;
        let alone = self.share.threads(control) == 1;
        let mut work = || searching!(self, game, control, |search| search.solve(state.discs()));
        let best = if alone { work() } else { control.pool()?.install(work) }?;
        let must_pass = game.legal(state).contains(PASS);
        let mv = if must_pass { PASS } else { game.layout.move_at(best.square) };
        Ok(Solution { score: best.margin, best: mv, plies: None })
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
