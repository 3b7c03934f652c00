//! Wins by continuous fours and threes. Every defence is tried, so a win that is found is certain.

use tttbench_core::game::{Move, Squares};
use tttbench_core::search::selective::NODES_BETWEEN_CHECKS;

use super::lines::Lines;
use super::patterns::{Makes, has_follow_up};

pub struct ThreatSearch<'a, 'w, const W: usize> {
    pub lines: &'a mut Lines<'w, W>,
    pub nodes: &'a mut u64,
    /// The search gives up after about this many nodes.
    pub max_nodes: u64,
    /// Asked now and then.
    pub must_stop: &'a dyn Fn() -> bool,
}

impl<const W: usize> ThreatSearch<'_, '_, W> {
    /// A move that wins for the mover with at most `threats` threats, of which at most `threes` are
    /// threes.
    pub fn attack(&mut self, threats: u32, threes: u32) -> Option<Move> {
        let (lines, seat) = (&*self.lines, self.lines.mover());
        let blocks = lines.squares(1 - seat, Makes::Five);
        if let Some(win) = lines.squares(seat, Makes::Five).first() {
            return Some(win);
        } else if blocks.has_several() {
            return None;
        }
        let allowed = if blocks.is_empty() { lines.free } else { blocks };
        let mut doubles = (lines.squares(seat, Makes::Fours) & allowed).into_iter();
        if let Some(win) = doubles.find(|&square| lines.fives_after(square, seat).has_several()) {
            return Some(win);
        } else if threats == 0 || *self.nodes >= self.max_nodes {
            return None;
        }
        let is_promising =
            |square: &Move| threes > 0 || has_follow_up(lines.tally.patterns[seat][square.0]);
        let fours = Squares::from_iter(
            (lines.squares(seat, Makes::Four) & allowed).into_iter().filter(is_promising),
        );
        let (others, threes_left) = match threes {
            // A forced block may leave an earlier three standing.
            _ if !blocks.is_empty() => (blocks, threes),
            0 => (Squares::EMPTY, 0),
            _ => (lines.squares(seat, Makes::Threes), threes - 1),
        };
        let others = (others - fours).into_iter().map(|square| (square, threes_left));
        let mut candidates = fours.into_iter().map(|square| (square, threes)).chain(others);
        candidates
            .find(|&(square, threes)| self.after(square, |it| it.is_lost(threats - 1, threes)))
            .map(|found| found.0)
    }

    /// Whether the mover is threatened, and loses after every defence.
    fn is_lost(&mut self, threats: u32, threes: u32) -> bool {
        let (lines, seat) = (&*self.lines, self.lines.mover());
        let blocks = Some(lines.squares(1 - seat, Makes::Five)).filter(|blocks| !blocks.is_empty());
        let defences =
            blocks.or_else(|| Some(lines.defences(1 - seat)? | lines.squares(seat, Makes::Four)));
        let Some(defences) = defences.filter(|_| lines.squares(seat, Makes::Five).is_empty())
        else {
            return false;
        };
        defences
            .into_iter()
            .all(|square| self.after(square, |it| it.attack(threats, threes).is_some()))
    }

    fn after<T>(&mut self, square: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        *self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.must_stop)() {
            self.max_nodes = 0;
        }
        self.lines.place(square, self.lines.mover());
        let found = look(self);
        self.lines.lift();
        found
    }
}
