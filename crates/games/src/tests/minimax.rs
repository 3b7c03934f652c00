use std::hash::BuildHasher;

use proptest::prelude::*;
use rustc_hash::FxBuildHasher;
use tttbench_core::control::Control;
use tttbench_core::game::Game;
use tttbench_core::game::{Move, MoveSet, PerfectInfo};
use tttbench_core::search::budget::Budget;
use tttbench_core::search::minimax::{
    Algorithm, Estimates, FinalScores, Leaves, MAX_DEPTH, Search, Window, deepen,
};

use crate::mnk::{OnBits, Shape};
use crate::reversi::{Layout, Reversi};
use crate::tests::positions::{small_shape, state_after};

const ROOMY: u64 = 1 << 24;
/// No table, one that is always full, and one that never is.
const TABLES: [Option<u64>; 3] = [None, Some(400), Some(ROOMY)];
const WIN_DRAW_LOSS: Window = Window { alpha: -1, beta: 1 };

/// Values with no pattern that a faulty search could lean on, and few enough to tie.
struct Noise;

impl<G: PerfectInfo> Leaves<G> for Noise {
    const ORDERS_MOVES: bool = true;
    type Accumulator = ();

    fn accumulator(_: &G, _: &G::State) {}

    fn accumulator_after(_: &G, _: &G::State, (): (), _: Move) {}

    fn value(game: &G, state: &G::State, (): ()) -> i32 {
        (FxBuildHasher.hash_one(game.canonical_key(state)) % 13) as i32 - 6
    }
}

/// Plain minimax, which computes the accumulator afresh at every leaf.
fn plain<G: PerfectInfo, L: Leaves<G>>(game: &G, state: &G::State, depth: u32) -> i32 {
    let moves = if depth == 0 { MoveSet::EMPTY } else { game.legal(state) };
    let values =
        moves.into_iter().map(|mv| -plain::<G, L>(game, &game.after(state, mv), depth - 1));
    values.max().unwrap_or_else(|| L::value(game, state, L::accumulator(game, state)))
}

fn assert_all_agree<G: PerfectInfo, L: Leaves<G>>(game: &G, state: &G::State, depth: u32) {
    let value = |mv| -plain::<G, L>(game, &game.after(state, mv), depth - 1);
    let values = Vec::from_iter(game.legal(state).into_iter().map(|mv| (mv, value(mv))));
    let (best, control) = (game.legal(state).best_by(value), Control::default());
    for (algorithm, table) in Algorithm::ALL.into_iter().flat_map(|a| TABLES.map(|t| (a, t))) {
        let mut search = Search::<G, L>::new(algorithm, table);
        // What a search of another depth has left in the table must not matter.
        search.best_moves(game, state, depth % 4 + 1, &control).unwrap();
        let found = search.best_moves(game, state, depth, &control).unwrap();
        assert_eq!(found, best, "{algorithm:?} with {table:?}");
        assert_eq!(search.values(game, state, depth, &control).unwrap(), values);
    }
}

#[test]
fn the_node_counts_are_those_of_the_textbooks() {
    let game = OnBits::<1>::new(Shape::TIC_TAC_TOE);
    for (algorithm, window, table, nodes) in [
        (Algorithm::Minimax, Window::FULL, None, 549_946),
        (Algorithm::Minimax, WIN_DRAW_LOSS, Some(ROOMY), 2271),
        (Algorithm::AlphaBeta, Window::FULL, None, 18_297),
        (Algorithm::AlphaBeta, WIN_DRAW_LOSS, None, 16_811),
        (Algorithm::AlphaBeta, WIN_DRAW_LOSS, Some(ROOMY), 832),
    ] {
        let mut search = Search::<_, FinalScores>::new(algorithm, table);
        let (value, _) = search.solve(&game, &game.initial(), window, &Control::default()).unwrap();
        assert_eq!((value, search.nodes()), (0, nodes), "{algorithm:?}");
    }
}

#[test]
fn deepening_stops_at_its_budget_or_at_the_end_of_the_game() {
    let game = OnBits::<1>::new(Shape::TIC_TAC_TOE);
    let depth = |nodes| {
        deepen(&game, &game.initial(), Budget::Steps(nodes), false, &Control::default()).unwrap().1
    };
    assert_eq!([depth(1), depth(u64::MAX)], [1, 9]);
    assert!((2..9).contains(&depth(500)));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn every_search_finds_the_moves_of_plain_minimax(
        shape in small_shape(), plies in 0..8usize, seed: u64, depth in 1..=4u32,
    ) {
        let game = OnBits::<1>::new(shape);
        let state = state_after(&game, plies, seed);
        assert_all_agree::<_, Noise>(&game, &state, depth);
        assert_all_agree::<_, Estimates>(&game, &state, depth);
    }

    #[test]
    fn passes_do_not_upset_the_searches(plies in 0..12usize, seed: u64, depth in 1..=6u32) {
        let game = Reversi::new(Layout::parse("4").unwrap());
        assert_all_agree::<_, Estimates>(&game, &state_after(&game, plies, seed), depth);
    }

    #[test]
    fn every_search_solves_as_plain_minimax_does(shape in small_shape(), seed: u64) {
        let game = OnBits::<1>::new(shape);
        let state = state_after(&game, shape.squares().saturating_sub(7), seed);
        prop_assume!(game.legal(&state).len() <= 9);
        let true_value = |state| plain::<_, FinalScores>(&game, &state, MAX_DEPTH);
        let value = true_value(state);
        for (algorithm, table) in Algorithm::ALL.into_iter().flat_map(|a| TABLES.map(|t| (a, t))) {
            for window in [Window::FULL, WIN_DRAW_LOSS] {
                let mut search = Search::<_, FinalScores>::new(algorithm, table);
                let (found, mv) = search.solve(&game, &state, window, &Control::default()).unwrap();
                prop_assert_eq!((found, -true_value(game.after(&state, mv))), (value, value));
            }
        }
    }

    #[test]
    fn deepening_plays_as_the_search_of_the_depth_that_it_reached(
        shape in small_shape(), plies in 0..8usize, seed: u64, nodes in 1..3000u64,
    ) {
        let (game, control) = (OnBits::<1>::new(shape), Control::default());
        let state = state_after(&game, plies, seed);
        let (best, depth) = deepen(&game, &state, Budget::Steps(nodes), false, &control).unwrap();
        let mut search = Search::<_, Estimates>::new(Algorithm::AlphaBeta, None);
        prop_assert_eq!(best, search.best_moves(&game, &state, depth, &control).unwrap());
    }
}
