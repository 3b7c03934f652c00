//! Makes `weights.bin` from nothing but self-play, in about twelve minutes on two cores:
//!
//! ```text
//! cargo test --release -p tttbench-games train_the_reversi_expert -- --ignored
//! ```
//!
//! It is temporal-difference learning. Each batch of games is played with the weights so far, and
//! its endgames are solved. Each position's estimate then moves towards a mix of what the search
//! found there and of how the game went on. The seed is fixed, and the threads change nothing.

use rand::RngExt;
use rayon::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::rng::Stream;

use super::indices::{PATTERNS, PHASE_LENGTH, PHASES, image, phase};
use super::{DISC, Node, Patterns, UNBOUNDED};
use crate::reversi::solver::{EndgameSearch, TranspositionTable};
use crate::reversi::{Discs, Kernel, Layout, Reversi, Squares, compiled, with_kernel};

const LAYOUT: Layout = Layout::new(8);
/// The share of a target that comes from the rest of the game.
const LAMBDA: f32 = 0.6;
const RANDOM_MOVES: f64 = 0.04;
/// A phase also learns from positions that lie up to this many empty squares outside it.
const OVERLAP: u32 = 2;

struct Stage {
    batches: u64,
    /// The games in each batch.
    games: u64,
    depth: u32,
    /// Positions with at most this many empty squares are solved.
    solved: u32,
    learning_rate: f32,
}

const STAGES: [Stage; 3] = [
    Stage { batches: 150, games: 4096, depth: 1, solved: 4, learning_rate: 0.002 },
    Stage { batches: 200, games: 4096, depth: 2, solved: 9, learning_rate: 0.001 },
    Stage { batches: 100, games: 4096, depth: 3, solved: 12, learning_rate: 0.0004 },
];

/// A position, and what it should be worth in discs.
type Sample = (Discs, f32);

/// One phase's weights in discs, with how often each was seen.
type Learner = Vec<(f32, u32)>;

#[test]
#[ignore = "rewrites weights.bin"]
fn train_the_reversi_expert() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/reversi/patterns/weights.bin");
    std::fs::write(path, train(&STAGES)).unwrap();
}

#[test]
fn training_learns_and_repeats_on_any_number_of_threads() {
    let stages = [Stage { batches: 2, games: 100, ..STAGES[0] }];
    let on = |threads| Control::new(Some(threads), None, |_| {}).install(|| train(&stages));
    let weights = on(1).unwrap();
    assert!(weights == on(3).unwrap());
    let kernel = crate::reversi::kernel::Portable;
    let patterns = Patterns { kernel, layout: LAYOUT, weights: &weights };
    let far_ahead = patterns.node(Discs { own: u64::MAX << 16, other: 0xff00 });
    assert!(
        patterns.estimate(&far_ahead) > 0 && patterns.estimate(&patterns.passed(&far_ahead)) < 0
    );
}

fn train(stages: &[Stage]) -> Vec<u8> {
    let (game, shared, control) = (Reversi::new(LAYOUT), shared_entries(), &Control::default());
    let mut learners = vec![vec![(0.0, 0); PHASE_LENGTH]; PHASES];
    let mut weights = vec![0; PHASES * PHASE_LENGTH];
    let batches = stages.iter().flat_map(|stage| (0..stage.batches).map(move |_| stage));
    for (batch, stage) in (0..).zip(batches) {
        let play = |table: &mut TranspositionTable, number| {
            let (draws, weights) = (Stream(batch).branch(number), &weights[..]);
            with_kernel!(game.kernel, |kernel| {
                let patterns = Patterns { kernel, layout: LAYOUT, weights };
                self_play(EndgameSearch::new(patterns, table, control), stage, draws)
            })
        };
        let table = || TranspositionTable::new(1 << 16).unwrap();
        let games: Vec<_> = (0..stage.games).into_par_iter().map_init(table, play).collect();
        let tables = learners.par_iter_mut().zip(weights.par_chunks_mut(PHASE_LENGTH)).enumerate();
        tables.for_each(|(own, (learner, table))| {
            let (games, shared) = (&games, &shared);
            with_kernel!(game.kernel, |kernel| {
                learn(kernel, own, learner, games, shared, stage.learning_rate);
                for (weight, &entry) in table.iter_mut().zip(shared) {
                    *weight = (learner[entry as usize].0 * DISC as f32).round() as i8 as u8;
                }
            });
        });
    }
    weights
}

