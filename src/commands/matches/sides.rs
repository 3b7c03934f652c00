//! The shape of a win/lose/draw table.

use serde::Serialize;
use tttbench_core::game::Verdict;

/// The games as first mover, as second, and both.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sides<T> {
    pub first: Split<T>,
    pub second: Split<T>,
    pub total: Split<T>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Split<T> {
    pub win: T,
    pub lose: T,
    pub draw: T,
}

impl<T> Sides<T> {
    /// `cell` is given the seats that its row covers.
    pub fn from_fn(cell: impl Fn(&[usize], Verdict) -> T) -> Self {
        let row = |seats| Split {
            win: cell(seats, Verdict::Win),
            lose: cell(seats, Verdict::Loss),
            draw: cell(seats, Verdict::Draw),
        };
        Self { first: row(&[0]), second: row(&[1]), total: row(&[0, 1]) }
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Sides<U> {
        let [first, second, total] = self.rows().map(|row| {
            let [win, lose, draw] = row.map(&convert);
            Split { win, lose, draw }
        });
        Sides { first, second, total }
    }

    pub fn rows(&self) -> [[&T; 3]; 3] {
        [&self.first, &self.second, &self.total].map(|row| [&row.win, &row.lose, &row.draw])
    }
}
