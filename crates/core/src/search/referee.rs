//! True values, as far as a book or a bounded amount of solving gives them.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::mistake::{Mistake, Tactic};
use super::solve::{Aim, Resources, Solve, Solver};
use super::tablebase::final_value;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, MoveSet, Status, Verdict};
use crate::notation::Notated;

/// The table of a quick referee. It is fixed, so that the machine cannot change what is solved.
pub const QUICK_TABLE_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy)]
pub enum Effort {
    /// A node budget worth about this many milliseconds, so that every machine solves the same
    /// positions.
    Work(u64),
    Time(Duration),
}

/// One thread's solver. It answers `None` once its effort is spent.
pub struct Referee<'a, G: Solve> {
    pub game: &'a G,
    solver: Option<Box<dyn Solver<G>>>,
    verdicts: FxHashMap<G::Key, Verdict>,
    pub job: &'a Control,
    /// The solver's own control, which can be stopped while the job goes on.
    control: Control,
    max_nodes: u64,
    /// Whether it takes the short cuts that change the count of nodes, on which seeded audits rest.
    /// One is to ask only if a move keeps the value, and not what the move is worth.
    is_patient: bool,
}

impl<'a, G: Solve + Notated> Referee<'a, G> {
    /// A referee with a small, fixed table, for [`Effort::Work`].
    pub fn quick(game: &'a G, job: &'a Control) -> Self {
        Self::new(game, job, QUICK_TABLE_BYTES)
    }

    /// A referee with a thread's share of the job's memory.
    pub fn patient(game: &'a G, job: &'a Control) -> Self {
        Self { is_patient: true, ..Self::new(game, job, Resources::OneThread.memory(job)) }
    }

    fn new(game: &'a G, job: &'a Control, table_bytes: u64) -> Self {
        // A solver on one thread takes half of its job's memory.
        let control = Control::new(Some(1), Some(2 * table_bytes), |_| {});
        let solver = game.solver(Resources::OneThread).ok();
        Self {
            game,
            solver,
            verdicts: FxHashMap::default(),
            job,
            control,
            max_nodes: 0,
            is_patient: false,
        }
    }

    /// Lets `ask` spend `effort`. The only error is that the job was stopped.
    pub fn within<T>(&mut self, effort: Effort, ask: impl FnOnce(&mut Self) -> T) -> Result<T> {
        self.control = Control::new(Some(1), self.control.named_memory(), |_| {});
        let (control, job) = (self.control.clone(), self.job);
        match effort {
            Effort::Work(work) => {
                self.max_nodes = self.nodes() + work * self.game.nodes_per_millisecond();
                job.proceed().map(|()| ask(self))
            }
            Effort::Time(time) => {
                self.max_nodes = u64::MAX;
                control.stopping_after(time, job, || ask(self))
            }
        }
    }

    /// The work so far, in the units of [`Effort::Work`].
    pub fn work(&self) -> u64 {
        self.nodes() / self.game.nodes_per_millisecond()
    }

    /// The value for the mover.
    pub fn verdict(&mut self, state: &G::State) -> Option<Verdict> {
        let game = self.game;
        if let Some(value) = final_value(game, state) {
            return Some(value.verdict);
        }
        let key = game.key(state);
        let wins_at_once = || Tactic::of(game, state).filter(|it| it.missed == Mistake::MissedWin);
        let verdict = (self.verdicts.get(&key).copied())
            .or_else(|| game.book_value(state))
            .or_else(|| self.ask(state, |solver, control| solver.value(game, state, control)))
            .or_else(|| wins_at_once().map(|_| Verdict::Win))?;
        self.verdicts.insert(key, verdict);
        Some(verdict)
    }

    /// The value of a move for the side that makes it.
    pub fn verdict_after(&mut self, state: &G::State, mv: Move) -> Option<Verdict> {
        let next = self.game.after(state, mv);
        let verdict = self.verdict(&next)?;
        Some(if self.game.keeps_turn(state, &next) { verdict } else { verdict.opposite() })
    }

    /// As [`Self::verdict_after`], but as a margin in games that have one, and else as 1, 0 or -1.
    pub fn score_after(&mut self, state: &G::State, mv: Move) -> Option<i32> {
        let (game, child) = (self.game, &self.game.after(state, mv));
        match game.status(child) {
            Status::Over(outcome) => Some(game.final_score(outcome, game.mover(state))),
            Status::Turn(_) if game.has_margin() => {
                let found =
                    self.ask(child, |it, control| it.solve(game, child, Aim::Value, control));
                found.map(|it| if game.keeps_turn(state, child) { it.score } else { -it.score })
            }
            Status::Turn(_) => self.verdict_after(state, mv).map(Verdict::sign),
        }
    }

    /// Every move that keeps the value of an unfinished position.
    pub fn best_moves(&mut self, state: &G::State, value: Verdict) -> Option<MoveSet> {
        let mut best = MoveSet::EMPTY;
        for mv in self.game.legal(state) {
            if value == Verdict::Loss || self.keeps(state, mv, value)? {
                best.insert(mv);
            }
        }
        Some(best)
    }

    /// Whether a move keeps a win or a draw.
    fn keeps(&mut self, state: &G::State, mv: Move, value: Verdict) -> Option<bool> {
        let (game, next) = (self.game, &self.game.after(state, mv));
        let is_open = || {
            !game.legal(next).is_empty()
                && !self.verdicts.contains_key(&game.key(next))
                && game.book_value(next).is_none()
        };
        if self.is_patient && !game.keeps_turn(state, next) && is_open() {
            let too_much = if value == Verdict::Win { Verdict::Draw } else { Verdict::Win };
            let found =
                self.ask(next, |solver, control| solver.reaches(game, next, too_much, control));
            if let Some(reaches) = found {
                return Some(!reaches);
            }
        }
        Some(self.verdict_after(state, mv)? == value)
    }

    /// The move that wins soonest, or by the widest margin, in a position that is won.
    pub fn strongest_move(&mut self, state: &G::State) -> Option<Move> {
        let game = self.game;
        let found = self.ask(state, |it, control| it.solve(game, state, Aim::Distance, control));
        found.map(|solution| solution.best)
    }

    fn ask<T>(
        &mut self,
        state: &G::State,
        ask: impl FnOnce(&mut dyn Solver<G>, &Control) -> Result<T>,
    ) -> Option<T> {
        let solver = self.solver.as_deref_mut().filter(|solver| solver.nodes() < self.max_nodes)?;
        self.game.refuse_if_hopeless(state, Resources::OneThread).ok()?;
        solver.stop_at(self.max_nodes);
        if self.is_patient {
            solver.size_table_afresh();
        }
        ask(solver, &self.control).ok()
    }

    fn nodes(&self) -> u64 {
        self.solver.as_ref().map_or(0, |solver| solver.nodes())
    }
}
