//! What tells one version of a player's code from another.

use std::collections::BTreeMap;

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
}

impl Version {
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
