//! What positions are worth: a proof where a solver finds one in time, and an estimate until then.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::Serialize;
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::game::{MoveWord, Status, Verdict, Winner};
use tttbench_core::review::past_forced_moves;
use tttbench_core::rng::Stream;
use tttbench_core::search::budget::Budget;
use tttbench_core::search::forced_win::WinSearch;
use tttbench_core::search::mistake::{Mistake, Tactic};
use tttbench_core::search::solve::{Aim, Resources, Solver, verdict};

use super::http::Lines;
use super::line::Played;
use super::sharing::{any_of, share_of};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// `expert`'s milliseconds for each move, and then for the most promising ones.
const QUICK_ESTIMATE: u64 = 1;
const CAREFUL_ESTIMATE: u64 = 20;
const PROMISING: usize = 12;
/// The estimate of a game whose end the search has seen.
const DECIDED: f64 = 1000.0;

/// The solver that all requests take turns with, so that each profits from its table.
#[derive(Default)]
pub struct SharedSolver {
    solver: [Mutex<Option<Box<dyn Solver<AnyGame>>>>; 1],
    queue: AtomicUsize,
}

/// For the first side.
#[derive(Clone, Copy, Default, Serialize)]
struct Worth {
    /// Only ever a proof.
    winner: Option<Winner>,
    margin: Option<i32>,
    /// How many more turns the winner needs.
    turns: Option<u16>,
    estimate: Option<f64>,
}

/// A position of the line, or one that a move leads to from there.
#[derive(Serialize)]
struct Target {
    ply: usize,
    #[serde(rename = "move")]
    mv: Option<MoveWord>,
    worth: Worth,
    #[serde(skip)]
    state: AnyState,
}

impl Target {
    fn is_open(&self) -> bool {
        self.worth.winner.is_none()
    }
}

pub struct Valuer<'a> {
    pub game: &'a AnyGame,
    pub shared: &'a SharedSolver,
    pub server: &'a Control,
    pub waiting: &'a Control,
    pub lines: Lines<'a>,
}