/// For each entry of a phase, the one whose weight it has: its own, or its mirror image's.
fn shared_entries() -> Vec<u32> {
    let mut shared = Vec::new();
    for squares in PATTERNS {
        let place =
            |square, symmetry| squares.iter().position(|&own| own == image(square, symmetry));
        let mirror = (1..8).filter_map(|symmetry| {
            squares.iter().map(|&it| place(it, symmetry)).collect::<Option<Vec<_>>>()
        });
        let mirror = mirror.max().unwrap_or_else(|| (0..squares.len()).collect());
        let (start, power) = (shared.len() as u32, |digit: usize| 3u32.pow(digit as u32));
        let mirrored = |index: u32| {
            (0..squares.len()).map(|digit| index / power(digit) % 3 * power(mirror[digit])).sum()
        };
        shared.extend((0..power(squares.len())).map(|index| start + index.min(mirrored(index))));
    }
    shared.extend(shared.len() as u32..PHASE_LENGTH as u32);
    shared
}

#[inline(always)]
fn self_play<K: Kernel>(mut solver: EndgameSearch<K>, stage: &Stage, draws: Stream) -> Vec<Sample> {
    let (patterns, mut rng) = (solver.patterns, draws.rng());
    let (mut node, mut played) = (patterns.node(Discs::START), Vec::new());
    let random_until = 60 - rng.random_range(1..=12);
    while let [own, other, empties] = patterns.counts(node.discs)
        && own + other > 0
    {
        let (estimate, mut square) = search(&patterns, &node, stage.depth);
        let value = match empties <= stage.solved {
            true => solver.solve(node.discs).unwrap().margin as f32,
            false => estimate as f32 / DISC as f32,
        };
        let is_random = empties > random_until || rng.random_bool(RANDOM_MOVES);
        if is_random && own > 0 {
            square = Squares(patterns.moves(node.discs)).nth(rng.random_range(0..own) as usize);
        }
        played.push((node.discs, value, is_random || empties <= stage.solved));
        node = match square {
            Some(square) => patterns.child(&node, square),
            None => patterns.passed(&node),
        };
    }
    // What follows a random move says nothing of the position before it.
    let mut later = LAYOUT.margin(node.discs) as f32;
    let target = |&(discs, value, stands_alone): &(Discs, f32, bool)| {
        later = if stands_alone { value } else { (1.0 - LAMBDA) * value - LAMBDA * later };
        (discs, later)
    };
    played.iter().rev().map(target).collect()
}

/// The value `depth` moves ahead, and the first square that gets it, unless the mover must pass.
fn search<K: Kernel>(patterns: &Patterns<K>, node: &Node, depth: u32) -> (i32, Option<u32>) {
    compiled!(patterns.kernel, {
        let (mut best, moves) = ((-UNBOUNDED, None), patterns.moves(node.discs));
        if moves == 0 {
            return (patterns.look_ahead(node, depth, [-UNBOUNDED, UNBOUNDED], &mut 0), None);
        }
        for square in Squares(moves) {
            let (child, window) = (patterns.child(node, square), [-UNBOUNDED, -best.0]);
            let value = -patterns.look_ahead(&child, depth - 1, window, &mut 0);
            if value > best.0 {
                best = (value, Some(square));
            }
        }
        best
    })
}

/// Stochastic gradient descent, in which an entry that is seldom seen takes larger steps.
#[inline(always)]
fn learn<K: Kernel>(
    kernel: K,
    own: usize,
    learner: &mut Learner,
    games: &[Vec<Sample>],
    shared: &[u32],
    rate: f32,
) {
    let patterns = Patterns { kernel, layout: LAYOUT, weights: &[] };
    // One position of each game at a time, since those of one game are alike.
    for offset in 0..3 {
        for &(discs, target) in games.iter().flat_map(|game| game.iter().skip(offset).step_by(3)) {
            let empties = LAYOUT.empty(discs).count_ones();
            if !(phase(empties.saturating_sub(OVERLAP))..=phase(empties + OVERLAP)).contains(&own) {
                continue;
            }
            let entries = patterns
                .node(discs)
                .indices
                .entries(patterns.counts(discs))
                .map(|entry| shared[entry] as usize);
            let error = target - entries.iter().map(|&entry| learner[entry].0).sum::<f32>();
            for entry in entries {
                let (weight, seen) = &mut learner[entry];
                *seen = seen.saturating_add(1);
                *weight =
                    (*weight + error * (rate + 0.5 / (*seen as f32 + 40.0))).clamp(-15.8, 15.8);
            }
        }
    }
}
