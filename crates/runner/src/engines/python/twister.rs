//! The numbers of Python's `random` after `random.seed`, for a function that draws only a few.
//!
//! Python fills and mixes all 624 words of its Mersenne Twister before the first number, which takes
//! longer than a small function does. Each step waits for the one before, so the seeds of the turns
//! to come go along in vector lanes at no cost.

use std::array::from_fn;
use std::cell::Cell;

use tttbench_core::game::MAX_PLIES;
use tttbench_core::players::Seeds;
use tttbench_core::vector::Vectors;

/// Half are for the next plies of this game, and half for the first of the next game.
const LANES: usize = 32;
const WORDS: usize = 624;
/// How far ahead the word lies that a word is mixed with.
const AHEAD: usize = 397;

/// The state before any seed is mixed into it.
static UNSEEDED: [u32; WORDS] = {
    let (mut words, mut index) = ([19_650_218; WORDS], 1);
    while index < WORDS {
        words[index] = spread(words[index - 1], 1_812_433_253).wrapping_add(index as u32);
        index += 1;
    }
    words
};

#[inline(always)]
const fn spread(word: u32, factor: u32) -> u32 {
    (word ^ (word >> 30)).wrapping_mul(factor)
}

thread_local! {
    /// Only a guess at what to prepare: it changes no number.
    static EXPECTED: Cell<Option<Seeds>> = const { Cell::new(None) };
}

pub struct Twister {
    words: Vec<[u32; LANES]>,
    /// The seeds of the lanes that nothing has drawn from.
    unused: [Option<u32>; LANES],
    lane: usize,
    next: usize,
}

impl Default for Twister {
    fn default() -> Self {
        Self { words: vec![[0; LANES]; WORDS], unused: [None; LANES], lane: 0, next: 0 }
    }
}

impl Twister {
    /// Notes which game this thread is about to play.
    pub fn expect(seeds: Seeds) {
        EXPECTED.set(Some(seeds));
    }

    pub fn seed(&mut self, seed: u32) {
        self.lane = self.unused.iter().position(|&it| it == Some(seed)).unwrap_or_else(|| {
            let seeds = seeds_from(seed).unwrap_or([seed; LANES]);
            Vectors::detect().run(
                #[inline(always)]
                || fill(&mut self.words, seeds),
            );
            self.unused = seeds.map(Some);
            0
        });
        (self.unused[self.lane], self.next) = (None, 0);
    }

    /// As `random.getrandbits`, for 1 to 32 bits.
    pub fn bits(&mut self, count: u32) -> u32 {
        let (words, lane, index) = (&mut self.words, self.lane, self.next);
        self.next = (index + 1) % WORDS;
        let joined = (words[index][lane] & (1 << 31)) | (words[self.next][lane] & !(1 << 31));
        let mut word =
            words[(index + AHEAD) % WORDS][lane] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        words[index][lane] = word;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        (word ^ (word >> 18)) >> (32 - count.clamp(1, 32))
    }
}

/// This seed and those that are likely to follow, if it is of the expected game.
fn seeds_from(seed: u32) -> Option<[u32; LANES]> {
    let this = EXPECTED.get()?;
    let first = (0..MAX_PLIES).find(|&ply| this.at(ply) == seed)?;
    let next = Seeds { game_id: this.game_id + 1, ..this };
    Some(from_fn(|lane| match lane.checked_sub(LANES / 2) {
        None => this.at(first + lane as u64),
        Some(ply) => next.at(ply as u64),
    }))
}

/// Each of the two passes goes round once, and ends at word 1.
#[inline(always)]
fn fill(words: &mut [[u32; LANES]], seeds: [u32; LANES]) {
    let mut last = [UNSEEDED[0]; LANES];
    let mut add_seeds = |before: [u32; LANES]| {
        for lane in 0..LANES {
            last[lane] = (before[lane] ^ spread(last[lane], 1_664_525)).wrapping_add(seeds[lane]);
        }
        last
    };
    for index in 1..WORDS {
        words[index] = add_seeds([UNSEEDED[index]; LANES]);
    }
    words[1] = add_seeds(words[1]);
    let mut last = words[1];
    let mut mix = |word: &mut [u32; LANES], index: u32| {
        for lane in 0..LANES {
            last[lane] = (word[lane] ^ spread(last[lane], 1_566_083_941)).wrapping_sub(index);
        }
        *word = last;
    };
    for (index, word) in (2..).zip(&mut words[2..]) {
        mix(word, index);
    }
    mix(&mut words[1], 1);
    words[0] = [1 << 31; LANES];
}
