//! Counts move sequences, the last ply in bulk.

use super::discs::{Discs, Squares};
use super::kernel::{Kernel, Portable, compiled, with_kernel};
use super::{Layout, Reversi, State};

/// Positions are counted once this many wait.
const BATCH: usize = 128;
/// Room for a batch and the children of one more position.
const ROOM: usize = 256;

impl Reversi {
    /// The sequences of `depth` plies. A pass is a ply, and a game that ends sooner counts once.
    pub fn count_sequences(&self, state: &State, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        with_kernel!(self.kernel, |kernel| {
            let (layout, own, other) = (self.layout, [0; ROOM], [0; ROOM]);
            let mut counter = Counter { kernel, layout, own, other, waiting: 0, total: 0 };
            counter.descend(state.discs, depth);
            counter.count_waiting();
            counter.total
        })
    }
}

/// Gathers the positions one ply from the end, so that each can have a vector lane to itself.
struct Counter<K> {
    kernel: K,
    layout: Layout,
    own: [u64; ROOM],
    other: [u64; ROOM],
    waiting: usize,
    total: u64,
}

impl<K: Kernel> Counter<K> {
    fn descend(&mut self, discs: Discs, depth: u32) {
        compiled!(self.kernel, {
            let kernel = self.kernel;
            let moves = kernel.moves(&self.layout, discs);
            if depth == 1 {
                self.total += sequences_of_one(moves);
            } else if moves == 0 {
                // A finished game passes for ever, and so counts once.
                self.descend(discs.passed(), depth - 1);
            } else if depth == 2 {
                self.enqueue_children(discs, moves);
            } else {
                for square in Squares(moves) {
                    self.descend(kernel.play(discs, square), depth - 1);
                }
            }
        })
    }

    #[inline(always)]
    fn enqueue_children(&mut self, discs: Discs, moves: u64) {
        let mut waiting = self.waiting;
        for square in Squares(moves) {
            let child = self.kernel.play(discs, square);
            self.own[waiting % ROOM] = child.own;
            self.other[waiting % ROOM] = child.other;
            waiting += 1;
        }
        self.waiting = waiting;
        if waiting >= BATCH {
            self.count_waiting();
        }
    }

    /// The compiler vectorises this loop over the scalar kernel, a position to a lane.
    fn count_waiting(&mut self) {
        compiled!(self.kernel, {
            let mut total = 0;
            for (&own, &other) in self.own[..self.waiting].iter().zip(&self.other) {
                total += sequences_of_one(Portable.moves(&self.layout, Discs { own, other }));
            }
            self.total += total;
            self.waiting = 0;
        })
    }
}

#[inline(always)]
fn sequences_of_one(moves: u64) -> u64 {
    u64::from(moves.count_ones()) + u64::from(moves == 0)
}
