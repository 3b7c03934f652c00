//! The players that judge moves by random playouts.

use super::searching::Allowance;
use super::{Builtin, Capabilities, Explanation, Fault, Options, Player, PlayerFactory, Turn};
use crate::error::{Result, refuse};
use crate::game::{MoveSet, Policy};
use crate::rng::Stream;
use crate::search::budget::DEFAULT_PLAYOUTS;
use crate::search::mcts::{MAX_PLAYOUTS, Mcts, Node};
use crate::search::montecarlo::{self, Trials};
use crate::search::{Evaluate, Score};
use crate::text::counted;

pub fn builtins<G: Evaluate>() -> Vec<Builtin<G>> {
    vec![
        Builtin::new(
            &["montecarlo"],
            "The moves whose random playouts win most often, then draw most often",
            |_, options| {
                let budget = playouts(options)?;
                Ok(PlayerFactory::new(Capabilities::RANDOM, move || Ok(MonteCarlo(budget))))
            },
        ),
        Builtin::new(
            &["mcts"],
            "Monte Carlo tree search: a proven win, else the most visited move",
            |_, options| {
                let (budget, exploration) = (playouts(options)?, exploration(options)?);
                let spawn = move || Ok(TreeSearch { tree: Mcts::new(exploration), budget });
                Ok(PlayerFactory::new(Capabilities::RANDOM, spawn))
            },
        ),
    ]
}

fn playouts(options: &mut Options) -> Result<Allowance> {
    Allowance::read(options, "playouts", DEFAULT_PLAYOUTS, MAX_PLAYOUTS)
}

fn exploration(options: &mut Options) -> Result<f32> {
    const DECIMALS: u32 = 12;
    let unit = 10f64.powi(DECIMALS as i32);
    let default = (f64::from(Mcts::DEFAULT_EXPLORATION) * unit) as i64;
    match options.decimal("c", default, DECIMALS)? {
        ..0 => refuse!("c weighs exploring, and cannot be negative"),
        units => Ok((units as f64 / unit) as f32),
    }
}

struct MonteCarlo(Allowance);

impl MonteCarlo {
    fn decide<G: Evaluate>(&self, turn: &Turn<G>) -> Result<(Policy, Vec<Trials>)> {
        let mut rng = Stream(turn.seed.into()).rng();
        let all = montecarlo::trials(
            turn.game,
            &turn.view,
            self.0.under(turn.clock),
            &mut rng,
            turn.control,
        )?;
        let rank = |trials: &Trials| (trials.wins, trials.draws);
        let top = all.iter().map(rank).max();
        let best = all.iter().filter(|trials| Some(rank(trials)) == top).map(|trials| trials.mv);
        Ok((MoveSet::from_iter(best).into(), all))
    }
}

impl<G: Evaluate> Player<G> for MonteCarlo {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        Ok(self.decide(turn)?.0)
    }

    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        let (policy, all) = self.decide(turn)?;
        // In tenths of a percent. Rounding gives 0 only for no wins, and 1,000 only for all.
        let won = |&Trials { wins, played, .. }: &Trials| {
            let [min, max] = [f64::from(wins > 0), 1000.0 - f64::from(wins < played)];
            (1000.0 * wins as f64 / played as f64).round().clamp(min, max)
        };
        Ok(Explanation {
            policy,
            meaning: format!("% won of {} each", counted(all[0].played, "playout")),
            scores: all.iter().map(|it| (it.mv, Score::Points(won(it) / 10.0))).collect(),
        })
    }
}

struct TreeSearch {
    tree: Mcts,
    budget: Allowance,
}

impl<G: Evaluate> Player<G> for TreeSearch {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let mut rng = Stream(turn.seed.into()).rng();
        self.tree.search(
            turn.game,
            &turn.view,
            self.budget.under(turn.clock),
            &mut rng,
            turn.control,
        )?;
        Ok(self.tree.best_moves().into())
    }

    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        let policy = self.policy(turn)?;
        let moves = self.tree.root_moves();
        let playouts = moves.iter().map(|node| u64::from(node.visits)).sum();
        let score =
            |node: &Node| node.proof.map_or(Score::Points(node.visits.into()), Score::Proven);
        Ok(Explanation {
            policy,
            meaning: format!("visits in {}", counted(playouts, "playout")),
            scores: moves.iter().map(|node| (node.mv, score(node))).collect(),
        })
    }
}
