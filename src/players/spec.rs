//! A player as the user names it.

use std::str::FromStr;

use crate::error::{Error, Result, refuse};
use crate::text::{plain, quoted};

/// A player by name, such as `ai14`, `alphabeta:depth=2` or `mine=ai14:own=1`.
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    /// What reports call it.
    pub(crate) label: String,
    pub(crate) source: Source,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// `NAME[:KEY=VALUE,...]`, as typed.
    Builtin(String),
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
        let label = label.map_or_else(|| plain(player).to_lowercase(), str::to_owned);
        Ok(Self { label, source: Source::Builtin(player.to_owned()) })
    }
}
