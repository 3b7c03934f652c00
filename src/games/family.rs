//! How a game's name leads to its rules, and how a command gets at them.

use std::fmt::Display;

use super::{AnyGame, BoardGame, RankedGame};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{Game, MAX_SEATS};

/// Games that differ only in their options, such as the size of the board. A value is one of them,
/// and displays as its name.
pub trait GameFamily: Copy + Display {
    const FAMILY: Family;

    /// Reads `name:options`, where the name is one of the family's.
    fn named(name: &str, options: &str) -> Result<Self>;

    /// Makes the rules, and hands them to the task.
    fn run<T: GameTask>(self, task: T, control: &Control) -> Result<T::Output>;

    /// The same on one of the family's representations.
    fn run_on<T: GameTask>(self, _board: &str, task: T, control: &Control) -> Result<T::Output> {
        self.run(task, control)
    }
}

/// What can be said of a family without making its rules.
pub struct Family {
    pub title: &'static str,
    /// What `--game` takes before the colon.
    pub names: &'static [&'static str],
    /// How the help lists its games.
    pub forms: &'static [&'static str],
    /// Of the files that serve this family alone.
    pub extensions: &'static [&'static str],
    /// The styles of Python player that play this family alone.
    pub styles: &'static [&'static str],
    /// What `--board` can choose among, the quickest last.
    pub representations: &'static [&'static str],
    /// What to tell someone who names one of this family's players in another game.
    pub wrong_game_hint: fn(player: &str, game: &str, ladder: &[String]) -> Option<String>,
    /// The default rounds of a tournament of the ladder, if the usual number would take too long.
    pub ladder_rounds: Option<u64>,
    /// The games of the family that the contract is tested on.
    #[cfg(test)]
    pub samples: &'static [&'static str],
    pub is_ranked: bool,
    pub has_margin: bool,
}

impl Family {
    /// A family with the rules `G`, whose names need no options.
    pub const fn of<G: Game>(names: &'static [&'static str]) -> Self {
        Self {
            title: G::TITLE,
            names,
            forms: names,
            extensions: &[],
            styles: &[],
            representations: &[],
            wrong_game_hint: |_, _, _| None,
            ladder_rounds: None,
            #[cfg(test)]
            samples: names,
            is_ranked: G::IS_RANKED,
            has_margin: G::HAS_MARGIN,
        }
    }
}

/// The refusal of whatever needs a board that both players see.
pub fn has_no_board(title: &str) -> Error {
    Error::input(format!(
        "{title} has a random deal and hidden hands, so it has no positions to list, search, solve \
             or audit, and no exact odds; `match`, `tournament`, `check`, `judge`, `play`, \
             `players` and `bot` work with it"
    ))
}

/// Work that is written once for all games, and compiled for each. A task for board games alone
/// implements `board_game`, and one that treats all games alike implements `any_game`.
pub trait GameTask: Sized {
    type Output;

    /// How many play, in a game that has a choice.
    fn seats(&self) -> usize {
        MAX_SEATS
    }

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<Self::Output> {
        self.any_game(game, control)
    }

    fn ranked_game<G: RankedGame>(self, game: G, control: &Control) -> Result<Self::Output> {
        self.any_game(game, control)
    }

    fn any_game<G: AnyGame>(self, _game: G, _control: &Control) -> Result<Self::Output> {
        Err(has_no_board(G::TITLE))
    }
}
