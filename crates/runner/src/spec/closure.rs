//! A Rust closure as a player, and what it sees.

use std::fmt;
use std::sync::{Arc, OnceLock};

use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::error::Error;
use tttbench_core::game::{self, MoveWord, Picture, Policy, Status};
use tttbench_core::players::{Capabilities, Fault, Player, PlayerFactory, Turn};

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
    game: &'a AnyGame,
    state: AnyState,
    blank: &'a Picture,
    /// Drawn only if the player looks at it.
    picture: OnceLock<Picture>,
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
    fn new(game: &'a AnyGame, blank: &'a Picture, state: AnyState) -> Self {
        Self { game, state, blank, picture: OnceLock::new() }
    }

    fn picture(&self) -> &Picture {
        self.picture.get_or_init(|| self.game.picture(&self.state))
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
        self.blank.width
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
        self.blank.cells.len() / self.width()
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
        *self.picture().cells.chunks(self.width()).nth(row)?.get(column)?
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
        self.game.mover(&self.state)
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
        let Status::Over(outcome) = self.game.status(&self.state) else { return None };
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
            (index < self.blank.cells.len()).then(|| (index % self.width(), index / self.width()))
        };
        let describe = |mv| {
            let (cell, word) = (self.game.cell(&self.state, mv), self.game.move_word(mv));
            Move { mv, square: square(cell.index()), word }
        };
        self.game.legal(&self.state).into_iter().map(describe).collect()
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
        self.game
            .legal(&self.state)
            .contains(mv.mv)
            .then(|| Self::new(self.game, self.blank, self.game.after(&self.state, mv.mv)))
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.picture().rows().join("/"))
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Move {
    /// The move's column and row, unless it is a pass.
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
        out.pad(self.word)
    }
}

/// A player's closure, which gives its equally likely moves in a position.
type Candidates = dyn Fn(&Position) -> Vec<Move> + Send + Sync;

#[derive(Clone)]
pub struct Closure(pub Arc<Candidates>);

impl Closure {
    pub fn factory(&self) -> PlayerFactory<AnyGame> {
        let closure = self.clone();
        PlayerFactory::new(Capabilities::UNKNOWN, move || Ok(ClosurePlayer(closure.clone(), None)))
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Closure")
    }
}

/// With the game's empty board, once it has played.
struct ClosurePlayer(Closure, Option<Picture>);

impl Player<AnyGame> for ClosurePlayer {
    fn policy(&mut self, turn: &Turn<AnyGame>) -> Result<Policy, Fault> {
        let legal = turn.game.legal(&turn.view);
        let blank = self.1.get_or_insert_with(|| turn.game.picture(&turn.game.initial()));
        let position = Position::new(turn.game, blank, turn.view.clone());
        let candidates = (self.0.0)(&position);
        let fault = match candidates.iter().find(|candidate| !legal.contains(candidate.mv)) {
            Some(illegal) => format!("the illegal move {illegal}"),
            None if candidates.is_empty() => "no move".to_owned(),
            None => return Ok(game::MoveSet::from_iter(candidates.iter().map(|it| it.mv)).into()),
        };
        Err(Error::input(format!("it returned {fault} for the board {position}")).into())
    }
}
