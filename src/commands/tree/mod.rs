//! The first plies of a game tree, node by node.

pub mod stats;

use serde::Serialize;
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::{Move, Status, Winner};
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::search::oracle::Oracle;

use super::Header;
use crate::task::GameTask;

/// What to show of a tree.
pub struct TreeOptions {
    pub start: StartSpec,
    pub depth: u32,
    /// Whether to show only the first of the moves that lead to mirror images.
    pub fold: bool,
    /// Whether to solve every node even in a game in which that can take long.
    pub values: bool,
}

#[derive(Serialize)]
pub struct Tree {
    #[serde(flatten)]
    pub header: Header,
    #[serde(skip)]
    pub sides: [&'static str; 2],
    pub depth: u32,
    pub nodes: u64,
    pub root: Node,
}

#[derive(Serialize)]
pub struct Node {
    /// The move that leads here; none at the root.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    /// The moves that were left out, since they lead to mirror images of this node.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mirrors: Vec<String>,
    pub board: String,
    #[serde(skip)]
    pub rows: Vec<String>,
    pub finished: bool,
    /// Who wins with perfect play, if that is known.
    pub value: Option<Winner>,
    pub children: Vec<Node>,
}

impl GameTask for TreeOptions {
    type Output = Tree;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<Tree> {
        let game = &game;
        let state = self.start.read(game, control)?.state;
        let oracle = (game.is_small() || self.values).then(|| Oracle::new(game)).transpose()?;
        // The memory of a node, its rows, and its text in the longest format, which indents by
        // depth.
        let picture = game.picture(&state);
        let plies = picture.cells.len().min(self.depth as usize);
        let node_bytes = 600 + 64 * picture.rows().len() + 4 * picture.cells.len() + 64 * plies;
        let Self { depth, fold, .. } = self;
        let mut builder = Builder { game, control, fold, oracle, node_bytes: node_bytes as u64 };
        let mut nodes = 0;
        builder.measure(&state, depth, &mut nodes)?;
        control.progress().begin("nodes", Some(nodes));
        let root = builder.node(&state, &[], depth)?;
        let sides = [0, 1].map(|seat| game.seat_name(seat));
        Ok(Tree { header: Header::new("tree", game.name()), sides, depth, nodes, root })
    }
}

struct Builder<'a> {
    game: &'a AnyGame,
    control: &'a Control,
    fold: bool,
    oracle: Option<Oracle<AnyGame>>,
    node_bytes: u64,
}

impl Builder<'_> {
    /// Counts the nodes, which is quick, and refuses as soon as there are too many to hold.
    fn measure(&self, state: &AnyState, depth: u32, nodes: &mut u64) -> Result<()> {
        *nodes += 1;
        self.control.proceed()?;
        self.control.check_memory(*nodes * self.node_bytes, "a tree of this depth")?;
        let branches = self.branches(state, depth);
        branches.iter().try_for_each(|(child, _)| self.measure(child, depth - 1, nodes))
    }

    /// The node for `state`, to which the first of `moves` leads.
    fn node(&mut self, state: &AnyState, moves: &[Move], depth: u32) -> Result<Node> {
        let Self { game, control, .. } = *self;
        control.proceed()?;
        control.progress().advance(1);
        let status = game.status(state);
        let value = match (status, &mut self.oracle) {
            (Status::Over(outcome), _) => Some(Winner::from(outcome.verdict(0))),
            (_, Some(oracle)) => Some(oracle.winner(game, state, control)?),
            (_, None) => None,
        };
        let branches = self.branches(state, depth);
        let children = branches.iter().map(|(child, moves)| self.node(child, moves, depth - 1));
        let mut names = moves.iter().map(|&mv| game.move_name(mv));
        Ok(Node {
            mv: names.next(),
            mirrors: names.collect(),
            board: board_text(game, state),
            rows: game.picture(state).rows(),
            finished: matches!(status, Status::Over(_)),
            value,
            children: children.collect::<Result<_>>()?,
        })
    }

    /// The children that are shown, each with the moves that lead to it or to a mirror image.
    fn branches(&self, state: &AnyState, depth: u32) -> Vec<(AnyState, Vec<Move>)> {
        let mut branches: Vec<(AnyState, Vec<Move>)> = Vec::new();
        let mut classes = Vec::new();
        for mv in self.game.legal(state).into_iter().take_while(|_| depth > 0) {
            let child = self.game.after(state, mv);
            let class = self.fold.then(|| self.game.canonical_key(&child));
            match classes.iter().position(|known| Some(known) == class.as_ref()) {
                Some(index) => branches[index].1.push(mv),
                None => {
                    branches.push((child, vec![mv]));
                    classes.extend(class);
                }
            }
        }
        branches
    }
}
