//! Wins by threats, in games that are won by a line on a board without gravity.
//!
//! A move is a *threat* if its side would win within two more moves, should the opponent pass. In
//! Gomoku those are the fours and the open threes, whose names are used here for lines of any
//! length. A *win by threats in N* takes at most N of the winner's moves against any defence, and
//! each of them but the last is a threat. The search tries every threat and every defence, so both
//! of its answers are proofs.

mod board;
mod problem;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::Aborted;
use crate::game::{Move, Picture, Squares};
use crate::notation::Notated;
use board::{Board, double_fours};
pub use problem::{LONGEST, MARGIN, Problem, ROWS, TacticalSuite, Task};

const TABLE_ENTRIES: usize = 1 << 15;
const HINTS: usize = 1 << 12;
const NO_MOVE: Move = Move(u16::MAX);

/// What is proved about one side's chance of forcing a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    /// The side wins in this many of its moves, and the search rules out fewer.
    WinsIn(u8),
    /// The search rules out a win in this many of the side's moves. Longer ones were not searched.
    NoneWithin(u8),
}

impl Threat {
    pub fn win(self) -> Option<u8> {
        if let Self::WinsIn(moves) = self { Some(moves) } else { None }
    }

    pub fn rules_out(self, length: u8) -> bool {
        matches!(self, Self::NoneWithin(searched) if searched >= length)
    }
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    wins_in: u8,
    none_within: u8,
}

#[derive(Clone)]
pub struct ThreatSearch {
    board: Board,
    mover: usize,
    table: Vec<Entry>,
    /// The move that last won, or last defended, in a like position. The defender's earlier stones
    /// are no part of the likeness, so that one proof serves after each move that ignores it.
    hints: Vec<Move>,
    pub nodes: u64,
    max_nodes: u64,
}

impl ThreatSearch {
    /// `None` unless the game is won by lines, on a board without gravity.
    pub fn new<G: Notated>(game: &G) -> Option<Self> {
        let suits = !game.winning_lines().is_empty()
            && game.sides_alternate()
            && !game.picture(&game.initial()).has_gravity;
        suits.then(|| Self {
            board: Board::new(game),
            mover: 0,
            table: vec![Entry { key: 0, wins_in: u8::MAX, none_within: 0 }; TABLE_ENTRIES],
            hints: vec![NO_MOVE; HINTS],
            nodes: 0,
            max_nodes: 0,
        })
    }

    /// Goes to an unfinished position, and allows `nodes` for all that is asked there.
    pub fn set_up(&mut self, picture: &Picture, mover: usize, nodes: u64) {
        self.board.set_up(picture);
        self.mover = mover;
        self.allow(nodes);
    }

    pub fn allow(&mut self, nodes: u64) {
        self.max_nodes = self.nodes + nodes;
    }

    /// Looks at the position after a move that does not win at once, or after a pass.
    pub fn after<T>(&mut self, mv: Option<Move>, look: impl FnOnce(&mut Self) -> T) -> T {
        let seat = self.mover;
        let placed = mv.map(|mv| self.board.place(mv, seat));
        (self.mover, self.nodes) = (1 - seat, self.nodes + 1);
        let found = look(self);
        self.mover = seat;
        placed.into_iter().for_each(|placed| self.board.lift(placed));
        found
    }

    /// The first of `lengths` in which `attacker` wins by threats, whoever is to move.
    pub fn threat(&mut self, attacker: usize, lengths: RangeInclusive<u8>) -> Threat {
        let mut searched = 0;
        for length in lengths {
            let wins = match attacker == self.mover {
                true => self.attack(length, NO_MOVE),
                false => self.is_lost(length),
            };
            match wins {
                Ok(true) => return Threat::WinsIn(length),
                Ok(false) => searched = length,
                Err(Aborted) => break,
            }
        }
        Threat::NoneWithin(searched)
    }

    /// The mover's first moves that are proved to win by threats in `length`.
    pub fn winning_moves(&mut self, length: u8) -> Squares {
        let (seat, fives) = (self.mover, self.board.gaps(self.mover).map(|[cell]| cell));
        let fives = Squares::from_iter(fives);
        if !fives.is_empty() || length < 2 {
            return fives;
        }
        let wins = |search: &mut Self| search.threat(seat, length - 1..=length - 1).win().is_some();
        self.board.empty_cells().into_iter().filter(|&mv| self.after(Some(mv), wins)).collect()
    }

    /// All legal moves, the likeliest defences first.
    fn defences(&self) -> Vec<Move> {
        let weights = self.board.weights_against(1 - self.mover);
        let mut moves = Vec::from_iter(self.board.empty_cells());
        moves.sort_by_key(|mv| Reverse(weights[mv.index()]));
        moves
    }

