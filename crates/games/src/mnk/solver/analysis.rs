//! The weight of each free square, for move ordering, and which squares dominate others.

use super::lines::OpenLines;
use super::squares::{ALL_SQUARES, each, only};

/// A line's weight by the marks it lacks, tuned for the smallest proofs on 7,6,5 and 7,7,5.
const WEIGHTS: [u32; 16] = [0, 120, 60, 30, 22, 16, 12, 9, 7, 5, 4, 3, 2, 1, 1, 1];

pub struct SquareAnalysis {
    /// The free squares on the analysed lines.
    live: u64,
    /// For each square, the weight of the lines through it.
    pub weights: [u32; 64],
    /// For each square, the free squares that lie on every line through it, itself included.
    shared: [u64; 64],
}

impl SquareAnalysis {
    pub fn of(lines: &OpenLines) -> Self {
        let mut analysis = Self { live: 0, weights: [0; 64], shared: [ALL_SQUARES; 64] };
        analysis.add(lines);
        analysis
    }

    pub fn add(&mut self, lines: &OpenLines) {
        for line in lines.iter() {
            let gaps = lines.gaps(line);
            let weight = WEIGHTS[line.missing as usize];
            self.live |= gaps;
            for square in each(gaps) {
                self.weights[square] += weight;
                self.shared[square] &= gaps;
            }
        }
    }

    pub fn live(&self) -> u64 {
        self.live
    }

    /// The squares that are at least as good as `square` for either side, itself included.
    pub fn dominating(&self, square: usize) -> u64 {
        self.shared[square]
    }

    /// The squares worth trying: every other one is dominated by one of these.
    pub fn undominated(&self) -> u64 {
        each(self.live).fold(self.live, |kept, square| {
            let others = kept & !only(square);
            if self.shared[square] & others == 0 { kept } else { others }
        })
    }

    /// Pairs of squares that lie on exactly the same lines.
    pub fn twins(&self) -> u64 {
        let mut twins = 0;
        for square in each(self.live) {
            let others = self.shared[square] & !only(square);
            if others == 0 || self.shared[square] & twins != 0 {
                continue;
            }
            if let Some(twin) = each(others).find(|&other| self.shared[other] & only(square) != 0) {
                twins |= only(square) | only(twin);
            }
        }
        twins
    }

    /// How dangerous the lines are. Crossing lines make forks, so each weight is squared.
    pub fn danger(&self) -> u32 {
        self.weights.iter().map(|weight| weight * weight).sum()
    }

    pub fn heaviest(&self, among: u64) -> Option<usize> {
        each(among).max_by_key(|&square| self.weights[square])
    }

    pub fn heaviest_first(&self, mut among: u64) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.heaviest(among).inspect(|&square| among &= !only(square)))
    }
}
