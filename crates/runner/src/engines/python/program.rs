//! How Python is started with the adapter.

use std::sync::OnceLock;

use crate::engines::process::Program;
use crate::spec::PlayerSpec;

/// Set by the Python package, so that users' files find the packages that are installed beside it.
pub static INTERPRETER: OnceLock<String> = OnceLock::new();
/// The folder from which the Python package was imported, if this process has it.
pub static PACKAGE_FOLDER: OnceLock<String> = OnceLock::new();

/// The adapter's Python source, which is part of the package `tttbench`.
pub struct AdapterSource {
    pub boot: &'static str,
    /// Each module's path without its extension, and its source.
    pub modules: &'static [(&'static str, &'static str)],
}

/// `service` is the adapter's module that answers, unless it is the one for players.
pub fn program(source: &AdapterSource, service: Option<&str>, spec: &PlayerSpec) -> Program {
    let default = if cfg!(windows) { "python" } else { "python3" };
    let python = INTERPRETER.get().map_or(default, String::as_str);
    let words = [python, "-c", source.boot].into_iter().chain(service).map(String::from).collect();
    let mut program = Program::of_words(&format!("{python} for {}", spec.name), words, spec);
    program.inherits_hash_seed = false;
    program
}
