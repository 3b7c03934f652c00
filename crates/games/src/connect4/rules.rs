//! The rules. A move is its column, from 0.

use arrayvec::ArrayVec;
use tttbench_core::game::{
    Game, Move, MoveSet, MoveWord, Outcome, PerfectInfo, Picture, Playout, Squares, Status,
    number_name,
};
use tttbench_core::rng::{Rng, Stream};
use tttbench_core::vector::Vectors;

use super::{Bits, Layout, Shape};

pub const TITLE: &str = "Connect Four";

#[derive(Clone)]
pub struct ConnectFour {
    pub shape: Shape,
    pub wide: Layout<u128>,
    /// The same layout, if the board fits the quicker word.
    pub narrow: Option<Layout<u64>>,
    pub vectors: Vectors,
    /// The winning lines, as cells of the picture.
    pub lines: Vec<Squares>,
}

/// Evaluates an expression with the game's [`Layout`] in the narrowest word that holds it.
macro_rules! with_layout {
    ($game:expr, |$layout:ident| $work:expr) => {
        match (&$game.narrow, &$game.wide) {
            (Some($layout), _) => $work,
            (None, $layout) => $work,
        }
    };
}
pub(super) use with_layout;

#[derive(Clone, Copy)]
pub struct State {
    /// The mover's stones.
    own: u128,
    stones: u128,
    /// A bit for each column that can be played; none once the game is over.
    pub open: u32,
    pub plies: u8,
    /// Whether the last move made a line.
    pub is_won: bool,
}

impl State {
    /// The mover's stones, and all of them.
    #[inline(always)]
    pub fn bits<B: Bits>(&self) -> (B, B) {
        (B::truncated(self.own), B::truncated(self.stones))
    }
}

impl ConnectFour {
    pub fn new(shape: Shape) -> Self {
        let wide = Layout::new(shape);
        let narrow = (wide.key_bits() <= u64::BITS).then(|| Layout::new(shape));
        let mut game = Self { shape, wide, narrow, vectors: Vectors::detect(), lines: Vec::new() };
        let lines_along = |step| {
            let starts = each(wide.line_starts(wide.cells, step));
            starts.map(move |start| wide.line_cells(start, step))
        };
        let lines = wide.steps().into_iter().flat_map(lines_along);
        game.lines = lines.map(|line| each(line).map(|bit| game.cell_of(bit)).collect()).collect();
        game
    }

    /// The state with these stones, of which the mover has `own`.
    pub fn with_stones(&self, own: u128, stones: u128) -> State {
        let is_won = self.wide.has_line(own ^ stones);
        let open =
            self.columns(self.wide.playable(stones).when(!is_won)).squares::<1>().0[0] as u32;
        State { own, stones, open, plies: stones.count() as u8, is_won }
    }

    #[inline]
    pub fn empties(&self, state: &State) -> i32 {
        self.shape.cells() as i32 - i32::from(state.plies)
    }

    /// The columns that hold one of these cells.
    pub fn columns(&self, cells: u128) -> MoveSet {
        MoveSet::of_bits(each(cells).fold(0, |columns, bit| columns | 1 << self.column_of(bit).0))
    }

    /// The column of the lowest of these cells.
    #[inline]
    pub fn column_of(&self, cells: u128) -> Move {
        Move((cells.trailing_zeros() / (self.shape.height + 1)) as u16)
    }

    /// Where a bit is in the picture.
    fn cell_of(&self, bit: u128) -> Move {
        let (Shape { width, height, .. }, index) = (self.shape, bit.trailing_zeros());
        Move(((height - 1 - index % (height + 1)) * width + index / (height + 1)) as u16)
    }

    /// The reverse of [`Self::cell_of`].
    pub fn bit_of(&self, cell: usize) -> u128 {
        let (Shape { width, height, .. }, cell) = (self.shape, cell as u32);
        1 << (cell % width * (height + 1) + height - 1 - cell / width)
    }
}

/// Each cell of a set, as a set.
pub fn each<B: Bits>(mut cells: B) -> impl Iterator<Item = B> {
    std::iter::from_fn(move || {
        let lowest = cells.lowest();
        cells = cells ^ lowest;
        lowest.any().then_some(lowest)
    })
}

