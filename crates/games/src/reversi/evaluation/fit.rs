//! Fits the evaluation's weights and rewrites `weights.rs`, in about half a minute:
//!
//! ```text
//! cargo test --release -p tttbench-games refit_the_reversi_weights -- --ignored
//! ```
//!
//! Each stage is a least-squares fit to positions from half-random games. The last stages take
//! their margins from the solver. Each earlier one takes them from a search that reaches the
//! stage fitted before it. Nothing depends on the present weights.

use rand::RngExt;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, PerfectInfo};
use tttbench_core::rng::{Rng, Stream};
use tttbench_core::stats::invert;

use super::UNBOUNDED;
use super::features::{DISC, Evaluation, FEATURES, STAGE_LENGTH, STAGES, Weights};
use crate::reversi::patterns::Patterns;
use crate::reversi::solver::{EndgameSearch, TranspositionTable};
use crate::reversi::{Discs, Kernel, Layout, Reversi, Squares, State, compiled, with_kernel};

const LAYOUT: Layout = Layout::new(8);
const POSITIONS_PER_STAGE: u32 = 12_000;
const SOLVED_STAGES: usize = 3;
const UNKNOWNS: usize = 2 * FEATURES;

#[test]
#[ignore = "rewrites weights.rs"]
fn refit_the_reversi_weights() {
    let game = &Reversi::new(LAYOUT);
    let weights = with_kernel!(game.kernel, |kernel| fit(game, kernel));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/reversi/evaluation/weights.rs");
    std::fs::write(path, source(&weights)).unwrap();
}

#[test]
fn least_squares_finds_the_weights_behind_its_targets() {
    let (mut equations, mut rng) = (NormalEquations::new(), Stream(1).rng());
    let weights: [f64; UNKNOWNS] = std::array::from_fn(|index| 3.0 * index as f64 - 40.0);
    for _ in 0..500 {
        let features = weights.map(|_| rng.random_range(0..20));
        equations.add(&features, features.iter().zip(weights).map(|(&f, w)| f as f64 * w).sum());
    }
    assert_eq!(equations.solve().map(f64::round), weights);
}

fn fit<K: Kernel>(game: &Reversi, kernel: K) -> Weights {
    let mut weights = [[[0; FEATURES]; 2]; STAGES];
    let (table, control, mut rng) =
        (TranspositionTable::new(1 << 20).unwrap(), Control::default(), Stream(1).rng());
    for stage in 0..STAGES {
        let evaluation = &Evaluation { kernel, layout: LAYOUT, weights: &weights };
        let mut search = EndgameSearch::new(Patterns::new(kernel, LAYOUT), &table, &control);
        let mut equations = NormalEquations::new();
        for sample in 0..POSITIONS_PER_STAGE {
            let empties = stage as u32 * STAGE_LENGTH + 1 + sample % STAGE_LENGTH;
            let discs = half_random_position(game, empties, &mut rng).discs();
            let Some(features) = compiled!(kernel, evaluation.features(discs)) else { continue };
            let margin = if stage < SOLVED_STAGES {
                DISC * search.solve(discs).unwrap().margin
            } else {
                alpha_beta(evaluation, discs, STAGE_LENGTH, [-UNBOUNDED, UNBOUNDED])
            };
            equations.add(features.as_flattened(), margin.into());
        }
        let fitted = equations.solve().map(|weight| weight.round() as i16);
        weights[stage].as_flattened_mut().copy_from_slice(&fitted);
    }
    weights
}

/// The estimate `depth` moves ahead. A pass does not count as a move.
fn alpha_beta<K: Kernel>(
    evaluation: &Evaluation<K>,
    discs: Discs,
    depth: u32,
    [mut alpha, beta]: [i32; 2],
) -> i32 {
    let kernel = evaluation.kernel;
    compiled!(kernel, {
        let moves = kernel.moves(&LAYOUT, discs);
        if depth == 0 || moves | kernel.moves(&LAYOUT, discs.passed()) == 0 {
            return evaluation.estimate(discs);
        } else if moves == 0 {
            return -alpha_beta(evaluation, discs.passed(), depth, [-beta, -alpha]);
        }
        for square in Squares(moves) {
            let child = kernel.play(discs, square);
            alpha = alpha.max(-alpha_beta(evaluation, child, depth - 1, [-beta, -alpha]));
            if alpha >= beta {
                break;
            }
        }
        alpha
    })
}

/// Plays until `empties` squares are left or the game ends. Each side has its own share of random
/// moves, so that both close and lopsided positions turn up. Its other moves take corners and
/// leave few replies.
fn half_random_position(game: &Reversi, empties: u32, rng: &mut Rng) -> State {
    let carelessness = [0, 1].map(|_| rng.random_range(0.1..0.5));
    let corners = LAYOUT.move_set(LAYOUT.corners);
    let mut state = game.initial();
    while game.empties(&state) > empties && !state.is_over() {
        let noise = if rng.random_bool(carelessness[game.mover(&state)]) { 1000 } else { 3 };
        let chosen = game.legal(&state).into_iter().min_by_key(|&mv| {
            let replies = game.legal(&game.after(&state, mv));
            let corners_missed = (&replies & &corners).len() + usize::from(!corners.contains(mv));
            replies.len() + 4 * corners_missed + rng.random_range(0..noise)
        });
        game.play(&mut state, chosen.unwrap());
    }
    state
}

struct NormalEquations {
    matrix: Vec<Vec<f64>>,
    right_side: [f64; UNKNOWNS],
}

impl NormalEquations {
    /// Starts with a small ridge term, which settles features that never vary.
    fn new() -> Self {
        let row = |i| (0..UNKNOWNS).map(|j| if i == j { 5.0 } else { 0.0 }).collect();
        Self { matrix: (0..UNKNOWNS).map(row).collect(), right_side: [0.0; UNKNOWNS] }
    }

    fn add(&mut self, features: &[u32], target: f64) {
        for (i, &scale) in features.iter().enumerate() {
            for (cell, &feature) in self.matrix[i].iter_mut().zip(features) {
                *cell += f64::from(scale * feature);
            }
            self.right_side[i] += f64::from(scale) * target;
        }
    }

    fn solve(self) -> [f64; UNKNOWNS] {
        let inverse = invert(self.matrix);
        std::array::from_fn(|i| inverse[i].iter().zip(self.right_side).map(|(a, b)| a * b).sum())
    }
}

fn source(weights: &Weights) -> String {
    let mut text = format!(
        "//! Written by `fit.rs`. The columns are the features of `features.rs`, in order.\n\n\
         #[rustfmt::skip]\npub static WEIGHTS: [[[i16; {FEATURES}]; 2]; {STAGES}] = [\n",
    );
    for (stage, sides) in (0..).zip(weights) {
        let [own, other] = sides.map(|side| side.map(|weight| format!("{weight:4}")).join(","));
        let (least, most) = (stage * STAGE_LENGTH + 1, (stage + 1) * STAGE_LENGTH);
        text +=
            &format!("    // {least} to {most} empty squares\n    [[{own}],\n     [{other}]],\n");
    }
    text + "];\n"
}
