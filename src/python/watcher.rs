//! Sees what a player in a worker's process or in a file reads of its positions.

use std::sync::Arc;

use pyo3::prelude::*;
use tttbench_core::players::{Observation, Observed};

use super::position::Position;

#[pyclass(frozen, module = "tttbench._native")]
pub struct Watcher(Arc<Observed>);

#[pymethods]
impl Watcher {
    #[new]
    fn new() -> Self {
        Self(Observed::new("", &Arc::default()))
    }

    /// A copy of the position that reports to this watcher.
    #[pyo3(signature = (position, is_like_remote = false))]
    fn watch(&self, position: &Position, is_like_remote: bool) -> Position {
        let Position { position, known, seed, .. } = position;
        let observed = Some(self.0.clone());
        Position { position: position.clone(), known, seed: *seed, observed, is_like_remote }
    }

    fn notes(&self) -> Vec<&'static str> {
        let all = [(Observation::History, "history"), (Observation::Random, "random")];
        all.into_iter().filter(|&(seen, _)| self.0.has(seen)).map(|(_, word)| word).collect()
    }
}
