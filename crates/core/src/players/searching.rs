//! The players of the minimax family.

use std::time::Duration;

use super::{
    Builtin, Capabilities, Explanation, Fault, Options, Player, PlayerFactory, TimeLeft, Turn,
};
use crate::error::{Result, refuse};
use crate::game::Policy;
use crate::search::Evaluate;
use crate::search::budget::Budget;
use crate::search::minimax::{Algorithm, Estimates, MAX_DEPTH, PLAYER_TABLE_BYTES, Search, deepen};
use crate::text::parse_whole;

const DEFAULT_NODES: u64 = 100_000;
pub const MAX_NODES: u64 = 1_000_000_000_000;
const MAX_MS: u64 = 24 * 60 * 60 * 1000;

#[rustfmt::skip]
const FIXED_DEPTH: [(Algorithm, &[&str], &str); 4] = [
    (Algorithm::Minimax, &["minimax"], "Every move with the best minimax value, depth plies ahead"),
    (Algorithm::AlphaBeta, &["alphabeta"], "The moves of minimax, found by alpha-beta pruning"),
    (Algorithm::Pvs, &["pvs"], "The moves of minimax, found by principal variation search"),
    (Algorithm::Mtdf, &["mtdf"], "The moves of minimax, found by MTD(f)"),
];

pub fn builtins<G: Evaluate>() -> Vec<Builtin<G>> {
    let max_depth = u64::from(MAX_DEPTH);
    let mut builtins = Vec::from(FIXED_DEPTH.map(|(algorithm, names, summary)| {
        Builtin::new(names, summary, move |game: &G, options| {
            let depth = options.whole("depth", game.default_depth().into(), 1..=max_depth)?;
            fixed_depth(game, algorithm, depth, options)
        })
    }));
    let summary = "alphabeta with depth = maxdepth + 1";
    builtins.push(Builtin::new(&["ai_abs_dls"], summary, move |game: &G, options| {
        let default = u64::from(game.default_depth()) - 1;
        let depth = options.whole("maxdepth", default, 0..=max_depth - 1)? + 1;
        fixed_depth(game, Algorithm::AlphaBeta, depth, options)
    }));
    let summary = "The best moves of the deepest search that fits in the nodes or the time";
    builtins.push(Builtin::new(&["deepening"], summary, |game: &G, options| {
        let budget = Allowance::read(options, "nodes", DEFAULT_NODES, MAX_NODES)?;
        let capabilities =
            if budget.is_timed() { Capabilities::RANDOM } else { Capabilities::PURE };
        let fastest = fastest(game, options)?;
        Ok(PlayerFactory::new(capabilities, move || Ok(Deepening { budget, fastest })))
    }));
    builtins
}

/// What a player may spend on a move.
#[derive(Clone, Copy)]
pub struct Allowance {
    budget: Budget,
    pub is_given: bool,
}

impl Allowance {
    /// Reads a budget for each move: the option named `steps`, or else `ms`.
    pub fn read(
        options: &mut Options,
        steps: &'static str,
        default: u64,
        max: u64,
    ) -> Result<Self> {
        let count = options.read(steps, default, |text| parse_whole(text, 1..=max))?;
        let ms = options.read("ms", "none", |text| parse_whole(text, 1..=MAX_MS))?;
        let budget = match (count, ms) {
            (Some(_), Some(_)) => refuse!("give {steps} or ms, not both"),
            (None, Some(ms)) => Budget::Time(Duration::from_millis(ms)),
            (count, None) => Budget::Steps(count.unwrap_or(default)),
        };
        Ok(Self { budget, is_given: count.or(ms).is_some() })
    }

    pub fn is_timed(self) -> bool {
        matches!(self.budget, Budget::Time(_))
    }

    /// A clock replaces the default budget, and caps one that was given.
    pub fn under(self, clock: Option<TimeLeft>) -> Budget {
        match (self.budget, clock.map(TimeLeft::share)) {
            (budget, None) => budget,
            (Budget::Steps(steps), Some(share)) if self.is_given => Budget::Both(steps, share),
            (Budget::Time(time), Some(share)) => Budget::Time(time.min(share)),
            (_, Some(share)) => Budget::Time(share),
        }
    }
}

fn fastest<G: Evaluate>(game: &G, options: &mut Options) -> Result<bool> {
    // Only games that are won by lines have this option.
    if game.in_a_row().is_some() { options.switch("fastest", false) } else { Ok(false) }
}

fn fixed_depth<G: Evaluate>(
    game: &G,
    algorithm: Algorithm,
    depth: u64,
    options: &mut Options,
) -> Result<PlayerFactory<G>> {
    let (depth, table) =
        (depth as u32, options.switch("table", true)?.then_some(PLAYER_TABLE_BYTES));
    let fastest = fastest(game, options)?;
    let spawn =
        move || Ok(FixedDepth { search: Search::new(algorithm, table).fastest(fastest), depth });
    Ok(PlayerFactory::new(Capabilities::PURE, spawn))
}

struct FixedDepth<G: Evaluate> {
    search: Search<G, Estimates>,
    depth: u32,
}

impl<G: Evaluate> Player<G> for FixedDepth<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        Ok(match turn.game.legal(&turn.view) {
            only if only.len() == 1 => only.into(),
            _ => self.search.best_moves(turn.game, &turn.view, self.depth, turn.control)?.into(),
        })
    }

    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        let values = self.search.values(turn.game, &turn.view, self.depth, turn.control)?;
        Ok(Explanation {
            policy: self.policy(turn)?,
            meaning: format!("value at depth {}", self.depth),
            scores: values.into_iter().map(|(mv, value)| (mv, turn.game.score(value))).collect(),
        })
    }
}

struct Deepening {
    budget: Allowance,
    fastest: bool,
}

impl<G: Evaluate> Player<G> for Deepening {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        Ok(deepen(
            turn.game,
            &turn.view,
            self.budget.under(turn.clock),
            self.fastest,
            turn.control,
        )?
        .0
        .into())
    }

    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        let (_, depth) = deepen(
            turn.game,
            &turn.view,
            self.budget.under(turn.clock),
            self.fastest,
            turn.control,
        )?;
        let search = Search::new(Algorithm::Pvs, Some(PLAYER_TABLE_BYTES)).fastest(self.fastest);
        FixedDepth { search, depth }.explain(turn)
    }
}
