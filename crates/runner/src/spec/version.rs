//! What tells one version of a player's code from another.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// Records and shards store it, so every name here is part of a file format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// The player's name without the folders of its code, which differ between machines.
    pub name: String,
    /// A digest for each file, or for each function and value that a Python function uses. A part
    /// may have several, as `KIND:DIGEST` with spaces between them and the most exact first.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<String, String>,
    /// How the player's Python process hashes strings, if its moves may follow the order of a set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_order: Option<String>,
    /// The strings of a Python function that name files. Only the package gives them.
    #[serde(default, skip_serializing)]
    pub named_files: Vec<String>,
    /// In the run that has found this version.
    #[serde(skip)]
    pub data_files: Vec<DataFile>,
}

/// A file that the player names. It counts unless it changes during the run, as a log does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    /// Its key in `parts`.
    pub name: String,
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
}

impl DataFile {
    /// The kind of its digest.
    pub const READ: &str = "data:";
    /// Replaces that in a record's first line, so it is as long. Nothing is compared with it.
    pub const WRITTEN: &str = "made:";

    pub fn new(name: String, path: PathBuf) -> Self {
        let stamp = path.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
        Self { name, path, stamp }
    }

    fn is_written(&self) -> bool {
        Self::new(String::new(), self.path.clone()).stamp != self.stamp
    }
}

impl Version {
    /// Removes and gives the parts for files that have been written since the version was found.
    pub fn take_written_files(&mut self) -> Vec<(String, String)> {
        let written = self.data_files.extract_if(.., |file| file.is_written());
        written.filter_map(|file| self.parts.remove_entry(&file.name)).collect()
    }

    /// Removes the files that an earlier part of the same run has made or written.
    pub fn forget_files_written_in(&mut self, earlier: &Self) {
        let is_read = |digest: &String| digest.starts_with(DataFile::READ);
        self.parts.retain(|name, it| !is_read(it) || earlier.parts.get(name).is_some_and(is_read));
    }

    /// The parts that both have, with different content. A module that only one has may be
    /// installed on the other machine.
    pub fn changed_parts<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let changed = self.parts.iter().filter(|(name, own)| {
            other.parts.get(*name).is_some_and(|other| digests_differ(own, other))
        });
        changed.map(|(name, _)| name.as_str())
    }

    pub fn orders_sets_differently(&self, other: &Self) -> bool {
        matches!((&self.set_order, &other.set_order), (Some(own), Some(other)) if own != other)
    }
}

/// The first kind of digest that both have decides.
fn digests_differ(own: &str, other: &str) -> bool {
    let kind = |digest: &str| digest.find(':').map(|end| digest[..end].to_owned());
    let mut pairs = own
        .split(' ')
        .filter_map(|own| Some((own, other.split(' ').find(|other| kind(other) == kind(own))?)));
    pairs.next().is_some_and(|(own, other)| own != other)
}
