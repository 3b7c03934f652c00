//! The lines and symmetries of a board, worked out once.

use tttbench_core::game::{Move, Squares};

use super::Shape;
use super::symmetry::Symmetries;

/// With more squares, listing the sets that have a line would take noticeable time.
const MAX_TABULATED: usize = 12;

#[derive(Clone)]
pub struct Geometry<const W: usize> {
    pub shape: Shape,
    pub squares: Squares<W>,
    /// Every k squares in a row.
    pub lines: Vec<Squares<W>>,
    lines_by_square: Vec<Vec<Squares<W>>>,
    /// Only where a longer line does not win: by square, the lines through it or next to it.
    flanked_lines: Vec<Vec<FlankedLine<W>>>,
    pub symmetries: Symmetries,
    /// For each direction, how far apart a line's squares are, and the squares at which lines
    /// start.
    pub directions: [(usize, Squares<W>); 4],
    /// Only on a small board: for every set of squares, whether it has a line.
    pub has_line: Vec<bool>,
}

/// A line, and the squares just beyond its ends.
#[derive(Clone, Copy)]
pub struct FlankedLine<const W: usize> {
    pub line: Squares<W>,
    flanks: Squares<W>,
}

impl<const W: usize> FlankedLine<W> {
    /// Each seat's marks in the line. A line that could only become too long counts as blocked.
    pub fn held(self, marks: [Squares<W>; 2]) -> [usize; 2] {
        let held = marks.map(|marks| (marks & self.line).len());
        let is_spoilt = |seat: usize| held[seat] > 0 && !(marks[seat] & self.flanks).is_empty();
        if is_spoilt(0) || is_spoilt(1) { [1, 1] } else { held }
    }
}

impl<const W: usize> Geometry<W> {
    pub fn new(shape: Shape) -> Self {
        let squares: Squares<W> = (0..shape.squares() as u16).map(Move).collect();
        let lines = lines::<W>(shape);
        let through = |square| lines.iter().copied().filter(|line| line.contains(square)).collect();
        let lines_by_square = squares.into_iter().map(through).collect();
        let directions = [1, shape.width, shape.width + 1, shape.width - 1].map(|step| {
            let runs_so = |line: &&Squares<W>| {
                let mut neighbours = line.into_iter().zip(line.into_iter().skip(1));
                neighbours.all(|(a, b)| b.index() - a.index() == step)
            };
            (step, lines.iter().filter(runs_so).filter_map(|line| line.first()).collect())
        });
        let symmetries = Symmetries::new(shape);
        let mut flanked_lines = vec![Vec::new(); shape.squares()];
        for &line in lines.iter().filter(|_| shape.is_exact) {
            let flanked = flanked(shape, line);
            (line | flanked.flanks)
                .into_iter()
                .for_each(|square| flanked_lines[square.index()].push(flanked));
        }
        let sets = if shape.squares() <= MAX_TABULATED { 1 << shape.squares() } else { 0 };
        let has_line =
            (0..sets).map(|set: u64| lines.iter().any(|line| line.0[0] & !set == 0)).collect();
        Self {
            shape,
            squares,
            has_line,
            lines,
            lines_by_square,
            flanked_lines,
            symmetries,
            directions,
        }
    }

    /// The lines whose worth a mark on this square changes, where a longer line does not win.
    pub fn lines_near(&self, square: Move) -> &[FlankedLine<W>] {
        &self.flanked_lines[square.index()]
    }

    /// Each seat's marks in a line, as [`FlankedLine::held`] counts them.
    #[inline]
    pub fn held(&self, line: Squares<W>, marks: [Squares<W>; 2]) -> [usize; 2] {
        match self.shape.is_exact {
            true => flanked(self.shape, line).held(marks),
            false => marks.map(|marks| (marks & line).len()),
        }
    }

    /// The squares on which a mark would make the line too long to win.
    pub fn flanks(&self, line: Squares<W>) -> Squares<W> {
        if self.shape.is_exact { flanked(self.shape, line).flanks } else { Squares::EMPTY }
    }

    /// Whether a line, once these marks fill it, is part of one that is too long to win.
    #[inline]
    pub fn is_too_long(&self, line: Squares<W>, marks: Squares<W>) -> bool {
        self.shape.is_exact && !(flanked(self.shape, line).flanks & marks).is_empty()
    }

    /// The squares of the lines that lack at most one of these marks. All lines of a direction are
    /// tested at once, by shifting the marks onto the lines' first squares.
    #[inline]
    pub fn nearly_held(&self, marks: Squares<W>) -> Squares<W> {
        let mut squares = Squares::EMPTY;
        for &(step, starts) in &self.directions {
            let (mut shifted, mut whole, mut nearly) = (marks, starts & marks, starts);
            for _ in 1..self.shape.k {
                shifted = shifted >> step;
                (whole, nearly) = (whole & shifted, whole | nearly & shifted);
            }
            for start in nearly {
                (0..self.shape.k).for_each(|at| squares.insert(Move(start.0 + (at * step) as u16)));
            }
        }
        squares
    }

    #[inline]
    pub fn lines_through(&self, square: Move) -> &[Squares<W>] {
        &self.lines_by_square[square.index()]
    }
}

#[cold]
fn flanked<const W: usize>(
    Shape { width, height, k, .. }: Shape,
    line: Squares<W>,
) -> FlankedLine<W> {
    let mut places = line
        .into_iter()
        .map(|square| [square.index() % width, square.index() / width].map(|at| at as isize));
    let ([x, y], [next_x, next_y]) = places.next().zip(places.next()).unwrap_or_default();
    let beyond = |steps: isize| {
        let (x, y) = (x + steps * (next_x - x), y + steps * (next_y - y));
        let is_inside = (0..width as isize).contains(&x) && (0..height as isize).contains(&y);
        is_inside.then(|| Move((y * width as isize + x) as u16))
    };
    FlankedLine { line, flanks: [-1, k as isize].into_iter().filter_map(beyond).collect() }
}

fn lines<const W: usize>(Shape { width, height, k, .. }: Shape) -> Vec<Squares<W>> {
    let square = |x: isize, y: isize| {
        let inside = (0..width as isize).contains(&x) && (0..height as isize).contains(&y);
        inside.then(|| Move((y * width as isize + x) as u16))
    };
    // A line of one square would be the same in every direction.
    let directions = &[(1, 0), (0, 1), (1, 1), (-1, 1)][..if k == 1 { 1 } else { 4 }];
    let mut lines = Vec::new();
    for (dx, dy) in directions {
        for start in 0..width * height {
            let (x, y) = ((start % width) as isize, (start / width) as isize);
            let line = (0..k as isize).map(|step| square(x + step * dx, y + step * dy));
            lines.extend(line.collect::<Option<Squares<W>>>());
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_have_their_lines_and_symmetries() {
        let boards = [("3", 8, 8), ("4,3,3", 14, 4), ("15,15,5", 572, 8), ("2,1,1", 2, 4)];
        for (shape, lines, symmetries) in boards {
            let geometry = Geometry::<4>::new(Shape::parse(shape).unwrap());
            assert_eq!((geometry.lines.len(), geometry.symmetries.maps.len()), (lines, symmetries));
        }
    }

    #[test]
    fn symmetries_take_lines_to_lines() {
        for shape in ["4,4,3", "5,3,3", "8,8,5", "9,9,8"] {
            let geometry = Geometry::<4>::new(Shape::parse(shape).unwrap());
            for &line in &geometry.lines {
                let mut images = geometry.symmetries.images([line, Squares::EMPTY]);
                assert!(images.all(|[image, _]| geometry.lines.contains(&image)));
            }
        }
    }
}
