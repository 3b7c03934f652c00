//! Random games in loops made for them. They play the very games that asking a random player at
//! every ply would, passes included.

use tttbench_core::rng::{Stream, below};

use super::discs::Discs;
use super::kernel::{Kernel, Portable, with_kernel};
use super::{Layout, Reversi, State};

/// Games played side by side: several registers' worth, to hide each step's latency.
const LANES: usize = 32;

impl Reversi {
    /// The mover's final margin in a random game with each stream.
    #[inline]
    pub(super) fn random_margins(&self, state: &State, streams: &[Stream], ended: impl FnMut(i32)) {
        let (blocks, rest) = streams.as_chunks();
        let margins = blocks.iter().flat_map(|block| self.margins(state, block));
        margins.chain(rest.iter().map(|&draws| self.margin(state, draws))).for_each(ended);
    }

    fn margin(&self, state: &State, draws: Stream) -> i32 {
        with_kernel!(self.kernel, |kernel| play_one(kernel, &self.layout, state.discs, draws))
    }

    fn margins(&self, state: &State, draws: &[Stream; LANES]) -> [i32; LANES] {
        with_kernel!(self.kernel, |_kernel| play_many(&self.layout, state.discs, draws))
    }
}

/// The mover's final margin in one game.
#[inline(always)]
fn play_one<K: Kernel>(kernel: K, layout: &Layout, mut discs: Discs, draws: Stream) -> i32 {
    let mut ply = 0;
    loop {
        let moves = kernel.moves(layout, discs);
        if moves != 0 {
            let square = kernel.nth_square(moves, below(draws.draw(ply), moves.count_ones()));
            discs = kernel.play(discs, square);
        } else if kernel.moves(layout, discs.passed()) != 0 {
            discs = discs.passed();
        } else {
            return first_movers_margin(layout, discs, ply);
        }
        ply += 1;
    }
}

/// The mover's final margin in each of several games. The loop over the games has no branch, so
/// the compiler gives each a vector lane. A finished game passes until all are finished.
#[inline(always)]
fn play_many(layout: &Layout, start: Discs, draws: &[Stream; LANES]) -> [i32; LANES] {
    let (mut own, mut other) = ([start.own; LANES], [start.other; LANES]);
    let (mut ply, mut passes) = (0, 0);
    while passes < 2 {
        let mut played = 0;
        for lane in 0..LANES {
            let discs = Discs { own: own[lane], other: other[lane] };
            let placed = drawn_from(Portable.moves(layout, discs), draws[lane].draw(ply));
            let next = Portable.play_by_runs(discs, placed);
            (own[lane], other[lane]) = (next.own, next.other);
            played |= placed;
        }
        passes = if played == 0 { passes + 1 } else { 0 };
        ply += 1;
    }
    std::array::from_fn(|lane| {
        first_movers_margin(layout, Discs { own: own[lane], other: other[lane] }, ply)
    })
}

#[inline(always)]
fn first_movers_margin(layout: &Layout, discs: Discs, plies: u64) -> i32 {
    layout.margin(if plies.is_multiple_of(2) { discs } else { discs.passed() })
}

/// The square of `set` that a draw picks, as a set. It is found by halving the word six times.
#[inline(always)]
fn drawn_from(set: u64, draw: u32) -> u64 {
    // `counts[level]` holds how many squares each field of `2^level` bits has.
    let mut counts = [set; 7];
    for level in 0..6 {
        let lower_halves = u64::MAX / ((1 << (1 << level)) + 1);
        counts[level + 1] =
            (counts[level] & lower_halves) + (counts[level] >> (1 << level) & lower_halves);
    }
    let (mut skip, mut square) = ((u64::from(draw) * (counts[6] % 128)) >> 32, 0);
    for step in 0..6 {
        let (level, width) = (5 - step, 32 >> step);
        let in_lower_half = counts[level] >> square & ((1 << width) - 1);
        if skip >= in_lower_half {
            skip -= in_lower_half;
            square += width;
        }
    }
    set & 1 << square
}
