//! Reads an m,n,k board, and says why if no game can reach it.

use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Move, MoveSet, PerfectInfo, Squares};
use tttbench_core::notation::Notated;

use super::{Board, Geometry, Mnk, Shape};
use tttbench_core::notation::game_files::Rules;

impl<B: Board<W>, const W: usize> Notated for Mnk<B, W> {
    fn file_rules(&self) -> Option<Rules> {
        match self.shape() {
            Shape { width: 3, height: 3, k: 3, .. } => Some(Rules::TicTacToe),
            Shape { width, height, k: 5, is_exact } => {
                Some(Rules::FiveInARow { width, height, is_exact })
            }
            _ => None,
        }
    }

    fn state_from_cells(&self, cells: &[Option<usize>], _: Option<usize>) -> Result<Self::State> {
        let geometry = self.geometry();
        let [o, x] = [0, 1].map(|seat| {
            geometry.squares.into_iter().filter(|sq| cells[sq.index()] == Some(seat)).collect()
        });
        match moves_to(geometry, [o, x]) {
            Ok(moves) => Ok(moves.iter().fold(self.initial(), |state, &mv| self.after(&state, mv))),
            Err(why) if moves_to(geometry, [x, o]).is_ok() => {
                refuse!(
                    "{why}; it would be fine with x moving first, but o does, so swap the marks"
                )
            }
            Err(why) => refuse!("{why}"),
        }
    }

    fn winning_lines(&self) -> &[Squares] {
        &self.lines
    }

    fn may_complete_a_line(&self, state: &Self::State, seat: usize) -> MoveSet {
        if state.is_won() { MoveSet::EMPTY } else { self.winning_squares(state, seat).into() }
    }

    fn flanks(&self, line: Squares) -> Squares {
        self.geometry().flanks(line.resized()).resized()
    }
}

/// A game that ends with these marks on the board, or why there is none.
fn moves_to<const W: usize>(
    geometry: &Geometry<W>,
    marks: [Squares<W>; 2],
) -> Result<Vec<Move>, String> {
    let [o, x] = marks.map(Squares::len);
    if o != x && o != x + 1 {
        return Err(format!("it has {o} of o and {x} of x, and they take turns"));
    }
    // A line ends the game, so the last move is in all of them.
    let in_every_line = marks.map(|held| {
        let lines = geometry
            .lines
            .iter()
            .copied()
            .filter(|&line| (line - held).is_empty() && !geometry.is_too_long(line, held));
        lines.reduce(|common, line| common & line)
    });
    let (last_mover, names) = (usize::from(o == x), ["o", "x"]);
    let (last, other) = (names[last_mover], names[1 - last_mover]);
    let winning_move = match (in_every_line[last_mover], in_every_line[1 - last_mover]) {
        (Some(_), Some(_)) => return Err("both o and x have a line".to_owned()),
        (None, Some(_)) => return Err(format!("{last} has moved after {other} won")),
        (Some(common), None) if common.is_empty() => {
            return Err(format!("{last} has lines that no single move completed"));
        }
        (common, None) => common.and_then(Squares::first),
    };
    let held_back = Squares::<W>::from_iter(winning_move);
    let mut turns = marks.map(|held| (held - held_back).into_iter());
    Ok((0..o + x).filter_map(|ply| turns[ply % 2].next()).chain(winning_move).collect())
}
