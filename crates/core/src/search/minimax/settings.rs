//! A search's algorithm, and what it keeps between positions.

use super::table::TranspositionTable;
use crate::game::{Move, PerfectInfo};
use crate::search::budget::Meter;
use std::marker::PhantomData;

/// The depth of a search that goes on until the game ends.
pub const WHOLE_GAME: u32 = u32::MAX;

pub const MAX_DEPTH: u32 = 255;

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

/// One algorithm with its table, taking the values of its leaves from `L`.
pub struct Search<G: PerfectInfo, L> {
    pub(super) algorithm: Algorithm,
    pub(super) table: Option<TranspositionTable<G::Key>>,
    /// For each remaining depth, the last two moves that caused a cutoff.
    pub(super) killers: Vec<[Option<Move>; 2]>,
    pub(super) nodes: u64,
    /// Once the meter is spent, every search ends as if it had been interrupted.
    pub meter: Meter,
    pub(super) fastest: bool,
    pub(super) leaves: PhantomData<fn() -> L>,
}
