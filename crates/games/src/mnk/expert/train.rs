//! Makes `weights.bin` from nothing but self-play on 15x15, in about six minutes on two cores:
//!
//! ```text
//! cargo test --release -p tttbench-games train_the_gomoku_expert -- --ignored
//! ```
//!
//! Each batch of games is played with the weights so far. The values then learn, by logistic
//! regression, a mix of what the search found and of how the game went on. The priorities learn the
//! search's moves. The seed is fixed, and the threads change nothing.

use rand::RngExt;
use rayon::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::game::Move;
use tttbench_core::players::expert::{Mind, Thinking};
use tttbench_core::rng::Stream;
use tttbench_core::search::budget::Budget;
use tttbench_core::search::selective::{DECIDED, Tree};

use super::lines::Lines;
use super::patterns::{LOGIT, Makes, PATTERNS, Pattern, Table, Weights};
use crate::mnk::{Geometry, OnBits, Shape};

const SCALE: f32 = LOGIT as f32;
const GAMES_PER_BATCH: u64 = 256;
/// The share of a target that comes from the rest of the game.
const LAMBDA: f32 = 0.7;
/// For each stage, its number of batches and the node budget for a move.
const STAGES: [(u64, u64); 3] = [(30, 60), (40, 300), (40, 1000)];

/// A position without a four.
struct Sample {
    /// For each square near a stone: the mover's pattern, and the opponent's.
    patterns: Vec<[Pattern; 2]>,
    /// The index of the search's move in `patterns`, unless the move was forced.
    chosen: Option<usize>,
    /// The mover's expected score, unless a leaf would see the result.
    target: Option<f32>,
}

#[test]
#[ignore = "rewrites weights.bin"]
fn train_the_gomoku_expert() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/mnk/expert/weights.bin");
    std::fs::write(path, train(&STAGES).as_flattened().as_flattened()).unwrap();
}

#[test]
fn training_learns_and_repeats_on_any_number_of_threads() {
    let on = |threads| Control::new(Some(threads), None, |_| {}).install(|| train(&[(1, 1)]));
    let weights = on(1).unwrap();
    assert!(weights == on(3).unwrap());
    assert!(weights.as_flattened().iter().any(|&weight| weight != [0; 2]));
}

fn train(stages: &[(u64, u64)]) -> Weights {
    let (geometry, control) = (Geometry::new(Shape::GOMOKU), Control::default());
    let (mut learner, mut weights) = (Learner::new(), [[[0; 2]; PATTERNS]; 4]);
    let batches = stages.iter().flat_map(|&(batches, nodes)| (0..batches).map(move |_| nodes));
    for (batch, nodes) in (0..).zip(batches) {
        let empty = Lines::new(&geometry, &weights);
        let play = |number| {
            let mut mind = Mind::<OnBits<4>>::default();
            let mut thinking = mind.think(Budget::Steps(nodes), 0, &control);
            self_play(empty.clone(), geometry.shape, &mut thinking, Stream(batch).branch(number))
        };
        let games: Vec<Vec<Sample>> = (0..GAMES_PER_BATCH).into_par_iter().map(play).collect();
        for offset in 0..8 {
            games
                .iter()
                .flat_map(|game| game.iter().skip(offset).step_by(8))
                .for_each(|sample| learner.learn(sample));
        }
        weights = learner.rounded();
    }
    weights
}

