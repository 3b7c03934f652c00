//! The tic-tac-toe endgames of the UCI Machine Learning Repository, in which X moves first.

use super::{Entries, Rules, WrittenGame};
use crate::error::Error;
use crate::io::Line;
use crate::notation::{Claim, Standing, words};

/// The cells, and whether X is said to have won. A data frame may put its row's number in front.
pub fn board(line: &str) -> Option<(Vec<Option<usize>>, bool)> {
    let line = line.to_lowercase();
    let all = Vec::from_iter(words(&line).skip_while(|word| word.parse::<u32>().is_ok()));
    let (class, cells) = all.split_last().filter(|(_, cells)| cells.len() == 9)?;
    let cell = |word: &&str| {
        ["x", "o", "b"].iter().position(|own| own == word).map(|seat| (seat < 2).then_some(seat))
    };
    let class = ["negative", "false", "positive", "true"].iter().position(|own| own == class)?;
    Some((cells.iter().map(cell).collect::<Option<_>>()?, class >= 2))
}

pub fn read(lines: Vec<Line>) -> Entries {
    let is_heading = |line: &Line| words(&line.text).filter(|word| word.len() == 1).count() < 5;
    let rows = lines
        .into_iter()
        .filter(|line| !line.is_comment())
        .skip_while(is_heading)
        .filter(|line| words(&line.text).next().is_some());
    let entry = |line: Line| {
        let game = board(&line.text).map(|(cells, has_won)| WrittenGame {
            setup: Some((cells, 0)),
            claim: Some(if has_won {
                Claim::Standing(Standing::First)
            } else {
                Claim::NoWinForFirst
            }),
            ..WrittenGame::new(Rules::TicTacToe)
        });
        (
            line,
            game.ok_or_else(|| {
                Error::input("it is not nine cells of x, o or b, and then positive or negative")
            }),
        )
    };
    rows.map(entry).collect()
}
