//! Makes `weights.bin` from nothing but self-play, in about twenty minutes on one core:
//!
//! ```text
//! cargo test --release -p tttbench-games train_the_ultimate_expert -- --ignored
//! ```
//!
//! It is temporal-difference learning. Each batch of games is played with the weights so far. Each
//! position's estimate then moves towards a mix of what the search found there and of how the game
//! went on. The seed is fixed, and the threads change nothing.

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, Move, PerfectInfo};
use tttbench_core::rng::Stream;
use tttbench_core::search::budget::Meter;
use tttbench_core::search::selective::{Memory, Moves, Search, Tree};
use tttbench_core::vector::Vectors;

use super::Boards;
use crate::ultimate::network::{
    HIDDEN, HIDDEN_ONE, INPUTS, LOGIT, Network, OUTPUT_ONE, SITUATIONS, Weights, inputs, situation,
};
use crate::ultimate::rules::Variant;
use crate::ultimate::state::State;

const GAMES_PER_BATCH: u64 = 512;
/// The share of a target that comes from the rest of the game.
const LAMBDA: f32 = 0.6;
const RANDOM_MOVES: f64 = 0.06;
/// An output weight must fit a byte.
const MAX_OUTPUT_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;

struct Stage {
    batches: u64,
    depth: i32,
    /// In how many of its mirror images each position is learnt.
    images: usize,
    /// At the first batch, and at the last.
    learning_rates: [f32; 2],
}

const STAGES: [Stage; 4] = [
    Stage { batches: 200, depth: 1, images: 1, learning_rates: [0.003, 0.003] },
    Stage { batches: 600, depth: 2, images: 1, learning_rates: [0.003, 0.002] },
    Stage { batches: 800, depth: 3, images: 1, learning_rates: [0.002, 0.001] },
    Stage { batches: 500, depth: 4, images: 2, learning_rates: [0.001, 0.00005] },
];

/// A position, and the score from 0 to 1 that its mover should expect.
type Sample = (Variant, State, f32);

#[test]
#[ignore = "rewrites weights.bin"]
fn train_the_ultimate_expert() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/ultimate/weights.bin");
    let weights = train(&STAGES);
    let bytes = weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
    std::fs::write(path, Vec::from_iter(bytes)).unwrap();
}

#[test]
fn the_updated_network_agrees_with_the_one_that_is_trained() {
    let weights = &super::TRAINED[..];
    let unrounded = |(row, weights): (usize, &[i16; HIDDEN])| {
        weights.map(|weight| f32::from(weight) / one_in(row))
    };
    let exact = Vec::from_iter(weights.iter().enumerate().map(unrounded));
    for number in 0..4 {
        let samples = play(weights, 1, number, &mut Memory::default(), &Control::default());
        let mut network = Network::new(weights, samples[0].0);
        for (variant, state, _) in samples {
            let logit =
                forward(&exact, variant, &Vec::from_iter(inputs(variant, &state)), &state).1;
            let expected = (logit * LOGIT as f32).clamp(-4000.0, 4000.0);
            assert!((network.estimate(&state) as f32 - expected).abs() < 2.0);
        }
    }
}

fn one_in(row: usize) -> f32 {
    if row < INPUTS { HIDDEN_ONE } else { OUTPUT_ONE }.into()
}

fn rounded(weights: &Weights<f32>) -> Vec<[i16; HIDDEN]> {
    let round = |(row, weights): (usize, &[f32; HIDDEN])| {
        weights.map(|weight| (weight * one_in(row)).round() as i16)
    };
    weights.iter().enumerate().map(round).collect()
}

fn train(stages: &[Stage]) -> Vec<[i16; HIDDEN]> {
    let (mut rng, control, mut played) = (Stream(1).rng(), Control::default(), 0);
    let mut weights = vec![[0.0; HIDDEN]; INPUTS];
    weights.as_flattened_mut().fill_with(|| rng.random_range(-0.08..0.09));
    weights.extend([std::array::from_fn(|unit| [0.2, -0.2][unit % 2]); SITUATIONS]);
    for &Stage { batches, depth, images, learning_rates: [first, last] } in stages {
        for batch in 0..batches {
            let (player, numbers) = (rounded(&weights), played..played + GAMES_PER_BATCH);
            let play = |memory: &mut _, number| play(&player, depth, number, memory, &control);
            let games: Vec<_> = numbers.into_par_iter().map_init(Memory::default, play).collect();
            played += GAMES_PER_BATCH;
            let mut samples = games.concat().repeat(images);
            samples.shuffle(&mut rng);
            let rate = first + (last - first) * batch as f32 / batches as f32;
            for (variant, state, target) in samples {
                let sample = (variant, state.mirrored(rng.random_range(0..8)), target);
                Vectors::Avx2.run(
                    #[inline(always)]
                    || learn(&mut weights, &sample, rate),
                );
            }
        }
    }
    rounded(&weights)
}

