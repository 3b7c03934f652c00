//! What a stone on an empty square would make, in each of the four directions, and what that is
//! worth.
//!
//! The names are Gomoku's, whatever the length of a line: a *five* wins, a *four* lacks one stone,
//! a *three* two and a *two* three. An *open* one lies in several lines, and so is harder to stop.

/// In each direction, the best of these that the stone makes.
const TWO: u16 = 1;
const OPEN_TWO: u16 = 2;
const THREE: u16 = 3;
const OPEN_THREE: u16 = 4;
const FOUR: u16 = 5;
const OPEN_FOUR: u16 = 6;
const FIVE: u16 = 7;

/// Three bits for each direction.
pub type Pattern = u16;
pub const PATTERNS: usize = 1 << 12;

/// The kinds of square that a search looks for.
#[derive(Clone, Copy)]
pub enum Makes {
    Five,
    Four,
    /// An open four, or two fours.
    Fours,
    /// An open three, or two threes.
    Threes,
    Anything,
}

pub const KINDS: usize = 5;

/// The tables of `weights.bin`, each with 16 bits for every pattern. `train.rs` writes them.
#[derive(Clone, Copy)]
pub enum Table {
    /// What the square adds to the position's value, if the pattern is the mover's or the other's.
    OwnValue,
    OtherValue,
    /// What the square adds to the priority of a move there.
    OwnPriority,
    OtherPriority,
}

/// Values and priorities are log odds, in these units.
pub const LOGIT: i32 = 200;

pub type Weights = [[[u8; 2]; PATTERNS]; 4];

pub fn trained() -> &'static Weights {
    let tables = include_bytes!("weights.bin").as_chunks().0.as_chunks().0;
    tables.try_into().expect("the file holds the four tables")
}

#[inline(always)]
pub fn weight(weights: &Weights, table: Table, pattern: Pattern) -> i32 {
    i16::from_le_bytes(weights[table as usize][usize::from(pattern) % PATTERNS]).into()
}

/// `counts` has four bits each for the open lines that lack one, two, three and four stones.
#[inline(always)]
pub fn in_one_direction(counts: u16) -> u16 {
    const BY_COUNT: [[u16; 4]; 5] = [
        [0, FIVE, FIVE, FIVE],
        [0, FOUR, OPEN_FOUR, OPEN_FOUR],
        [0, THREE, OPEN_THREE, OPEN_THREE],
        [0, TWO, TWO, OPEN_TWO],
        [0; 4],
    ];
    let field = counts.trailing_zeros() / 4;
    BY_COUNT[field as usize][(u32::from(counts) >> (4 * field) & 15).min(3) as usize]
}

/// By pattern, a bit for each of [`Makes`].
pub static KINDS_OF: [u8; PATTERNS] = {
    let (mut kinds, mut pattern) = ([0; PATTERNS], 1);
    while pattern < PATTERNS {
        let (mut found, mut direction) = ([0; 8], 0);
        while direction < 4 {
            found[pattern >> (3 * direction) & 7] += 1;
            direction += 1;
        }
        let fours = found[FOUR as usize] + 2 * found[OPEN_FOUR as usize];
        let threes = found[THREE as usize] + 2 * found[OPEN_THREE as usize];
        kinds[pattern] = ((found[FIVE as usize] > 0) as u8) << Makes::Five as u8
            | ((fours > 0) as u8) << Makes::Four as u8
            | ((fours > 1) as u8) << Makes::Fours as u8
            | ((threes > 1) as u8) << Makes::Threes as u8
            | 1 << Makes::Anything as u8;
        pattern += 1;
    }
    kinds
};

/// Whether a four on this square also makes something for the next move to use.
#[inline(always)]
pub fn has_follow_up(pattern: Pattern) -> bool {
    (0..4).any(|direction| matches!(pattern >> (3 * direction) & 7, THREE | OPEN_THREE))
}
