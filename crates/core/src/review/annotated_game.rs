//! A game move by move, with its boards and what each move did to its value, for a page to show.

use std::sync::Arc;

use crate::any_game::{AnyGame, AnyState};
use crate::game::{Move, MoveSet, Picture, PositionText, SmallBoards, Squares, Verdict};
use crate::notation::Standing;
use crate::search::annotation::Annotation;
use crate::search::mistake::Mistake;

#[derive(Clone, Debug)]
pub struct AnnotatedGame {
    pub start: Picture,
    pub sides: [&'static str; 2],
    pub first_mover: usize,
    pub plies: Vec<Ply>,
    /// The state of the game in the last position.
    pub standing: Standing,
    pub winning_cells: MoveSet,
    pub counts_discs: bool,
}

#[derive(Clone, Debug)]
pub struct Ply {
    /// Passes are not counted, so a pass has the number of the next move.
    pub number: usize,
    pub seat: usize,
    /// A pass has the index one past the last cell.
    pub cell: Move,
    /// For the mover, before and after the move, where they are known.
    pub values: [Option<Verdict>; 2],
    pub estimates: [Option<f64>; 2],
    pub mistake: Option<Mistake>,
    /// Whether something is wrong with the move, even if it was given or its side is not judged.
    is_flawed: bool,
    /// The length of the forced win that the mistake missed or allowed, in the winner's moves.
    pub win_in: Option<u8>,
    /// The cells that are proved to avoid the mistake.
    pub better: MoveSet,
    /// Whether the move is part of an opening that the players were given.
    pub is_given: bool,
    /// Each seat's cells after the move.
    held: [Squares; 2],
    small_boards: Option<SmallBoards>,
    text: Option<Arc<PositionText>>,
    /// The seat that is to move next.
    pub next_seat: usize,
    pub is_pass: bool,
}

impl AnnotatedGame {
    /// Only the mistakes of the `judged` seats are marked.
    pub fn new(
        game: &AnyGame,
        start: &AnyState,
        annotations: &[Annotation<AnyGame>],
        judged: &[usize],
    ) -> Self {
        let ply = |it: &Annotation<AnyGame>| {
            let next = game.after(&it.state, it.mv);
            let (seat, after) = (game.mover(&it.state), game.picture(&next));
            let mistake = it.mistake().filter(|_| judged.contains(&seat));
            let better = mistake.map_or(MoveSet::EMPTY, |_| it.better());
            Ply {
                number: it.number,
                seat,
                cell: game.cell(&it.state, it.mv),
                values: [it.before, it.after],
                estimates: it.estimates,
                mistake,
                is_flawed: it.flaw().is_some(),
                win_in: mistake.and(it.win_in()),
                better: better.into_iter().map(|mv| game.cell(&it.state, mv)).collect(),
                is_given: it.is_given,
                held: [0, 1].map(|seat| after.held(seat)),
                small_boards: after.small_boards,
                text: after.text,
                next_seat: game.mover(&next),
                is_pass: Some(it.mv) == game.pass(),
            }
        };
        let end = annotations.last().map_or(start.clone(), |last| game.after(&last.state, last.mv));
        Self {
            start: game.picture(start),
            sides: [0, 1].map(|seat| game.seat_name(seat)),
            first_mover: game.mover(start),
            plies: annotations.iter().map(ply).collect(),
            standing: game.status(&end).into(),
            winning_cells: game.winning_cells(&game.picture(&end)).into(),
            counts_discs: game.has_discs(),
        }
    }

    pub fn picture_after(&self, ply: &Ply) -> Picture {
        let holder = |cell| ply.held.iter().position(|cells| cells.contains(Move(cell as u16)));
        Picture {
            cells: (0..self.start.cells.len()).map(holder).collect(),
            small_boards: ply.small_boards,
            text: ply.text.clone(),
            ..self.start.clone()
        }
    }

    pub fn end(&self) -> Picture {
        self.plies.last().map_or_else(|| self.start.clone(), |ply| self.picture_after(ply))
    }

    pub fn is_unfinished(&self) -> bool {
        self.standing == Standing::Playing
    }

    pub fn first_mistake(&self) -> Option<&Ply> {
        self.plies.iter().find(|ply| ply.mistake.is_some())
    }

    /// The index of the ply after which the loser is known to be lost to the end, if the value
    /// before that ply is unknown.
    pub fn lost_after(&self) -> Option<usize> {
        self.last_change().filter(|&last| self.plies[last].values == [None, Some(Verdict::Loss)])
    }

    /// The index of the wrong move after which the value of a finished game never changed.
    pub fn deciding_ply(&self) -> Option<usize> {
        let last = self.last_change().filter(|_| !self.is_unfinished())?;
        self.plies[last].values[1].filter(|_| self.plies[last].is_flawed).map(|_| last)
    }

    /// The index of the last ply that changed the value, or may have.
    fn last_change(&self) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.values[0].is_none() || ply.values[0] != ply.values[1])
    }

    /// How many of the first `plies` are not passes.
    pub fn moves_among(&self, plies: usize) -> u64 {
        self.plies.iter().take(plies).filter(|ply| !ply.is_pass).count() as u64
    }

    pub fn moves(&self) -> u64 {
        self.moves_among(self.plies.len())
    }
}
