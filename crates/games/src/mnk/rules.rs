//! The rules, on any representation of the board.

use std::hash::BuildHasher;
use std::marker::PhantomData;

use arrayvec::ArrayVec;
use rustc_hash::FxBuildHasher;
use tttbench_core::game::{
    Game, Move, MoveSet, MoveWord, Outcome, PerfectInfo, Picture, Squares, Status, square_name,
};
use tttbench_core::rng::Rng;

use super::board::{Bits, Board};
use super::geometry::Geometry;
use super::shape::Shape;

pub const TITLE: &str = "m,n,k games";

/// The rules for one shape of board, played on the representation `B`. A set of squares has `W` words.
#[derive(Clone)]
pub struct Mnk<B, const W: usize> {
    geometry: Geometry<W>,
    /// The geometry's lines, in the form that every game gives them.
    pub(super) lines: Vec<Squares>,
    board: PhantomData<B>,
}

pub type OnBits<const W: usize> = Mnk<Bits<W>, W>;

#[derive(Clone, Copy, Debug)]
pub struct State<B> {
    board: B,
    plies: u16,
    /// Whether the last move completed a line.
    won: bool,
}

impl<B> State<B> {
    pub fn plies(&self) -> usize {
        self.plies.into()
    }

    pub fn is_won(&self) -> bool {
        self.won
    }
}

impl<B: Board<W>, const W: usize> Mnk<B, W> {
    pub fn new(shape: Shape) -> Self {
        let geometry = Geometry::new(shape);
        let lines = geometry.lines.iter().map(|line| line.resized()).collect();
        Self { geometry, lines, board: PhantomData }
    }

    #[inline]
    pub fn geometry(&self) -> &Geometry<W> {
        &self.geometry
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.geometry.shape
    }

    /// The squares that each seat holds.
    #[inline]
    pub fn marks(&self, state: &State<B>) -> [Squares<W>; 2] {
        state.board.marks(&self.geometry)
    }

    /// The free squares on which `seat` would complete a line.
    #[inline]
    pub fn winning_squares(&self, state: &State<B>, seat: usize) -> Squares<W> {
        let (free, [o, x]) = (state.board.free(&self.geometry), self.marks(state));
        let held = if seat == 0 { o } else { x };
        let squares = self.geometry.nearly_held(held) & free;
        if !self.shape().is_exact {
            return squares;
        }
        squares
            .into_iter()
            .filter(|&square| self.has_exact_line(held | Squares::only(square), square))
            .collect()
    }

    /// Whether `marks` have a line through `square` that is not part of a longer one.
    #[cold]
    fn has_exact_line(&self, marks: Squares<W>, square: Move) -> bool {
        let wins = |&line: &Squares<W>| {
            (line - marks).is_empty() && !self.geometry.is_too_long(line, marks)
        };
        self.geometry.lines_through(square).iter().any(wins)
    }
}

impl<B: Board<W>, const W: usize> Game for Mnk<B, W> {
    type State = State<B>;
    type View = State<B>;
    type Event = Move;

    fn title(&self) -> &'static str {
        TITLE
    }

    fn name(&self) -> String {
        self.shape().to_string()
    }

    fn all_moves(&self) -> MoveSet {
        self.geometry.squares.into()
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        ["o", "x"][seat]
    }

    fn move_word(&self, mv: Move) -> MoveWord {
        square_name(mv, self.shape().width)
    }

    fn start(&self, _: Rng) -> State<B> {
        self.initial()
    }

    #[inline]
    fn status(&self, state: &State<B>) -> Status {
        let mover = self.mover(state);
        if state.won || state.plies() == self.shape().squares() {
            Status::Over(Outcome::won_by(state.won.then_some(1 - mover)))
        } else {
            Status::Turn(mover)
        }
    }

    #[inline]
    fn view(&self, state: &State<B>, _: usize) -> State<B> {
        *state
    }

    #[inline]
    fn legal(&self, state: &State<B>) -> MoveSet {
        MoveSet::from(if state.won { Squares::EMPTY } else { state.board.free(&self.geometry) })
    }

    #[inline]
    fn play(&self, state: &mut State<B>, mv: Move) -> Move {
        let seat = self.mover(state);
        state.won = state.board.place(&self.geometry, mv, seat);
        if self.geometry.shape.is_exact && state.won {
            state.won = self.has_exact_line(self.marks(state)[seat], mv);
        }
        state.plies += 1;
        mv
    }
}

impl<B: Board<W>, const W: usize> PerfectInfo for Mnk<B, W> {
    type Key = [[u64; W]; 2];

    #[inline]
    fn sides_alternate(&self) -> bool {
        true
    }

    fn initial(&self) -> State<B> {
        State { board: B::EMPTY, plies: 0, won: false }
    }

    #[inline]
    fn mover(&self, state: &State<B>) -> usize {
        state.plies() % 2
    }

    fn move_number(&self, state: &State<B>) -> Option<usize> {
        Some(state.plies() + 1)
    }

    #[inline]
    fn key(&self, state: &State<B>) -> Self::Key {
        key_of(self.marks(state))
    }

    fn symmetric_keys(&self, state: &State<B>) -> ArrayVec<Self::Key, 8> {
        self.geometry.symmetries.images(self.marks(state)).map(key_of).collect()
    }

    #[inline]
    fn canonical_key(&self, state: &State<B>) -> Self::Key {
        key_of(self.geometry.symmetries.least(self.marks(state)))
    }

    /// A move leaves the other side's marks as they are.
    #[inline]
    fn parent_group(&self, state: &Self::State) -> u64 {
        let [first, second] = self.marks(state);
        let waiting = if self.mover(state) == 0 { second } else { first };
        FxBuildHasher.hash_one(key_of(self.geometry().symmetries.least([waiting, Squares::EMPTY])))
    }

    fn picture(&self, state: &State<B>) -> Picture {
        let marks = self.marks(state);
        let holder = |square| marks.iter().position(|held| held.contains(square));
        let cells = self.geometry.squares.into_iter().map(holder).collect();
        Picture {
            width: self.shape().width,
            cells,
            marks: ['o', 'x'],
            has_gravity: false,
            small_boards: None,
            text: None,
        }
    }

    fn in_a_row(&self) -> Option<usize> {
        Some(self.shape().k)
    }

    fn only_exact_lines_win(&self) -> bool {
        self.shape().is_exact
    }

    fn max_positions(&self) -> f64 {
        // The boards on which the first player has as many marks as the second, or one more.
        let squares = self.shape().squares();
        let by_ply = (0..squares).scan(1.0, |boards, ply| {
            *boards *= (squares - ply) as f64 / (ply / 2 + 1) as f64;
            Some(*boards)
        });
        1.0 + by_ply.sum::<f64>()
    }
}

#[inline]
fn key_of<const W: usize>([first, second]: [Squares<W>; 2]) -> [[u64; W]; 2] {
    [first.0, second.0]
}
