//! Counts move sequences, the last ply in bulk.
//!
//! Moves wait in a queue for their ply and are played a batch at a time. That loop has no branch,
//! so the compiler gives each move a vector lane.

use super::discs::Discs;
use super::kernel::{Kernel, Portable, compiled, with_kernel};
use super::{Layout, Reversi, State};

/// A queue is played once this many moves wait.
const BATCH: usize = 192;
/// Room for a batch and the moves of one more position.
const ROOM: usize = 256;

impl Reversi {
    /// The sequences of `depth` plies. A pass is a ply, and a game that ends sooner counts once.
    pub fn count_sequences(&self, state: &State, depth: u32) -> u64 {
        match depth {
            0 => return 1,
            1 => return sequences_of_one(state.moves),
            _ => {}
        }
        let mut queues = vec![Queue::EMPTY; depth as usize - 1];
        queues[0].add(state.discs, state.moves);
        with_kernel!(self.kernel, |kernel| {
            (0..queues.len()).map(|ply| drain_first(kernel, &self.layout, &mut queues[ply..])).sum()
        })
    }
}

/// Plays the first queue's moves, and queues their replies. Returns the sequences completed.
fn drain_first<K: Kernel>(kernel: K, layout: &Layout, queues: &mut [Queue]) -> u64 {
    compiled!(kernel, {
        let Some((queue, deeper)) = queues.split_first_mut() else { return 0 };
        let (played, mut total) = (queue.play(layout), 0);
        if deeper.is_empty() {
            for &replies in &queue.squares[..played] {
                total += sequences_of_one(replies);
            }
            return total;
        }
        for place in 0..played {
            deeper[0].add(queue.discs(place), queue.squares[place]);
            if deeper[0].waiting >= BATCH {
                total += drain_first(kernel, layout, deeper);
            }
        }
        total
    })
}

#[derive(Clone)]
#[repr(align(64))]
struct Queue {
    own: [u64; ROOM],
    other: [u64; ROOM],
    /// The square to take, or none for a pass. Once it is played, the replies.
    squares: [u64; ROOM],
    waiting: usize,
}

impl Queue {
    const EMPTY: Self = Self { own: [0; ROOM], other: [0; ROOM], squares: [0; ROOM], waiting: 0 };

    #[inline(always)]
    fn discs(&self, place: usize) -> Discs {
        Discs { own: self.own[place], other: self.other[place] }
    }

    /// Adds each move, or else a pass. A finished game passes for ever, and so counts once.
    #[inline(always)]
    fn add(&mut self, discs: Discs, mut moves: u64) {
        let mut waiting = self.waiting;
        loop {
            let (place, first) = (waiting % ROOM, moves & moves.wrapping_neg());
            (self.own[place], self.other[place], self.squares[place]) =
                (discs.own, discs.other, first);
            waiting += 1;
            moves ^= first;
            if moves == 0 {
                break;
            }
        }
        self.waiting = waiting;
    }

    /// Replaces each move by the position after it, and returns how many there were.
    #[inline(always)]
    fn play(&mut self, layout: &Layout) -> usize {
        let played = std::mem::take(&mut self.waiting);
        // Stale moves fill the last register, which is quicker than a scalar tail.
        for place in 0..played.next_multiple_of(8).min(ROOM) {
            let child = Portable.play_by_runs(self.discs(place), self.squares[place]);
            (self.own[place], self.other[place]) = (child.own, child.other);
            self.squares[place] = Portable.moves(layout, child);
        }
        played
    }
}

#[inline(always)]
fn sequences_of_one(moves: u64) -> u64 {
    u64::from(moves.count_ones()) + u64::from(moves == 0)
}
