//! Reads and saves the results that later checks are compared with.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::Deserialize;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::{OutputFile, read_json, read_start};
use tttbench_core::message::{message, option};
use tttbench_core::text::{printable, quoted, size};

use super::snapshot::Snapshot;
use super::stored::{Baseline, Key, StoredCheck};

/// Version 2 adds sampled audits and audits of one side. Version 3 adds a sample's moves and counts
/// of blunders, and drops `varies`. A baseline has the lowest version that can hold it.
const VERSION: u32 = 3;
/// How much is read of a file that does not begin as a baseline does, to see if it is one.
const MAX_TO_RECOGNISE: u64 = 64 << 20;
/// The bytes that a string takes in a map, besides its text.
const BYTES_PER_STRING: usize = 80;

/// Each check's result, by its name.
type Results = HashMap<String, Snapshot>;

impl Default for Baseline {
    fn default() -> Self {
        Self { baseline: 1, checks: Vec::new() }
    }
}

impl Baseline {
    /// Reads a baseline that has just these checks, given by name and key.
    pub(super) fn read(path: &Path, checks: &[(&str, &Key)], control: &Control) -> Result<Results> {
        let advise = |error: Error| match path.exists() {
            true => error,
            false => error.followed_by(message!("; {} writes one", option("save_baseline"))),
        };
        let text = read_json(path, control.memory()).map_err(advise)?;
        control.check_memory(text.as_deref().map_or(u64::MAX, bytes_to_read), "the baseline")?;
        let in_file = |error: Error| error.within(path.display());
        let baseline = Self::parse(&text.unwrap_or_default()).map_err(in_file)?;
        baseline.require_same(checks).map_err(in_file)?;
        Ok(baseline.checks.into_iter().map(|stored| (stored.name, stored.result)).collect())
    }

    /// A place to save one: a new file, an empty one or an earlier baseline.
    pub fn destination(path: &Path) -> Result<OutputFile> {
        let file = OutputFile::new(path)?;
        if !file.is_stream() && path.exists() && !Self::is_replaceable(file.target()) {
            refuse!("{} exists and is no baseline; name another file", path.display());
        }
        Ok(file)
    }

    /// A baseline that is damaged further on, as by a conflict in Git, is recognised by its start.
    fn is_replaceable(path: &Path) -> bool {
        let is_ours = |start: String| {
            let has = |version| start.starts_with(&format!(r#"{{"baseline":{version},"checks":["#));
            start.is_empty() || (1..=VERSION).any(has)
        };
        let whole = || read_json(path, MAX_TO_RECOGNISE).ok().flatten();
        read_start(path).is_ok_and(is_ours)
            || whole().is_some_and(|text| Self::parse(&text).is_ok())
    }

    /// The destination is checked again, since it may have changed while the checks ran.
    pub fn save(&self, path: &Path, control: &Control) -> Result<()> {
        let text = self.to_json();
        Self::destination(path)?.write(&text)?;
        let bytes = bytes_to_read(&text);
        if bytes > control.memory() {
            let size = size(bytes);
            control.advise(&message!(
                "to read this baseline, `check` needs a {} of about {size}",
                option("memory")
            ));
        }
        Ok(())
    }

    fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            baseline: u64,
        }
        match serde_json::from_str(text) {
            Err(cause) => refuse!(message!(
                "this is not a baseline ({cause}); {} writes one",
                option("save_baseline")
            )),
            Ok(Versioned { baseline }) if baseline > VERSION.into() => {
                refuse!("the baseline has version {baseline}, which needs a newer tttbench")
            }
            Ok(_) => serde_json::from_str(text)
                .map_err(|cause| Error::input(format!("the baseline is damaged ({cause})"))),
        }
    }

    fn require_same(&self, checks: &[(&str, &Key)]) -> Result<()> {
        let stored: HashMap<&str, &StoredCheck> =
            self.checks.iter().map(|stored| (&*stored.name, stored)).collect();
        let names: HashSet<&str> = checks.iter().map(|&(name, _)| name).collect();
        let mut faults = Vec::from_iter(checks.iter().filter_map(|&(name, key)| {
            let Some(stored) = stored.get(name) else {
                return Some(format!("it has no check named {}", quoted(name)));
            };
            let (name, was, now) = (quoted(name), printable(&stored.subject), key.subject());
            let is_same = stored.key.as_ref().map_or(stored.subject == now, |own| own == key);
            (!is_same).then(|| format!("its check {name} was {was}, and is now {now}"))
        }));
        let gone = self.checks.iter().filter(|stored| !names.contains(&*stored.name));
        faults.extend(gone.map(|stored| format!("its check {} is gone", quoted(&stored.name))));
        if faults.is_empty() {
            return Ok(());
        }
        refuse!(message!(
            "the baseline does not match the checks: {}. Save a new one with {}",
            faults.join("; "),
            option("save_baseline")
        ))
    }

    pub(super) fn add(&mut self, name: &str, key: &Key, result: Snapshot) {
        if result.sample.is_some() || result.blunders.is_some() {
            self.baseline = VERSION;
        } else if matches!(key, Key::Audit { side, .. } if !side.are_both()) {
            self.baseline = self.baseline.max(2);
        }
        let (name, subject) = (name.to_owned(), key.subject());
        self.checks.push(StoredCheck { name, subject, key: Some(key.clone()), result });
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a baseline has only text keys") + "\n"
    }
}

/// The memory that a baseline's text and its content take together.
fn bytes_to_read(text: &str) -> u64 {
    let strings = text.bytes().filter(|&byte| byte == b'"').count() / 2;
    (text.len() + strings * BYTES_PER_STRING) as u64
}
