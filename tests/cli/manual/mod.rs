//! The README, the manual and `--help` show commands that work, and what they really print.

mod links;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod shown_commands;

use std::path::{Path, PathBuf};

/// The folders that hold the README and the pages of the manual.
const MANUAL: [&str; 4] = [".", "docs/guides", "docs/reference", "docs/methods"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(root().join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

/// The pages of some folders, with their texts.
fn pages(folders: &[&str]) -> Vec<(PathBuf, String)> {
    let files = folders.iter().flat_map(|folder| files_in(folder));
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|page| (page.clone(), read(&page))).collect()
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}
