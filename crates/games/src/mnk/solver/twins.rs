//! Drops the lines that the defender holds by answering one square with its twin.

use super::analysis::SquareAnalysis;
use super::lines::OpenLines;
use super::squares::{several, without_first};

impl OpenLines {
    /// What is left after a block on `square` and after [`Self::pair_off`], with its analysis.
    pub fn blocked_and_paired(&self, square: usize) -> (Self, SquareAnalysis) {
        let mut rest = self.blocked(square);
        let (_, analysis) = rest.pair_off();
        (rest, analysis)
    }

    /// Drops the lines that the other side can hold at no cost, by pairing.
    ///
    /// If two free squares lie on exactly the same lines, answering one with the other blocks all
    /// of those lines and touches no others. Returns the paired squares, and the rest analysed.
    pub fn pair_off(&mut self) -> (u64, SquareAnalysis) {
        let mut paired = 0;
        loop {
            paired |= self.pair_off_private_squares();
            let analysis = SquareAnalysis::of(self);
            let twins = analysis.twins();
            if twins == 0 {
                return (paired, analysis);
            }
            paired |= twins;
            self.lines.retain(|line| line.squares & twins == 0);
        }
    }

    /// The commonest pairs, which need no analysis: two squares that lie on one line and no other.
    fn pair_off_private_squares(&mut self) -> u64 {
        let mut paired = 0;
        loop {
            let private = self.free & !self.crossings(|_| true);
            let before = paired;
            self.lines.retain(|line| {
                let own = line.squares & private;
                if several(own) {
                    paired |= own ^ without_first(without_first(own));
                }
                !several(own)
            });
            if paired == before {
                return paired;
            }
        }
    }
}
