//! The patterns of an 8x8 board. An estimate is a sum of table entries, one for each pattern.
//!
//! A pattern's index is a number in base three, with 1 for the mover's disc, -1 for the other's and
//! 0 for an empty square. A move thus adds to each index, and the change of sides negates them all.
//! Each is kept with an offset that makes it positive, so four can be added at once in one word.

use crate::reversi::kernel::Lanes;
use crate::reversi::{Discs, Kernel, Squares};

pub const PHASES: usize = 11;
/// The board has 46 instances of the patterns.
pub const INSTANCES: usize = 46;

#[rustfmt::skip]
pub const PATTERNS: [&[u8]; 11] = [
    // An edge with its two X-squares, and two blocks at a corner.
    &[9, 0, 1, 2, 3, 4, 5, 6, 7, 14], &[0, 1, 2, 8, 9, 10, 16, 17, 18], &[0, 1, 2, 3, 4, 8, 9, 10, 11, 12],
    // The inner rows.
    &[8, 9, 10, 11, 12, 13, 14, 15], &[16, 17, 18, 19, 20, 21, 22, 23], &[24, 25, 26, 27, 28, 29, 30, 31],
    // The diagonals.
    &[0, 9, 18, 27, 36, 45, 54, 63], &[1, 10, 19, 28, 37, 46, 55], &[2, 11, 20, 29, 38, 47], &[3, 12, 21, 30, 39], &[4, 13, 22, 31],
];

/// After the patterns, a phase has an entry for each number of moves of either side, and of empty
/// squares.
const COUNTS: usize = 64;
const PATTERN_ENTRIES: usize = {
    let (mut entries, mut pattern) = (0, 0);
    while pattern < PATTERNS.len() {
        entries += 3usize.pow(PATTERNS[pattern].len() as u32);
        pattern += 1;
    }
    entries
};
pub const PHASE_LENGTH: usize = PATTERN_ENTRIES + 3 * COUNTS;

/// Sixteen bits for each instance, in three vectors.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(align(32))]
pub struct Indices([[u64; 4]; 3]);

struct Tables {
    /// By square: what a disc of the mover there adds to each index. The last is all zeros.
    steps: [Indices; 65],
    /// The indices of the empty board.
    centres: Indices,
    /// For each instance, the entry that index 0 stands for. Any 16 bits added to it stay within
    /// the phase, so a lookup needs no bounds check.
    starts: [usize; INSTANCES],
}

/// The square's image under one of the board's eight symmetries.
pub const fn image(square: u8, symmetry: u8) -> u8 {
    let square = if symmetry & 4 == 0 { square } else { square % 8 * 8 + square / 8 };
    square ^ ((symmetry & 1) * 7) ^ ((symmetry >> 1 & 1) * 56)
}

static STEPS: [Indices; 65] = TABLES.steps;
const CENTRES: Indices = TABLES.centres;
const STARTS: [usize; INSTANCES] = TABLES.starts;

const TABLES: Tables = {
    let none = Indices([[0; 4]; 3]);
    let mut tables = Tables { steps: [none; 65], centres: none, starts: [0; INSTANCES] };
    let (mut seen, mut instance, mut at, mut first) = ([0u64; INSTANCES], 0, 0, 0usize);
    while at < 8 * PATTERNS.len() {
        let (squares, symmetry) = (PATTERNS[at / 8], (at % 8) as u8);
        let size = 3usize.pow(squares.len() as u32);
        let (mut set, mut digit, mut earlier) = (0, 0, 0);
        while digit < squares.len() {
            set |= 1 << image(squares[digit], symmetry);
            digit += 1;
        }
        while earlier < instance && seen[earlier] != set {
            earlier += 1;
        }
        if earlier == instance {
            while digit > 0 {
                digit -= 1;
                let square = image(squares[digit], symmetry) as usize;
                tables.steps[square].set(instance, 3usize.pow(digit as u32));
            }
            let start = first - (first + (1 << 16)).saturating_sub(PHASE_LENGTH);
            tables.centres.set(instance, first - start + size / 2);
            (seen[instance], tables.starts[instance]) = (set, start);
            instance += 1;
        }
        first += if symmetry == 7 { size } else { 0 };
        at += 1;
    }
    assert!(instance == INSTANCES);
    tables
};

/// [`Indices`] in a kernel's registers. Sums may carry from one index into the next, as long as the
/// final result is right.
#[derive(Clone, Copy)]
struct Sum<K: Kernel>(K, [K::Lanes; 3]);

impl<K: Kernel> Sum<K> {
    #[inline(always)]
    fn of(kernel: K, Indices([a, b, c]): &Indices) -> Self {
        Self(kernel, [kernel.lanes(*a), kernel.lanes(*b), kernel.lanes(*c)])
    }

