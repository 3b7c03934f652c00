//! Compiled games with AVX2: a ply at a time, in loops plain enough for the compiler to vectorise.

use std::ops::Range;

use tttbench_core::rng::Stream;

use super::table::{CompiledPolicies, choose, look_up_all};
use super::{BLOCK, Block, CompiledRunner};
use crate::arena::Rounds;

#[target_feature(enable = "avx2")]
pub fn play(runner: &CompiledRunner, rounds: Range<u64>) -> Rounds {
    runner.count(rounds, |table, draws, first_game, block| {
        play_block(table, draws, first_game, block)
    })
}

#[target_feature(enable = "avx2")]
fn play_block(table: &CompiledPolicies, draws: Stream, first_game: u64, block: &mut Block) {
    let mut games = [draws; BLOCK];
    for (lane, game) in games.iter_mut().enumerate() {
        *game = draws.branch(first_game + 2 * lane as u64);
    }
    let mut halves = [[0; BLOCK]; 2];
    block.0.fill(table.start);
    for (pair, plies) in (0..).zip(table.plies.chunks(2)) {
        if plies.iter().any(|ply| ply.draws) {
            for (lane, game) in games.iter().enumerate() {
                let output = game.at(pair);
                (halves[0][lane], halves[1][lane]) = (output as u32, (output >> 32) as u32);
            }
        }
        for draws in &halves[..plies.len()] {
            for (position, &draw) in block.0.iter_mut().zip(draws) {
                *position = choose(*position, draw);
            }
            look_up_all(&table.slots, block.0.as_chunks_mut().0);
        }
    }
}
