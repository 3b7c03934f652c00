//! The walk with AVX2: eight games to a vector, laid out as in the AVX-512 version.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Range;

use super::table::{Ply, Table};
use super::{BLOCK, Block, Walk};
use crate::arena::Rounds;
use crate::rng::{GAMMA, MULTIPLIERS, Stream};

const VECTORS: usize = BLOCK / 8;

#[target_feature(enable = "avx2")]
pub fn play(walk: &Walk, rounds: Range<u64>) -> Rounds {
    walk.count(rounds, |table, draws, first_game, block| {
        walk_block(table, draws, first_game, block)
    })
}

#[target_feature(enable = "avx2")]
fn walk_block(table: &Table, draws: Stream, first_game: u64, block: &mut Block) {
    let every_fourth_game = multiply(_mm256_setr_epi64x(0, 4, 8, 12), GAMMA);
    let mut games = [[splat(0); 2]; VECTORS];
    for (first, pair) in (first_game..).step_by(16).zip(&mut games) {
        let keys = |game| mix(every_fourth_game, draws.0.wrapping_add(Stream::offset(game)));
        *pair = [keys(first), keys(first + 2)];
    }
    let mut positions = [_mm256_set1_epi32(table.start as i32); VECTORS];
    let mut outputs = games;
    for (index, plies) in (0..).zip(table.plies.chunks(2)) {
        if plies.iter().any(|ply| ply.draws) {
            for (output, &game) in outputs.as_flattened_mut().iter_mut().zip(games.as_flattened()) {
                *output = mix(game, Stream::offset(index));
            }
        }
        for (position, &[even, odd]) in positions.iter_mut().zip(&outputs) {
            *position = step(&plies[0], *position, even, odd);
            if let Some(ply) = plies.get(1) {
                *position = step(ply, *position, high(even), high(odd));
            }
        }
    }
    // SAFETY: both types are the same number of plain integers.
    block.0 = unsafe { transmute::<[__m256i; VECTORS], [u32; BLOCK]>(positions) };
}

/// Plays one ply, with the draws in the low halves of `even` and `odd`.
#[inline]
#[target_feature(enable = "avx2")]
fn step(ply: &Ply, positions: __m256i, even: __m256i, odd: __m256i) -> __m256i {
    let lengths = _mm256_and_si256(positions, _mm256_set1_epi32(0xffff));
    let (even, odd) = (_mm256_mul_epu32(even, lengths), _mm256_mul_epu32(odd, high(lengths)));
    let high_halves = _mm256_blend_epi32::<0b1010_1010>(high(even), odd);
    let chosen = _mm256_add_epi32(_mm256_srli_epi32::<16>(positions), high_halves);
    // SAFETY: each chosen slot is within its position's run, and the table keeps every run within
    // the ply.
    unsafe { _mm256_i32gather_epi32::<4>(ply.slots().as_ptr().cast(), chosen) }
}

/// SplitMix64's output for each lane's state plus `offset`.
#[inline]
#[target_feature(enable = "avx2")]
fn mix(states: __m256i, offset: u64) -> __m256i {
    let z = _mm256_add_epi64(states, splat(offset));
    let z = multiply(_mm256_xor_si256(z, _mm256_srli_epi64::<30>(z)), MULTIPLIERS[0]);
    let z = multiply(_mm256_xor_si256(z, _mm256_srli_epi64::<27>(z)), MULTIPLIERS[1]);
    _mm256_xor_si256(z, _mm256_srli_epi64::<31>(z))
}

/// AVX2 multiplies only 32-bit halves.
#[inline]
#[target_feature(enable = "avx2")]
fn multiply(lanes: __m256i, factor: u64) -> __m256i {
    let cross = _mm256_add_epi64(
        _mm256_mul_epu32(high(lanes), splat(factor)),
        _mm256_mul_epu32(lanes, splat(factor >> 32)),
    );
    _mm256_add_epi64(_mm256_mul_epu32(lanes, splat(factor)), _mm256_slli_epi64::<32>(cross))
}

#[inline]
#[target_feature(enable = "avx2")]
fn high(lanes: __m256i) -> __m256i {
    _mm256_srli_epi64::<32>(lanes)
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: u64) -> __m256i {
    _mm256_set1_epi64x(value as i64)
}
