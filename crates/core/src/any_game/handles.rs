//! The states and keys of a game whose type is known only at run time.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

const OTHER_GAME: &str = "a state is used only with the game that made it";

/// A handle to a state. Copies share it until one of them is played on.
#[derive(Clone)]
pub struct AnyState(Arc<dyn Any + Send + Sync>);

impl AnyState {
    pub(super) fn new(state: impl Any + Send + Sync) -> Self {
        Self(Arc::new(state))
    }

    #[inline]
    pub(super) fn get<S: Any>(&self) -> &S {
        self.0.downcast_ref().expect(OTHER_GAME)
    }

    pub(super) fn get_mut<S: Any + Clone + Send + Sync>(&mut self) -> &mut S {
        if Arc::strong_count(&self.0) > 1 {
            *self = Self::new(self.get::<S>().clone());
        }
        Arc::get_mut(&mut self.0).and_then(<dyn Any + Send + Sync>::downcast_mut).expect(OTHER_GAME)
    }
}

/// All the bytes that a game's own key feeds to a hasher. Different keys must feed different bytes.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnyKey(SmallVec<[u8; 32]>);

impl AnyKey {
    pub(super) fn new(key: impl Hash) -> Self {
        let mut recorder = Recorder(Self::default());
        key.hash(&mut recorder);
        recorder.0
    }
}

struct Recorder(AnyKey);

impl Hasher for Recorder {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.0.extend_from_slice(bytes);
    }

    /// Arrays begin with their length. In one byte, it leaves most keys short enough to be inline.
    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.0.0.push(number.min(u8::MAX.into()) as u8);
        if number >= u8::MAX.into() {
            self.write(&number.to_le_bytes());
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("a key is recorded, and never hashed")
    }
}
