//! m,n,k games: two players take squares in turn, and k in a row wins. Tic-tac-toe is 3,3,3.

mod board;
mod evaluation;
#[cfg(test)]
mod exact_tests;
mod expert;
mod geometry;
mod notation;
mod players;
mod rules;
mod shape;
mod solver;
mod symmetry;
mod tactical_suite;

pub use board::Bits;
pub use rules::{Mnk, OnBits, State};
pub use shape::Shape;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::MAX_WORDS;

use super::{Family, GameFamily, LoadedGame};
use board::{Board, CELLS_A_SIDE, Flat, Grid};
use geometry::Geometry;
use rules::TITLE;
use symmetry::Symmetries;

impl GameFamily for Shape {
    const FAMILY: Family = Family {
        default_title: "tic-tac-toe",
        forms: &["ttt", "mnk:W,H,K", "mnk:N", "gomoku", "gomoku:N,exact=true"],
        representations: &["grid", "flat", "bits"],
        samples: &[
            "ttt",
            "mnk:4,2,3",
            "mnk:4,4,4",
            "mnk:1,5,2",
            "mnk:9,8,4",
            "gomoku:9,exact=true",
            "mnk:20,14,3",
        ],
        wrong_game_hint: players::wrong_game_hint,
        ..Family::new(TITLE, &["ttt", "tictactoe", "tic-tac-toe", "mnk", "gomoku"])
    };

    fn named(name: &str, options: &str) -> Result<Self> {
        match (name, options) {
            ("mnk", _) => Self::parse(options),
            ("gomoku", _) => Self::parse_gomoku(options),
            (_, "") => Ok(Self::TIC_TAC_TOE),
            _ => refuse!("{name} has no options; other boards are mnk:W,H,K"),
        }
    }

    fn load(self, board: Option<&str>, _: usize) -> Result<LoadedGame> {
        Ok(LoadedGame::Board(match board {
            Some(name @ ("grid" | "flat")) if self.width.max(self.height) > CELLS_A_SIDE => {
                refuse!(
                    "the board {name} has sides of up to {CELLS_A_SIDE}; only bits holds {self}"
                )
            }
            Some("grid") => AnyGame::new(Mnk::<Grid, 4>::new(self)),
            Some("flat") => AnyGame::new(Mnk::<Flat, 4>::new(self)),
            _ => self.on_bits(),
        }))
    }
}

impl Shape {
    /// The game on its quickest board.
    pub fn on_bits(self) -> AnyGame {
        match self.squares() {
            ..=64 => AnyGame::new(OnBits::<1>::new(self)),
            65..=256 => AnyGame::new(OnBits::<4>::new(self)),
            _ => AnyGame::new(OnBits::<MAX_WORDS>::new(self)),
        }
    }
}
