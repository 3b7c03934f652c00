//! `--reports`: a folder with a page for each player of a class.

use std::collections::HashSet;
use std::path::{Component, Path};
use std::sync::Mutex;

use tttbench_core::control::lock;
use tttbench_core::error::{Error, Result};
use tttbench_core::io::OutputFile;
use tttbench_core::text::marks::{Marks, Wording};
use tttbench_core::text::plain;
use tttbench_runner::spec::PlayerSpec;

use super::job::Job;
use super::output::{OutputOptions, all_written};
use crate::catalog::GameSpec;
use crate::commands::audit::{OwnPage, Submission};
use crate::report::{Style, feedback};

/// The most characters in a page's name. Even at four bytes each, they fit every file system.
const LONGEST_NAME: usize = 50;

pub struct ReportFolder<'a> {
    players: &'a [PlayerSpec],
    game: GameSpec,
    marks: Option<Marks>,
    /// Each player's page, and the file for it.
    files: Vec<(OwnPage, OutputFile)>,
    writes: Mutex<Vec<Result<()>>>,
}

impl<'a> ReportFolder<'a> {
    pub fn new(
        folder: &Path,
        players: &'a [PlayerSpec],
        game: GameSpec,
        output: &OutputOptions,
        job: &Job,
    ) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::file("make the folder", folder, cause))?;
        let address = address(folder, &output.page_folders());
        let file = |name: String| {
            let path = folder.join(&name);
            output.spare_file(&path)?;
            let link = format!("{address}{}", escaped(name.as_bytes()));
            Ok((OwnPage { name, link }, OutputFile::new(&path)?))
        };
        let names = file_names(players.iter().map(|player| player.label.as_str()));
        let files = names.into_iter().map(file).collect::<Result<_>>()?;
        Ok(Self { players, game, marks: job.named_marks, files, writes: Mutex::default() })
    }

    /// Writes a student's page. `None` if that fails.
    pub fn write(&self, place: usize, submission: &Submission) -> Option<OwnPage> {
        let (player, (own, file)) = (&self.players[place], &self.files[place]);
        let reading = player.settings.remarks.reading(&player.label);
        let name = reading.as_ref().map_or_else(|| player.style(), |it| it.style.clone());
        let own_marks = if name == "cs50" { Marks::Xo } else { Marks::Ox };
        let wording = Wording { marks: self.marks.unwrap_or(own_marks), ..Wording::default() };
        let style = Style { name: &name, terms: reading.as_ref().and_then(|it| it.terms.as_ref()) };
        let written =
            file.write(&feedback(submission, self.game, style, player.python_file(), wording));
        let own = written.is_ok().then(|| own.clone());
        lock(&self.writes).push(written);
        own
    }

    pub fn finish(self) -> Result<()> {
        all_written(lock(&self.writes).drain(..))
    }
}

/// The start of a link into `folder` from a page in any of `origins`. It is relative if one such
/// link suits them all, so that the pages can be moved or sent together.
fn address(folder: &Path, origins: &[&Path]) -> String {
    let whole = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or_default();
    let part = |part: Component| match part {
        Component::Normal(name) => format!("{}/", escaped(name.as_encoded_bytes())),
        // Windows puts `\\?\` before a drive's letter.
        Component::Prefix(drive) => drive.as_os_str().to_string_lossy().replace(r"\\?\", "/"),
        _ => "/".to_owned(),
    };
    let target = whole(folder);
    let origins = HashSet::<_>::from_iter(origins.iter().map(|origin| whole(origin)));
    let relative = origins.iter().filter(|_| origins.len() == 1).find_map(|origin| {
        let mut ancestors = origin.ancestors().enumerate();
        let (up, rest) =
            ancestors.find_map(|(up, it)| Some((up, target.strip_prefix(it).ok()?)))?;
        Some("../".repeat(up) + &String::from_iter(rest.components().map(part)))
    });
    relative
        .unwrap_or_else(|| format!("file://{}", String::from_iter(target.components().map(part))))
}

/// A file's name as a part of an address.
fn escaped(name: &[u8]) -> String {
    let escape = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    name.iter().map(escape).collect()
}

/// Names that stay inside a folder, and that differ even where letter case does not count.
fn file_names<'a>(labels: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |label| {
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let mut stem = String::from_iter(plain(label).chars().map(safe).take(LONGEST_NAME));
        // A leading `-` would be taken for an option, or for a spreadsheet formula.
        stem.insert_str(0, if stem.starts_with('-') { "_" } else { "" });
        // Windows reserves these names for devices.
        let letters = stem.trim_end_matches(char::is_numeric).to_lowercase();
        stem.extend(["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*letters).then_some('_'));
        let copies = (2..).map(|copy| format!("{stem}-{copy}"));
        let mut stems = std::iter::once(stem.clone()).chain(copies);
        stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default() + ".html"
    };
    labels.map(name).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_are_safe_and_distinct() {
        let labels = ["../a", "___a", "___A", "___a-2", "José", "Jose\u{301}", "NUL", "C:\\x"];
        let stems = ["___a", "___a-2", "___A-3", "___a-2-2", "José", "José-2", "NUL_", "C__x"];
        assert_eq!(super::file_names(labels.into_iter()), stems.map(|stem| format!("{stem}.html")));
    }
}
