//! A 3x3 board as nine bits in reading order. The large board is one too, of small boards.

use tttbench_core::game::{Move, SmallBoards};

pub const ALL: u16 = SmallBoards::ALL;
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Makes a table with an entry for each set of cells.
macro_rules! table {
    ($type:ty, $zero:expr, |$cells:ident, $entry:ident, $cell:ident| $step:expr) => {{
        let mut table: [$type; 512] = [$zero; 512];
        let mut index = 0;
        while index < 512 * 9 {
            let ($cells, $cell) = ((index / 9) as u16, index % 9);
            let $entry = &mut table[index / 9];
            $step;
            index += 1;
        }
        table
    }};
}

static HAS_LINE: [bool; 512] = table!(bool, false, |cells, entry, line| {
    *entry |= cells & LINES[line % 8] == LINES[line % 8]
});

static COMPLETING: [u16; 512] = table!(u16, 0, |cells, entry, cell| {
    *entry |= (HAS_LINE[(cells | 1 << cell) as usize] as u16) << cell
});

static TERNARY: [u16; 512] =
    table!(u16, 0, |cells, entry, cell| { *entry += (cells >> cell & 1) * 3u16.pow(cell as u32) });

static SPREAD: [u32; 512] = table!(u32, 0, |cells, entry, cell| {
    *entry |= ((cells >> cell & 1) as u32) << (cell / 3 * 9 + cell % 3)
});

static LISTS: [u64; 512] = table!(u64, 0, |cells, entry, cell| {
    if cells >> cell & 1 == 1 {
        *entry += 1;
        *entry |= (cell as u64) << (4 * (*entry % 16));
    }
});

/// Each square's board, and its cell there.
static PLACES: [[u8; 2]; 128] = {
    let (mut places, mut square) = ([[0; 2]; 128], 0);
    while square < 81 {
        let (row, column) = (square / 9, square % 9);
        places[square as usize] = [row / 3 * 3 + column / 3, row % 3 * 3 + column % 3];
        square += 1;
    }
    places
};

/// The top left square of each board.
const CORNERS: [u16; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];

#[inline(always)]
fn index(cells: u16) -> usize {
    usize::from(cells & ALL)
}

#[inline(always)]
pub fn has_line(cells: u16) -> bool {
    HAS_LINE[index(cells)]
}

/// The cells that would give `cells` a line, whether or not they are free.
#[inline(always)]
pub fn completing(cells: u16) -> u16 {
    COMPLETING[index(cells)]
}

/// How many values [`pattern`] has.
pub const PATTERNS: usize = 19_683;

/// A board as a number in base three.
#[inline(always)]
pub fn pattern(own: u16, other: u16) -> u16 {
    TERNARY[index(own)] + 2 * TERNARY[index(other)]
}

/// Four bits for the number of the cells, and above them four for each cell in order.
#[inline(always)]
pub fn list(cells: u16) -> u64 {
    LISTS[index(cells)]
}

#[inline(always)]
pub fn count(cells: u16) -> u32 {
    list(cells) as u32 % 16
}

#[inline(always)]
pub fn each(mut cells: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

/// The cells of a board as squares of the whole grid.
#[inline(always)]
pub fn squares(board: usize, cells: u16) -> u128 {
    u128::from(SPREAD[index(cells)]) << CORNERS[board]
}

/// The row of boards that a board lies in: a third of its number, in fewer steps than a division.
#[inline(always)]
pub fn band(board: usize) -> usize {
    board * 11 / 32
}

/// The cells of a board as squares of its band.
#[inline(always)]
pub fn in_band(board: usize, cells: u16) -> u32 {
    SPREAD[index(cells)] << (3 * (board - 3 * band(board)))
}

#[inline(always)]
pub fn square(board: usize, cell: usize) -> Move {
    Move(CORNERS[board] + CORNERS[cell] / 3)
}

/// The reverse of [`square`].
#[inline(always)]
pub fn place(square: Move) -> (usize, usize) {
    let [board, cell] = PLACES[square.index() % 128];
    (board.into(), cell.into())
}

/// Where a cell lies in one of the eight mirror images. Image 0 is the board itself.
pub fn mirrored(image: usize, cell: usize) -> usize {
    let x = if image & 1 == 0 { cell % 3 } else { 2 - cell % 3 };
    let y = if image & 2 == 0 { cell / 3 } else { 2 - cell / 3 };
    if image & 4 == 0 { 3 * y + x } else { 3 * x + y }
}
