//! The rules that the lower rungs try in turn.

use crate::game::{Game, Move, MoveSet, PerfectInfo};
use crate::games::mnk::evaluation::features::{CENTRE, CORNERS};
use crate::games::mnk::{Board, Mnk, State};

/// Each names at most one move: the first of its kind in reading order.
#[derive(Clone, Copy)]
pub enum Rule {
    FirstFree,
    Centre,
    Corner,
    Win,
    Block,
}

impl Rule {
    pub fn suits_any_board(self) -> bool {
        !matches!(self, Self::Centre | Self::Corner)
    }

    #[inline]
    fn apply<B: Board>(self, game: &Mnk<B>, state: &State<B>, free: MoveSet) -> Option<Move> {
        let squares = match self {
            Self::FirstFree => free,
            Self::Centre => free & MoveSet::only(CENTRE),
            Self::Corner => free & CORNERS,
            Self::Win => game.winning_squares(state, game.mover(state)),
            Self::Block => game.winning_squares(state, 1 - game.mover(state)),
        };
        squares.first()
    }
}

/// The move of the first rule that names one, or else every free square.
#[inline]
pub fn follow<B: Board>(rules: &[Rule], game: &Mnk<B>, state: &State<B>) -> MoveSet {
    let free = game.legal(state);
    rules.iter().find_map(|rule| rule.apply(game, state, free)).map_or(free, MoveSet::only)
}