/// The tree without ProbCut, so that its margins can change without new weights.
struct FullWidth<'a>(Boards<'a>);

impl Tree for FullWidth<'_> {
    type Node = State;

    fn key(&self, state: &State) -> u64 {
        self.0.key(state)
    }

    fn leaf(&mut self, state: &State, nodes: &mut u64) -> i32 {
        self.0.leaf(state, nodes)
    }

    fn expand(&mut self, state: &State, _: i32, moves: &mut Moves, nodes: &mut u64) -> Option<i32> {
        self.0.expand(state, 0, moves, nodes)
    }

    fn play(&mut self, state: &State, mv: Move) -> State {
        self.0.play(state, mv)
    }
}

/// Plays a game, in the standard variant for one number in four.
fn play(
    weights: &Weights<i16>,
    depth: i32,
    number: u64,
    memory: &mut Memory,
    control: &Control,
) -> Vec<Sample> {
    let variant = if number.is_multiple_of(4) { Variant::Standard } else { Variant::CodinGame };
    let mut tree = FullWidth(Boards::new(weights, variant));
    let (game, mut rng) = (tree.0.game, Stream(2).branch(number).rng());
    let (mut state, opening, mut turns) = (State::START, rng.random_range(0..8), Vec::new());
    let mut target = loop {
        if let Some(value) = tree.0.decided(&state) {
            break sigmoid(value as f32 / LOGIT as f32);
        }
        let moves = Vec::from_iter(game.legal(&state));
        let mut mv = moves[rng.random_range(0..moves.len())];
        if state.plies >= opening {
            let mut search = Search::new(&mut tree, memory, 0, control);
            let choice = search.choose(&state, &moves, 0, depth, Meter::ENDLESS);
            mv = if rng.random_bool(RANDOM_MOVES) { mv } else { choice.best };
            turns.push((state, sigmoid(choice.value as f32 / LOGIT as f32), mv == choice.best));
        }
        state = game.after(&state, mv);
    };
    let sample = |(state, found, was_followed): (State, f32, bool)| {
        target = if was_followed { found + LAMBDA * (1.0 - target - found) } else { found };
        (variant, state, target)
    };
    turns.into_iter().rev().map(sample).collect()
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit.clamp(-30.0, 30.0)))
}

/// The hidden layer before it is squared, and the output.
#[inline(always)]
fn forward(
    weights: &Weights<f32>,
    variant: Variant,
    on: &[usize],
    state: &State,
) -> ([f32; HIDDEN], f32) {
    let mut levels = [0.0f32; HIDDEN];
    for &row in on {
        for (level, weight) in levels.iter_mut().zip(&weights[row]) {
            *level += weight;
        }
    }
    let (outputs, mut lanes) = (&weights[INPUTS + situation(variant, state)], [0.0; 8]);
    for level in &mut levels {
        *level = level.clamp(0.0, 1.0);
    }
    for (levels, outputs) in levels.as_chunks::<8>().0.iter().zip(outputs.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += levels[lane] * levels[lane] * outputs[lane]);
    }
    (levels, lanes.iter().sum())
}

/// One step of gradient descent on the cross-entropy.
#[inline(always)]
fn learn(weights: &mut Weights<f32>, &(variant, ref state, target): &Sample, rate: f32) {
    let on = arrayvec::ArrayVec::<_, 160>::from_iter(inputs(variant, state));
    let (levels, logit) = forward(weights, variant, &on, state);
    let (step, mut steps) = (rate * (target - sigmoid(logit)), [0.0; HIDDEN]);
    let outputs = &mut weights[INPUTS + situation(variant, state)];
    for unit in 0..HIDDEN {
        let level = levels[unit];
        steps[unit] = if level < 1.0 { 2.0 * step * outputs[unit] * level } else { 0.0 };
        // An output row sees only its share of the positions.
        let moved = outputs[unit] + 4.0 * step * level * level;
        outputs[unit] = moved.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT);
    }
    for &row in &on {
        for (weight, step) in weights[row].iter_mut().zip(&steps) {
            *weight += step;
        }
    }
}
