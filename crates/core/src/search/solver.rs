//! What a solver is asked, and what it answers.

use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, PerfectInfo, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Value,
    /// The soonest win or the latest loss as well, which takes longer to prove. A solver that
    /// plays for a margin may ignore it.
    Distance,
}

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// For the mover: above 0 is a win.
    pub score: i32,
    /// A move that keeps the score, and the distance if that was found.
    pub best: Move,
    /// The plies until the end, if the solver found them.
    pub plies: Option<u16>,
}

/// How perfect play ends for one side.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub verdict: Verdict,
    /// The plies until the end. It means nothing in a draw whose play need not end.
    pub plies: u16,
}

impl Value {
    /// The same value one ply earlier, for the side that moved then.
    pub fn for_previous_mover(self, is_same_side: bool) -> Self {
        let verdict = if is_same_side { self.verdict } else { self.verdict.opposite() };
        Self { verdict, plies: self.plies.saturating_add(1) }
    }

    /// The first seat's value, for this seat.
    pub fn for_seat(self, seat: usize) -> Self {
        if seat == 0 { self } else { Self { verdict: self.verdict.opposite(), ..self } }
    }

    /// Orders values from worst to best: a sooner win and a later loss are better.
    pub fn rank(self) -> (Verdict, i32) {
        (self.verdict, -self.verdict.sign() * i32::from(self.plies))
    }
}

/// A solver may keep what it learns, so that later positions of the same game are solved sooner.
pub trait Solver<G: PerfectInfo>: Send {
    /// Solves a position in which the game is not over.
    fn solve(
        &mut self,
        game: &G,
        state: &G::State,
        aim: Aim,
        control: &Control,
    ) -> Result<Solution>;
    /// The value alone, which a solver may find sooner than a best move.
    fn value(&mut self, game: &G, state: &G::State, control: &Control) -> Result<Verdict> {
        self.solve(game, state, Aim::Value, control).map(|solution| verdict(solution.score))
    }

    /// Whether the value is at least `least`, which a solver may find sooner still.
    fn reaches(
        &mut self,
        game: &G,
        state: &G::State,
        least: Verdict,
        control: &Control,
    ) -> Result<bool> {
        self.value(game, state, control).map(|value| value >= least)
    }

    /// Lets the table grow for the questions from here on, and not for the work so far. Many small
    /// questions then keep a table that stays in the processor's cache.
    fn size_table_afresh(&mut self) {}

    /// The nodes visited so far.
    fn nodes(&self) -> u64;

    /// Makes the solver stop, as if interrupted, once it has visited about `nodes` in all. On one
    /// thread, and with the same memory, it stops at the same node on every machine.
    fn stop_at(&mut self, nodes: u64);
}

pub fn verdict(score: i32) -> Verdict {
    Verdict::ALL[(score.signum() + 1) as usize]
}
