//! True values for players and reports, from a table in small games, and from the book or a
//! solver in the rest.

use std::collections::BTreeMap;

use super::solve::{Aim, Resources, Solution, Solve, Solver, verdict};
use super::value_cache::{Value, ValueCache};
use crate::control::Control;
use crate::error::Result;
use crate::game::{MoveSet, PerfectInfo, Status, Verdict, Winner};

pub enum Oracle<G: PerfectInfo> {
    Cache(ValueCache<G>),
    Solver(Box<dyn Solver<G>>),
}

impl<G: Solve> Oracle<G> {
    /// Fails if the game is too large for a table and has no solver.
    pub fn new(game: &G) -> Result<Self> {
        const SMALL_GAME: f64 = 1e6;
        if game.max_positions() <= SMALL_GAME {
            return Ok(Self::Cache(ValueCache::new()));
        }
        game.solver(Resources::OneThread).map(Self::Solver)
    }

    /// The value of a position for its mover. Its `plies` are valid only with [`Aim::Distance`].
    pub fn value(
        &mut self,
        game: &G,
        state: &G::State,
        aim: Aim,
        control: &Control,
    ) -> Result<Value> {
        match (self, game.status(state)) {
            (Self::Cache(cache), _) => cache.value(game, state, control),
            (_, Status::Over(outcome)) => {
                Ok(Value { verdict: outcome.verdict(game.mover(state)), plies: 0 })
            }
            (Self::Solver(solver), _) if aim == Aim::Value => {
                let solve = || solver.value(game, state, control);
                Ok(Value { verdict: game.book_value(state).map_or_else(solve, Ok)?, plies: 0 })
            }
            (Self::Solver(solver), _) => {
                let Solution { score, plies, .. } = solver.solve(game, state, aim, control)?;
                Ok(Value { verdict: verdict(score), plies: plies.unwrap_or(0) })
            }
        }
    }

    /// Who wins with perfect play.
    pub fn winner(&mut self, game: &G, state: &G::State, control: &Control) -> Result<Winner> {
        let verdict = self.value(game, state, Aim::Value, control)?.verdict;
        Ok(if game.mover(state) == 0 { verdict } else { verdict.opposite() }.into())
    }

    /// Every move that keeps the value; if `fastest`, only the soonest wins or latest losses.
    pub fn best_moves(
        &mut self,
        game: &G,
        state: &G::State,
        fastest: bool,
        control: &Control,
    ) -> Result<MoveSet> {
        let verdict = self.value(game, state, Aim::Value, control)?.verdict;
        let mut value_of = |mv, aim| {
            let next = game.after(state, mv);
            let value = self.value(game, &next, aim, control);
            value.map(|value| value.for_previous_mover(game.keeps_turn(state, &next)))
        };
        let mut keeping = MoveSet::EMPTY;
        for mv in game.legal(state) {
            if verdict == Verdict::Loss || value_of(mv, Aim::Value)?.verdict == verdict {
                keeping.insert(mv);
            }
        }
        if !fastest || verdict == Verdict::Draw {
            return Ok(keeping);
        }
        let values = keeping.iter().map(|mv| Ok((mv, value_of(mv, Aim::Distance)?)));
        let values: BTreeMap<_, _> = values.collect::<Result<_>>()?;
        Ok(keeping.best_by(|mv| values[&mv].rank()))
    }
}
