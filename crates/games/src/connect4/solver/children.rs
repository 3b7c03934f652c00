//! A look at all of a node's moves at once, each column in a vector lane of its own.

use std::hint::select_unpredictable;

use tttbench_core::vector::Vectors;

use super::node::{INFINITY, Moved, Node};
use super::{follow_up, key, ordering};
use crate::connect4::{Bits, Layout, Shape};

/// A board with at most `N` columns.
pub struct Columns<B, const N: usize> {
    pub layout: Layout<B>,
    vectors: Vectors,
    pub cells: [B; N],
    bonuses: [i32; N],
}

/// By column, what each move leads to. Scores are for the side that makes it.
pub struct Children<B, const N: usize> {
    threats: [B; N],
    replies: [B; N],
    pub keys: [B; N],
    /// Bounds on the score; both `-INFINITY` for a column that is not to be played.
    pub lower: [i32; N],
    pub upper: [i32; N],
}

impl<B: Bits, const N: usize> Columns<B, N> {
    pub fn new(shape: Shape, vectors: Vectors) -> Self {
        let layout = Layout::new(shape);
        let columns: [u32; N] = std::array::from_fn(|column| column as u32);
        let cells = |column| if column < shape.width { layout.column(column) } else { B::NONE };
        let bonuses = columns.map(|column| ordering::column_bonus(shape.off_centre(column)));
        Self { layout, vectors, cells: columns.map(cells), bonuses }
    }

    /// Whether to skip a lane. Wide words go one at a time, so a branch costs them nothing.
    #[inline(always)]
    fn skips(stone: B) -> bool {
        B::BITS > 64 && !stone.any()
    }

    #[inline(always)]
    pub fn children(&self, node: &Node<B>) -> Children<B, N> {
        self.layout.compiled(
            self.vectors,
            #[inline(always)]
            |layout| self.look(layout, *node),
        )
    }

    #[inline(always)]
    fn look(&self, layout: &Layout<B>, node: Node<B>) -> Children<B, N> {
        let (sets, bounds) = ([B::NONE; N], [-INFINITY; N]);
        let mut all =
            Children { threats: sets, replies: sets, keys: sets, lower: bounds, upper: bounds };
        for lane in 0..N {
            let stone = node.moves & self.cells[lane];
            if Self::skips(stone) {
                continue;
            }
            let child = Moved::new(layout, &node, stone);
            let (stones, reachable) = (node.stones | stone, child.reachable(layout));
            let replies = layout.safe_moves(stones, child.own_threats);
            let can_lose = layout.has_line(child.theirs | reachable);
            let can_win = layout.has_line(child.own | reachable);
            let lower = select_unpredictable(can_lose, -node.win_in(4), 0)
                .max(follow_up::min_score(layout, &child));
            let upper = select_unpredictable(can_win, node.win_in(5), 0);
            let unless_settled = |bound| {
                let bound = select_unpredictable(replies.any(), bound, node.win_in(3));
                select_unpredictable(stone.any(), bound, -INFINITY)
            };
            (all.lower[lane], all.upper[lane]) = (unless_settled(lower), unless_settled(upper));
            (all.threats[lane], all.replies[lane]) = (child.own_threats, replies);
            all.keys[lane] = key::without_dead_stones(layout, child.own, stones, reachable);
        }
        all
    }

    /// By column, a number that is higher for the moves to search first.
    #[inline(always)]
    pub fn promise(&self, node: &Node<B>) -> [i32; N] {
        self.layout.compiled(
            self.vectors,
            #[inline(always)]
            |layout| {
                let (node, mut promise) = (*node, self.bonuses);
                for (promise, &column) in promise.iter_mut().zip(&self.cells) {
                    let stone = node.moves & column;
                    if !Self::skips(stone) {
                        let child = Moved::new(layout, &node, stone);
                        *promise += ordering::promise(layout, stone, &child);
                    }
                }
                promise
            },
        )
    }

    #[inline(always)]
    pub fn child(&self, node: &Node<B>, children: &Children<B, N>, lane: usize) -> Node<B> {
        let stone = node.moves & self.cells[lane];
        Node {
            own: node.own ^ node.stones,
            stones: node.stones | stone,
            own_threats: node.their_threats & !stone,
            their_threats: children.threats[lane],
            moves: children.replies[lane],
            empties: node.empties - 1,
        }
    }
}
