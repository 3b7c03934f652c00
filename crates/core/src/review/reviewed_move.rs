//! One move with its values, as results list it.

use serde::Serialize;

use crate::any_game::AnyGame;
use crate::game::{Move, MoveSet, MoveWord, Picture, Verdict};
use crate::search::annotation::Annotation;
use crate::search::mistake::Mistake;

/// Values are for the side that moves, and `None` where they were not solved.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewedMove {
    #[serde(rename = "move")]
    pub mv: MoveWord,
    pub move_number: usize,
    pub side: &'static str,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
    /// The margin that `expert` expects, where the value is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_before: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_after: Option<f64>,
    pub mistake: Option<bool>,
    pub kind: Option<Mistake>,
    /// The length of the forced win that the move missed or allowed, in the winner's moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_in: Option<u8>,
    /// The moves that keep the value, or else those that win or block.
    pub best: Option<Vec<MoveWord>>,
    /// The moves that every format shows in place of a mistake.
    pub better: Vec<MoveWord>,
    /// Whether the move is part of an opening that the players were given.
    pub given: bool,
    #[serde(skip)]
    pub board: Option<Box<MistakeBoard>>,
}

/// The position before a mistake, with the cell that was played and the better ones.
#[derive(Clone, Debug)]
pub struct MistakeBoard {
    pub picture: Picture,
    pub played: Move,
    pub better: MoveSet,
}

impl ReviewedMove {
    pub fn new(game: &AnyGame, annotation: &Annotation<AnyGame>, is_drawn: bool) -> Self {
        let Annotation { state, mv, before, after, best, tactic, is_given, .. } = annotation;
        let (kind, better) = (annotation.mistake(), annotation.better());
        let best =
            best.clone().or(tactic.filter(|it| Some(it.missed) == kind).map(|it| it.moves.into()));
        let cells = better.iter().map(|mv| game.cell(state, mv));
        let words = |moves: MoveSet| moves.into_iter().map(|mv| game.move_word(mv)).collect();
        let is_judged = *is_given || kind.is_some() || before.and(*after).is_some();
        let board = || {
            let (picture, played) = (game.picture(state), game.cell(state, *mv));
            Box::new(MistakeBoard { picture, played, better: cells.collect() })
        };
        Self {
            mv: game.move_word(*mv),
            move_number: annotation.number,
            side: game.seat_name(game.mover(state)),
            before: *before,
            after: *after,
            estimate_before: annotation.estimates[0],
            estimate_after: annotation.estimates[1],
            mistake: is_judged.then_some(kind.is_some()),
            kind,
            win_in: annotation.win_in(),
            best: best.map(words),
            better: words(better),
            given: *is_given,
            board: (is_drawn && kind.is_some()).then(board),
        }
    }
}