impl Game for ConnectFour {
    type State = State;
    type View = State;
    type Event = Move;
    fn title(&self) -> &'static str {
        TITLE
    }

    fn name(&self) -> String {
        self.shape.to_string()
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        ["o", "x"][seat]
    }

    fn all_moves(&self) -> MoveSet {
        self.legal(&self.initial())
    }

    fn move_word(&self, column: Move) -> MoveWord {
        number_name(column.index() + 1)
    }

    fn start(&self, _: Rng) -> State {
        self.initial()
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        match state.open {
            0 => Status::Over(Outcome::won_by(state.is_won.then(|| 1 - self.mover(state)))),
            _ => Status::Turn(self.mover(state)),
        }
    }

    #[inline]
    fn view(&self, state: &State, _: usize) -> State {
        *state
    }

    #[inline]
    fn legal(&self, state: &State) -> MoveSet {
        MoveSet::of_bits(state.open.into())
    }

    #[inline(always)]
    fn play(&self, state: &mut State, column: Move) -> Move {
        *state = with_layout!(self, |layout| dropped(layout, state, column.0.into()));
        column
    }

    #[inline]
    fn random_games(&self, start: &State, draws: &[Stream], mut ended: impl FnMut(Playout)) {
        self.random_outcomes(start, draws, |outcome| {
            ended(Playout { outcome, moves_by_seat: Default::default() });
        });
    }
}

#[inline(always)]
fn dropped<B: Bits>(layout: &Layout<B>, state: &State, column: u32) -> State {
    let (own, stones) = state.bits::<B>();
    let stone = layout.playable(stones) & layout.column(column);
    let is_won = layout.has_line(own | stone);
    let is_full = !(stone << 1 & layout.cells).any();
    State {
        own: (own ^ stones).into(),
        stones: (stones | stone).into(),
        open: if is_won { 0 } else { state.open ^ u32::from(is_full) << column },
        plies: state.plies + 1,
        is_won,
    }
}

impl PerfectInfo for ConnectFour {
    type Key = u128;

    #[inline]
    fn sides_alternate(&self) -> bool {
        true
    }

    fn quick_perft_depth(&self) -> u32 {
        5
    }

    fn initial(&self) -> State {
        State { own: 0, stones: 0, open: (1 << self.shape.width) - 1, plies: 0, is_won: false }
    }

    #[inline]
    fn mover(&self, state: &State) -> usize {
        usize::from(state.plies % 2)
    }

    #[inline]
    fn key(&self, state: &State) -> u128 {
        self.wide.key(state.own, state.stones)
    }

    fn picture(&self, state: &State) -> Picture {
        let (width, mover) = (self.shape.width as usize, self.mover(state));
        let mut cells = vec![None; self.shape.cells() as usize];
        for column in 0..width {
            let shift = column as u32 * (self.shape.height + 1);
            let (own, stones) = ((state.own >> shift) as u32, (state.stones >> shift) as u32);
            let upwards = cells[column..].iter_mut().step_by(width).rev();
            for (row, cell) in (0..stones.trailing_ones()).zip(upwards) {
                *cell = Some(mover ^ usize::from(own >> row & 1 == 0));
            }
        }
        Picture {
            width,
            cells,
            marks: ['o', 'x'],
            has_gravity: true,
            small_boards: None,
            text: None,
        }
    }

    fn cell(&self, state: &State, column: Move) -> Move {
        match self.wide.playable(state.stones) & self.wide.column(column.0.into()) {
            // A full column gives its top cell, whose index is the column's.
            0 => column,
            free => self.cell_of(free),
        }
    }

    fn move_number(&self, state: &State) -> Option<usize> {
        Some(usize::from(state.plies) + 1)
    }

    fn max_positions(&self) -> f64 {
        // A column of h stones has 2^h colourings.
        (2f64.powi(self.shape.height as i32 + 1) - 1.0).powi(self.shape.width as i32)
    }

    fn in_a_row(&self) -> Option<usize> {
        Some(self.shape.k as usize)
    }

    #[inline]
    fn symmetric_keys(&self, state: &State) -> ArrayVec<u128, 8> {
        ArrayVec::from_iter([self.key(state), self.mirrored(self.key(state))])
    }

    #[inline]
    fn canonical_key(&self, state: &State) -> u128 {
        self.key(state).min(self.mirrored(self.key(state)))
    }

    fn parent_group(&self, state: &State) -> u64 {
        // The side that does not move has the same stones in every parent.
        let waiting = state.own ^ state.stones;
        let least = waiting.min(self.mirrored(waiting));
        least as u64 ^ (least >> 64) as u64
    }
}

impl ConnectFour {
    #[inline]
    fn mirrored(&self, bits: u128) -> u128 {
        match &self.narrow {
            Some(layout) => layout.mirrored(bits as u64).into(),
            None => self.wide.mirrored(bits),
        }
    }
}
