//! Which winning lines some games reached.

use serde::Serialize;

use crate::game::{Move, MoveSet, Picture};

/// The winning lines that no game ended with, each as its squares.
#[derive(Serialize)]
pub struct Unreached {
    /// How many winning lines there are.
    pub of: usize,
    /// Those that neither side reached.
    pub either: Vec<Vec<String>>,
    pub first: Vec<Vec<String>>,
    pub second: Vec<Vec<String>>,
}

impl Unreached {
    pub fn of(
        lines: &[MoveSet],
        endings: impl Iterator<Item = Picture>,
        name: &dyn Fn(Move) -> String,
    ) -> Self {
        let mut reached = vec![[false; 2]; lines.len()];
        for picture in endings {
            for (&line, reached) in lines.iter().zip(&mut reached) {
                holder(&picture, line).into_iter().for_each(|seat| reached[seat] = true);
            }
        }
        let missed_by = |seats: &[usize]| {
            let all = lines.iter().zip(&reached);
            let missed = all.filter(|(_, reached)| seats.iter().all(|&seat| !reached[seat]));
            missed.map(|(line, _)| line.into_iter().map(name).collect()).collect()
        };
        let [either, first, second] = [&[0, 1][..], &[0], &[1]].map(missed_by);
        Self { of: lines.len(), either, first, second }
    }
}

/// A board, and the squares of the lines that are complete on it.
pub fn with_lines(picture: Picture, lines: &[MoveSet]) -> (Picture, MoveSet) {
    let complete = lines.iter().filter(|&&line| holder(&picture, line).is_some());
    let squares = complete.fold(MoveSet::EMPTY, |all, &line| all | line);
    (picture, squares)
}

/// The seat that holds a whole line.
fn holder(picture: &Picture, line: MoveSet) -> Option<usize> {
    let mut cells = line.into_iter().map(|square| picture.cells[square.index()]);
    let seat = cells.next()??;
    cells.all(|cell| cell == Some(seat)).then_some(seat)
}
