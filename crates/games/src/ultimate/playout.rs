//! Random games in loops made for them. They are the very games that asking a random player at
//! every ply would give.

use std::hint::select_unpredictable;

use tttbench_core::game::Move;
use tttbench_core::rng::{Stream, below};
use tttbench_core::vector::{Vectors, chosen_bit};

use super::lanes;
use super::small::{self, ALL, completing, has_line};
use super::state::State;

/// The boards that each seat has won at the end of a random game with each stream.
#[inline]
pub fn boards_won(start: &State, streams: &[Stream], mut ended: impl FnMut([u16; 2])) {
    if start.is_over() {
        return streams.iter().for_each(|_| ended(start.won));
    }
    let has_vectors = Vectors::detect() > Vectors::Portable;
    let (blocks, rest) = if has_vectors { streams.as_chunks() } else { (&[][..], streams) };
    for block in blocks {
        let won = Vectors::Avx2.run(
            #[inline(always)]
            || lanes::boards_won(start, block),
        );
        won.into_iter().for_each(&mut ended);
    }
    for &draws in rest {
        ended(Vectors::Avx2.run(
            #[inline(always)]
            || play_out(start, draws),
        ));
    }
}

#[inline(always)]
fn play_out(start: &State, draws: Stream) -> [u16; 2] {
    let mut game = RandomGame::new(start);
    for pair in 0.. {
        let output = draws.at(pair);
        if game.play(0, output as u32) || game.play(1, (output >> 32) as u32) {
            break;
        }
    }
    [game.won[start.mover()], game.won[1 - start.mover()]]
}

/// A board that does not exist, and so has no free cell.
const ANY: usize = 9;

/// Side 0 is the first to move. The arrays have room for any four bits, which spares the checks of
/// bounds.
struct RandomGame {
    /// By board, the [`small::list`] of the cells that can still be played. A won board has none.
    free: [u64; 16],
    /// The same as squares, for each row of boards, since a choice among boards counts in the whole
    /// grid's reading order.
    bands: [u32; 4],
    marks: [[u32; 16]; 2],
    won: [u16; 2],
    /// The board to which the mover was sent.
    next: usize,
}

impl RandomGame {
    #[inline(always)]
    fn new(start: &State) -> Self {
        let seats = [start.mover(), 1 - start.mover()];
        let (mut free, mut bands, mut marks) = ([0; 16], [0; 4], [[0; 16]; 2]);
        for board in 0..9 {
            let empty = if start.closed >> board & 1 == 0 { start.empty(board) } else { 0 };
            free[board] = small::list(empty);
            bands[board / 3] |= small::in_band(board, empty);
            (0..2).for_each(|side| marks[side][board] = start.marks[seats[side]][board].into());
        }
        let is_sent = start.playable.is_power_of_two();
        let next = if is_sent { start.playable.trailing_zeros() as usize } else { ANY };
        Self { free, bands, marks, won: seats.map(|seat| start.won[seat]), next }
    }

    /// Plays the move that `draw` picks, and says whether the game is over.
    #[inline(always)]
    fn play(&mut self, side: usize, draw: u32) -> bool {
        let (board, cell, list) = match self.free[self.next % 16] {
            0 if self.bands[0] | self.bands[1] | self.bands[2] == 0 => return true,
            0 => {
                let (board, cell) = small::place(self.any_square(draw));
                let taken = self.marks[0][board % 16] | self.marks[1][board % 16] | 1 << cell;
                (board % 16, cell, small::list(!taken as u16))
            }
            list => {
                let place = 4 * below(draw, list as u32 % 16) + 4;
                let above = u64::MAX << place;
                let rest = (list & !above | list >> 4 & above) - 1;
                (self.next % 16, (list >> place) as usize % 16, rest)
            }
        };
        let (marks, band) = (self.marks[side][board], &mut self.bands[small::band(board) % 4]);
        (self.marks[side][board], self.free[board], self.next) = (marks | 1 << cell, list, cell);
        *band &= !small::in_band(board, 1 << cell);
        // A branch, though often mispredicted, lets the next move begin before this one is judged.
        if u32::from(completing(marks as u16)) >> cell & 1 == 0 {
            return false;
        }
        *band &= !small::in_band(board, ALL);
        self.free[board] = 0;
        self.won[side] |= 1 << board;
        has_line(self.won[side])
    }

    #[inline(always)]
    fn any_square(&self, draw: u32) -> Move {
        let [top, middle, high, _] = self.bands.map(u64::from);
        let low = top | middle << 27;
        let in_low = low.count_ones();
        let skipped = below(draw, in_low + high.count_ones());
        let (word, skipped, offset) = select_unpredictable(
            skipped < in_low,
            (low, skipped, 0),
            (high, skipped.wrapping_sub(in_low), 54),
        );
        Move(offset + chosen_bit(word, |_| skipped) as u16)
    }
}
