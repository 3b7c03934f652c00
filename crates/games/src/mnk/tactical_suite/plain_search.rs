//! Wins by threats straight from their definition, on a grid of cells. It shares no code with the
//! search that it checks: it tries every move of both sides, and finds a line by counting along it.

use tttbench_core::game::{Move, Picture};

const DIRECTIONS: [[isize; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

pub struct PlainSearch {
    /// The seat on each cell.
    cells: Vec<Option<usize>>,
    width: isize,
    k: isize,
    is_exact: bool,
}

/// Names the attacker's moves that are worth a try, for a position and a length.
pub type Guide<'a> = dyn FnMut(&[Option<usize>], u8) -> Vec<Move> + 'a;

impl PlainSearch {
    pub fn new(picture: Picture, k: usize, is_exact: bool) -> Self {
        Self { cells: picture.cells, width: picture.width as isize, k: k as isize, is_exact }
    }

    /// Whether `seat`, which is to move, wins by threats in `length`. With a guide, only `true` is
    /// a proof.
    pub fn wins(&mut self, seat: usize, length: u8, guide: &mut Option<&mut Guide>) -> bool {
        if length <= 2 {
            return length > 0 && self.wins_soon(seat, length);
        }
        let moves = match guide {
            _ if self.wins_soon(seat, 2) => return true,
            Some(guide) => guide(&self.cells, length).iter().map(|mv| mv.index()).collect(),
            None => self.empty(),
        };
        moves.into_iter().any(|mv| {
            self.with(mv, seat, |it| {
                !it.wins_soon(1 - seat, 1)
                    && it.wins_soon(seat, 2)
                    && it.empty().into_iter().all(|reply| {
                        it.with(reply, 1 - seat, |it| it.wins(seat, length - 1, guide))
                    })
            })
        })
    }

    /// Whether `seat`, if it is to move, wins within one move or two.
    fn wins_soon(&mut self, seat: usize, length: u8) -> bool {
        if !self.fives(seat, self.empty()).is_empty() {
            return true;
        } else if length == 1 {
            return false;
        }
        let blocks = self.fives(1 - seat, self.empty());
        let moves = self.empty().into_iter().filter(|mv| blocks.iter().all(|block| block == mv));
        Vec::from_iter(moves).into_iter().any(|mv| {
            let near = self.in_line_with(mv, seat);
            near.len() > 1 && self.with(mv, seat, |it| it.fives(seat, near).len() > 1)
        })
    }

    fn fives(&self, seat: usize, mut cells: Vec<usize>) -> Vec<usize> {
        cells.retain(|&cell| {
            DIRECTIONS.into_iter().any(|[dx, dy]| {
                let run = 1 + self.run(cell, [dx, dy], seat) + self.run(cell, [-dx, -dy], seat);
                run == self.k || run > self.k && !self.is_exact
            })
        });
        cells
    }

    /// The first empty cell beyond the seat's own stones, each way. A stone on `cell` can make no
    /// other cell win.
    fn in_line_with(&self, cell: usize, seat: usize) -> Vec<usize> {
        let ways = DIRECTIONS.into_iter().flat_map(|[dx, dy]| [[dx, dy], [-dx, -dy]]);
        let beyond = ways.filter_map(|way| self.step(cell, way, 1 + self.run(cell, way, seat)));
        beyond.filter(|&cell| self.cells[cell].is_none()).collect()
    }

    fn run(&self, cell: usize, way: [isize; 2], seat: usize) -> isize {
        let is_own = |&steps: &isize| {
            self.step(cell, way, steps).is_some_and(|it| self.cells[it] == Some(seat))
        };
        (1..).take_while(is_own).count() as isize
    }

    fn step(&self, cell: usize, [dx, dy]: [isize; 2], steps: isize) -> Option<usize> {
        let (x, to) = (
            cell as isize % self.width + steps * dx,
            cell as isize + steps * (dy * self.width + dx),
        );
        ((0..self.width).contains(&x) && (0..self.cells.len() as isize).contains(&to))
            .then_some(to as usize)
    }

    fn empty(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none()).collect()
    }

    fn with<T>(&mut self, cell: usize, seat: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        assert_eq!(self.cells[cell].replace(seat), None);
        let found = look(self);
        self.cells[cell] = None;
        found
    }
}
