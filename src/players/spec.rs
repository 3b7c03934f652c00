//! A player as the user names it.

use std::path::PathBuf;
use std::str::FromStr;

use super::Settings;
use crate::error::{Error, Result, refuse};
use crate::text::{plain, quoted};

/// A player by name, such as `ai14`, `alphabeta:depth=2` or `mine=cmd:python3 bot.py`.
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    /// What reports call it.
    pub(crate) label: String,
    pub(crate) source: Source,
    /// Where its paths start and its program runs, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) settings: Settings,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// `NAME[:KEY=VALUE,...]`, as typed.
    Builtin(String),
    /// The command after `cmd:`.
    Bot(String),
    /// The command after `gtp:`.
    Engine(String),
}

impl Source {
    fn of(player: &str) -> Self {
        let (prefix, rest) = player.split_once(':').unwrap_or_default();
        match plain(prefix).to_lowercase().as_str() {
            "cmd" => Self::Bot(rest.trim().to_owned()),
            "gtp" => Self::Engine(rest.trim().to_owned()),
            _ => Self::Builtin(player.to_owned()),
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (label, player) = match text.split_once('=') {
            Some((label, player)) if !label.contains(':') => (Some(label.trim()), player.trim()),
            _ => (None, text.trim()),
        };
        if player.is_empty() || label == Some("") {
            refuse!("{} names no player: write NAME or LABEL=NAME", quoted(text));
        }
        let source = Source::of(player);
        let label = match (label, &source) {
            (None, Source::Builtin(_)) => plain(player).to_lowercase(),
            _ => label.unwrap_or(player).to_owned(),
        };
        Ok(Self { label, source, folder: None, settings: Settings::default() })
    }
}
