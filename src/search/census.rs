//! Counts the game tree depth by depth, visiting each position's mirror images as one.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::control::Control;
use crate::error::Result;
use crate::game::{Open, Status, Verdict};

/// Finished games by their winner.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Games {
    pub total: u128,
    pub first: u128,
    pub second: u128,
    pub draw: u128,
}

/// The counts of one depth.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Level {
    pub depth: usize,
    /// Move sequences.
    pub nodes: u128,
    pub positions: u64,
    /// Positions in which the game is over.
    pub terminal: u64,
    /// Positions up to symmetry.
    pub classes: u64,
    pub games: Games,
    /// The nodes that had to be made, since the table knew the rest.
    pub visited: u64,
}

/// The transposition table of one depth: a member of each class, and the paths into the class.
type Classes<G> = FxHashMap<<G as Open>::Key, (<G as crate::game::Game>::State, u128)>;

pub fn count<G: Open>(game: &G, control: &Control) -> Result<Vec<Level>> {
    let root = game.initial();
    let mut classes = Classes::<G>::from_iter([(game.class(&root), (root, 1))]);
    let (mut levels, mut visited) = (Vec::new(), 1);
    while !classes.is_empty() {
        let mut level = Level { depth: levels.len(), visited, ..Level::default() };
        let mut next = Classes::<G>::default();
        visited = 0;
        for (state, paths) in classes.values() {
            control.proceed()?;
            let bytes =
                (classes.capacity() + 3 * next.capacity()) * size_of::<(G::Key, G::State, u128)>();
            control.afford(bytes as u64, "the game tree")?;
            level.add(game, state, *paths);
            for mv in game.legal(state) {
                let child = game.after(state, mv);
                next.entry(game.class(&child)).or_insert((child, 0)).1 += paths;
                visited += 1;
            }
        }
        levels.push(level);
        classes = next;
    }
    Ok(levels)
}

impl Level {
    fn add<G: Open>(&mut self, game: &G, member: &G::State, paths: u128) {
        let images = game.images(member);
        let unchanged = images.iter().filter(|&image| *image == images[0]).count();
        let positions = (images.len() / unchanged) as u64;
        self.nodes += paths;
        self.positions += positions;
        self.classes += 1;
        if let Status::Over(outcome) = game.status(member) {
            self.terminal += positions;
            self.games.total += paths;
            *match outcome.verdict(0) {
                Verdict::Win => &mut self.games.first,
                Verdict::Loss => &mut self.games.second,
                Verdict::Draw => &mut self.games.draw,
            } += paths;
        }
    }
}
