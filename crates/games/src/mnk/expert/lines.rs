//! The board of `expert`: each line's missing stones and each square's patterns, kept up to date
//! move by move.

use std::ops::{Index, IndexMut};

use tttbench_core::game::{Move, Squares};
use tttbench_core::rng::Stream;

use super::patterns::{KINDS, KINDS_OF, Makes, Pattern, Table, Weights, in_one_direction, weight};
use crate::mnk::geometry::Geometry;

/// Added to a line's `missing` count for each stone that keeps the seat from winning with it.
const SHUT: i16 = 16;

/// By seat, square and direction: four bits each for the open lines that lack 1, 2, 3 and 4 stones.
type Counts<const W: usize> = [BySquare<[u16; 4], W>; 2];

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct BySquare<T, const W: usize>([[T; 64]; W]);

impl<T, const W: usize> Index<u16> for BySquare<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: u16) -> &T {
        &self.0.as_flattened()[Self::place(square)]
    }
}

impl<T, const W: usize> IndexMut<u16> for BySquare<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, square: u16) -> &mut T {
        &mut self.0.as_flattened_mut()[Self::place(square)]
    }
}

impl<T, const W: usize> BySquare<T, W> {
    /// The mask changes no square. Where it is the array's size, it spares the check of bounds.
    #[inline(always)]
    fn place(square: u16) -> usize {
        usize::from(square) % (64 * W).next_power_of_two()
    }
}

#[derive(Clone, Copy)]
struct Line {
    first: u16,
    step: u8,
    direction: u8,
    /// The XOR of the line's empty squares. When two are left, either one gives the other.
    empties: u16,
    /// By seat, the stones that the line lacks, plus `SHUT` for each stone that spoils it.
    missing: [i16; 2],
}

/// What a stone on one square changes.
#[derive(Clone, Default)]
struct Reach {
    lines: Vec<u16>,
    /// Where a longer line does not win: the lines that the stone makes too long.
    flanked: Vec<u16>,
    /// The other squares of all those lines, each with its direction.
    squares: Vec<(u16, u8)>,
}

#[derive(Clone)]
pub struct Lines<'a, const W: usize> {
    pub weights: &'a Weights,
    length: usize,
    lines: Vec<Line>,
    reaches: Vec<Reach>,
    counts: Counts<W>,
    pub tally: Tally<W>,
    pub free: Squares<W>,
    /// Each stone's square and seat, and the tally before it. Copying the tally back is quicker
    /// than undoing the changes.
    placed: Vec<(Move, usize, Tally<W>)>,
    pub key: u64,
    /// What a leaf may spend on looking for a win by fours.
    pub nodes_at_a_leaf: u64,
}

/// The patterns of the empty squares, and what they add up to.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Tally<const W: usize> {
    /// By seat and square.
    pub patterns: [BySquare<Pattern, W>; 2],
    squares: [[Squares<W>; KINDS]; 2],
    /// By the seat to move.
    pub values: [i32; 2],
}

impl<const W: usize> Tally<W> {
    #[inline(always)]
    fn set(&mut self, weights: &Weights, seat: usize, square: u16, pattern: Pattern) {
        let before = std::mem::replace(&mut self.patterns[seat][square], pattern);
        if before != pattern {
            let gain = |table| weight(weights, table, pattern) - weight(weights, table, before);
            self.values[seat] += gain(Table::OwnValue);
            self.values[1 - seat] += gain(Table::OtherValue);
            let changed = KINDS_OF[usize::from(before)] ^ KINDS_OF[usize::from(pattern)];
            for (kind, squares) in self.squares[seat].iter_mut().enumerate() {
                squares.0[BySquare::<Pattern, W>::place(square) / 64] ^=
                    u64::from(changed >> kind & 1) << (square % 64);
            }
        }
    }
}

