//! The value of every position of the standard board with up to eight stones.
//!
//! `scripts/connect4_book.py` writes the file: a sorted little-endian `u32` for each position or
//! its mirror image, which is four times its code, plus 0, 1 or 2 if the mover loses, draws or
//! wins.

use tttbench_core::game::Verdict;

use super::{ConnectFour, Shape, State};

pub const MAX_STONES: u8 = 8;
static ENTRIES: &[[u8; 4]] = include_bytes!("book.bin").as_chunks().0;

pub fn value(game: &ConnectFour, state: &State) -> Option<Verdict> {
    if game.shape != Shape::STANDARD || state.plies > MAX_STONES {
        return None;
    }
    let columns = 0..Shape::STANDARD.width;
    let least = code(state, columns.clone()).min(code(state, columns.rev()));
    let place =
        ENTRIES.binary_search_by_key(&least, |&entry| u32::from_le_bytes(entry) / 4).ok()?;
    Some(Verdict::ALL[usize::from(ENTRIES[place][0] % 4)])
}

/// A number in base 3: for each column a 0, then from the bottom a 1 for each stone of the mover
/// and a 2 for each of the opponent.
fn code(state: &State, columns: impl Iterator<Item = u32>) -> u32 {
    let (own, stones) = state.bits::<u64>();
    columns.fold(0, |code, column| {
        let rows =
            (column * (Shape::STANDARD.height + 1)..).take_while(|bit| stones >> bit & 1 == 1);
        rows.fold(3 * code, |code, bit| 3 * code + 2 - (own >> bit & 1) as u32)
    })
}