impl Valuer<'_> {
    /// Sends the worth of each move at the plies `shown` and `earlier`, and of the positions at
    /// `plies`. Each is sent again whenever more is known. The quick work comes first.
    pub fn run(
        &self,
        played: &Played,
        shown: usize,
        earlier: Option<usize>,
        plies: &[usize],
    ) -> Result<()> {
        let game = self.game;
        let target = |ply, mv, state| Target { ply, mv, worth: Worth::default(), state };
        let moves_at = |ply: usize| {
            let Some(state) = played.states.get(ply) else { return Vec::new() };
            let after = |mv| target(ply, Some(game.move_word(mv)), game.after(state, mv));
            game.legal(state).into_iter().map(after).collect()
        };
        let (moves, earlier) = (&mut moves_at(shown), &mut earlier.map_or(Vec::new(), moves_at));
        // The solver's table is best filled from the end.
        let course = played.states.iter().enumerate().rev().filter(|it| plies.contains(&it.0));
        let course = &mut Vec::from_iter(course.map(|(ply, it)| target(ply, None, it.clone())));

        moves
            .iter_mut()
            .chain(&mut *earlier)
            .chain(&mut *course)
            .try_for_each(|it| self.look_up(it))?;
        self.first_look(moves, played)?;
        self.prove_each(course, ms(100), ms(500))?;
        course.iter_mut().try_for_each(|it| self.estimate(it, CAREFUL_ESTIMATE))?;
        self.first_look(earlier, played)?;
        let mut all = [moves, course, earlier];
        all.iter_mut().try_for_each(|it| self.prove_forced_wins(it))?;
        all.iter_mut().try_for_each(|it| self.prove_each(it, ms(4000), ms(8000)))?;
        self.measure_each(all[0], ms(1000), ms(3000))
    }

    /// For the moves of one position. It leaves the most promising first.
    fn first_look(&self, moves: &mut [Target], played: &Played) -> Result<()> {
        self.prove_each(moves, ms(15), ms(30))?;
        moves.iter_mut().try_for_each(|it| self.estimate(it, QUICK_ESTIMATE))?;
        let promise = |it: &Target| {
            let sign = f64::from(self.sign(&played.states[it.ply]));
            it.worth.estimate.map_or(f64::NEG_INFINITY, |estimate| sign * estimate)
        };
        moves.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        self.prove_each(moves, ms(400), ms(1500))?;
        moves.iter_mut().take(PROMISING).try_for_each(|it| self.estimate(it, CAREFUL_ESTIMATE))?;
        self.measure_each(moves, ms(30), ms(200))
    }

    /// Turns a value for the mover into one for the first side.
    fn sign(&self, state: &AnyState) -> i32 {
        if self.game.mover(state) == 0 { 1 } else { -1 }
    }

    /// Sends a proof. `score` is the mover's, and a margin only if `is_exact`.
    fn prove(&self, it: &mut Target, score: i32, is_exact: bool, turns: Option<u16>) -> Result<()> {
        let score = score * self.sign(&it.state);
        it.worth = Worth {
            winner: Some(verdict(score).into()),
            margin: (is_exact && self.game.has_margin()).then_some(score),
            turns: turns.filter(|_| score != 0 && !self.game.has_margin()),
            estimate: None,
        };
        self.lines.send(it)
    }

    /// What needs no search.
    fn look_up(&self, it: &mut Target) -> Result<()> {
        let (game, state) = (self.game, &it.state);
        if let Status::Over(outcome) = game.status(state) {
            self.prove(it, game.final_score(outcome, game.mover(state)), true, Some(0))
        } else if Tactic::of(game, state).is_some_and(|it| it.missed == Mistake::MissedWin) {
            self.prove(it, 1, false, Some(1))
        } else if let Some(value) = game.book_value(state) {
            self.prove(it, value.sign(), false, None)
        } else {
            Ok(())
        }
    }

    fn prove_each(&self, targets: &mut [Target], each: Duration, all: Duration) -> Result<()> {
        let (game, began) = (self.game, Instant::now());
        for it in targets.iter_mut().filter(|it| it.is_open() && began.elapsed() < all) {
            let score = self.solve(&it.state, each, |solver, control| match game.has_margin() {
                true => Ok(solver.solve(game, &it.state, Aim::Value, control)?.score),
                false => solver.value(game, &it.state, control).map(Verdict::sign),
            })?;
            score.map_or(Ok(()), |score| self.prove(it, score, true, None))?;
        }
        Ok(())
    }

    /// Finds how soon the wins come, which takes longer than proving them.
    fn measure_each(&self, targets: &mut [Target], each: Duration, all: Duration) -> Result<()> {
        let (game, began) = (self.game, Instant::now());
        let is_wanted = |it: &&mut Target| {
            let is_won = it.worth.winner.and_then(Winner::seat).is_some();
            is_won && it.worth.turns.is_none() && began.elapsed() < all
        };
        // Only then do plies tell the winner's turns.
        if !game.sides_alternate() || game.has_margin() {
            return Ok(());
        }
        for it in targets.iter_mut().filter(is_wanted) {
            let solve = |solver: &mut dyn Solver<_>, control: &Control| {
                solver.solve(game, &it.state, Aim::Distance, control)
            };
            if let Some(found) = self.solve(&it.state, each, solve)? {
                let turns = found.plies.map(|plies| (plies + u16::from(found.score > 0)) / 2);
                self.prove(it, found.score, true, turns)?;
            }
        }
        Ok(())
    }

    /// What the solver finds within `time`, if the position is of a size that it may manage.
    fn solve<T>(
        &self,
        state: &AnyState,
        time: Duration,
        ask: impl FnOnce(&mut dyn Solver<AnyGame>, &Control) -> Result<T>,
    ) -> Result<Option<T>> {
        let SharedSolver { solver, queue } = self.shared;
        if self.game.refuse_if_hopeless(state, Resources::OneThread).is_err() {
            return Ok(None);
        } else if queue.fetch_add(1, Relaxed) > 0 {
            // Another page is waiting, and would never find the lock free.
            std::thread::sleep(ms(3));
        }
        let kept = any_of(solver, self.waiting);
        queue.fetch_sub(1, Relaxed);
        let mut kept = kept?;
        // With all resources, the solver of a user's game would first list all that can follow.
        let resources = if self.game.has_grid() { Resources::All } else { Resources::OneThread };
        // It is put back only if it has neither panicked nor outgrown its memory.
        let Some(mut solver) = kept.take().or_else(|| self.game.solver(resources).ok()) else {
            return Ok(None);
        };
        let control = share_of(self.server, self.server.threads());
        let found = control.stopping_after(time, self.waiting, || ask(&mut *solver, &control));
        let is_full = matches!(&found, Ok(Err(error)) if error.kind() == ErrorKind::TooLarge);
        *kept = (!is_full).then_some(solver);
        Ok(found?.ok())
    }

    /// Where `expert` has seen the end, the exhaustive search for short wins may prove it.
    fn prove_forced_wins(&self, targets: &mut [Target]) -> Result<()> {
        let (game, began) = (self.game, Instant::now());
        let mut search = WinSearch::new(game);
        for it in targets.iter_mut().filter(|_| began.elapsed() < ms(2000)) {
            let Some(estimate) = it.worth.estimate.filter(|it| it.abs() == DECIDED) else {
                continue;
            };
            self.waiting.proceed()?;
            let winner = usize::from(estimate < 0.0);
            if let Some(turns) = search.threat(&it.state, winner).win() {
                let score = if game.mover(&it.state) == winner { 1 } else { -1 };
                self.prove(it, score, false, Some(turns.into()))?;
            }
        }
        Ok(())
    }

    fn estimate(&self, it: &mut Target, milliseconds: u64) -> Result<()> {
        if !it.is_open() {
            return Ok(());
        }
        let (game, state) = (self.game, past_forced_moves(self.game, &it.state));
        let for_mover = match game.status(&state) {
            Status::Over(outcome) => {
                let score = game.final_score(outcome, game.mover(&state));
                return self.prove(
                    it,
                    score * self.sign(&state) * self.sign(&it.state),
                    true,
                    None,
                );
            }
            Status::Turn(_) if game.legal(&state).is_single() => return Ok(()),
            Status::Turn(_) => match game.expert_estimate(&state, milliseconds, self.waiting) {
                Some(points) => points.clamp(-DECIDED, DECIDED),
                None => self.by_random_games(&state, milliseconds)?,
            },
        };
        self.waiting.proceed()?;
        it.worth.estimate = Some(for_mover * f64::from(self.sign(&state)));
        self.lines.send(it)
    }

    /// The mover's wins less its losses, as a share of random games.
    fn by_random_games(&self, state: &AnyState, milliseconds: u64) -> Result<f64> {
        let budget = Budget::Time(ms(milliseconds));
        let trials = self.game.trials(state, budget, &mut Stream(0).rng(), self.waiting)?;
        let halves: u64 = trials.iter().map(|it| 2 * it.wins + it.draws).sum();
        Ok(halves as f64 / trials.iter().map(|it| it.played).sum::<u64>() as f64 - 1.0)
    }
}
