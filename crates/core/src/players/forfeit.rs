//! How a player fails to answer.

use serde::{Deserialize, Serialize};

use super::clock::OUT_OF_TIME;
use crate::error::{Error, ErrorKind};
use crate::message::{Message, message};
use crate::text::{counted, printable};

/// Why a player gave no policy.
#[derive(Debug)]
pub enum Fault {
    /// The player loses this game, and the run goes on.
    Forfeit(Box<Forfeit>),
    /// The run cannot go on.
    Error(Error),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    /// The kind of fault in a word or two, by which forfeits are counted.
    pub reason: String,
    /// What happened, and the likely cure. It may have several lines.
    pub detail: Message,
}

impl Forfeit {
    /// The reason of a player that does not answer in time. Its process is then ended.
    pub const TIMEOUT: &str = "timeout";

    pub fn on_time() -> Self {
        Self { reason: OUT_OF_TIME.to_owned(), detail: "its clock ran out".into() }
    }

    pub fn is_on_time(&self) -> bool {
        self.reason == OUT_OF_TIME
    }
}

/// A forfeit's detail, or why a program could not start, cut to what happened, where, and the hint.
pub fn in_one_line(detail: &Message) -> Message {
    let mut lines = detail.lines().map(str::trim);
    let what = lines.next().unwrap_or_default();
    let place = lines.clone().find(|line| line.starts_with("File \""));
    // A program that crashes says why in the last line of its standard error.
    let errors = lines.clone().skip_while(|line| !line.starts_with("its standard error")).skip(1);
    let last_words = errors.take_while(|line| !line.starts_with("hint: ")).last();
    let aside = if what.contains("it crashed") { last_words } else { place };
    let list = Vec::from_iter(lines.clone().take_while(|line| line.starts_with('"')));
    let list = (what.ends_with(':') && !list.is_empty()).then(|| format!(" {}", list.join(" or ")));
    let hint = lines.rfind(|line| line.starts_with("hint: ")).map(|line| &line["hint: ".len()..]);
    let aside = list.or(aside.map(|aside| format!(" ({aside})"))).unwrap_or_default();
    let hint = hint.map(|hint| message!("; {}", detail.excerpt(hint)));
    message!("{}{aside}{}", detail.excerpt(what), hint.unwrap_or_default())
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Fault {
    /// Outside a game there is nothing to forfeit, and a forfeit ends the job.
    pub fn into_error(self) -> Error {
        match self {
            Self::Forfeit(late) if late.reason == Forfeit::TIMEOUT => Error::late(late.detail),
            Self::Forfeit(forfeit) => Error::new(ErrorKind::Bot, forfeit.detail),
            Self::Error(error) => error,
        }
    }
}

/// What one player forfeited for one reason.
#[derive(Clone, Debug, Serialize)]
pub struct ForfeitCount {
    pub player: String,
    pub reason: String,
    pub count: u64,
    /// What is counted: `game`, or `position`.
    #[serde(skip)]
    pub unit: &'static str,
    /// What happened the first time.
    pub detail: Message,
}

impl ForfeitCount {
    /// One for each player and reason, in the order of their first occurrence.
    pub fn sum(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for more in all {
            match sums.iter_mut().find(|sum| sum.player == more.player && sum.reason == more.reason)
            {
                Some(sum) => sum.count += more.count,
                None => sums.push(more),
            }
        }
        sums
    }

    pub fn summary(&self) -> String {
        let [player, reason] = [&self.player, &self.reason].map(|text| printable(text));
        format!("{player} forfeited {} ({reason})", counted(self.count, self.unit))
    }

    pub fn complaint(&self) -> Message {
        let link = if self.count == 1 { ":" } else { "; the first time," };
        message!("{}{link} {}", self.summary(), &self.detail)
    }
}
