//! The evaluation of `expert`, by which the solver orders its moves too: a network with one hidden
//! layer, which is updated as the position changes and not worked out anew.

use std::sync::LazyLock;

use tttbench_core::vector::Vectors;

use super::rules::Variant;
use super::small::{completing, each};
use super::state::State;

pub const HIDDEN: usize = 256;
/// An open board has nine inputs each for the mover's marks, the opponent's, and the cells with
/// which either would win it. A closed one has three, for its result.
const PER_BOARD: usize = 39;
/// For each variant, the nine boards that the mover can be sent to, and a free choice.
pub const SITUATIONS: usize = 20;
/// After the boards' inputs come the situations, and the boards that the mover can win now.
pub const INPUTS: usize = 9 * PER_BOARD + SITUATIONS + 9;
/// The whole numbers that stand for 1 in the hidden layer, and in the weights of the output.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// The value of a position whose odds of winning are e to 1.
pub const LOGIT: i32 = 200;

/// A row for each input, and then for each situation a row of the output's weights.
pub type Weights<T> = [[T; HIDDEN]];

pub static TRAINED: LazyLock<Vec<[i16; HIDDEN]>> = LazyLock::new(|| {
    let numbers = include_bytes!("weights.bin").as_chunks().0.as_chunks::<HIDDEN>().0;
    numbers.iter().map(|row| row.map(i16::from_le_bytes)).collect()
});

/// The inputs that are on for one board, as bits.
#[inline(always)]
fn board_inputs(state: &State, board: usize) -> u64 {
    let seats = [state.mover(), 1 - state.mover()];
    let ([own, other], empty) = (seats.map(|seat| state.marks[seat][board]), state.empty(board));
    let planes = [own, other, completing(own) & empty, completing(other) & empty];
    let open = planes.into_iter().rfold(0, |bits, plane| bits << 9 | u64::from(plane));
    let [has_won, has_lost] = seats.map(|seat| state.won[seat] >> board & 1);
    if state.closed >> board & 1 == 0 { open } else { 1 << (36 + has_won + 2 * has_lost) }
}

#[inline(always)]
fn rows(board: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (bits != 0).then(|| board * PER_BOARD + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        row
    })
}

#[inline(always)]
pub fn situation(variant: Variant, state: &State) -> usize {
    let is_sent = state.playable.is_power_of_two();
    10 * variant as usize + if is_sent { state.playable.trailing_zeros() as usize } else { 9 }
}

/// The inputs that depend on where the mover may play.
#[inline(always)]
fn turn_inputs(variant: Variant, state: &State) -> impl Iterator<Item = usize> {
    let ripe = each(state.playable).filter(|&board| state.winning_cells(board) != 0);
    let inputs = [situation(variant, state)].into_iter().chain(ripe.map(|it| SITUATIONS + it));
    inputs.map(|input| 9 * PER_BOARD + input)
}

/// All the inputs that are on.
#[cfg(test)]
pub fn inputs(variant: Variant, state: &State) -> impl Iterator<Item = usize> {
    let of_boards = (0..9).flat_map(|board| rows(board, board_inputs(state, board)));
    of_boards.chain(turn_inputs(variant, state))
}

/// The hidden layer's sums over the boards of the position that a seat was last asked about.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums {
    sums: [i16; HIDDEN],
    marks: [[u16; 9]; 2],
    inputs: [u64; 9],
}

pub struct Network<'a> {
    weights: &'a Weights<i16>,
    variant: Variant,
    by_mover: [Sums; 2],
}

impl<'a> Network<'a> {
    pub fn new(weights: &'a Weights<i16>, variant: Variant) -> Self {
        let empty = Sums { sums: [0; HIDDEN], marks: [[0; 9]; 2], inputs: [0; 9] };
        Self { weights, variant, by_mover: [empty; 2] }
    }

    /// What an unfinished position is worth to its mover.
    pub fn estimate(&mut self, state: &State) -> i32 {
        Vectors::Avx2.run(
            #[inline(always)]
            || self.work_out(state),
        )
    }

    #[inline(always)]
    fn work_out(&mut self, state: &State) -> i32 {
        let (weights, last) = (self.weights, &mut self.by_mover[state.mover()]);
        let mut changed = 0;
        for board in 0..9 {
            let [o, x] = [0, 1].map(|seat| state.marks[seat][board] ^ last.marks[seat][board]);
            changed |= u16::from(o | x != 0) << board;
        }
        let mut sums = last.sums;
        for board in each(changed) {
            let new = board_inputs(state, board);
            let old = std::mem::replace(&mut last.inputs[board], new);
            for row in rows(board, new & !old) {
                combine(&mut sums, &weights[row], i16::wrapping_add);
            }
            for row in rows(board, old & !new) {
                combine(&mut sums, &weights[row], i16::wrapping_sub);
            }
        }
        (last.sums, last.marks) = (sums, state.marks);
        for row in turn_inputs(self.variant, state) {
            combine(&mut sums, &weights[row], i16::wrapping_add);
        }
        let (outputs, mut total) = (&weights[INPUTS + situation(self.variant, state)], 0i32);
        for unit in 0..HIDDEN {
            // A unit is clipped and squared. Its weight is small enough for 16 bits in between.
            let level = sums[unit].clamp(0, HIDDEN_ONE);
            let weighted = level.wrapping_mul(outputs[unit]);
            total = total.wrapping_add(i32::from(weighted).wrapping_mul(level.into()));
        }
        let value = total / (i32::from(HIDDEN_ONE).pow(2) * i32::from(OUTPUT_ONE) / LOGIT);
        value.clamp(-20 * LOGIT, 20 * LOGIT)
    }
}

#[inline(always)]
fn combine(sums: &mut [i16; HIDDEN], row: &[i16; HIDDEN], join: impl Fn(i16, i16) -> i16) {
    for unit in 0..HIDDEN {
        sums[unit] = join(sums[unit], row[unit]);
    }
}
