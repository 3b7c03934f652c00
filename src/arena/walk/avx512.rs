//! The walk with AVX-512: sixteen games to a vector.
//!
//! Random numbers need 64-bit lanes, so they come as two vectors: the even lanes' and the odd's.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Range;

use super::table::{FEWEST_SLOTS, Ply, Table};
use super::{BLOCK, Block, Walk};
use crate::arena::Rounds;
use crate::rng::{GAMMA, MULTIPLIERS, Stream};

const VECTORS: usize = BLOCK / 16;

#[target_feature(enable = "avx512f,avx512dq")]
pub fn play(walk: &Walk, rounds: Range<u64>) -> Rounds {
    walk.count(rounds, |table, draws, first_game, block| {
        walk_block(table, draws, first_game, block)
    })
}

#[target_feature(enable = "avx512f,avx512dq")]
fn walk_block(table: &Table, draws: Stream, first_game: u64, block: &mut Block) {
    let every_fourth_game =
        _mm512_mullo_epi64(_mm512_setr_epi64(0, 4, 8, 12, 16, 20, 24, 28), splat(GAMMA));
    let mut games = [[splat(0); 2]; VECTORS];
    for (first, pair) in (first_game..).step_by(32).zip(&mut games) {
        let keys = |game| mix(every_fourth_game, draws.0.wrapping_add(Stream::offset(game)));
        *pair = [keys(first), keys(first + 2)];
    }
    let mut positions = [_mm512_set1_epi32(table.start as i32); VECTORS];
    for (index, plies) in (0..).zip(table.plies.chunks(2)) {
        let offset = Stream::offset(index);
        let draws = plies.iter().any(|ply| ply.draws);
        for (position, &[even, odd]) in positions.iter_mut().zip(&games) {
            let [even, odd] =
                if draws { [mix(even, offset), mix(odd, offset)] } else { [even, odd] };
            *position = step(&plies[0], *position, even, odd);
            if let Some(ply) = plies.get(1) {
                *position = step(
                    ply,
                    *position,
                    _mm512_srli_epi64::<32>(even),
                    _mm512_srli_epi64::<32>(odd),
                );
            }
        }
    }
    // SAFETY: both types are the same number of plain integers.
    block.0 = unsafe { transmute::<[__m512i; VECTORS], [u32; BLOCK]>(positions) };
}

/// Plays one ply, with the draws in the low halves of `even` and `odd`.
#[inline]
#[target_feature(enable = "avx512f")]
fn step(ply: &Ply, positions: __m512i, even: __m512i, odd: __m512i) -> __m512i {
    let mut chosen = _mm512_srli_epi32::<16>(positions);
    if ply.draws {
        let lengths = _mm512_and_si512(positions, _mm512_set1_epi32(0xffff));
        let even = _mm512_mul_epu32(even, lengths);
        let odd = _mm512_mul_epu32(odd, _mm512_srli_epi64::<32>(lengths));
        let high_halves = _mm512_mask_shuffle_epi32::<_MM_PERM_DDBB>(odd, 0x5555, even);
        chosen = _mm512_add_epi32(chosen, high_halves);
    }
    let slots = ply.slots().as_ptr().cast::<i32>();
    // SAFETY: a ply has at least `FEWEST_SLOTS` slots, which is two vectors. Each chosen slot is
    // within its position's run, and the table keeps every run within the ply.
    unsafe {
        if ply.slots().len() == FEWEST_SLOTS {
            _mm512_permutex2var_epi32(
                _mm512_loadu_epi32(slots),
                chosen,
                _mm512_loadu_epi32(slots.add(16)),
            )
        } else {
            _mm512_i32gather_epi32::<4>(chosen, slots)
        }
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
