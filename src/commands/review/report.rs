//! What a review found.

use serde::Serialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::game::{Move, MoveSet, MoveWord, Picture, Verdict};
use tttbench_core::notation::Standing;
use tttbench_core::search::annotation::Annotation;
use tttbench_core::search::mistake::Mistake;

use crate::commands::Header;
use crate::commands::annotated_game::AnnotatedGame;
use crate::commands::refused::Refused;

#[derive(Serialize)]
pub struct Review {
    #[serde(flatten)]
    pub header: Header,
    #[serde(skip)]
    pub sides: [&'static str; 2],
    /// Whether a reader is shown every move of these games, and not just a list of them.
    #[serde(skip)]
    pub is_detailed: bool,
    /// Whether the players go by their labels, and not by their sides.
    #[serde(skip)]
    pub has_labels: bool,
    pub games: Vec<ReviewedGame>,
    /// A record's players by their labels, and otherwise the two sides.
    pub players: Vec<PlayerReview>,
    /// Whether the review was interrupted, so that games are missing.
    pub partial: bool,
    #[serde(skip_serializing_if = "Refused::is_empty")]
    pub refused: Refused,
}

#[derive(Serialize)]
pub struct ReviewedGame {
    /// The game's place in the file, from 1.
    pub number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    pub players: [String; 2],
    pub result: Standing,
    pub forfeit: bool,
    /// Whether the loser's clock ran out.
    pub on_time: bool,
    /// How many of the moves were given to the players as an opening.
    pub opening: usize,
    /// The place in `moves`, from 0, of the mistake after which the value never changed.
    pub decided_by: Option<usize>,
    pub moves: Vec<ReviewedMove>,
    #[serde(skip)]
    pub boards: AnnotatedGame,
}

/// Values are for the side that moves, and `None` where they were not solved.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewedMove {
    #[serde(rename = "move")]
    pub mv: MoveWord,
    pub move_number: usize,
    pub side: &'static str,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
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

#[derive(Serialize)]
pub struct PlayerReview {
    pub player: String,
    pub games: u64,
    pub mistakes: u64,
    pub accuracy: Option<OwnAccuracy>,
}

/// An accuracy without an interval, since the moves of one game are not independent.
#[derive(Serialize)]
pub struct OwnAccuracy {
    pub estimate: f64,
    pub random: f64,
    pub positions: u64,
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
