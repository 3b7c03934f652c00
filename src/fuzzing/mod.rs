//! What every parser promises whatever it is fed: no panic, and what is printed reads back.
//! The property tests and the targets in `.ci/fuzz` feed the same functions.

mod checks;
mod game_files;
mod lists;
mod notation;
mod records;
mod replies;
mod shards;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use checks::CHECKS;
pub use game_files::GAME_FILES;
pub use lists::LISTS;
pub use notation::NOTATION;
pub use records::RECORDS;
pub use replies::REPLIES;
pub use shards::SHARDS;
pub use text::TEXT;
pub use words::WORDS;

use tttbench_core::control::Control;
use tttbench_core::text::is_unprintable;

use crate::catalog::GameSpec;
use crate::report::Report;

/// Related parsers.
pub struct Target {
    name: &'static str,
    /// Sound inputs, from which mutations start.
    samples: fn() -> Vec<Vec<u8>>,
    /// Says whether the input was accepted, and panics if a promise is broken.
    read: fn(&[u8]) -> bool,
}

impl Target {
    /// Panics if a parser breaks a promise on this input.
    pub fn feed(&self, input: &[u8]) {
        (self.read)(input);
    }

    /// Puts the samples where `cargo fuzz` looks for this target's corpus.
    pub fn sow(&self) {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join(".ci/fuzz/corpus").join(self.name);
        std::fs::create_dir_all(&corpus).unwrap();
        for (number, sample) in (self.samples)().iter().enumerate() {
            std::fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
        }
    }
}

static CONTROL: LazyLock<Control> = LazyLock::new(|| Control::new(Some(1), Some(4 << 20), |_| {}));

fn samples(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

fn game(name: &str) -> GameSpec {
    name.parse().unwrap()
}

/// A folder for the files that parsers are given.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, content).unwrap();
        path
    }
}

/// Whether an input could name a file outside the scratch folder, such as a device that blocks.
fn may_name_a_path(input: &[u8]) -> bool {
    input.contains(&b'/')
}

/// Checks that a result can be shown in every format, with no terminal control codes.
fn show<R: Report>(report: &R) {
    for &format in R::FORMATS {
        let shown = report.render(format);
        assert!(!shown.contains(|c| c != '\n' && is_unprintable(c)), "{shown:?}");
    }
}
