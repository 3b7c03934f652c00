//! `expert` in m,n,k games: a selective search over line patterns, and a search for wins by
//! threats.

mod lines;
mod patterns;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(test)]
mod train;

use tttbench_core::game::{Move, Squares};
use tttbench_core::players::expert::{Expert, Level, Thinking};
use tttbench_core::search::selective::{Choice, DECIDED, MAX_HISTORY, Moves, Tree, WON};

use super::{Board, Mnk, Shape, State};
use lines::Lines;
use patterns::{LOGIT, Makes, Table, weight};
use threats::ThreatSearch;

/// With at most this many empty squares, every move is searched in full.
const FEW_SQUARES: usize = 16;
/// The longest sequence of fours that a leaf looks for. The root looks twice as far.
const FOURS_AT_A_LEAF: u32 = 6;
const MAX_NODES_AT_A_LEAF: u64 = 30;
const MAX_THREES: u32 = 6;
/// A move is searched if its priority is within `PRIORITY_MARGIN` of the best, plus
/// `MARGIN_PER_PLY` for each ply of depth that is left.
const PRIORITY_MARGIN: i32 = 2 * LOGIT;
const MARGIN_PER_PLY: i32 = 3 * LOGIT / 4;
/// The root's moves are chosen once, with the margin of this depth. With noise, the root keeps
/// every move.
const ROOT_DEPTH: i32 = 6;
const UNPRUNED_DEPTH: i32 = 1000;

impl<B: Board<W>, const W: usize> Expert for Mnk<B, W> {
    /// The board of the last decision.
    type Scratch = Option<Lines<'static, W>>;

    #[rustfmt::skip]
    const LEVELS: [Level; 10] = [
        (1, 20_000), (1, 11_500), (1, 7300), (1, 4300), (1, 2350), (1, 1200), (1, 480), (24, 130), (1000, 0), (60_000, 0),
    ];
    const NODES_PER_MILLISECOND: u64 = 1_500;
    const POINT: i32 = LOGIT;

    fn expert_move(&self, state: &State<B>, thinking: &mut Thinking<Self::Scratch>) -> Move {
        let mut lines = thinking
            .scratch
            .take()
            .unwrap_or_else(|| Lines::new(self.geometry(), patterns::trained()));
        lines.set_up(self.marks(state));
        let choice = lines.choose(self.shape(), thinking);
        (*thinking.scratch, thinking.value) = (Some(lines), choice.value);
        choice.best
    }
}

impl<const W: usize> Lines<'_, W> {
    fn choose<S>(&mut self, shape: Shape, thinking: &mut Thinking<S>) -> Choice {
        let mut spent = 0;
        self.nodes_at_a_leaf = (thinking.nodes / 8).min(MAX_NODES_AT_A_LEAF);
        let time = thinking.meter.share_of_time(0.5);
        let must_stop = || time.is_late() || thinking.control.is_stopped();
        if let Some(best) = self.forced_win(thinking.nodes / 4, &mut spent, &must_stop) {
            return Choice { best, value: DECIDED };
        }
        let candidates = self.candidates(shape, thinking.noise > 0);
        let deepest = if candidates.len() > 1 { self.free.len() as i32 } else { 1 };
        thinking.choose(self, &(), &candidates, deepest, spent)
    }

    /// Shorter wins are sought first, so that the player makes progress from move to move.
    fn forced_win(
        &mut self,
        max_nodes: u64,
        nodes: &mut u64,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Move> {
        let mut search = ThreatSearch { lines: self, nodes, max_nodes, must_stop };
        let by_fours = (0..=2 * FOURS_AT_A_LEAF).map(|fours| (fours, 0));
        let with_threes = (1..=MAX_THREES).map(|threes| (2 * threes, threes));
        by_fours.chain(with_threes).find_map(|(threats, threes)| search.attack(threats, threes))
    }

    /// The moves for the root, where even a lost game needs one. Of equals, the most central is
    /// first.
    fn candidates(&mut self, Shape { width, height, .. }: Shape, takes_all: bool) -> Vec<Move> {
        let (mut moves, other) = (Moves::new(), 1 - self.mover());
        let depth = if takes_all { UNPRUNED_DEPTH } else { ROOT_DEPTH };
        if self.expand(&(), depth, &mut moves, &mut 0).is_some() {
            let urgent = [Makes::Five, Makes::Fours].map(|makes| self.squares(other, makes));
            let squares = urgent.into_iter().find(|it| !it.is_empty()).unwrap_or(self.free);
            moves.extend(squares.into_iter().map(|mv| (0, mv)));
        }
        let off_centre = |mv: Move| {
            (2 * (mv.index() % width) + 1).abs_diff(width)
                + (2 * (mv.index() / width) + 1).abs_diff(height)
        };
        moves.sort_by_key(|&(priority, mv)| (-priority, off_centre(mv)));
        moves.into_iter().map(|(_, mv)| mv).collect()
    }

    fn won_in(&self, plies: usize) -> i32 {
        WON - (self.stones() + plies) as i32
    }

    /// The value, if the game ends by force within two plies.
    fn decided(&self) -> Option<i32> {
        match [self.mover(), 1 - self.mover()].map(|seat| self.squares(seat, Makes::Five)) {
            [own, _] if !own.is_empty() => Some(self.won_in(1)),
            [_, other] if other.has_several() => Some(-self.won_in(2)),
            _ => self.free.is_empty().then_some(0),
        }
    }

    /// The squares of open lines that lack at most four stones: in Gomoku, those in line with a
    /// stone.
    fn near_stones(&self) -> Squares<W> {
        self.squares(0, Makes::Anything) | self.squares(1, Makes::Anything)
    }

    fn priority(&self, square: Move) -> i32 {
        let [own, other] =
            [self.mover(), 1 - self.mover()].map(|seat| self.tally.patterns[seat][square.0]);
        weight(self.weights, Table::OwnPriority, own)
            + weight(self.weights, Table::OtherPriority, other)
    }
}

