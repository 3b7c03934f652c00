//! Positions for tests.

use tttbench_core::game::{Game, PerfectInfo, Policy};
use tttbench_core::rng::Stream;
use tttbench_core::vector::Vectors;

use super::kernel::AnyKernel;
use super::{Discs, Layout, Reversi, Squares, State};

/// Black's shortest win: White has no disc left after nine moves.
pub const WIPE_OUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";
/// Black must pass after these moves.
pub const BLACK_PASSES: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

/// The game of one size on each instruction set that this processor has.
pub fn on_every_kernel(size: u32) -> impl Iterator<Item = Reversi> {
    let layout = Layout::new(size);
    Vectors::available().map(move |vectors| Reversi { layout, kernel: AnyKernel::new(vectors) })
}

/// Every position of a random game, the last included.
pub fn random_game(game: &Reversi, start: State, draws: Stream) -> Vec<State> {
    let mut states = vec![start];
    for ply in 0.. {
        let Some(mv) = Policy::from(game.legal(&states[ply])).pick(draws.draw(ply as u64)) else {
            break;
        };
        states.push(game.after(&states[ply], mv));
    }
    states
}

/// The position after legal moves separated by spaces.
pub fn after(game: &Reversi, moves: &str) -> State {
    moves.split(' ').fold(game.initial(), |state, name| {
        let mv = game.legal(&state).into_iter().find(|&mv| game.move_name(mv) == name);
        game.after(&state, mv.unwrap_or_else(|| panic!("{name} is illegal")))
    })
}

/// The position with Black, `x`, to move on rows separated by spaces.
pub fn black_to_move(game: &Reversi, rows: &str) -> State {
    let held = |mark| {
        let cells = Squares(game.layout.squares).zip(rows.bytes().filter(|&cell| cell != b' '));
        cells.map(|(square, cell)| u64::from(cell == mark) << square).sum()
    };
    game.with_discs(Discs { own: held(b'x'), other: held(b'o') }, 0)
}
