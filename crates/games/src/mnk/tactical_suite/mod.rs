//! The positions on which audits grade the tactics of a Gomoku player.

#[cfg(test)]
mod make;
#[cfg(test)]
mod plain_search;
#[cfg(test)]
mod tests;

use tttbench_core::game::Move;
use tttbench_core::search::threats::{TacticalSuite, Task};

use super::Shape;

/// A task on each line, and then the moves on 15x15. No stones are far from the middle.
const POSITIONS: &str = include_str!("positions.txt");

/// The positions that fit the board, moved to its middle.
pub fn on(shape: Shape) -> Option<TacticalSuite> {
    let position = |line: &str| {
        let mut words = line.split(' ');
        let task =
            words.next().and_then(|word| Task::ALL.into_iter().find(|it| it.name() == word))?;
        let square = |word: &str| {
            let (x, y) = (usize::from(word.as_bytes()[0] - b'a'), word[1..].parse::<usize>().ok()?);
            centred([x, y - 1], shape)
        };
        Some((task, words.map(square).collect::<Option<_>>()?))
    };
    let positions = POSITIONS.lines().filter_map(position);
    (shape.k == Shape::GOMOKU.k)
        .then(|| TacticalSuite { name: "gomoku-1", positions: positions.collect() })
}

fn centred([x, y]: [usize; 2], Shape { width, height, .. }: Shape) -> Option<Move> {
    let moved = |at: usize, side: usize| {
        (at + side / 2).checked_sub(Shape::GOMOKU.width / 2).filter(|&at| at < side)
    };
    Some(Move((moved(y, height)? * width + moved(x, width)?) as u16))
}