    /// Whether the mover wins by threats in `length`, after the defender's move `last`.
    fn attack(&mut self, length: u8, last: Move) -> Result<bool, Aborted> {
        let seat = self.mover;
        if self.board.fives(seat)[0].is_some() {
            return Ok(length >= 1);
        }
        let [block, second_block] = self.board.fives(1 - seat);
        if length < 2 || second_block.is_some() {
            return Ok(false);
        }
        let fours = self.board.fours(seat);
        if double_fours(&fours).any(|[cell, ..]| block.is_none_or(|block| block == cell)) {
            return Ok(true);
        } else if length < 3 {
            return Ok(false);
        } else if block.is_some() {
            return self.after(block, |search| search.is_lost(length - 1));
        } else if self.nodes >= self.max_nodes {
            return Err(Aborted);
        }

        let key = self.board.keys[0] ^ self.board.keys[1] ^ seat as u64;
        let slot = (key >> 32) as usize % TABLE_ENTRIES;
        let unknown = Entry { key, wins_in: u8::MAX, none_within: 0 };
        let known = Some(self.table[slot]).filter(|it| it.key == key).unwrap_or(unknown);
        if known.wins_in <= length || length <= known.none_within {
            return Ok(known.wins_in <= length);
        }
        let last_key = if last == NO_MOVE { 0 } else { self.board.key_of(last, 1 - seat) };
        let wins = self.some_move(
            self.board.keys[seat] ^ last_key ^ u64::from(length),
            |_| true,
            |board| threats(board, seat, &fours),
            |search, _| search.is_lost(length - 1),
        )?;
        self.table[slot] = match wins {
            true => Entry { wins_in: length, ..known },
            false => Entry { none_within: length, ..known },
        };
        Ok(wins)
    }

    /// Whether the mover is threatened, and loses in `length` of the attacker's moves.
    fn is_lost(&mut self, length: u8) -> Result<bool, Aborted> {
        let (seat, attacker) = (self.mover, 1 - self.mover);
        if length == 0 || self.board.fives(seat)[0].is_some() {
            return Ok(false);
        }
        match self.board.fives(attacker) {
            [Some(_), Some(_)] => return Ok(true),
            [Some(block), None] => return self.after(Some(block), |it| it.attack(length, block)),
            _ if length < 2 => return Ok(false),
            _ => {}
        }
        // Only a stone that spoils every double four, or else a four, puts off the loss.
        let fours = self.board.fours(attacker);
        let mut doubles = double_fours(&fours);
        let Some(first) = doubles.next() else { return Ok(false) };
        let mut replies = SmallVec::<[Move; 16]>::from_slice(&first);
        doubles.for_each(|cells| replies.retain(|reply| cells.contains(reply)));
        for [cell, _] in self.board.fours(seat) {
            if !replies.contains(&cell) {
                replies.push(cell);
            }
        }
        let escapes = self.some_move(
            !self.board.keys[attacker],
            |hint| replies.contains(&hint),
            |_| replies.clone(),
            |search, reply| Ok(!search.attack(length, reply)?),
        )?;
        Ok(!escapes)
    }

    /// Whether one of `moves` succeeds. They are listed only if the hint for `likeness` fails.
    #[inline]
    fn some_move<M: IntoIterator<Item = Move>>(
        &mut self,
        likeness: u64,
        is_worth_trying: impl Fn(Move) -> bool,
        moves: impl FnOnce(&Board) -> M,
        succeeds: impl Fn(&mut Self, Move) -> Result<bool, Aborted>,
    ) -> Result<bool, Aborted> {
        let slot = likeness as usize % HINTS;
        let hint = self.hints[slot];
        let try_move = |search: &mut Self, mv| search.after(Some(mv), |it| succeeds(it, mv));
        if self.board.is_empty(hint) && is_worth_trying(hint) && try_move(self, hint)? {
            return Ok(true);
        }
        for mv in moves(&self.board).into_iter().filter(|&mv| mv != hint) {
            if try_move(self, mv)? {
                self.hints[slot] = mv;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Every threat of `seat`, which has no double four yet, among a few moves that are none. Those on
/// the most lines come first.
fn threats(board: &Board, seat: usize, fours: &[[Move; 2]]) -> SmallVec<[Move; 32]> {
    const ENOUGH: u8 = 2;
    let four_cells = <Squares>::from_iter(fours.iter().map(|four| four[0]));
    let (mut promise, mut moves) = ([0u8; <Squares>::CAPACITY], SmallVec::<[Move; 32]>::new());
    let mut add = |cell: Move, points: u8| {
        let before = promise[cell.index()];
        promise[cell.index()] = before.saturating_add(points);
        if before < ENOUGH && before + points >= ENOUGH {
            moves.push(cell);
        }
    };
    fours.iter().for_each(|four| add(four[0], ENOUGH + 1));
    // A double four takes two lines: both new, or a new one that crosses an old one.
    for [a, b, c] in board.gaps(seat) {
        for [cell, other, another] in [[a, b, c], [b, a, c], [c, a, b]] {
            let crosses = four_cells.contains(other) || four_cells.contains(another);
            add(cell, if crosses { ENOUGH } else { 1 });
        }
    }
    moves.sort_by_key(|cell| Reverse(promise[cell.index()]));
    moves
}
