//! A `*` in the path of a Python player, which stands for every file that it matches.

use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::text::{listed, quoted};

use super::{PlayerSpec, PythonFile, Source};

/// Python leaves the first, and a zip file from a Mac the second.
const MADE_BY_TOOLS: [&str; 2] = ["__pycache__", "__MACOSX"];

impl PlayerSpec {
    #[doc(hidden)]
    pub fn has_wildcard(&self) -> bool {
        matches!(&self.source, Source::Python(PythonFile { path, .. }) if is_starred(path) && !path.is_file())
    }

    /// A player for each match, labelled by what was matched, in the order of their paths. A folder
    /// that lacks the file is left out with a warning, unless `keeps_lacking`.
    #[doc(hidden)]
    pub fn with_wildcards_expanded(
        self,
        keeps_lacking: bool,
        control: &Control,
    ) -> Result<Vec<Self>> {
        let (Source::Python(file), true) = (&self.source, self.has_wildcard()) else {
            return Ok(vec![self]);
        };
        let pattern = quoted(&file.path.to_string_lossy());
        let (mut found, lacking): (Vec<_>, Vec<_>) =
            matches(&file.path)?.into_iter().partition(|it| it.0.is_file());
        if found.is_empty() {
            refuse!("no file matches {pattern}");
        } else if keeps_lacking {
            found.extend(lacking);
        } else if !lacking.is_empty() {
            let names = listed(lacking.iter().map(|(_, parts)| quoted(&parts.join("/"))), "and");
            control.warn(&format!("left out, for lack of the file in {pattern}: {names}"));
        }
        found.sort();
        let runs_in_its_folder = file.path.parent().is_some_and(is_starred);
        let player = |(path, mut parts): (PathBuf, Vec<String>)| {
            let call = if file.call.is_empty() { String::new() } else { format!(":{}", file.call) };
            let name = format!("{}{}{call}", file.prefix(), path.display());
            parts.splice(..0, (self.label != self.name).then(|| self.label.clone()));
            let source = Source::Python(PythonFile { path, runs_in_its_folder, ..file.clone() });
            Self { label: parts.join("/"), name, source, ..self.clone() }
        };
        Ok(found.into_iter().map(player).collect())
    }

    #[doc(hidden)]
    pub fn python_file(&self) -> Option<&Path> {
        if let Source::Python(file) = &self.source { Some(&file.path) } else { None }
    }

    /// If a `*` matched the player's folder, but the file is not in it: what is there instead.
    #[doc(hidden)]
    pub fn missing_file(&self) -> Option<String> {
        const MAX_NAMED: usize = 5;
        let Source::Python(PythonFile { path, runs_in_its_folder: true, .. }) = &self.source else {
            return None;
        };
        let folder = path.ancestors().skip(1).find(|it| it.is_dir()).filter(|_| !path.is_file())?;
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let names = entries.map(|it| it.file_name().to_string_lossy().into_owned());
        let mut names = Vec::from_iter(names.filter(|name| !name.starts_with('.')));
        names.sort_by_key(|name| (!name.to_lowercase().contains(".py"), name.clone()));
        let more = (names.len() > MAX_NAMED).then(|| "more".to_owned());
        let there = match names.is_empty() {
            true => "nothing".to_owned(),
            false => listed(names.iter().take(MAX_NAMED).map(|it| quoted(it)).chain(more), "and"),
        };
        let wanted = quoted(&path.strip_prefix(folder).ok()?.to_string_lossy());
        Some(format!("there is no file {wanted}; the folder holds {there}"))
    }
}

fn is_starred(path: &Path) -> bool {
    path.to_string_lossy().contains('*')
}

/// Each path, with what the stars matched in each of its parts. Once a star has matched a folder,
/// the folder yields a path even if nothing in it fits the rest of the pattern.
fn matches(pattern: &Path) -> Result<Vec<(PathBuf, Vec<String>)>> {
    let mut found = vec![(PathBuf::new(), Vec::new())];
    let mut parts = pattern.components().peekable();
    while let Some(part) = parts.next() {
        let text = part.as_os_str().to_string_lossy();
        let (Component::Normal(_), Some((before, _)), Some((_, after))) =
            (part, text.split_once('*'), text.rsplit_once('*'))
        else {
            found.iter_mut().for_each(|(path, _)| path.push(part));
            continue;
        };
        let escaped = Vec::from_iter(text.split('*').map(Pattern::escape)).join("*");
        let Some(wanted) = Pattern::new(&escaped).ok().filter(|_| !text.contains("**")) else {
            refuse!(
                "{} has two stars in a row; write one * for each level of folders",
                quoted(&text)
            );
        };
        let skip_hidden = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
        for (folder, matched) in std::mem::take(&mut found) {
            let found_before = found.len();
            let place = Path::new(".").join(&folder);
            let entries = place.is_dir().then(|| place.read_dir()).transpose();
            for entry in
                entries.map_err(|cause| Error::file("read", &folder, cause))?.into_iter().flatten()
            {
                let name = entry.map_err(|cause| Error::file("read", &folder, cause))?.file_name();
                let (path, name) = (folder.join(&name), name.to_string_lossy());
                let is_right_kind = match parts.peek() {
                    None => path.is_file(),
                    Some(_) => path.is_dir() && !MADE_BY_TOOLS.contains(&&*name),
                };
                if is_right_kind && wanted.matches_with(&name, skip_hidden) {
                    let starred = name
                        .get(before.len()..name.len() - after.len())
                        .filter(|it| !it.is_empty());
                    found.push((
                        path,
                        [&matched[..], &[starred.unwrap_or(&name).to_owned()]].concat(),
                    ));
                }
            }
            if found.len() == found_before && !matched.is_empty() {
                found.push((folder.join(part), matched));
            }
        }
    }
    Ok(found)
}
