//! The fast path: plays from compiled policies, many games at a time.
//!
//! Each game is still played move by move with the plain path's draws, so both play the same games.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;
mod portable;
mod table;

use std::ops::Range;

use tttbench_core::error::Result;
use tttbench_core::vector::Vectors;

use super::{Batch, RoundRunner};
pub use blocks::CompiledRunner;
use blocks::{BLOCK, Block};

impl RoundRunner for CompiledRunner {
    #[allow(unsafe_code)]
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        batch.tally = self.blank.clone();
        batch.tally.rounds = match self.vectors {
            // SAFETY: `Vectors` names only instructions that the processor was found to have.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { avx512::play(self, rounds) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { avx2::play(self, rounds) },
            _ => self.count(rounds, portable::play_block),
        };
        Ok(())
    }

    fn largest_batch(&self) -> u64 {
        1 << 22
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::plain::PlainRunner;
    use crate::arena::{Detail, GameSetup, Pairing};
    use tttbench_core::control::Control;
    use tttbench_core::players::Options;
    use tttbench_games::mnk::Shape;

    #[test]
    fn every_instruction_set_plays_the_games_of_the_plain_path() {
        let pairs = [
            ("3", "ai2", "ai2"),
            ("3", "ai2", "ai14"),
            ("3", "ai1", "ai4"),
            ("3", "perfect", "ai6"),
            ("4,2,3", "ai2", "ai5"),
            ("2,2,2", "ai2", "ai1"),
        ];
        for (shape, a, b) in pairs {
            let game = Shape::parse(shape).unwrap().on_bits();
            let control = Control::default();
            let player = |name| {
                let builtin = game.builtins().into_iter().find(|it| it.names.contains(&name));
                (builtin.unwrap().build)(&game, &mut Options::default()).unwrap()
            };
            let setup = GameSetup::new([a, b].map(player).into(), game, 9, &control);
            let pairing = Pairing { number: 3, lineup: vec![0, 1], ..Pairing::default() };
            let plain = PlainRunner::new(&setup, &pairing, Detail::Totals);
            let mut runner = setup.compile(&pairing, &plain).unwrap().expect("a table");
            let tally = |runner: &dyn RoundRunner, rounds: &Range<u64>| {
                let mut batch = Batch::default();
                runner.play(rounds.clone(), &mut batch).unwrap();
                batch.tally
            };
            let singles = (0..40).map(|round| round..round + 1);
            for rounds in singles.chain([0..5000, 999_999_998_001..1_000_000_000_000]) {
                let expected = tally(&plain, &rounds);
                for vectors in Vectors::available() {
                    runner.vectors = vectors;
                    assert_eq!(tally(&runner, &rounds), expected, "{a} {b} {vectors:?}");
                }
            }
        }
    }
}
