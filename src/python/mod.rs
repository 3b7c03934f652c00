//! `tttbench._native`, on which the package in `python/tttbench` is built.

mod dataset;
mod function;
mod game;
mod position;
mod raised;
mod request;
mod serve;
mod twister;
mod watcher;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use tttbench_runner::engines::python::{INTERPRETER, PACKAGE_FOLDER};

use crate::cli;

/// Runs as the `tttbench` command, including its signal handling. Returns the exit code.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::run_as_process(arguments.into_iter()))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    let executable = module.py().import("sys")?.getattr("executable")?.extract::<String>();
    if let Some(executable) = executable.ok().filter(|path| !path.is_empty()) {
        _ = INTERPRETER.set(executable);
    }
    let package = module.py().import("tttbench")?.getattr("__file__")?.extract::<PathBuf>().ok();
    if let Some(folder) = package.as_ref().and_then(|file| file.ancestors().nth(2)?.to_str()) {
        _ = PACKAGE_FOLDER.set(folder.to_owned());
    }
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<position::Position>()?;
    module.add_class::<request::Report>()?;
    module.add_class::<serve::Listener>()?;
    module.add_class::<serve::Server>()?;
    module.add_class::<twister::Twister>()?;
    module.add_class::<watcher::Watcher>()?;
    module.add_function(wrap_pyfunction!(game::order_of, module)?)?;
    module.add_function(wrap_pyfunction!(position::read_position, module)?)?;
    module.add_function(wrap_pyfunction!(dataset::dataset, module)?)?;
    module.add_function(wrap_pyfunction!(request::call, module)?)?;
    module.add_function(wrap_pyfunction!(request::save, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
