//! The class `Twister`, with which `_draws.py` stands in for `random.getrandbits`.

use pyo3::prelude::*;
use tttbench_runner::engines::python;

#[pyclass(module = "tttbench._native")]
pub struct Twister(python::Twister);

#[pymethods]
impl Twister {
    #[new]
    fn new() -> Self {
        Self(python::Twister::default())
    }

    fn seed(&mut self, seed: u32) {
        self.0.seed(seed);
    }

    fn bits(&mut self, count: u32) -> u32 {
        self.0.bits(count)
    }
}
