//! A player's answers as text, to compare a later version of the player with.

use std::collections::BTreeMap;

use crate::any_game::{AnyGame, AnyState};
use crate::game::Policy;
use crate::notation::board_text;
use crate::players::reply;

/// Enough for all of 3x3, and small enough to commit to a repository.
const MAX_POSITIONS: usize = 10_000;

/// Replies by the number of the move in its game, and then by board.
#[derive(Clone, Debug, Default)]
pub struct PolicySnapshot(pub BTreeMap<usize, BTreeMap<String, String>>);

/// A position that two snapshots answer differently.
pub struct Change<'a> {
    pub move_number: usize,
    pub board: &'a str,
    pub before: &'a str,
    pub now: &'a str,
}

impl PolicySnapshot {
    /// Adds the policies in some positions.
    pub fn extend(&mut self, game: &AnyGame, answers: impl Iterator<Item = (AnyState, Policy)>) {
        let known: usize = self.0.values().map(BTreeMap::len).sum();
        for (ref state, policy) in answers.take(MAX_POSITIONS - known) {
            let replies = self.0.entry(game.move_number(state).unwrap_or(0)).or_default();
            replies.insert(board_text(game, state), reply::write(game, &policy));
        }
    }

    /// The changed answers in the positions that both snapshots have, the earliest moves first.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Change<'a>> {
        self.0.iter().flat_map(move |(&move_number, replies)| {
            replies.iter().filter_map(move |(board, now)| {
                let before = earlier.0.get(&move_number)?.get(board)?;
                (before != now).then_some(Change { move_number, board, before, now })
            })
        })
    }
}
