//! A board that knows, stone by stone, which lines each side has nearly completed.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::game::{Move, Picture, Squares};
use crate::notation::Notated;
use crate::rng::Stream;

/// Added to the stones that a line lacks, for each stone that keeps a side from winning with it.
const SHUT: u16 = 32;
/// Lines that lack more stones than this make no threat.
const MAX_LACKING: usize = 3;

/// The lines of a game, by their numbers.
struct Layout {
    cells: Vec<SmallVec<[Move; 6]>>,
    /// By cell: the lines through it, and those that a stone there makes too long to win.
    through: Vec<Vec<u16>>,
    flanked: Vec<Vec<u16>>,
    /// By cell and seat, for the hash of a position.
    keys: Vec<[u64; 2]>,
}

#[derive(Clone)]
pub struct Board {
    layout: Arc<Layout>,
    is_empty: Vec<bool>,
    /// By line and seat, the stones that it lacks, plus `SHUT` for each that spoils it.
    lacks: Vec<[u16; 2]>,
    /// By seat: the lines that came to lack one, two and three stones. Some no longer do.
    lacking: [[Vec<u16>; MAX_LACKING]; 2],
    /// The hash of each seat's stones.
    pub keys: [u64; 2],
}

/// A stone, and how long its seat's lists of lines were before it.
pub struct Placed {
    cell: Move,
    seat: usize,
    listed: [usize; MAX_LACKING],
}

impl Board {
    pub fn new<G: Notated>(game: &G) -> Self {
        let (lines, size) = (game.winning_lines(), game.picture(&game.initial()).cells.len());
        let (mut through, mut flanked) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        for (number, &line) in (0..).zip(lines) {
            line.into_iter().for_each(|cell| through[cell.index()].push(number));
            game.flanks(line).into_iter().for_each(|cell| flanked[cell.index()].push(number));
        }
        let cells = lines.iter().map(|&line| line.into_iter().collect()).collect();
        let keys = (0..size as u64).map(|cell| [0, 1].map(|seat| Stream(seat).at(cell))).collect();
        Self {
            layout: Arc::new(Layout { cells, through, flanked, keys }),
            is_empty: Vec::new(),
            lacks: Vec::new(),
            lacking: Default::default(),
            keys: [0; 2],
        }
    }

    pub fn set_up(&mut self, picture: &Picture) {
        self.lacks = self.layout.cells.iter().map(|cells| [cells.len() as u16; 2]).collect();
        (self.is_empty, self.keys) = (vec![true; picture.cells.len()], [0; 2]);
        for (cell, seat) in (0..).zip(&picture.cells) {
            seat.inspect(|&seat| _ = self.place(Move(cell), seat));
        }
        self.lacking = Default::default();
        for (line, lacks) in (0..).zip(&self.lacks) {
            (0..2).for_each(|seat| note(&mut self.lacking[seat], line, lacks[seat]));
        }
    }

    pub fn place(&mut self, cell: Move, seat: usize) -> Placed {
        let (lacks, lacking) = (&mut self.lacks[..], &mut self.lacking[seat]);
        let placed = Placed { cell, seat, listed: lacking.each_ref().map(Vec::len) };
        for &line in &self.layout.through[cell.index()] {
            let lacks = &mut lacks[usize::from(line)];
            lacks[1 - seat] += SHUT;
            lacks[seat] -= 1;
            note(lacking, line, lacks[seat]);
        }
        for &line in &self.layout.flanked[cell.index()] {
            lacks[usize::from(line)][seat] += SHUT;
        }
        self.toggle(cell, seat);
        placed
    }

    /// Takes off the last stone.
    pub fn lift(&mut self, Placed { cell, seat, listed }: Placed) {
        let lacks = &mut self.lacks[..];
        self.lacking[seat].iter_mut().zip(listed).for_each(|(list, length)| list.truncate(length));
        for &line in &self.layout.through[cell.index()] {
            let lacks = &mut lacks[usize::from(line)];
            lacks[1 - seat] -= SHUT;
            lacks[seat] += 1;
        }
        for &line in &self.layout.flanked[cell.index()] {
            lacks[usize::from(line)][seat] -= SHUT;
        }
        self.toggle(cell, seat);
    }

    fn toggle(&mut self, cell: Move, seat: usize) {
        self.is_empty[cell.index()] ^= true;
        self.keys[seat] ^= self.key_of(cell, seat);
    }

    pub fn key_of(&self, cell: Move, seat: usize) -> u64 {
        self.layout.keys[cell.index()][seat]
    }

    pub fn is_empty(&self, cell: Move) -> bool {
        self.is_empty.get(cell.index()) == Some(&true)
    }

    /// The empty cells of each line that `seat` can complete with `N` more stones.
    #[inline]
    pub fn gaps<const N: usize>(&self, seat: usize) -> impl Iterator<Item = [Move; N]> {
        let lines = self.lacking[seat][N - 1].iter().map(|&line| usize::from(line));
        lines.filter(move |&line| usize::from(self.lacks[line][seat]) == N).map(|line| {
            let mut empty = self.layout.cells[line].iter().filter(|it| self.is_empty[it.index()]);
            std::array::from_fn(|_| *empty.next().expect("the line lacks that many"))
        })
    }

    /// The cells on which `seat` wins at once: at most two of them, since two cannot be blocked.
    #[inline]
    pub fn fives(&self, seat: usize) -> [Option<Move>; 2] {
        let mut cells = self.gaps(seat).map(|[cell]| cell);
        let first = cells.next();
        [first, cells.find(|&cell| Some(cell) != first)]
    }

    /// Each cell on which `seat` makes a four, with the cell that would then win.
    #[inline]
    pub fn fours(&self, seat: usize) -> SmallVec<[[Move; 2]; 32]> {
        let mut fours = SmallVec::new();
        for [a, b] in self.gaps(seat) {
            fours.push([a, b]);
            fours.push([b, a]);
        }
        fours
    }

    /// How likely a stone on each cell is to stop a win of `seat`.
    pub fn weights_against(&self, seat: usize) -> Vec<u32> {
        let mut weights = vec![0; self.is_empty.len()];
        for (cells, lacks) in self.layout.cells.iter().zip(&self.lacks) {
            let weight = 1 << (3 * 5u16.saturating_sub(lacks[seat]));
            cells.iter().for_each(|cell| weights[cell.index()] += weight);
        }
        weights
    }

    pub fn empty_cells(&self) -> Squares {
        (0..self.is_empty.len() as u16).map(Move).filter(|&cell| self.is_empty(cell)).collect()
    }
}

#[inline]
fn note(lacking: &mut [Vec<u16>; MAX_LACKING], line: u16, lacks: u16) {
    if let Some(list) = lacking.get_mut(usize::from(lacks).wrapping_sub(1)) {
        list.push(line);
    }
}

/// The moves among `fours` that make two cells win, each with two such cells.
#[inline]
pub fn double_fours(fours: &[[Move; 2]]) -> impl Iterator<Item = [Move; 3]> {
    fours.iter().enumerate().filter_map(|(place, &[cell, five])| {
        let other = fours[..place].iter().find(|other| other[0] == cell && other[1] != five)?;
        Some([cell, five, other[1]])
    })
}
