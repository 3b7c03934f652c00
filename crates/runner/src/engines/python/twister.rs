//! The numbers of Python's `random` after `random.seed`, for a function that draws only a few.
//!
//! Python fills and mixes all 624 words of its Mersenne Twister before the first number, which takes
//! longer than a small function does. Here the first of those passes is a constant, and a word is
//! mixed only when it is drawn.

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

const fn spread(word: u32, factor: u32) -> u32 {
    (word ^ (word >> 30)).wrapping_mul(factor)
}

pub struct Twister {
    words: [u32; WORDS],
    next: usize,
}

impl Default for Twister {
    fn default() -> Self {
        Self { words: UNSEEDED, next: 0 }
    }
}

impl Twister {
    pub fn seed(&mut self, seed: u32) {
        // Each pass goes round once, and ends at word 1.
        let add_seed = |word: u32, last| (word ^ spread(last, 1_664_525)).wrapping_add(seed);
        let mix = |word: u32, last, index| (word ^ spread(last, 1_566_083_941)).wrapping_sub(index);
        let (words, mut last) = (&mut self.words, UNSEEDED[0]);
        for index in 1..WORDS {
            last = add_seed(UNSEEDED[index], last);
            words[index] = last;
        }
        last = add_seed(words[1], last);
        words[1] = last;
        for (index, word) in (2..).zip(&mut words[2..]) {
            last = mix(*word, last, index);
            *word = last;
        }
        (words[0], words[1], self.next) = (1 << 31, mix(words[1], last, 1), 0);
    }

    /// As `random.getrandbits`, for 1 to 32 bits.
    pub fn bits(&mut self, count: u32) -> u32 {
        let (words, index) = (&mut self.words, self.next);
        self.next = (index + 1) % WORDS;
        let joined = (words[index] & (1 << 31)) | (words[self.next] & !(1 << 31));
        let mut word =
            words[(index + AHEAD) % WORDS] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        words[index] = word;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        (word ^ (word >> 18)) >> (32 - count.clamp(1, 32))
    }
}
