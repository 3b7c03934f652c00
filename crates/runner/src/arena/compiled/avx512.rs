//! Compiled games with AVX-512: a ply at a time, sixteen games to a vector.
//!
//! Random numbers need 64-bit lanes, so they come as two vectors: one for the even lanes and one
//! for the odd.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use tttbench_core::rng::{GAMMA, MULTIPLIERS, Stream};

use super::table::{CompiledPolicies, PAGE, Ply, look_up_all};
use super::{BLOCK, Block, CompiledRunner};
use crate::arena::Rounds;

const VECTORS: usize = BLOCK / 16;
/// Up to this many pages, trying each in registers is faster than loading from memory.
const MAX_PAGES: usize = 8;

#[target_feature(enable = "avx512f,avx512dq")]
pub fn play(runner: &CompiledRunner, rounds: Range<u64>) -> Rounds {
    runner.count(rounds, |table, draws, first_game, block| {
        play_block(table, draws, first_game, block)
    })
}

#[target_feature(enable = "avx512f,avx512dq")]
fn play_block(table: &CompiledPolicies, draws: Stream, first_game: u64, block: &mut Block) {
    let every_fourth_game =
        _mm512_mullo_epi64(_mm512_setr_epi64(0, 4, 8, 12, 16, 20, 24, 28), splat(GAMMA));
    let mut games = [[splat(0); 2]; VECTORS];
    for (first, pair) in (first_game..).step_by(32).zip(&mut games) {
        let keys = |game| mix(every_fourth_game, draws.0.wrapping_add(Stream::offset(game)));
        *pair = [keys(first), keys(first + 2)];
    }
    block.0.fill(table.start);
    let (positions, mut outputs) = (block.0.as_chunks_mut().0, games);
    for (pair, plies) in (0..).zip(table.plies.chunks(2)) {
        let (offset, draws) = (Stream::offset(pair), plies.iter().any(|ply| ply.draws));
        for ((lanes, output), &[even, odd]) in positions.iter_mut().zip(&mut outputs).zip(&games) {
            if draws {
                *output = [mix(even, offset), mix(odd, offset)];
            }
            *lanes = to_lanes(choose(to_vector(*lanes), output[0], output[1]));
        }
        look_up(table, &plies[0], positions);
        let Some(second) = plies.get(1) else { break };
        for (lanes, &[even, odd]) in positions.iter_mut().zip(&outputs) {
            *lanes = to_lanes(choose(
                to_vector(*lanes),
                _mm512_srli_epi64::<32>(even),
                _mm512_srli_epi64::<32>(odd),
            ));
        }
        look_up(table, second, positions);
    }
}

/// The slots that the draws in the low halves of `even` and `odd` pick.
#[inline]
#[target_feature(enable = "avx512f")]
fn choose(positions: __m512i, even: __m512i, odd: __m512i) -> __m512i {
    let lengths = _mm512_and_si512(positions, _mm512_set1_epi32(0xffff));
    let even = _mm512_mul_epu32(even, lengths);
    let odd = _mm512_mul_epu32(odd, _mm512_srli_epi64::<32>(lengths));
    let high_halves = _mm512_mask_shuffle_epi32::<_MM_PERM_DDBB>(odd, 0x5555, even);
    _mm512_add_epi32(_mm512_srli_epi32::<16>(positions), high_halves)
}

/// Replaces each slot by the position in it.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
fn look_up(table: &CompiledPolicies, ply: &Ply, chosen: &mut [[u32; 16]]) {
    if ply.pages.len() > MAX_PAGES {
        return look_up_all(&table.slots, chosen);
    }
    let pages: &[[[u32; 16]; 2]] = &table.slots.as_chunks().0.as_chunks().0[ply.pages.clone()];
    for lanes in chosen {
        let slots = to_vector(*lanes);
        let search = |&[low, high]: &[_; 2]| {
            _mm512_permutex2var_epi32(to_vector(low), slots, to_vector(high))
        };
        let mut found = search(&pages[0]);
        let mut beyond =
            _mm512_sub_epi32(slots, _mm512_set1_epi32((ply.pages.start * PAGE) as i32));
        for page in &pages[1..] {
            beyond = _mm512_sub_epi32(beyond, _mm512_set1_epi32(PAGE as i32));
            found = _mm512_mask_blend_epi32(_mm512_movepi32_mask(beyond), search(page), found);
        }
        *lanes = to_lanes(found);
    }
}

/// SplitMix64's output for each lane's state plus `offset`.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
fn mix(states: __m512i, offset: u64) -> __m512i {
    let z = _mm512_add_epi64(states, splat(offset));
    let z =
        _mm512_mullo_epi64(_mm512_xor_si512(z, _mm512_srli_epi64::<30>(z)), splat(MULTIPLIERS[0]));
    let z =
        _mm512_mullo_epi64(_mm512_xor_si512(z, _mm512_srli_epi64::<27>(z)), splat(MULTIPLIERS[1]));
    _mm512_xor_si512(z, _mm512_srli_epi64::<31>(z))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(value: u64) -> __m512i {
    _mm512_set1_epi64(value as i64)
}

#[inline(always)]
fn to_vector(lanes: [u32; 16]) -> __m512i {
    // SAFETY: both types are 512 bits, any of which are valid.
    unsafe { std::mem::transmute(lanes) }
}

#[inline(always)]
fn to_lanes(vector: __m512i) -> [u32; 16] {
    // SAFETY: as above.
    unsafe { std::mem::transmute(vector) }
}