    #[inline(always)]
    fn plus(self, Self(_, [d, e, f]): Self) -> Self {
        let Self(kernel, [a, b, c]) = self;
        Self(kernel, [a + d, b + e, c + f])
    }

    #[inline(always)]
    fn minus(self, Self(kernel, [a, b, c]): Self) -> Self {
        self.plus(Self(kernel, [!a, !b, !c])).plus(Self(kernel, [kernel.splat(1); 3]))
    }

    /// With a disc of the mover added on each of the squares.
    #[inline(always)]
    fn with(mut self, mut squares: u64) -> Self {
        // Four steps without a branch, since most moves turn at most four discs. Once no square is
        // left, step 64 adds nothing.
        for _ in 0..4 {
            self = self.plus(Self::of(self.0, &STEPS[squares.trailing_zeros() as usize]));
            squares &= squares.wrapping_sub(1);
        }
        for square in Squares(squares) {
            self = self.plus(Self::of(self.0, &STEPS[square as usize % 64]));
        }
        self
    }

    #[inline(always)]
    fn indices(self) -> Indices {
        let [a, b, c] = self.1;
        Indices([a.words(), b.words(), c.words()])
    }
}

impl Indices {
    const fn set(&mut self, instance: usize, index: usize) {
        self.0[instance / 16][instance / 4 % 4] |= (index as u64) << (instance % 4 * 16);
    }

    #[inline(always)]
    fn get(&self, instance: usize) -> usize {
        usize::from((self.0[instance / 16][instance / 4 % 4] >> (instance % 4 * 16)) as u16)
    }

    #[inline(always)]
    pub fn of<K: Kernel>(kernel: K, discs: Discs) -> Self {
        let other = Sum(kernel, [kernel.splat(0); 3]).with(discs.other);
        Sum::of(kernel, &CENTRES).with(discs.own).minus(other).indices()
    }

    /// The indices for the other side, once the mover has taken `square` and turned `flips`.
    #[inline(always)]
    pub fn after<K: Kernel>(&self, kernel: K, square: u32, flips: u64) -> Self {
        let placed = Sum::of(kernel, &STEPS[square as usize % 64]);
        let turned = Sum(kernel, [kernel.splat(0); 3]).with(flips);
        Sum::of(kernel, &self.passed(kernel)).minus(placed.plus(turned).plus(turned)).indices()
    }

    #[inline(always)]
    pub fn passed<K: Kernel>(&self, kernel: K) -> Self {
        let centres = Sum::of(kernel, &CENTRES);
        centres.plus(centres).minus(Sum::of(kernel, self)).indices()
    }

    /// The entries of a phase that add up to the estimate. `counts` are each side's moves, and the
    /// empty squares.
    #[cfg(test)]
    pub fn entries(&self, counts: [u32; 3]) -> [usize; INSTANCES + 3] {
        std::array::from_fn(|at| match at.checked_sub(INSTANCES) {
            None => STARTS[at] + self.get(at),
            Some(table) => count_entry(table, counts),
        })
    }

    #[inline(always)]
    fn sum<const FROM: usize, const TO: usize>(&self, table: &[u8]) -> i32 {
        let mut sum = 0;
        for instance in FROM..TO {
            sum += i32::from(table[STARTS[instance]..][..1 << 16][self.get(instance)] as i8);
        }
        sum
    }

    /// The mover's final margin, in units of [`DISC`].
    #[inline(always)]
    pub fn estimate(&self, weights: &[u8], counts: [u32; 3]) -> i32 {
        let table = &weights[phase(counts[2]) * PHASE_LENGTH..][..PHASE_LENGTH];
        // The compiler does not unroll a loop this long.
        let mut sum =
            self.sum::<0, 8>(table) + self.sum::<8, 16>(table) + self.sum::<16, 24>(table);
        sum += self.sum::<24, 32>(table)
            + self.sum::<32, 40>(table)
            + self.sum::<40, INSTANCES>(table);
        for count in 0..3 {
            sum += i32::from(table[count_entry(count, counts)] as i8);
        }
        sum.clamp(-63 * DISC, 63 * DISC)
    }
}

#[inline(always)]
fn count_entry(table: usize, counts: [u32; 3]) -> usize {
    PATTERN_ENTRIES + table * COUNTS + counts[table] as usize % COUNTS
}

#[inline(always)]
pub fn phase(empties: u32) -> usize {
    (empties as usize * 2 / 11).min(PHASES - 1)
}

/// The units of an estimate that make one disc.
pub const DISC: i32 = 8;
