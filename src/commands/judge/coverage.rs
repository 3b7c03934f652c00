//! Which winning lines some games reached.

use serde::Serialize;
use tttbench_core::game::{Move, Picture, Squares};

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
        lines: &[Squares],
        endings: impl Iterator<Item = Picture>,
        name: &dyn Fn(Move) -> String,
    ) -> Self {
        let mut reached = vec![[false; 2]; lines.len()];
        for picture in endings {
            for (&line, reached) in lines.iter().zip(&mut reached) {
                picture.holder(line).into_iter().for_each(|seat| reached[seat] = true);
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
