//! The class `Twister`, with which `_draws.py` stands in for `random.getrandbits`.

use std::sync::Mutex;
use std::thread::{self, ThreadId};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use tttbench_core::control::lock;
use tttbench_runner::engines::python;

#[pyclass(frozen, module = "tttbench._native")]
pub struct Twister {
    /// Python's own `getrandbits`, for long numbers and for other threads.
    #[pyo3(get)]
    real: Py<PyAny>,
    /// With the thread that seeded it.
    seeded: Mutex<(python::Twister, Option<ThreadId>)>,
}

#[pymethods]
impl Twister {
    #[new]
    fn new(real: Py<PyAny>) -> Self {
        Self { real, seeded: Mutex::default() }
    }

    fn seed(&self, seed: u32) {
        let (twister, owner) = &mut *lock(&self.seeded);
        twister.seed(seed);
        *owner = Some(thread::current().id());
    }

    #[pyo3(signature = (count, /))]
    fn bits<'py>(&self, count: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(Ok(short @ 1..=u32::BITS)) = count.cast::<PyInt>().ok().map(|it| it.extract())
            && let (twister, Some(owner)) = &mut *lock(&self.seeded)
            && *owner == thread::current().id()
        {
            return twister.bits(short).into_bound_py_any(count.py());
        }
        self.real.bind(count.py()).call1((count,))
    }
}
