//! One solver, asked about a position and its moves.

use rustc_hash::{FxHashMap, FxHashSet};
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::{Move, Status};
use tttbench_core::search::solve::{Aim, Solver, verdict};

use super::{BestLine, MoveValuation, NamedMove, Valuation};

/// How much is asked of each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The value, which the book may give.
    BookValue,
    Value,
    /// The game's customary score too, if it has one.
    Score,
}

pub struct SolverSession<'a> {
    pub game: &'a AnyGame,
    pub solver: Box<dyn Solver<AnyGame>>,
    pub detail: Detail,
    pub control: &'a Control,
}

impl SolverSession<'_> {
    fn scores_distance(&self) -> bool {
        self.game.scores_distance() && self.detail == Detail::Score
    }

    /// Whether a score says more than its sign does.
    pub fn has_scores(&self) -> bool {
        self.game.has_margin() || self.scores_distance()
    }

    pub fn valuation(&self, score: i32) -> Valuation {
        Valuation { value: verdict(score), score: self.has_scores().then_some(score) }
    }

    /// The mover's score, and a best move unless the game is over.
    pub fn solve(&mut self, state: &AnyState, aim: Aim) -> Result<(i32, Option<Move>)> {
        let (game, aim) = (self.game, if self.scores_distance() { Aim::Distance } else { aim });
        let (score, best, plies) = match game.status(state) {
            Status::Over(outcome) => (game.final_score(outcome, game.mover(state)), None, None),
            Status::Turn(_) => {
                let solution = self.solver.solve(game, state, aim, self.control)?;
                (solution.score, Some(solution.best), solution.plies)
            }
        };
        if !self.scores_distance() {
            return Ok((score, best));
        }
        let left_empty = game.picture(state).empty_squares() as i32 - i32::from(plies.unwrap_or(0));
        Ok((score * (1 + left_empty / 2), best))
    }

    /// The mover's score alone.
    pub fn score(&mut self, state: &AnyState) -> Result<i32> {
        if self.has_scores() || self.game.legal(state).is_empty() {
            return Ok(self.solve(state, Aim::Value)?.0);
        }
        let known = self.game.book_value(state).filter(|_| self.detail == Detail::BookValue);
        Ok(known.map_or_else(|| self.solver.value(self.game, state, self.control), Ok)?.sign())
    }

    /// Best play by both sides to the end of the game or to a repetition. It begins with `best`.
    pub fn line(&mut self, root: &AnyState, best: Option<Move>) -> Result<BestLine> {
        let (mut line, mut state, mut next) = (Vec::new(), root.clone(), best);
        let mut seen = FxHashSet::default();
        while let Some(mv) = next.filter(|_| seen.insert(self.game.key(&state))) {
            line.push(self.game.move_name(mv));
            self.game.play(&mut state, mv);
            (_, next) = self.solve(&state, Aim::Distance)?;
        }
        Ok(BestLine { plies: line.len(), line, repeats: next.is_some() })
    }

    /// The worth of each move in a position whose best is `top`.
    pub fn moves(&mut self, state: &AnyState, top: i32) -> Result<Vec<MoveValuation>> {
        let all_lose_alike = top < 0 && !self.has_scores();
        let (mut moves, mut by_class) = (Vec::new(), FxHashMap::default());
        for mv in self.game.legal(state) {
            let child = self.game.after(state, mv);
            let class = self.game.canonical_key(&child);
            let score = match by_class.get(&class) {
                Some(&score) => score,
                None if all_lose_alike => top,
                None => self.game.score_before(state, &child, self.score(&child)?),
            };
            by_class.insert(class, score);
            let mv = NamedMove::new(self.game, state, mv);
            moves.push(MoveValuation { mv, valuation: self.valuation(score) });
        }
        Ok(moves)
    }
}
