//! The four line directions: along a row, a column, and each diagonal.

/// How many bits apart neighbours are in each direction.
pub const STEPS: [u64; 4] = [1, 8, 7, 9];

const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The squares that a run may cross in each direction without wrapping to the next row.
pub const INNER: [u64; 4] = [INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS];

/// The squares in line with one square, towards higher and towards lower bits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    pub up: [u64; 4],
    pub down: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut square = 0;
    while square < 64 {
        rays[square] = Rays { up: rays_from(square, 1), down: rays_from(square, -1) };
        square += 1;
    }
    rays
};

const fn rays_from(square: usize, sign: i32) -> [u64; 4] {
    [ray(square, sign, 0), ray(square, 0, sign), ray(square, -sign, sign), ray(square, sign, sign)]
}

const fn ray(square: usize, across: i32, down: i32) -> u64 {
    let (mut column, mut row) = (square as i32 % 8 + across, square as i32 / 8 + down);
    let mut squares = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        squares |= 1 << (8 * row + column);
        column += across;
        row += down;
    }
    squares
}

/// For each place in a line and each set of places without a disc of the mover's, how many discs
/// a move there turns if the line is otherwise full.
pub static TURNED: [[u8; 256]; 8] = {
    let mut turned = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, !(index as u8));
        let after = own.unbounded_shr(place as u32 + 1).trailing_zeros();
        let before = own.unbounded_shl(8 - place as u32).leading_zeros();
        // A count of 8 means that no disc closes the run.
        turned[place][index % 256] = (after % 8 + before % 8) as u8;
        index += 1;
    }
    turned
};
