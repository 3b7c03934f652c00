//! The ladder from `ai1` to `ai14`, after ysgeso's tutorial series.

use Method::{Rules, Scores};
use Rule::*;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Move, MoveSet, PerfectInfo, Policy, Squares};
use tttbench_core::players::{
    Builtin, Capabilities, Explanation, Fault, Options, Player, PlayerFactory, Turn,
};
use tttbench_core::search::Score;

use crate::mnk::evaluation::features::{CENTRE, CORNERS, Features};
use crate::mnk::evaluation::scoring::{self, DECIMALS, POINT, Scoring, Weights};
use crate::mnk::{Board, Mnk, Shape, State};

#[rustfmt::skip]
const RUNGS: &[(&[&str], Method, &str)] = &[
    (&["ai1", "ai1s", "first"], Rules(&[FirstFree]), "The first free square"),
    (&["ai2", "ai2s", "random"], Rules(&[]), "Any free square"),
    (&["ai3", "ai3s", "centre", "center"], Rules(&[Centre]), "The centre, else any square"),
    (&["ai4", "ai4s"], Rules(&[Centre, Corner]), "The centre, else the first free corner"),
    (&["ai5", "win-first"], Rules(&[Win]), "The first winning move, else any square"),
    (&["ai6", "block"], Rules(&[Win, Block]), "The first winning move, else the first block"),
    (&["ai7"], Rules(&[Centre, Win, Block]), "The centre, else as ai6"),
    (&["ai8", "ai8s"], Scores(scoring::AI8), "As ai7s, and makes a threat when it can"),
    (&["ai9", "ai9s"], Scores(scoring::AI9), "As ai8, and prefers two threats at once"),
    (&["ai10", "ai10s"], Scores(scoring::AI10), "As ai9, and counts the lines that it has opened"),
    (&["ai11", "ai11s"], Scores(scoring::AI11), "As ai10, and weighs the opponent's lines too"),
    (&["ai12", "ai12s"], Scores(scoring::AI12), "As ai11, and escapes the corner trap: never loses"),
    (&["ai13", "ai13s"], Scores(scoring::AI13), "As ai12, and blocks one of two threats"),
    (&["ai14", "ai14s"], Scores(scoring::AI14), "As ai13, and minds its shape even in danger"),
    (&["ai5s"], Scores(scoring::AI5S), "Any winning move, else any square"),
    (&["ai6s"], Scores(scoring::AI6S), "Any winning move, else any that leaves no threat"),
    (&["ai7s"], Scores(scoring::AI7S), "The centre, else as ai6s"),
];

#[derive(Clone, Copy)]
enum Method {
    /// Follow the first rule that applies, or else play any free square.
    Rules(&'static [Rule]),
    /// Play any move that leaves the position with the top score.
    Scores(Scoring),
}

pub fn is_rung(name: &str) -> bool {
    RUNGS.iter().any(|(names, ..)| names.contains(&name))
}

pub fn builtins<B: Board<W>, const W: usize>() -> Vec<Builtin<Mnk<B, W>>> {
    let builtin = |&(names, method, summary): &(_, Method, _)| {
        Builtin::new(names, summary, move |game, options| method.factory(game, options))
    };
    RUNGS.iter().map(builtin).collect()
}

impl Method {
    fn factory<B: Board<W>, const W: usize>(
        self,
        game: &Mnk<B, W>,
        options: &mut Options,
    ) -> Result<PlayerFactory<Mnk<B, W>>> {
        if game.shape() != Shape::TIC_TAC_TOE && !self.suits_any_board() {
            refuse!(
                "this rung plays only on 3x3; ai1, ai2, ai5, ai6, ai5s and ai6s play on any board"
            );
        }
        Ok(match self {
            Rules([]) => PlayerFactory::from_fn(Mnk::legal),
            Rules(list) => PlayerFactory::from_fn(move |game, state| follow(list, game, state)),
            Scores(scoring) => {
                let weights =
                    if scoring.uses_shape() { weights(options)? } else { Weights::STANDARD };
                PlayerFactory::new(Capabilities::PURE, move || Ok(Scorer { scoring, weights }))
            }
        })
    }

    fn suits_any_board(self) -> bool {
        match self {
            Rules(list) => list.iter().all(|rule| rule.suits_any_board()),
            Scores(scoring) => scoring.suits_any_board(),
        }
    }
}

fn weights(options: &mut Options) -> Result<Weights> {
    let Weights { threat, own, opposing } = Weights::STANDARD;
    Ok(Weights {
        threat: options.decimal("threat", threat, DECIMALS)?,
        own: options.decimal("own", own, DECIMALS)?,
        opposing: options.decimal("opposing", opposing, DECIMALS)?,
    })
}

pub struct Scorer {
    pub scoring: Scoring,
    pub weights: Weights,
}

impl Scorer {
    #[inline]
    fn scores<B: Board<W>, const W: usize>(
        &self,
        Turn { game, view, .. }: &Turn<Mnk<B, W>>,
    ) -> impl Fn(Move) -> i64 {
        let seat = game.mover(view);
        let before = Features::of(game, view, seat);
        move |mv| self.scoring.score(&before.after(game, view, seat, mv), &self.weights)
    }
}

impl<B: Board<W>, const W: usize> Player<Mnk<B, W>> for Scorer {
    fn policy(&mut self, turn: &Turn<Mnk<B, W>>) -> Result<Policy, Fault> {
        Ok(turn.game.legal(&turn.view).best_by(self.scores(turn)).into())
    }

    fn explain(&mut self, turn: &Turn<Mnk<B, W>>) -> Result<Explanation, Fault> {
        let (policy, score) = (self.policy(turn)?, self.scores(turn));
        let points = |mv| (mv, Score::Points(score(mv) as f64 / POINT as f64));
        let scores = turn.game.legal(&turn.view).into_iter().map(points).collect();
        Ok(Explanation { policy, meaning: "score".to_owned(), scores })
    }
}

/// Each names at most one move: the first of its kind in reading order.
#[derive(Clone, Copy)]
pub enum Rule {
    FirstFree,
    Centre,
    Corner,
    Win,
    Block,
}

impl Rule {
    pub fn suits_any_board(self) -> bool {
        !matches!(self, Self::Centre | Self::Corner)
    }

    #[inline]
    fn apply<B: Board<W>, const W: usize>(
        self,
        game: &Mnk<B, W>,
        state: &State<B>,
        free: Squares<W>,
    ) -> Option<Move> {
        let squares = match self {
            Self::FirstFree => free,
            Self::Centre => free & Squares::only(CENTRE),
            Self::Corner => free & Squares::of_word(CORNERS),
            Self::Win => game.winning_squares(state, game.mover(state)),
            Self::Block => game.winning_squares(state, 1 - game.mover(state)),
        };
        squares.first()
    }
}

/// The move of the first rule that names one, or else every free square.
#[inline]
pub fn follow<B: Board<W>, const W: usize>(
    rules: &[Rule],
    game: &Mnk<B, W>,
    state: &State<B>,
) -> MoveSet {
    let free = game.legal(state).squares();
    rules.iter().find_map(|rule| rule.apply(game, state, free)).map_or(free, Squares::only).into()
}
