//! Finds the data files that a player names, such as an opening book or a table of values.

use std::collections::BTreeSet;
use std::path::Path;

use glob::Pattern;

use super::Code;
use super::content::{has_extension, is_code, is_weights};

/// No player reads its own log, and some write theirs only now and then.
const LOG_EXTENSIONS: &str = "log out err";
/// Their files differ between machines.
const SYSTEM_FOLDERS: [&str; 4] = ["/proc", "/sys", "/etc", "/usr/share"];
const MAX_FOLDERS: usize = 20;
/// A pattern that fits more files, or a longer string, is no file's name.
const MAX_MATCHES: usize = 100;
const MAX_LENGTH: usize = 300;

impl Code {
    /// `home` is the folder of the file that holds these strings.
    pub(super) fn add_data_named_by<'a>(
        &mut self,
        strings: impl Iterator<Item = &'a str>,
        home: &Path,
    ) {
        // A string with a slash at its start may be the end of a path, as in `HERE + "/book"`.
        let strings = strings.flat_map(|it| [it, it.trim_start_matches('/')]);
        let strings = BTreeSet::from_iter(strings.filter(|it| (1..MAX_LENGTH).contains(&it.len())));
        let bases = BTreeSet::from([home, &self.folder].map(|it| Path::new(".").join(it)));
        let paths = || bases.iter().flat_map(|base| strings.iter().map(|it| base.join(it)));
        paths().for_each(|path| self.add_if_data(&path));
        // A folder and a file may be named apart, as in `os.path.join("data", "book.json")`.
        let folders = paths().filter(|path| path.is_dir()).take(MAX_FOLDERS);
        for folder in folders.chain(bases.iter().cloned()) {
            for name in strings.iter().filter(|it| Path::new(it).extension().is_some()) {
                self.add_if_data(&folder.join(name));
                self.add_matches(&folder, name);
            }
        }
    }

    /// For a name with a gap, as in `f"values_{side}.pkl"` or `"book%d.txt"`.
    fn add_matches(&mut self, folder: &Path, name: &str) {
        let ends = name.find(['{', '%']).zip(name.rfind('}').or(name.rfind('%').map(|it| it + 1)));
        let Some((start, Some(end))) = ends.map(|(gap, end)| (&name[..gap], name.get(end + 1..)))
        else {
            return;
        };
        // `{name}.json` would fit every result in the folder.
        if start.is_empty() && end.starts_with('.') {
            return;
        }
        let start = Pattern::escape(&folder.join(start).to_string_lossy());
        let found = glob::glob(&format!("{start}*{}", Pattern::escape(end))).into_iter().flatten();
        let found = Vec::from_iter(found.flatten().take(MAX_MATCHES + 1));
        if found.len() <= MAX_MATCHES {
            found.iter().for_each(|path| self.add_if_data(path));
        }
    }

    pub(super) fn add_if_data(&mut self, path: &Path) {
        if path.is_file()
            && let Ok(path) = path.canonicalize()
            && !(has_extension(&path, LOG_EXTENSIONS) || is_code(&path) && !is_weights(&path))
            && !SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
        {
            self.data.insert(path);
        }
    }
}
