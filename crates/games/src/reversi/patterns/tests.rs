use proptest::prelude::*;
use tttbench_core::game::PerfectInfo;
use tttbench_core::rng::Stream;

use super::*;
use crate::reversi::kernel::Portable;
use crate::reversi::testing::random_game;
use crate::reversi::{Reversi, Squares};

fn minimax(patterns: &Patterns<Portable>, discs: Discs, depth: u32) -> i32 {
    let reply = |square| -minimax(patterns, Portable.play(discs, square), depth - 1);
    match patterns.counts(discs) {
        [0, (1..), _] if depth > 0 => -minimax(patterns, discs.passed(), depth),
        [(1..), ..] if depth > 0 => Squares(patterns.moves(discs)).map(reply).max().unwrap(),
        _ => patterns.estimate(&patterns.node(discs)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(10))]

    #[test]
    fn updated_indices_mirror_images_and_pruning_change_no_estimate(seed: u64) {
        let game = Reversi::new(Layout::new(8));
        let patterns = Patterns::new(Portable, game.layout);
        for state in random_game(&game, game.initial(), Stream(seed)) {
            let (discs, window) = (state.discs(), [-UNBOUNDED, UNBOUNDED]);
            let estimates = discs.images().map(|image| patterns.estimate(&patterns.node(image)));
            prop_assert_eq!(estimates, [estimates[0]; 8]);
            let ahead = patterns.look_ahead(&patterns.node(discs), 3, window, &mut 0);
            prop_assert_eq!(ahead, minimax(&patterns, discs, 3));
        }
    }
}
