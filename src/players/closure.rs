//! A Rust closure as a player, and what it sees.

use std::fmt;
use std::sync::Arc;

use super::{Fault, Kind, Player, PlayerFactory, Turn};
use crate::error::Error;
use crate::game::{self, MoveWord, PerfectInfo, Picture, Policy, Status};

/// A position, as shown to a [`PlayerSpec::from_fn`](super::PlayerSpec::from_fn) player.
///
/// Side 0 moves first and side 1 second. Columns and rows count from 0, from the top left. It
/// displays as its rows, such as `o../.x./...`.
///
/// ```
/// use tttbench::{Move, Position};
///
/// fn winning_moves(position: &Position) -> Vec<Move> {
///     let wins = |&mv: &Move| {
///         position.after(mv).is_some_and(|next| next.winner() == Some(position.mover()))
///     };
///     position.legal_moves().into_iter().filter(wins).collect()
/// }
/// ```
pub struct Position<'a> {
    state: Box<dyn AnyState<'a> + 'a>,
    picture: Picture,
}

/// A move that [`Position::legal_moves`] gave. It displays as `b2`, or as `pass`.
///
/// ```
/// use tttbench::{Match, PlayerSpec};
///
/// let last = PlayerSpec::from_fn("last", |position| Vec::from_iter(position.legal_moves().pop()));
/// assert!(Match::new(last, "ai14".parse()?).exact().run()?.score() < 0.5);
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    mv: game::Move,
    square: Option<(usize, usize)>,
    word: MoveWord,
}

impl<'a> Position<'a> {
    fn new<G: PerfectInfo>(game: &'a G, state: G::State) -> Self {
        Self { picture: game.picture(&state), state: Box::new((game, state)) }
    }

    /// The number of columns.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// assert_eq!(position.width(), 3);
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn width(&self) -> usize {
        self.picture.width
    }

    /// The number of rows.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// assert_eq!(position.height(), 3);
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn height(&self) -> usize {
        self.picture.cells.len() / self.width()
    }

    /// The side that holds a square; `None` if it is empty or off the board.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// let centre_is_free = position.cell(1, 1).is_none();
    /// assert_eq!(centre_is_free, position.legal_moves().iter().any(|mv| mv.to_string() == "b2"));
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn cell(&self, column: usize, row: usize) -> Option<usize> {
        *self.picture.cells.chunks(self.width()).nth(row)?.get(column)?
    }

    /// The side to move.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// let marks = 9 - position.legal_moves().len();
    /// assert_eq!(position.mover(), marks % 2);
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn mover(&self) -> usize {
        self.state.mover()
    }

    /// The side that has won, if one has.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// let next = position.after(position.legal_moves()[0]).unwrap();
    /// assert!(next.winner().is_none_or(|side| side == position.mover()));
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn winner(&self) -> Option<usize> {
        let Status::Over(outcome) = self.state.status() else { return None };
        outcome.winner()
    }

    /// The legal moves in reading order; none once the game is over.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// assert!(position.legal_moves().is_sorted_by_key(|mv| mv.square().map(|(_, row)| row)));
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        let square = |index: usize| {
            (index < self.picture.cells.len()).then(|| (index % self.width(), index / self.width()))
        };
        let describe = |mv| {
            let (cell, word) = self.state.cell_and_word(mv);
            Move { mv, square: square(cell.index()), word }
        };
        self.state.legal().into_iter().map(describe).collect()
    }

    /// The position after a move; `None` if the move is not legal here.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// let mv = position.legal_moves()[0];
    /// assert!(position.after(mv).unwrap().after(mv).is_none());
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn after(&self, mv: Move) -> Option<Self> {
        self.state.legal().contains(mv.mv).then(|| self.state.after(mv.mv))
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.picture.rows().join("/"))
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Move {
    /// Its column and row, unless it is a pass.
    ///
    /// ```
    /// # tttbench::Audit::new(tttbench::PlayerSpec::from_fn("test", |position| {
    /// let (column, row) = position.legal_moves()[0].square().unwrap();
    /// assert_eq!(position.cell(column, row), None);
    /// # position.legal_moves() })).run()?;
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn square(self) -> Option<(usize, usize)> {
        self.square
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.word)
    }
}

/// A state of any game, with its rules.
trait AnyState<'a> {
    fn mover(&self) -> usize;
    fn status(&self) -> Status;
    fn legal(&self) -> game::MoveSet;
    fn after(&self, mv: game::Move) -> Position<'a>;
    fn cell_and_word(&self, mv: game::Move) -> (game::Move, MoveWord);
}

impl<'a, G: PerfectInfo> AnyState<'a> for (&'a G, G::State) {
    fn mover(&self) -> usize {
        self.0.mover(&self.1)
    }

    fn status(&self) -> Status {
        self.0.status(&self.1)
    }

    fn legal(&self) -> game::MoveSet {
        self.0.legal(&self.1)
    }

    fn after(&self, mv: game::Move) -> Position<'a> {
        Position::new(self.0, self.0.after(&self.1, mv))
    }

    fn cell_and_word(&self, mv: game::Move) -> (game::Move, MoveWord) {
        (self.0.cell(&self.1, mv), self.0.move_word(mv))
    }
}

type Candidates = dyn Fn(&Position) -> Vec<Move> + Send + Sync;

#[derive(Clone)]
pub struct Closure(pub Arc<Candidates>);

impl Closure {
    pub fn factory<G: PerfectInfo>(&self) -> PlayerFactory<G> {
        let closure = self.clone();
        PlayerFactory::new(Kind::External, move || Ok(closure.clone()))
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Closure")
    }
}

impl<G: PerfectInfo> Player<G> for Closure {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let legal = turn.game.legal(&turn.view);

        let position = Position::new(turn.game, turn.view);
        let candidates = self.0(&position);
        let fault = match candidates.iter().find(|candidate| !legal.contains(candidate.mv)) {
            Some(illegal) => format!("the illegal move {illegal}"),
            None if candidates.is_empty() => "no move".to_owned(),
            None => return Ok(game::MoveSet::from_iter(candidates.iter().map(|it| it.mv)).into()),
        };
        Err(Error::input(format!("it returned {fault} for the board {position}")).into())
    }
}

#[cfg(test)]
mod tests {
    use crate::{Match, PlayerSpec};

    #[test]
    fn a_repeated_move_counts_once_and_a_pass_is_not_asked_for() {
        let mine = PlayerSpec::from_fn("mine", |position| {
            let mut moves = position.legal_moves();
            moves.retain(|mv| mv.square().is_some());
            moves.push(moves[0]);
            moves
        });
        let versus = Match::new(mine, "random".parse().unwrap()).game("reversi:4".parse().unwrap());
        assert_eq!(versus.exact().run().unwrap().score(), 0.5);
    }
}
