//! What the threads that count a tree share.

use crate::control::Control;
use crate::game::PerfectInfo;

pub const WHAT: &str = "the game tree";

pub struct TreeCounter<'a, G> {
    pub game: &'a G,
    pub control: &'a Control,
    /// Merging mirror images needs a symmetric start: from any other, some images of
    /// a position cannot be reached.
    pub merges_mirror_images: bool,
}

impl<G: PerfectInfo> TreeCounter<'_, G> {
    /// The key under which a state is visited once.
    #[inline]
    pub fn visit_key(&self, state: &G::State) -> G::Key {
        if self.merges_mirror_images {
            self.game.canonical_key(state)
        } else {
            self.game.key(state)
        }
    }

    /// The positions that a visited state stands for.
    pub fn positions(&self, state: &G::State) -> u64 {
        if !self.merges_mirror_images {
            return 1;
        }
        let images = self.game.symmetric_keys(state);
        (images.len() / images.iter().filter(|&image| *image == images[0]).count()) as u64
    }
}
