//! `tttbench._native`, on which the package in `python/tttbench` is built. It runs the commands of
//! the command line, so the two cannot differ.

mod batch;
mod function;
mod position;
mod raised;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyNone;
use tttbench_core::error::Error;
use tttbench_runner::engines::python::INTERPRETER;
use tttbench_runner::spec::{PlayerSpec, Source};

use crate::cli::{self, caller};
use crate::report::Format;
use function::PythonFunction;
use raised::{Raised, exception};

/// What the package gives for a player: its label if it has one, its name, its body, and the JSON
/// of its version if that is to be stored.
#[derive(FromPyObject)]
struct HostPlayer(Option<String>, String, Body, Option<String>);

#[derive(FromPyObject)]
enum Body {
    Rows(Vec<[String; 2]>),
    /// The callback that starts the function, and the size of its batches if it takes any.
    Function(Py<PyAny>, Option<usize>),
    /// A player that is given by its name alone.
    Named(#[allow(dead_code)] Py<PyNone>),
}

/// Texts by the name of their format.
type Texts = Vec<(String, String)>;

/// Runs a command. Gives its exit code, its report and its warnings.
#[pyfunction]
fn call(
    py: Python,
    arguments: Vec<String>,
    host_players: Vec<HostPlayer>,
) -> PyResult<(u8, Texts, Vec<String>)> {
    let raised = Raised::default();
    let player = |HostPlayer(label, name, body, version)| {
        let own = |source| PlayerSpec::new(&name, &name, source);
        let player = match body {
            Body::Named(_) => name.parse()?,
            Body::Rows(rows) => own(Source::Rows(rows.into())),
            Body::Function(start, batch_size) => own(Source::Function(Arc::new(PythonFunction {
                start,
                batch_size,
                raised: raised.for_player(),
            }))),
        };
        let version = version.map(|json| serde_json::from_str(&json)).transpose();
        let version = version.map_err(|cause| Error::input(cause.to_string()))?;
        Ok(PlayerSpec { label: label.unwrap_or_else(|| player.label.clone()), version, ..player })
    };
    let players =
        host_players.into_iter().map(player).collect::<Result<_, _>>().map_err(exception)?;
    let answer = py.detach(|| caller::call(&arguments, players, raised.poll()));
    raised.take()?;
    let texts = answer.report.into_iter().map(|(format, text)| (format.name().to_owned(), text));
    Ok((answer.exit.map_err(exception)? as u8, texts.collect(), answer.warnings))
}

/// Writes the text whose format the file's name implies.
#[pyfunction]
fn save(py: Python, texts: Texts, path: PathBuf) -> PyResult<()> {
    let known =
        texts.into_iter().filter_map(|(name, text)| Some((Format::from_name(&name)?, text)));
    let report = known.collect();
    py.detach(|| caller::save(&report, &path)).map_err(exception)
}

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
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<position::Position>()?;
    module.add_function(wrap_pyfunction!(position::read_position, module)?)?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(save, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
