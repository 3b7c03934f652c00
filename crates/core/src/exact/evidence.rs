//! What an exact result rests on.

use serde::Serialize;

use crate::any_game::AnyGame;
use crate::message::{Message, message};
use crate::players::{Ask, PlayerFactory};
use crate::text::counted;

/// How a result was obtained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Sampled,
    Exact,
    /// Computed from samples of a player's answers.
    Estimated,
}

impl Method {
    pub fn name(self) -> &'static str {
        ["sampled", "exact", "estimated"][self as usize]
    }
}

/// Why a player is taken to play as a result assumes, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The user vouches that the position alone decides.
    Trusted,
    /// The player was asked again after some other orders of moves.
    SpotChecks,
    /// The player was asked after every order of moves that can arise.
    EveryHistory,
    /// The player is built in, or is a table.
    ByConstruction,
}

impl Evidence {
    /// The evidence for one player, given whether it was asked after every history.
    pub fn of(factory: &PlayerFactory<AnyGame>, after_every_history: bool) -> Self {
        match factory.ask {
            _ if !factory.capabilities.needs_testing() => Self::ByConstruction,
            Ask::Once => Self::Trusted,
            _ if after_every_history && !factory.may_answer_from_a_cache() => Self::EveryHistory,
            _ => Self::SpotChecks,
        }
    }

    /// How often and how thoroughly the bots were asked, to follow the word "asked".
    pub fn describe(self, questions: u64) -> Option<String> {
        let times = counted(questions, "time");
        Some(match self.caveat() {
            _ if self == Self::ByConstruction => return None,
            None => format!("{times}, after every order of moves that can arise"),
            Some(caveat) => format!("{times}; {caveat}"),
        })
    }

    /// What keeps the result from being a proof, if anything does.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Trusted => Some("it is trusted that the position alone decides each move"),
            Self::SpotChecks => Some("spot checks agreed, but not every order of moves was tried"),
            Self::EveryHistory | Self::ByConstruction => None,
        }
    }

    /// A claim with its caveat.
    pub fn qualify(self, claim: Message) -> Message {
        self.caveat().map_or_else(|| claim.clone(), |caveat| message!("{} ({caveat})", &claim))
    }
}
