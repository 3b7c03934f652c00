//! Every kernel is tested against rules that walk from square to square.

use proptest::prelude::*;
use tttbench_core::game::PerfectInfo;
use tttbench_core::rng::Stream;

use super::*;
use crate::reversi::testing::{on_every_kernel, random_game};
use crate::reversi::{Discs, Layout};
use crate::reversi::{Reversi, Squares};

fn flips_by_walking(discs: Discs, square: u32) -> u64 {
    let mut flips = 0;
    for (across, down) in (0..9).map(|way| (way % 3 - 1, way / 3 - 1)) {
        let places = (1..8).map(|n| (square as i32 % 8 + n * across, square as i32 / 8 + n * down));
        let mut run = 0;
        for (column, row) in places.take_while(|(x, y)| (0..8).contains(x) && (0..8).contains(y)) {
            let here = 1 << (8 * row + column);
            if discs.own & here != 0 {
                flips |= run;
            }
            if discs.other & here == 0 {
                break;
            }
            run |= here;
        }
    }
    flips
}

fn stable(game: &Reversi, side: u64, discs: Discs) -> u64 {
    with_kernel!(game.kernel, |kernel| kernel.stable(&game.layout, side, game.layout.empty(discs)))
}

/// A size, and discs on three in four of its squares. Long runs of the opponent's are common.
fn boards() -> impl Strategy<Value = (u32, Discs)> {
    (prop::sample::select(vec![4, 6, 8]), any::<[u64; 4]>()).prop_map(|(size, [a, b, c, d])| {
        let (filled, own) = ((a | b) & Layout::new(size).squares, c & d);
        (size, Discs { own: filled & own, other: filled & !own })
    })
}

proptest! {
    #[test]
    fn moves_and_flips_follow_the_rules((size, discs) in boards()) {
        for game in on_every_kernel(size) {
            with_kernel!(game.kernel, |kernel| {
                let mut moves = 0;
                for square in Squares(game.layout.empty(discs)) {
                    let flips = flips_by_walking(discs, square);
                    assert_eq!(kernel.flips(discs, square), flips);
                    assert_eq!(kernel.play_by_runs(discs, 1 << square), discs.after(square, flips));
                    moves |= u64::from(flips != 0) << square;

                    let full = Discs { other: game.layout.squares ^ discs.own ^ 1 << square, ..discs };
                    let turned = flips_by_walking(full, square).count_ones() as i32;
                    assert_eq!(kernel.last_flips(discs.own, square), turned);
                }
                assert_eq!(kernel.moves(&game.layout, discs), moves);
            });
        }
    }

    #[test]
    fn all_kernels_find_the_same_stable_discs((size, discs) in boards()) {
        let found = on_every_kernel(size).map(|game| stable(&game, discs.other, discs));
        let found: Vec<u64> = found.collect();
        prop_assert!(found.iter().all(|&set| set == found[0]));
        let corners = discs.other & Layout::new(size).corners;
        prop_assert_eq!(found[0] & corners, corners);
    }

    #[test]
    fn stable_discs_are_never_turned(size in prop::sample::select(vec![4, 6, 8]), seed: u64) {
        let game = Reversi::new(Layout::new(size));
        let mut kept = Discs::default();
        for state in random_game(&game, game.initial(), Stream(seed)) {
            let discs = state.discs();
            prop_assert_eq!(kept.own & !discs.own | kept.other & !discs.other, 0);
            kept.own |= stable(&game, discs.own, discs);
            kept.other |= stable(&game, discs.other, discs);
            if game.empties(&state) == 0 {
                prop_assert_eq!(kept, discs);
            }
            kept = kept.passed();
        }
    }
}
