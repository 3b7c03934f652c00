//! The clues of a sample.

use super::grading::Answered;
use crate::commands::audit::answer::Answer;
use crate::commands::audit::clues::{Clue, clues};
use crate::games::BoardGame;

pub type Pattern = Clue;

pub fn patterns<G: BoardGame>(game: &G, all: &[Answered<G>]) -> Vec<Pattern> {
    let answers = all.iter().enumerate().map(|(index, (position, policy))| Answer {
        index,
        state: &position.start.state,
        policy,
        right: position.right_moves(game),
        value: position.value(),
        reachable: None,
        history: None,
    });
    clues(game, answers)
}
