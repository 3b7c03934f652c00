//! The board's symmetries, applied to keys and proofs.

use arrayvec::ArrayVec;

use super::proof::Proof;
use super::squares::{first, only};
use super::table::Key;
use crate::games::mnk::Symmetries;

pub struct Mirrors(pub Symmetries);

/// One of the symmetries, by its number. 0 changes nothing.
pub type Mirror = usize;

impl Mirrors {
    pub fn image(&self, set: u64, mirror: Mirror) -> u64 {
        self.0.images_of_word(set)[mirror]
    }

    /// The key that a position shares with its mirror images, and the mirror that leads there.
    pub fn shared_key(&self, key: Key) -> (Key, Mirror) {
        let rank =
            |(Key([high, low]), _): &(Key, Mirror)| u128::from(*high) << 64 | u128::from(*low);
        self.keys(key).min_by_key(rank).unwrap_or((key, 0))
    }

    /// The mirrors that leave a position as it is, but for 0.
    pub fn keeping(&self, key: Key) -> ArrayVec<Mirror, 8> {
        self.keys(key)
            .skip(1)
            .filter(|(image, _)| *image == key)
            .map(|(_, mirror)| mirror)
            .collect()
    }

    fn keys(&self, Key(sets): Key) -> impl Iterator<Item = (Key, Mirror)> {
        let (first, second) = (self.0.images_of_word(sets[0]), self.0.images_of_word(sets[1]));
        (0..self.0.maps.len()).map(move |mirror| (Key([first[mirror], second[mirror]]), mirror))
    }

    /// The same proof for the position's image.
    pub fn turn(&self, proof: Proof, mirror: Mirror) -> Proof {
        let square = proof.square.and_then(|square| first(self.image(only(square), mirror)));
        Proof { square, zone: self.image(proof.zone, mirror), ..proof }
    }

    /// Undoes `turn`.
    pub fn turn_back(&self, proof: Proof, mirror: Mirror) -> Proof {
        self.turn(proof, Symmetries::INVERSES[mirror])
    }
}
