//! The board's symmetries, applied to keys and proofs.

use arrayvec::ArrayVec;

use super::proof::Proof;
use super::squares::{first, only};
use super::table::Key;
use crate::mnk::Symmetries;

pub struct KeySymmetries(pub Symmetries);

/// One of the symmetries, by its number. 0 changes nothing.
pub type Symmetry = usize;

impl KeySymmetries {
    pub fn image(&self, set: u64, symmetry: Symmetry) -> u64 {
        self.0.images_of_word(set)[symmetry]
    }

    /// The key that a position shares with its mirror images, and the symmetry that gives it.
    pub fn canonical_key(&self, key: Key) -> (Key, Symmetry) {
        let rank =
            |(Key([high, low]), _): &(Key, Symmetry)| u128::from(*high) << 64 | u128::from(*low);
        self.keys(key).min_by_key(rank).unwrap_or((key, 0))
    }

    /// The symmetries that leave a position unchanged, other than the identity.
    pub fn preserving(&self, key: Key) -> ArrayVec<Symmetry, 8> {
        let unchanged = self.keys(key).skip(1).filter(|(image, _)| *image == key);
        unchanged.map(|(_, symmetry)| symmetry).collect()
    }

    fn keys(&self, Key(sets): Key) -> impl Iterator<Item = (Key, Symmetry)> {
        let (first, second) = (self.0.images_of_word(sets[0]), self.0.images_of_word(sets[1]));
        (0..self.0.maps.len())
            .map(move |symmetry| (Key([first[symmetry], second[symmetry]]), symmetry))
    }

    /// The same proof for the position's image.
    pub fn transform(&self, proof: Proof, symmetry: Symmetry) -> Proof {
        let square = proof.square.and_then(|square| first(self.image(only(square), symmetry)));
        Proof { square, zone: self.image(proof.zone, symmetry), ..proof }
    }

    /// Undoes `transform`.
    pub fn transform_back(&self, proof: Proof, symmetry: Symmetry) -> Proof {
        self.transform(proof, Symmetries::INVERSES[symmetry])
    }
}
