//! Matches and interactive play for [`AnyGame`].

use super::{BoardScene, Hint, MatchGame, Playable, Scene, hint};
use crate::any_game::{AnyGame, AnyState};
use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, MoveSet, Picture, Start};
use crate::notation::{Notation, StartSpec, board_text, read_move};
use crate::players::{GameLoop, Lease, PlayGame, Turn};
use crate::rng::Rng;

impl MatchGame for AnyGame {
    fn builtin_games<'a>(
        &'a self,
        rules: &'a GameLoop,
        players: &'a mut [Lease<Self>],
    ) -> Option<PlayGame<'a, Self>> {
        self.builtin_games(rules, players)
    }
}

impl Playable for AnyGame {
    fn opening(&self, start: &StartSpec, _: Rng, control: &Control) -> Result<Start<AnyGame>> {
        start.read(self, control)
    }

    fn scene(&self, first: &AnyState, state: &AnyState, moves: &[Move], _: Option<usize>) -> Scene {
        let (picture, mut before, mut last) = (self.picture(state), first.clone(), None);
        if !picture.has_grid() {
            let moves = self.legal(state).into_iter().map(|mv| (mv, String::new()));
            return Scene::Text(picture.draw(&Vec::from_iter(moves), &MoveSet::EMPTY));
        }
        for &mv in moves {
            last = (Some(mv) != self.pass()).then(|| self.cell(&before, mv)).or(last);
            self.play(&mut before, mv);
        }
        Scene::Board(BoardScene {
            last,
            winning: self.winning_cells(&picture),
            legal: self.legal(state).into_iter().map(|mv| self.cell(state, mv)).collect(),
            has_discs: self.has_discs(),
            picture,
        })
    }

    fn board(&self, state: &AnyState) -> Option<String> {
        Some(board_text(self, state))
    }

    fn read(&self, state: &AnyState, typed: &str, told: Option<Notation>) -> Result<Move> {
        read_move(self, state, typed, notation_of(typed, &self.picture(state), told))
    }

    fn hint(turn: &Turn<AnyGame>) -> Result<Hint> {
        hint::on_a_board(turn.game, &turn.view, turn.control)
    }

    fn move_of(mv: Move) -> Move {
        mv
    }

    fn deed(&self, mv: Move) -> String {
        if Some(mv) == self.pass() {
            "passes".into()
        } else {
            format!("plays {}", self.move_name(mv))
        }
    }
}

/// A lone number must mean the same square all game long, whichever squares are still free.
fn notation_of(typed: &str, picture: &Picture, told: Option<Notation>) -> Option<Notation> {
    let number = typed.trim_matches(|c: char| !c.is_alphanumeric());
    match number.len() {
        _ if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) => None,
        2 if picture.cells.len() <= 9 && !picture.has_gravity => Some(Notation::Xy),
        // Columns are typed as they are numbered under the board, and in hints.
        _ if told == Some(Notation::Index) && !picture.has_gravity => told,
        _ => Some(Notation::Number),
    }
}
