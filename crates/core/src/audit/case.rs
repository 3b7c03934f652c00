//! The positions that an audit lists: mistakes, wins put off, and differences between two versions.

use serde::Serialize;

use crate::any_game::{AnyGame, AnyState};
use crate::game::{MoveSet, MoveWord, Picture, Policy, Verdict};
use crate::notation::board_text;
use crate::players::reply;
use crate::search::mistake::{Direction, Mistake};
use crate::stats::Paired;

/// Positions of one kind. In JSON it is the list.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Cases {
    /// The plainest first in a sample. Otherwise those that can arise in the player's own games come
    /// first, then by move. A long list is cut.
    pub listed: Vec<Case>,
    #[serde(skip)]
    pub total: u64,
    #[serde(skip)]
    pub reachable: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub board: String,
    /// The player's candidates; none where it forfeits.
    pub plays: Vec<MoveWord>,
    /// The moves that keep the value, or that win at once.
    pub best: Vec<MoveWord>,
    /// The other player's candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Vec<MoveWord>>,
    #[serde(flatten)]
    pub difference: Option<Difference>,
    /// For a delayed win: whether the player's later moves win against every defence, if known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub still_wins: Option<bool>,
    /// For the side to move.
    pub value: Option<Verdict>,
    /// None in a game whose positions do not tell.
    pub move_number: Option<usize>,
    /// Whether the position can arise in the player's own games. In a sample that is unknown.
    pub reachable: Option<bool>,
    /// For a sampled position: the moves that lead to it, and what went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveWord>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Mistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    /// The length of the win by threats that was missed or allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_in: Option<u8>,
    #[serde(skip)]
    pub node: usize,
    #[serde(skip)]
    pub picture: Picture,
    #[serde(skip)]
    pub mover: &'static str,
    /// The player's candidates, and the moves that they are compared with.
    #[serde(skip)]
    pub squares: [MoveSet; 2],
}

/// How a position's answer compares with the other version's. The order is that of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Worse,
    Better,
    Neither,
}

/// The extra fields of a case that two versions answer differently.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub change: Change,
    /// Each version's chance of a right move. A match does not grade its positions.
    #[serde(skip)]
    pub chances: Option<[f64; 2]>,
    /// The answers with their weights, as a bot would reply.
    #[serde(skip)]
    pub reply: String,
    #[serde(skip)]
    pub other_reply: Option<String>,
    /// The cells of the right moves, unless every move is right.
    #[serde(skip)]
    pub best: MoveSet,
}

impl Case {
    /// A position with the player's moves, and those that they are compared with.
    pub fn new(game: &AnyGame, state: &AnyState, moves: [MoveSet; 2]) -> Self {
        let [plays, best] =
            moves.each_ref().map(|set| set.into_iter().map(|mv| game.move_word(mv)).collect());
        Self {
            board: board_text(game, state),
            plays,
            best,
            other: None,
            difference: None,
            still_wins: None,
            value: None,
            move_number: game.move_number(state),
            reachable: None,
            moves: None,
            kind: None,
            direction: None,
            win_in: None,
            node: 0,
            picture: game.picture(state),
            mover: game.seat_name(game.mover(state)),
            squares: moves.map(|set| set.into_iter().map(|mv| game.cell(state, mv)).collect()),
        }
    }

    /// A position with two versions' answers, which are not graded.
    pub fn of_difference(
        game: &AnyGame,
        state: &AnyState,
        own: &Policy,
        other: Option<&Policy>,
    ) -> Self {
        let mut case = Self::new(
            game,
            state,
            [Some(own), other].map(|it| it.map(Policy::moves).cloned().unwrap_or_default()),
        );
        case.other = Some(std::mem::take(&mut case.best)).filter(|_| other.is_some());
        case.difference = Some(Difference {
            change: Change::Neither,
            chances: None,
            reply: reply::write(game, own),
            other_reply: other.map(|other| reply::write(game, other)),
            best: MoveSet::EMPTY,
        });
        case
    }
}

impl Change {
    pub fn name(self) -> &'static str {
        ["worse", "better", "neither"][self as usize]
    }

    pub(super) fn of([own, other]: [f64; 2]) -> Self {
        match Paired::difference(own, other) {
            0.0 => Self::Neither,
            ..0.0 => Self::Worse,
            _ => Self::Better,
        }
    }
}