impl<'a, const W: usize> Lines<'a, W> {
    pub fn new(geometry: &Geometry<W>, weights: &'a Weights) -> Self {
        let (length, width) = (geometry.shape.k, geometry.shape.width);
        let mut board = Self {
            weights,
            length,
            lines: Vec::new(),
            reaches: vec![Reach::default(); geometry.shape.squares()],
            counts: [BySquare([[[0; 4]; 64]; W]); 2],
            tally: Tally {
                patterns: [BySquare([[0; 64]; W]); 2],
                squares: [[Squares::EMPTY; KINDS]; 2],
                values: [0; 2],
            },
            free: geometry.squares,
            placed: Vec::new(),
            key: 0,
            nodes_at_a_leaf: 0,
        };
        for (number, &cells) in (0..).zip(&geometry.lines) {
            let squares = Vec::from_iter(cells.into_iter().map(|square| square.0));
            let (first, second) = (squares[0], squares.get(1).copied().unwrap_or(squares[0]));
            let [(x, y), (next_x, next_y)] =
                [first, second].map(|at| (usize::from(at) % width, usize::from(at) / width));
            let direction = if y == next_y { 3 } else { (next_x + 1 - x) as u8 };
            let empties = squares.iter().fold(0, |all, square| all ^ square);
            let mut line = Line {
                first,
                step: (second - first) as u8,
                direction,
                empties,
                missing: [SHUT; 2],
            };
            (0..2).for_each(|seat| {
                line.change(seat, length as i16 - SHUT, length, &mut board.counts)
            });
            board.lines.push(line);
            for square in cells | geometry.flanks(cells) {
                let reach = &mut board.reaches[square.index()];
                if cells.contains(square) { &mut reach.lines } else { &mut reach.flanked }
                    .push(number);
                reach.squares.extend(
                    squares.iter().filter(|&&it| it != square.0).map(|&it| (it, direction)),
                );
            }
        }
        for reach in &mut board.reaches {
            reach.squares.sort_unstable();
            reach.squares.dedup();
        }
        for (square, seat) in geometry.squares.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let made = board.counts[seat][square.0].map(in_one_direction);
            let pattern = made.into_iter().rfold(0, |pattern, made| pattern << 3 | made);
            board.tally.set(weights, seat, square.0, pattern);
        }
        board
    }

    pub fn stones(&self) -> usize {
        self.placed.len()
    }

    pub fn mover(&self) -> usize {
        self.stones() % 2
    }

    /// Makes the board hold exactly `stones`, given by seat.
    pub fn set_up(&mut self, stones: [Squares<W>; 2]) {
        while !self.placed.iter().all(|&(square, seat, _)| stones[seat].contains(square)) {
            self.lift();
        }
        for (seat, squares) in stones.into_iter().enumerate() {
            (squares & self.free).into_iter().for_each(|square| self.place(square, seat));
        }
    }

    pub fn place(&mut self, square: Move, seat: usize) {
        self.placed.push((square, seat, self.tally));
        self.count(square, seat, 1);
        for &(other, direction) in &self.reaches[square.index()].squares {
            let mask = u16::from(self.free.contains(Move(other))) * 7;
            for seat in 0..2 {
                let made = in_one_direction(self.counts[seat][other][usize::from(direction % 4)]);
                let rest = self.tally.patterns[seat][other] & !(7 << (3 * direction));
                self.tally.set(self.weights, seat, other, rest | (made & mask) << (3 * direction));
            }
        }
        (0..2).for_each(|seat| self.tally.set(self.weights, seat, square.0, 0));
    }

    /// Takes the last stone off.
    pub fn lift(&mut self) {
        let Some((square, seat, before)) = self.placed.pop() else { return };
        self.tally = before;
        self.count(square, seat, -1);
    }

    /// Adds a stone to its lines, or with a `sign` of -1 takes it out of them.
    #[inline(always)]
    fn count(&mut self, square: Move, seat: usize, sign: i16) {
        let reach = &self.reaches[square.index()];
        for &line in &reach.lines {
            let line = &mut self.lines[usize::from(line)];
            line.empties ^= square.0;
            line.change(seat, -sign, self.length, &mut self.counts);
            line.change(1 - seat, sign * SHUT, self.length, &mut self.counts);
        }
        for &line in &reach.flanked {
            self.lines[usize::from(line)].change(seat, sign * SHUT, self.length, &mut self.counts);
        }
        self.free.0[square.index() / 64] ^= 1 << (square.0 % 64);
        self.key ^= Stream(seat as u64).at(square.0.into());
    }

    /// The empty squares on which a stone of `seat` makes the given kind of threat.
    #[inline(always)]
    pub fn squares(&self, seat: usize, makes: Makes) -> Squares<W> {
        self.tally.squares[seat][makes as usize]
    }

    /// The squares that would win next if `seat` took `square`. Two cannot both be blocked.
    #[inline]
    pub fn fives_after(&self, square: Move, seat: usize) -> Squares<W> {
        let lines =
            self.reaches[square.index()].lines.iter().map(|&line| &self.lines[usize::from(line)]);
        lines
            .filter(|line| line.missing[seat] == 2)
            .map(|line| Move(line.empties ^ square.0))
            .collect()
    }

    /// If the seat can make two fours at once, the only squares on which a stone may stop it.
    #[inline]
    pub fn defences(&self, seat: usize) -> Option<Squares<W>> {
        let mut defences = None;
        for square in self.squares(seat, Makes::Fours) {
            let fives = self.fives_after(square, seat);
            if fives.has_several() {
                defences = Some(defences.unwrap_or(self.free) & (fives | Squares::only(square)));
            }
        }
        defences
    }
}

impl Line {
    #[inline(always)]
    fn change<const W: usize>(
        &mut self,
        seat: usize,
        by: i16,
        length: usize,
        counts: &mut Counts<W>,
    ) {
        let count =
            |missing: i16| if (1..=4).contains(&missing) { 1u16 << (4 * (missing - 1)) } else { 0 };
        let difference = count(self.missing[seat] + by).wrapping_sub(count(self.missing[seat]));
        self.missing[seat] += by;
        if difference != 0 {
            let mut square = self.first;
            for _ in 0..length {
                let count = &mut counts[seat][square][usize::from(self.direction % 4)];
                *count = count.wrapping_add(difference);
                square = square.wrapping_add(self.step.into());
            }
        }
    }
}