fn self_play<S>(
    mut lines: Lines<4>,
    shape: Shape,
    thinking: &mut Thinking<S>,
    draws: Stream,
) -> Vec<Sample> {
    let mut rng = draws.rng();
    let (stones, spread) = (rng.random_range(2..=6), rng.random_range(2..=6));
    while lines.stones() < stones {
        let [x, y] = [0; 2].map(|_| rng.random_range(7 - spread..=7 + spread));
        if lines.free.contains(Move(15 * y + x)) {
            lines.play(&(), Move(15 * y + x));
        }
    }
    let mut played = Vec::new();
    while lines.decided().is_none() && lines.stones() < 120 {
        let (seat, choice) = (lines.mover(), lines.choose(shape, thinking));
        let near = Vec::from_iter(lines.near_stones());
        let patterns = near
            .iter()
            .map(|it| [seat, 1 - seat].map(|seat| lines.tally.patterns[seat][it.0]))
            .collect();
        let is_quiet = lines.squares(1 - seat, Makes::Five).is_empty()
            && lines.leaf(&(), &mut 0).abs() < DECIDED;
        let is_free = is_quiet && choice.value > -DECIDED && lines.defences(1 - seat).is_none();
        let chosen = near.iter().position(|&it| it == choice.best).filter(|_| is_free);
        played.push((
            Sample { patterns, chosen, target: is_quiet.then_some(0.0) },
            logistic(choice.value as f32 / SCALE),
        ));
        lines.play(&(), choice.best);
    }
    let mut later = logistic(lines.decided().unwrap_or(0) as f32);
    for (sample, value) in played.iter_mut().rev() {
        later = (1.0 - LAMBDA) * *value + LAMBDA * (1.0 - later);
        sample.target = sample.target.and(Some(later));
    }
    played.into_iter().map(|(sample, _)| sample).collect()
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// AdaGrad. A pattern's weight is a sum: one term for the pattern in any order of its directions,
/// and one for each direction alone, which gives a rare pattern a fair start.
struct Learner {
    /// By table and term: the weight, and the sum of its squared gradients.
    terms: [Vec<(f32, f32)>; 4],
    terms_of: Vec<[usize; 5]>,
}

impl Learner {
    fn new() -> Self {
        let terms_of = |pattern: usize| {
            let mut parts = [0, 3, 6, 9].map(|shift| pattern >> shift & 7);
            parts.sort_unstable();
            let [a, b, c, d] = parts.map(|part| if part == 0 { 0 } else { PATTERNS + part });
            [parts.iter().fold(0, |all, part| all << 3 | part), a, b, c, d]
        };
        Self {
            terms: [0; 4].map(|_| vec![(0.0, 1.0); PATTERNS + 8]),
            terms_of: (0..PATTERNS).map(terms_of).collect(),
        }
    }

    fn weight(&self, table: usize, pattern: usize) -> f32 {
        self.terms_of[pattern].iter().map(|&term| self.terms[table][term].0).sum()
    }

    /// A square's weight, summed over the table `own` and the opponent's table that follows it.
    fn sum(&self, own: Table, patterns: [Pattern; 2]) -> f32 {
        (0..2).map(|side| self.weight(own as usize + side, patterns[side].into())).sum()
    }

    fn step(&mut self, own: Table, patterns: [Pattern; 2], gradient: f32, rate: f32) {
        for (side, pattern) in patterns.into_iter().enumerate() {
            // Term 0 belongs to the empty pattern, and stays 0.
            for term in self.terms_of[usize::from(pattern)].into_iter().filter(|&term| term > 0) {
                let (weight, squares) = &mut self.terms[own as usize + side][term];
                *squares += gradient * gradient;
                *weight += rate * gradient / squares.sqrt();
            }
        }
    }

    fn learn(&mut self, Sample { patterns, chosen, target }: &Sample) {
        if let Some(target) = target {
            let error =
                target - logistic(patterns.iter().map(|&it| self.sum(Table::OwnValue, it)).sum());
            patterns.iter().for_each(|&it| self.step(Table::OwnValue, it, error, 0.03));
        }
        if let Some(chosen) = *chosen {
            let odds = Vec::from_iter(
                patterns.iter().map(|&it| libm::expf(self.sum(Table::OwnPriority, it))),
            );
            let total: f32 = odds.iter().sum();
            for (place, &it) in patterns.iter().enumerate() {
                self.step(
                    Table::OwnPriority,
                    it,
                    f32::from(u8::from(place == chosen)) - odds[place] / total,
                    0.1,
                );
            }
        }
    }

    fn rounded(&self) -> Weights {
        use std::array::from_fn;
        from_fn(|table| {
            from_fn(|pattern| ((self.weight(table, pattern) * SCALE).round() as i16).to_le_bytes())
        })
    }
}
