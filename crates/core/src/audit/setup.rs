//! What an audit is about, whichever player it asks.

use super::comparison::SavedAnswers;
use crate::any_game::AnyGame;
use crate::control::Control;
use crate::exact::Sides;
use crate::game::Start;

#[derive(Clone, Copy)]
pub struct Audit<'a> {
    pub game: &'a AnyGame,
    /// The position from which the game is audited.
    pub root: &'a Start<AnyGame>,
    pub sides: Sides,
    /// An earlier version's answers, to compare with if there is no rival.
    pub baseline: Option<&'a SavedAnswers>,
    pub listing: Listing,
    pub control: &'a Control,
}

/// How much the findings list, beside what they count.
#[derive(Clone, Copy)]
pub struct Listing {
    pub max_cases: usize,
    /// `None` if blunders are not listed apart from other mistakes.
    pub max_blunders: Option<usize>,
    /// Whether the replies are kept for a baseline, and in a sample each chance of a right move.
    pub with_snapshot: bool,
    /// Whether an exact audit's snapshot has those chances too.
    pub with_exact_chances: bool,
}
