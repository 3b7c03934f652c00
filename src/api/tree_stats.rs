//! The counts of a whole game tree.

use serde::Serialize;

use super::Header;
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::Result;
use crate::game::{Open, Verdict};
use crate::search::census::{self, Games, Level};
use crate::search::truth::Truth;

#[derive(Serialize)]
pub struct TreeStats {
    #[serde(flatten)]
    pub header: Header,
    #[serde(skip)]
    pub sides: [&'static str; 2],
    pub nodes: u128,
    pub games: Games,
    pub positions: u64,
    pub terminal: u64,
    pub classes: u64,
    /// The nodes that had to be made, since the transposition table knew the rest.
    pub visited: u64,
    pub value: Winner,
    pub by_depth: Vec<Level>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

pub fn tree_stats(spec: GameSpec, control: &Control) -> Result<TreeStats> {
    with_open_game!(spec, |game| count(&game, Header::new("tree", spec), control))
}

fn count<G: Open>(game: &G, header: Header, control: &Control) -> Result<TreeStats> {
    let by_depth = census::count(game, control)?;
    let sum = |count: fn(&Level) -> u64| by_depth.iter().map(count).sum();
    let wide_sum = |count: fn(&Level) -> u128| by_depth.iter().map(count).sum();
    Ok(TreeStats {
        header,
        sides: [0, 1].map(|seat| game.seat_name(seat)),
        nodes: wide_sum(|level| level.nodes),
        games: Games {
            total: wide_sum(|level| level.games.total),
            first: wide_sum(|level| level.games.first),
            second: wide_sum(|level| level.games.second),
            draw: wide_sum(|level| level.games.draw),
        },
        positions: sum(|level| level.positions),
        terminal: sum(|level| level.terminal),
        classes: sum(|level| level.classes),
        visited: sum(|level| level.visited),
        value: match Truth::new().value(game, &game.initial(), control)?.verdict {
            Verdict::Win => Winner::First,
            Verdict::Loss => Winner::Second,
            Verdict::Draw => Winner::Draw,
        },
        by_depth,
    })
}
