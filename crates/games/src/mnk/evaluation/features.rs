//! The features of a position that the scoring players of the ladder weigh.

use tttbench_core::game::{Move, Squares};

use crate::mnk::{Board, Mnk, Shape, State};

/// Squares of the 3x3 board.
pub const CENTRE: Move = Move(4);
pub const CORNERS: u64 = 0b101_000_101;
const OPPOSITE_CORNERS: [u64; 2] = [0b100_000_001, 0b001_000_100];

/// A position as seen by the seat that just moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// The move completed a line.
    pub won: bool,
    /// The move took the centre of the 3x3 board.
    pub centre: bool,
    /// `x` has met `o`'s opposite corners with the centre and an edge, the only defence.
    pub trap: bool,
    /// Lines that the opponent can complete with one move.
    pub danger: i64,
    /// Lines that this seat can complete with one move.
    pub threats: i64,
    /// Lines whose only mark is this seat's.
    pub own: i64,
    /// Lines whose only mark is the opponent's.
    pub opposing: i64,
}

impl Features {
    /// Counts every line of the board for `seat`.
    #[inline]
    pub fn of<B: Board<W>, const W: usize>(
        game: &Mnk<B, W>,
        state: &State<B>,
        seat: usize,
    ) -> Self {
        let marks = game.marks(state);
        let trap = is_trap(game.shape(), marks);
        let mut features = Self { won: state.is_won(), trap, ..Self::default() };
        for &line in &game.geometry().lines {
            let held = game.geometry().held(line, marks);
            features.count(held[seat], held[1 - seat], game.shape().k, 1);
        }
        features
    }

    /// The features once `seat`, for whom these were counted in `state`, has played `mv`.
    #[inline]
    pub fn after<B: Board<W>, const W: usize>(
        mut self,
        game: &Mnk<B, W>,
        state: &State<B>,
        seat: usize,
        mv: Move,
    ) -> Self {
        let (mut marks, shape) = (game.marks(state), game.shape());
        if shape.is_exact {
            for (held, times) in game.changed_lines(state, seat, mv) {
                self.count(held[seat], held[1 - seat], shape.k, times.into());
                self.won |= held[seat] == shape.k;
            }
            return self;
        }
        for &line in game.geometry().lines_through(mv) {
            let held = marks.map(|marks| (marks & line).len());
            self.count(held[seat], held[1 - seat], shape.k, -1);
            self.count(held[seat] + 1, held[1 - seat], shape.k, 1);
            self.won |= held[seat] + 1 == shape.k;
        }
        marks[seat].insert(mv);
        Self { centre: mv == CENTRE, trap: is_trap(shape, marks), ..self }
    }

    #[inline]
    fn count(&mut self, own: usize, opposing: usize, k: usize, times: i64) {
        let is = |marks: (usize, usize)| times * i64::from((own, opposing) == marks);
        self.danger += is((0, k - 1));
        self.threats += is((k - 1, 0));
        self.own += is((1, 0));
        self.opposing += is((0, 1));
    }
}

#[inline]
fn is_trap<const W: usize>(shape: Shape, [o, x]: [Squares<W>; 2]) -> bool {
    shape == Shape::TIC_TAC_TOE
        && OPPOSITE_CORNERS.contains(&o.0[0])
        && x.len() == 2
        && x.contains(CENTRE)
        && x.0[0] & CORNERS == 0
}
