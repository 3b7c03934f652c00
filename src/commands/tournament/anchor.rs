//! `--anchor`, which fixes one player's rating.

use std::str::FromStr;

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::message::{message, option};
use tttbench_core::text::{did_you_mean, plain, quoted};

const LARGEST_ELO: f64 = 1e5;

#[derive(Clone, Debug)]
pub struct Anchor {
    label: String,
    pub elo: f64,
}

impl Anchor {
    /// The anchor's place among `labels`.
    pub fn place<'a>(&self, labels: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
        let place =
            labels.clone().position(|label| label.to_lowercase() == self.label.to_lowercase());
        place.ok_or_else(|| {
            let hint = did_you_mean(&self.label, labels);
            Error::input(message!(
                "{} names {}, who does not play{hint}",
                option("anchor"),
                quoted(&self.label)
            ))
        })
    }
}

impl FromStr for Anchor {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let (label, elo) = typed.rsplit_once('=').unwrap_or_default();
        match plain(elo).trim().parse::<f64>() {
            Ok(elo) if elo.abs() <= LARGEST_ELO => Ok(Self { label: label.trim().to_owned(), elo }),
            _ => refuse!("{} is not a player with its rating, such as ai2=1000", quoted(typed)),
        }
    }
}
