//! Solves an m,n,k board with the `minimax` crate, given every help that its interface allows:
//! bitboards, one hash for all mirror images, forced wins and blocks, central moves first, and
//! deepening two plies at a time.
//!
//! Usage: `minimax-peer W H K`. Prints the first player's value and the seconds that the search
//! took, not counting the allocation of its table.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::time::Instant;

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

const TABLE_BYTES: usize = 64 << 20;

/// The crate's rules take no `self`, so the board's shape has to be global.
static RULES: OnceLock<Rules> = OnceLock::new();

struct Rules {
    lines_through: Vec<Vec<u64>>,
    /// The squares, those on the most lines first.
    order: Vec<u8>,
    /// For each square and seat, its hash under each symmetry.
    hashes: Vec<[[u64; 8]; 2]>,
}

impl Rules {
    fn new(width: i32, height: i32, k: i32) -> Self {
        let lines = lines(width, height, k);
        let through =
            |square| lines.iter().copied().filter(|line| line >> square & 1 == 1).collect();
        let lines_through: Vec<Vec<u64>> = (0..width * height).map(through).collect();
        let mut order: Vec<u8> = (0..(width * height) as u8).collect();
        order.sort_by_key(|&square| Reverse(lines_through[usize::from(square)].len()));
        let hash = |square, seat| {
            std::array::from_fn(|symmetry| {
                scramble(2 * image(width, height, symmetry, square) + seat)
            })
        };
        let hashes = (0..width * height).map(|square| [hash(square, 0), hash(square, 1)]).collect();
        Self { lines_through, order, hashes }
    }
}

fn lines(width: i32, height: i32, k: i32) -> Vec<u64> {
    let mut lines = Vec::new();
    for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
        for start in 0..width * height {
            let (x, y) = (start % width, start / width);
            if (0..width).contains(&(x + (k - 1) * dx)) && y + (k - 1) * dy < height {
                lines.push((0..k).map(|step| 1 << (start + step * (dy * width + dx))).sum());
            }
        }
    }
    lines
}

fn image(width: i32, height: i32, symmetry: usize, square: i32) -> i32 {
    let (x, y) = (square % width, square / width);
    let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
    let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
    if symmetry & 4 == 0 || width != height { y * width + x } else { x * width + y }
}

fn scramble(number: i32) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(number)
}

fn rules() -> &'static Rules {
    RULES.get().expect("main sets the rules first")
}

#[derive(Clone, Default)]
struct Board {
    marks: [u64; 2],
    /// The squares on which each seat would complete a line, taken or not.
    threats: [u64; 2],
    hashes: [u64; 8],
    plies: usize,
    won: bool,
}

struct Mnk;

impl Game for Mnk {
    type S = Board;
    type M = u8;

    fn generate_moves(board: &Board, moves: &mut Vec<u8>) -> Option<Winner> {
        if let Some(winner) = Self::get_winner(board) {
            return Some(winner);
        }
        let (mover, free) = (board.plies % 2, !(board.marks[0] | board.marks[1]));
        let forced = [mover, 1 - mover].map(|seat| board.threats[seat] & free);
        match forced.into_iter().find(|&squares| squares != 0) {
            Some(squares) => moves.push(squares.trailing_zeros() as u8),
            None => moves.extend(rules().order.iter().filter(|&square| free >> square & 1 == 1)),
        }
        None
    }

    fn apply(board: &mut Board, square: u8) -> Option<Board> {
        let (mut next, mover) = (board.clone(), board.plies % 2);
        next.plies += 1;
        next.won = board.threats[mover] >> square & 1 == 1;
        next.marks[mover] |= 1 << square;
        for line in &rules().lines_through[usize::from(square)] {
            let gaps = line & !next.marks[mover];
            if gaps & gaps.wrapping_sub(1) == 0 {
                next.threats[mover] |= gaps;
            }
        }
        let changes = rules().hashes[usize::from(square)][mover];
        next.hashes = std::array::from_fn(|symmetry| board.hashes[symmetry] ^ changes[symmetry]);
        Some(next)
    }

    fn get_winner(board: &Board) -> Option<Winner> {
        if board.won {
            return Some(Winner::PlayerJustMoved);
        }
        (board.plies == rules().order.len()).then_some(Winner::Draw)
    }

    fn zobrist_hash(board: &Board) -> u64 {
        // The least of eight has few high bits set, and the table tells entries apart by those.
        let least = board.hashes.into_iter().min().unwrap_or(0);
        least.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

struct Undecided;

impl Evaluator for Undecided {
    type G = Mnk;

    fn evaluate(&self, _: &Board) -> Evaluation {
        0
    }
}

fn main() {
    let numbers: Vec<i32> = std::env::args().skip(1).filter_map(|word| word.parse().ok()).collect();
    let [width, height, k] = numbers[..] else {
        eprintln!("usage: minimax-peer W H K");
        std::process::exit(2);
    };
    RULES.get_or_init(|| Rules::new(width, height, k));
    let options =
        IterativeOptions::new().with_table_byte_size(TABLE_BYTES).with_double_step_increment();
    let mut search = IterativeSearch::new(Undecided, options);
    search.set_max_depth((width * height) as u8);
    let started = Instant::now();
    search.choose_move(&Board::default());
    let seconds = started.elapsed().as_secs_f64();
    let value = ["loss", "draw", "win"][(search.root_value().signum() + 1) as usize];
    println!("{value} {seconds}");
}
