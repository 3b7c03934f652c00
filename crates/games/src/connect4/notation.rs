//! Reads a board, and says why if no game can reach it.

use rustc_hash::FxHashSet;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Squares};
use tttbench_core::notation::Notated;

use super::rules::each;
use super::{ConnectFour, Layout, State};
use tttbench_core::notation::game_files::Rules;

/// The limit on the search for a move order that reaches a board. It exceeds the number of ways to
/// choose the column heights of 7x6. On much wider boards the search is hard, and a board that
/// needs more tries is accepted.
const MAX_TRIES: usize = 1 << 20;

impl Notated for ConnectFour {
    fn file_rules(&self) -> Option<Rules> {
        let sizes = [self.shape.width, self.shape.height, self.shape.k];
        let [width, height, in_a_row] = sizes.map(|size| size as usize);
        Some(Rules::ConnectX { width, height, in_a_row })
    }

    fn state_from_cells(&self, cells: &[Option<usize>], _: Option<usize>) -> Result<State> {
        let held_by = |seat| {
            let held = (0..cells.len()).filter(|&cell| cells[cell] == Some(seat));
            held.map(|cell| self.bit_of(cell)).sum::<u128>()
        };
        let (o, x) = (held_by(0), held_by(1));
        match self.why_unreachable([o, x]) {
            None => Ok(self.with_stones(if (o | x).count_ones() % 2 == 0 { o } else { x }, o | x)),
            Some(why) if self.why_unreachable([x, o]).is_none() => {
                refuse!(
                    "{why}; it would be fine with x moving first, but o does, so swap the marks"
                )
            }
            Some(why) => refuse!("{why}"),
        }
    }

    fn winning_lines(&self) -> &[Squares] {
        &self.lines
    }
}

impl ConnectFour {
    fn why_unreachable(&self, stones: [u128; 2]) -> Option<String> {
        let [o, x] = stones.map(u128::count_ones);
        if o != x && o != x + 1 {
            return Some(format!("it has {o} of o and {x} of x, and they take turns"));
        }
        let (layout, last_mover) = (&self.wide, usize::from(o == x));
        let (last, other) = (stones[last_mover], stones[1 - last_mover]);
        let [last_name, other_name] = [last_mover, 1 - last_mover].map(|seat| self.seat_name(seat));
        if layout.has_line(other) {
            return Some(match layout.has_line(last) {
                true => "both o and x have a line".to_owned(),
                false => format!("{last_name} has moved after {other_name} won"),
            });
        }
        // A line ends the game, so there was none before the last move.
        let ends_game = |stone: &u128| !layout.has_line(last ^ stone);
        if layout.has_line(last) && !each(on_top(last, other)).any(|stone| ends_game(&stone)) {
            return Some(format!("play went on after {last_name} had a line"));
        }
        let mut search = Retraction { layout, tried: FxHashSet::default() };
        let why = "o and x cannot have dropped these stones in turn";
        (!search.empties_the_board(last, other)).then(|| why.to_owned())
    }
}

/// The stones of `own` that have no stone above them.
fn on_top(own: u128, other: u128) -> u128 {
    own & !((own | other) >> 1)
}

/// A search that takes moves back.
struct Retraction<'a> {
    layout: &'a Layout<u128>,
    tried: FxHashSet<u128>,
}

impl Retraction<'_> {
    /// Whether the sides can take their stones off in turn, `last` first.
    fn empties_the_board(&mut self, last: u128, other: u128) -> bool {
        if last | other == 0 || self.tried.len() > MAX_TRIES {
            return true;
        }
        self.tried.insert(last | other)
            && each(on_top(last, other)).any(|stone| {
                !self.layout.has_line(last ^ stone) && self.empties_the_board(other, last ^ stone)
            })
    }
}