impl<const W: usize> Tree for Lines<'_, W> {
    type Node = ();

    fn key(&self, (): &()) -> u64 {
        self.key
    }

    fn leaf(&mut self, (): &(), nodes: &mut u64) -> i32 {
        let seat = self.mover();
        if let Some(value) = self.decided() {
            return value;
        } else if let Some(block) = self.squares(1 - seat, Makes::Five).first() {
            *nodes += 1;
            self.play(&(), block);
            let value = -self.leaf(&(), nodes);
            self.take_back();
            return value;
        }
        let max_nodes = *nodes + self.nodes_at_a_leaf;
        let mut search = ThreatSearch { lines: self, nodes, max_nodes, must_stop: &|| false };
        match search.attack(FOURS_AT_A_LEAF, 0) {
            // The threat search does not say how soon it wins, so assume the longest series that it
            // tries.
            Some(_) => self.won_in(2 * FOURS_AT_A_LEAF as usize + 3),
            None => self.tally.values[seat].clamp(-DECIDED / 2, DECIDED / 2),
        }
    }

    fn expand(&mut self, (): &(), depth: i32, moves: &mut Moves, _: &mut u64) -> Option<i32> {
        let (seat, first) = (self.mover(), moves.len());
        if let Some(value) = self.decided() {
            return Some(value);
        } else if let Some(block) = self.squares(1 - seat, Makes::Five).first() {
            moves.push((0, block));
            return None;
        } else if self.defences(seat).is_some() {
            return Some(self.won_in(3));
        }
        let forced =
            self.defences(1 - seat).map(|squares| squares | self.squares(seat, Makes::Four));
        let is_selective =
            forced.is_none() && self.free.len() > FEW_SQUARES && !self.near_stones().is_empty();
        let squares = forced.unwrap_or(if is_selective { self.near_stones() } else { self.free });
        moves.extend(
            squares.into_iter().map(|square| (self.priority(square) * MAX_HISTORY / LOGIT, square)),
        );
        if is_selective {
            let best = moves[first..].iter().map(|it| it.0).max().unwrap_or(0);
            let least = best - (PRIORITY_MARGIN + MARGIN_PER_PLY * depth) * MAX_HISTORY / LOGIT;
            moves.extract_if(first.., |it| it.0 < least).for_each(drop);
        }
        squares.is_empty().then(|| -self.won_in(4))
    }

    fn play(&mut self, (): &(), mv: Move) {
        self.place(mv, self.mover());
    }

    fn take_back(&mut self) {
        self.lift();
    }
}
