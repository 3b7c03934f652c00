//! Randomness that is addressed rather than shared.
//!
//! Every random number is a pure function of the seed and of what it is for, so threads, shards
//! and resuming cannot change a game.

use std::convert::Infallible;

/// SplitMix64's increment.
pub const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
/// SplitMix64's two multipliers.
pub const MULTIPLIERS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

/// What a stream is for. The numbers are part of every seeded result.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The draws from players' policies.
    Moves = 0,
    /// The random numbers that players draw for themselves.
    Players = 1,
    /// Hidden cards or tiles.
    Deal = 2,
    /// The order of listed openings, and the moves of random ones.
    Opening = 3,
    /// The order of the players at a table.
    Seating = 4,
    /// Who meets whom at the tables of a tournament.
    Tables = 5,
    /// The games from which an audit draws its positions.
    Sample = 6,
    /// The order in which an audit tries moves that are equally promising.
    LossSearch = 7,
}

/// The address of an endless stream of numbers, each of which addresses another stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(pub u64);

impl Stream {
    /// The stream that one pairing of a run uses for one purpose.
    pub fn new(seed: u64, purpose: Purpose, pairing: u64) -> Self {
        Self(seed).branch(purpose as u64).branch(pairing)
    }

    /// Output `index` of SplitMix64 seeded with this address.
    #[inline]
    pub fn at(self, index: u64) -> u64 {
        let mut z = self.0.wrapping_add(Self::offset(index));
        z = (z ^ (z >> 30)).wrapping_mul(MULTIPLIERS[0]);
        z = (z ^ (z >> 27)).wrapping_mul(MULTIPLIERS[1]);
        z ^ (z >> 31)
    }

    /// What SplitMix64 has added to its state when it makes output `index`.
    #[inline]
    pub fn offset(index: u64) -> u64 {
        index.wrapping_add(1).wrapping_mul(GAMMA)
    }

    #[inline]
    pub fn branch(self, index: u64) -> Self {
        Self(self.at(index))
    }

    /// The draw of a game's ply: the low half of an output for even plies, the high half for odd.
    #[inline]
    pub fn draw(self, ply: u64) -> u32 {
        (self.at(ply / 2) >> (ply % 2 * 32)) as u32
    }

    /// Tells sequences apart, the same way on every platform. It is no defence against forgery.
    pub fn digest(values: impl IntoIterator<Item = impl Into<u64>>) -> u64 {
        values.into_iter().fold(Self(0), |stream, value| stream.branch(value.into())).0
    }

    /// The outputs in order, for `rand`'s shuffles and ranges.
    pub fn rng(self) -> Rng {
        Rng { stream: self, next: 0 }
    }
}

/// Scales a draw to `0..total`, unevenly by at most `total` parts in 2^32.
#[inline]
pub fn below(draw: u32, total: u32) -> u32 {
    ((u64::from(draw) * u64::from(total)) >> 32) as u32
}

/// The place of the first weight whose running sum exceeds `draw`'s share of the total.
pub fn by_weight(mut weights: impl Iterator<Item = u64> + Clone, draw: u32) -> Option<usize> {
    let total: u128 = weights.clone().map(u128::from).sum();
    let (target, mut running) = ((u128::from(draw) * total) >> 32, 0);
    weights.position(|weight| {
        running += u128::from(weight);
        running > target
    })
}

/// A [`Stream`] read in order. `rand`'s own generators differ between platforms and releases.
#[derive(Clone, Debug)]
pub struct Rng {
    stream: Stream,
    next: u64,
}

impl rand::TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|output| (output >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.next += 1;
        Ok(self.stream.at(self.next - 1))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.try_next_u64()?.to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}

/// A seed for a run that names none, short enough to retype.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng as _;

    #[test]
    fn a_stream_is_splitmix64() {
        let reference = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        let mut rng = Stream(1_234_567).rng();
        for (index, expected) in (0..).zip(reference) {
            assert_eq!(Stream(1_234_567).at(index), expected);
            assert_eq!(rng.next_u64(), expected);
        }
    }

    #[test]
    fn two_plies_share_one_output() {
        let stream = Stream(7);
        let joined = u64::from(stream.draw(4)) | u64::from(stream.draw(5)) << 32;
        assert_eq!(joined, stream.at(2));
    }
}
