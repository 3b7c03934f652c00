use proptest::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::game::{Game, Move, PerfectInfo};
use tttbench_core::rng::Stream;
use tttbench_core::search::Evaluate;
use tttbench_core::search::solve::{Aim, Resources, Solver};

use super::EndgameSolver;
use crate::reversi::testing::{black_to_move, on_every_kernel, random_game};
use crate::reversi::{Layout, Reversi, State};

const MEMORY: u64 = 1 << 20;

/// Plain alpha-beta over the rules alone.
fn plain_margin(game: &Reversi, state: &State, mut alpha: i32, beta: i32) -> i32 {
    if state.is_over() {
        return game.layout.margin(state.discs());
    }
    for mv in game.legal(state) {
        alpha = alpha.max(-plain_margin(game, &game.after(state, mv), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn control(threads: usize, memory: u64) -> Control {
    Control::new(Some(threads), Some(memory), |_| {})
}

fn solve_on(game: &Reversi, state: &State, control: &Control) -> Result<(i32, Move, u64)> {
    let mut solver = EndgameSolver::new(Resources::All);
    let solution = solver.solve(game, state, Aim::Value, control)?;
    Ok((solution.score, solution.best, solver.nodes()))
}

fn solve(game: &Reversi, state: &State) -> (i32, String) {
    let (margin, best, _) = solve_on(game, state, &control(1, MEMORY)).unwrap();
    (margin, game.move_name(best))
}

/// The first position of a random game with at most `empties` empty squares, or its last but one.
fn endgame(game: &Reversi, empties: u32, seed: u64) -> State {
    let states = random_game(game, game.initial(), Stream(seed));
    let reached = states.iter().take_while(|state| game.empties(state) > empties).count();
    states[reached.min(states.len() - 2)]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn the_solver_agrees_with_plain_search(
        size in prop::sample::select(vec![4, 6, 8]),
        empties in 0..=11u32,
        memory in prop::sample::select(vec![0, MEMORY]),
        seed: u64,
    ) {
        let (game, control) = (Reversi::new(Layout::new(size)), control(1, memory));
        let state = endgame(&game, empties, seed);
        // Before a wipe-out the board is nearly empty, and a plain search would never end.
        prop_assume!(game.empties(&state) <= 11);
        let expected = plain_margin(&game, &state, -99, 99);
        let reaches = |mv| plain_margin(&game, &game.after(&state, mv), -expected, 99) <= -expected;
        let best = game.legal(&state).best_by(reaches);
        for game in on_every_kernel(size) {
            let (margin, mv, _) = solve_on(&game, &state, &control).unwrap();
            prop_assert_eq!(margin, expected);
            prop_assert!(best.contains(mv));
            let tied = EndgameSolver::new(Resources::OneThread).best_moves(&game, &state, &control);
            prop_assert_eq!(&tied.unwrap(), &best);
        }
    }

    #[test]
    fn mirror_images_are_worth_the_same(empties in 0..60u32, seed: u64) {
        let game = Reversi::new(Layout::new(8));
        let state = endgame(&game, empties, seed);
        for (discs, mover) in game.symmetric_keys(&state) {
            prop_assert_eq!(game.evaluate(&game.with_discs(discs, mover.into()), ()), game.evaluate(&state, ()));
        }
    }
}

#[test]
fn several_threads_find_the_same_margins() {
    let game = Reversi::new(Layout::new(8));
    for (seed, memory) in (0..6).zip([1 << 10, MEMORY].into_iter().cycle()) {
        let state = endgame(&game, 16, seed);
        let (margin, best, _) = solve_on(&game, &state, &control(4, memory)).unwrap();
        assert_eq!(margin, solve(&game, &state).0);
        assert_eq!(margin, -solve(&game, &game.after(&state, best)).0);
    }
}

#[test]
fn every_kernel_searches_the_same_nodes() {
    let nodes = |game| solve_on(&game, &endgame(&game, 15, 1), &control(1, MEMORY)).unwrap().2;
    let nodes: Vec<u64> = on_every_kernel(8).map(nodes).collect();
    assert!(nodes[0] > 1000 && nodes.iter().all(|&count| count == nodes[0]), "{nodes:?}");
}

#[test]
fn white_wins_four_by_four_by_ten() {
    let game = Reversi::new(Layout::new(4));
    assert_eq!(solve(&game, &game.initial()).0, -10);
}

#[test]
fn passes_wipe_outs_and_empty_squares_are_scored() {
    let game = Reversi::new(Layout::new(4));
    let solve = |rows| solve(&game, &black_to_move(&game, rows));
    assert_eq!(solve("xo.. .... .... ...."), (16, "c1".into()));
    assert_eq!(solve("ox.. .... .... ...."), (-16, "pass".into()));
    assert_eq!(solve("xo.. .... .... ..oo"), (12, "c1".into()));
}

#[test]
fn a_win_is_worth_more_than_any_unfinished_position() {
    let game = Reversi::new(Layout::new(4));
    let worth = |rows| game.evaluate(&black_to_move(&game, rows), ());
    let narrow_win = worth("xxxx xxxx xooo oooo");
    assert!(narrow_win > worth("xxxx xxxx xxxx xxo."));
    assert!(narrow_win < worth("xxxx xxxx xxoo oooo"));
}

#[test]
fn a_stop_ends_a_search_that_would_take_for_ever() {
    let (game, control) = (Reversi::new(Layout::new(8)), control(2, MEMORY));
    control.stop();
    let result = solve_on(&game, &endgame(&game, 36, 1), &control);
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
}
