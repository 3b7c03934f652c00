//! A Rust closure as a player, and what it sees.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::error::Error;
use tttbench_core::game::{self, Drawn, MoveSet, MoveWord, Picture, Policy, Status};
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
    state: Cow<'a, AnyState>,
    legal: MoveSet,
    board: &'a Board,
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
    square: Option<(u8, u8)>,
    word: MoveWord,
}

impl<'a> Position<'a> {
    #[inline(always)]
    fn new(game: &'a AnyGame, board: &'a Board, state: Cow<'a, AnyState>) -> Self {
        Self { game, legal: game.legal(&state), state, board, picture: OnceLock::new() }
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
        self.board.blank.width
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
        self.board.blank.cells.len() / self.width()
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
        let describe = |mv: game::Move| match self.board.moves.get(mv.index()) {
            Some(&Some(known)) => known,
            _ => self.board.describe(self.game, &self.state, mv),
        };
        let mut moves = Vec::with_capacity(self.legal.len());
        self.legal.iter().for_each(|mv| moves.push(describe(mv)));
        moves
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
        let after = || Cow::Owned(self.game.after(&self.state, mv.mv));
        self.legal.contains(mv.mv).then(|| Self::new(self.game, self.board, after()))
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
        self.square.map(|(column, row)| (column.into(), row.into()))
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

/// What all positions of a game share.
struct Board {
    blank: Picture,
    /// By number, in a game whose moves are always on the same squares.
    moves: Vec<Option<Move>>,
}

impl Board {
    fn of(game: &AnyGame) -> Self {
        let start = game.initial();
        let mut board = Self { blank: game.picture(&start), moves: Vec::new() };
        if game.has_grid() && !board.blank.has_gravity {
            for mv in game.all_moves() {
                let described = board.describe(game, &start, mv);
                board.moves.resize(mv.index(), None);
                board.moves.push(Some(described));
            }
        }
        board
    }

    #[inline(never)]
    fn describe(&self, game: &AnyGame, state: &AnyState, mv: game::Move) -> Move {
        let (cell, Picture { width, cells, .. }) = (game.cell(state, mv).index(), &self.blank);
        let square = (cell < cells.len()).then(|| ((cell % width) as u8, (cell / width) as u8));
        Move { mv, square, word: game.move_word(mv) }
    }
}

/// With the game's board, once it has played.
struct ClosurePlayer(Closure, Option<Board>);

impl ClosurePlayer {
    #[inline(always)]
    fn candidates(&mut self, turn: &Turn<AnyGame>) -> Result<MoveSet, Fault> {
        let board = self.1.get_or_insert_with(|| Board::of(turn.game));
        let position = Position::new(turn.game, board, Cow::Borrowed(&turn.view));
        let candidates = (self.0.0)(&position);
        let moves = MoveSet::from_iter(candidates.iter().map(|it| it.mv));
        if !candidates.is_empty() && (&moves - &position.legal).is_empty() {
            return Ok(moves);
        }
        let illegal = candidates.iter().find(|candidate| !position.legal.contains(candidate.mv));
        let fault = illegal.map_or("no move".to_owned(), |it| format!("the illegal move {it}"));
        Err(Error::input(format!("it returned {fault} for the board {position}")).into())
    }
}

impl Player<AnyGame> for ClosurePlayer {
    fn policy(&mut self, turn: &Turn<AnyGame>) -> Result<Policy, Fault> {
        self.candidates(turn).map(Policy::from)
    }

    fn choose(&mut self, turn: &Turn<AnyGame>, draw: u32) -> Result<Drawn, Box<Fault>> {
        Ok(Drawn::of(&self.candidates(turn)?, draw))
    }
}
