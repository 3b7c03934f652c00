//! Many random games side by side. The compiler gives each a vector lane, so nothing here branches
//! or looks in a table, and a game that is over stands still until all are.
//!
//! A *band* is a row of three boards, as 27 bits in reading order.

use std::array::from_fn;

use tttbench_core::rng::{Stream, below};

use super::small::{self, ALL};
use super::state::State;

const LANES: usize = 32;
/// The cells of a band's first board.
const BOARD: u32 = 0o007_007_007;

type Lanes = [u32; LANES];

struct Games {
    /// By band: the squares that can still be played.
    free: [Lanes; 3],
    /// By band: the squares of the board to which the mover was sent.
    sent: [Lanes; 3],
}

#[derive(Clone, Copy)]
struct Side {
    marks: [Lanes; 3],
    /// The boards that it has won, as the cells of a band's first board.
    won: Lanes,
}

/// The boards that each seat has won at the end of each game.
#[inline(always)]
pub fn boards_won(start: &State, streams: &[Stream; LANES]) -> [[u16; 2]; LANES] {
    let bands =
        |squares: u128| from_fn(|band| [(squares >> (27 * band)) as u32 % (1 << 27); LANES]);
    let side = |seat: usize| Side {
        marks: bands((0..9).fold(0, |all, it| all | small::squares(it, start.marks[seat][it]))),
        won: [small::squares(0, start.won[seat]) as u32; LANES],
    };
    let [free, sent] =
        [start.open(), start.playable].map(|boards| bands(start.empty_squares(boards)));
    let mut games = Games { free, sent };
    let mut sides = [side(start.mover()), side(1 - start.mover())];
    for pair in 0.. {
        let mut draws = [[0; LANES]; 2];
        for (lane, stream) in streams.iter().enumerate() {
            let output = stream.at(pair);
            (draws[0][lane], draws[1][lane]) = (output as u32, (output >> 32) as u32);
        }
        for (side, draws) in sides.iter_mut().zip(&draws) {
            games.play(side, draws);
        }
        if games.free.as_flattened().iter().fold(0, |any, free| any | free) == 0 {
            break;
        }
    }
    let boards = |won: u32| (won | won >> 6 | won >> 12) as u16 & ALL;
    from_fn(|lane| [0, 1].map(|seat| boards(sides[seat ^ start.mover()].won[lane])))
}

impl Games {
    #[inline(always)]
    fn play(&mut self, side: &mut Side, draws: &Lanes) {
        // In three loops, so that the processor overlaps the steps of several registers.
        let (mut bands, mut choices, mut skips) = ([0; LANES], [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let free: [u32; 3] = from_fn(|band| self.free[band][lane]);
            let sent = free[0] & self.sent[0][lane]
                | free[1] & self.sent[1][lane]
                | free[2] & self.sent[2][lane];
            let legal: [u32; 3] =
                from_fn(|band| free[band] & (self.sent[band][lane] | when(sent == 0, !0)));
            let [top, middle, bottom] = legal.map(u32::count_ones);
            let skipped = below(draws[lane], top + middle + bottom);
            let band = u32::from(skipped >= top) + u32::from(skipped >= top + middle);
            skips[lane] = skipped - when(band > 0, top) - when(band > 1, middle);
            (bands[lane], choices[lane]) = (band, of_band(legal, band));
        }
        let mut places = [0; LANES];
        for lane in 0..LANES {
            places[lane] = nth_bit(choices[lane], skips[lane]);
        }
        for lane in 0..LANES {
            let (band, place) = (bands[lane], places[lane]);
            let square = choices[lane] & 1 << (place % 32);
            let row = u32::from(place >= 9) + u32::from(place >= 18);
            let x = place - 9 * row;
            let third = u32::from(x >= 3) + u32::from(x >= 6);
            // Shifting out the other bands' bits keeps the compiler from storing under a mask.
            let in_band = |bits: u32, it: usize| bits >> (31 * u32::from(band != it as u32));
            let marks: [u32; 3] = from_fn(|it| side.marks[it][lane] | in_band(square, it));
            let own = in_band(marks[0], 0) | in_band(marks[1], 1) | in_band(marks[2], 2);
            let wins = u32::from((square != 0) & has_line(own >> (3 * third) & BOARD));
            side.won[lane] |= wins << (9 * band + third);
            let gone = square | (wins.wrapping_neg() & BOARD) << (3 * third);
            let is_over = has_line(side.won[lane]);
            for (it, marks) in marks.into_iter().enumerate() {
                side.marks[it][lane] = marks;
                self.free[it][lane] =
                    (self.free[it][lane] & !in_band(gone, it)) >> (31 * u32::from(is_over));
                self.sent[it][lane] = when(row == it as u32, BOARD << (3 * (x - 3 * third) % 32));
            }
        }
    }
}

#[inline(always)]
fn when(is_wanted: bool, bits: u32) -> u32 {
    bits & u32::from(is_wanted).wrapping_neg()
}

#[inline(always)]
fn of_band([top, middle, bottom]: [u32; 3], band: u32) -> u32 {
    when(band == 0, top) | when(band == 1, middle) | when(band == 2, bottom)
}

/// Of a band's first board.
#[inline(always)]
fn has_line(cells: u32) -> bool {
    let runs = |step: u32| cells & cells >> step & cells >> (2 * step);
    runs(1) | runs(8) | runs(9) | runs(10) != 0
}

/// The set bit that has `skipped` others below it, by halving.
#[inline(always)]
fn nth_bit(bits: u32, mut skipped: u32) -> u32 {
    let twos = bits - (bits >> 1 & 0x5555_5555);
    let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
    let eights = (fours + (fours >> 4)) & 0x0f0f_0f0f;
    let mut place = 0;
    for (counts, width) in
        [(eights + (eights >> 8), 16), (eights, 8), (fours, 4), (twos, 2), (bits, 1)]
    {
        let lower = counts >> place & ((1 << width) - 1) & 31;
        let is_higher = skipped >= lower;
        (skipped, place) = (skipped - when(is_higher, lower), place + when(is_higher, width));
    }
    place
}
