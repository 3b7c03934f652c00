//! What `--set` can change for one player.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::players::Clock;
use tttbench_core::text::{
    did_you_mean, duration, listed, one_of, parse_duration, parse_whole, plain, quoted,
};

const KEYS: [&str; 7] = ["move-time", "clock", "depth", "nodes", "dir", "restart", "passes"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnSettings {
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub dir: Option<PathBuf>,
    /// Whether each game gets a fresh process.
    pub restart: bool,
    /// Whether a GTP engine is told of passes.
    pub passes: bool,
}

/// `[LABEL.]KEY=VALUE`, with a key and a value that are valid.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// Without a label, the setting is for every player that is a program.
    pub(super) label: Option<String>,
    pub(super) key: String,
    pub(super) value: String,
}

impl OwnSettings {
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let switch =
            || one_of(value, "switch", &[true, false], |on| if on { "true" } else { "false" });
        match &*normal(key) {
            "move-time" => match parse_duration(value)? {
                Duration::ZERO => refuse!("a bot needs at least 1ms"),
                time => self.move_time = Some(time),
            },
            "clock" => self.clock = Some(value.parse()?),
            "depth" => self.depth = Some(parse_whole(value, 1..=1000)?),
            "nodes" => self.nodes = Some(parse_whole(value, 1..=u64::MAX)?),
            "dir" => self.dir = Some(value.into()),
            "restart" => self.restart = switch()?,
            "passes" => self.passes = switch()?,
            unknown => {
                let (keys, hint) = (listed(KEYS, "and"), did_you_mean(unknown, KEYS));
                refuse!("{} is no setting (there are {keys}){hint}", quoted(key))
            }
        }
        Ok(())
    }

    /// The settings that were given, each with its value.
    fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let switch = |is_on: bool| is_on.then(|| "true".to_owned());
        let values = [
            self.move_time.map(duration),
            self.clock.map(|clock| clock.to_string()),
            self.depth.map(|depth| depth.to_string()),
            self.nodes.map(|nodes| nodes.to_string()),
            self.dir.as_ref().map(|dir| dir.display().to_string()),
            switch(self.restart),
            switch(self.passes),
        ];
        KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    }

    /// Refuses any setting that is not among `keys`. `whom` names their owner in the message.
    pub fn allow_only(&self, keys: &[&[&str]], whom: &str) -> Result<()> {
        let keys = keys.concat();
        match self.given().find(|(key, _)| !keys.contains(key)) {
            Some((key, _)) => {
                refuse!("{whom} has no setting {key}; it takes {}", listed(keys, "and"))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for OwnSettings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(
            &Vec::from_iter(self.given().map(|(key, value)| format!("{key}={value}"))).join(", "),
        )
    }
}

fn normal(key: &str) -> String {
    plain(key).trim().to_lowercase().replace('_', "-")
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let split = |(at, _): (usize, _)| match typed[..at].rsplit_once('.') {
            Some((label, key)) => (Some(label), key, &typed[at + 1..]),
            None => (None, &typed[..at], &typed[at + 1..]),
        };
        // A label may hold dots and equals signs too.
        let mut splits = typed.match_indices('=').map(split);
        let known = splits.clone().find(|(_, key, _)| KEYS.contains(&&*normal(key)));
        let Some((label, key, value)) = known.or_else(|| splits.next_back()) else {
            refuse!(
                "{} sets nothing: write LABEL.KEY=VALUE, as in mine.clock=10+0.1",
                quoted(typed)
            );
        };
        OwnSettings::default().set(key, value)?;
        Ok(Self {
            label: label.map(|label| label.trim().to_owned()),
            key: key.to_owned(),
            value: value.to_owned(),
        })
    }
}
