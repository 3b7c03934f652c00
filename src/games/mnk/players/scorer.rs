//! The rungs that score the position after each move.

use crate::game::{Game, Move, PerfectInfo, Policy};
use crate::games::mnk::evaluation::features::Features;
use crate::games::mnk::evaluation::scoring::{POINT, Scoring, Weights};
use crate::games::mnk::{Board, Mnk};
use crate::players::{Explanation, Fault, Player, Turn};
use crate::search::Score;

pub struct Scorer {
    pub scoring: Scoring,
    pub weights: Weights,
}

impl Scorer {
    #[inline]
    fn scores<B: Board>(&self, Turn { game, view, .. }: &Turn<Mnk<B>>) -> impl Fn(Move) -> i64 {
        let seat = game.mover(view);
        let before = Features::of(game, view, seat);
        move |mv| self.scoring.score(&before.after(game, view, seat, mv), &self.weights)
    }
}

impl<B: Board> Player<Mnk<B>> for Scorer {
    fn policy(&mut self, turn: &Turn<Mnk<B>>) -> Result<Policy, Fault> {
        Ok(turn.game.legal(&turn.view).best_by(self.scores(turn)).into())
    }

    fn explain(&mut self, turn: &Turn<Mnk<B>>) -> Result<Explanation, Fault> {
        let (policy, score) = (self.policy(turn)?, self.scores(turn));
        let points = |mv| (mv, Score::Points(score(mv) as f64 / POINT as f64));
        let scores = turn.game.legal(&turn.view).into_iter().map(points).collect();
        Ok(Explanation { policy, meaning: "score".to_owned(), scores })
    }
}
