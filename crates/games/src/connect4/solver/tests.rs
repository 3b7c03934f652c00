use proptest::prelude::*;
use rustc_hash::FxHashMap;
use tttbench_core::control::Control;
use tttbench_core::error::ErrorKind;
use tttbench_core::game::{Game, Move, PerfectInfo, Verdict};
use tttbench_core::search::solve::{Aim, Resources, Solve, verdict};

use super::node::{INFINITY, Moved, Node};
use super::table::{Bounds, TranspositionTable};
use super::{follow_up, key};
use crate::connect4::testing::{after, boards, endgame, game, on_every_level};
use crate::connect4::{ConnectFour, State};

/// Plain minimax over the rules alone, with no pruning. It remembers every position.
struct Minimax<'a> {
    game: &'a ConnectFour,
    known: FxHashMap<u128, (State, i32)>,
}

impl<'a> Minimax<'a> {
    fn new(game: &'a ConnectFour) -> Self {
        Self { game, known: FxHashMap::default() }
    }

    fn score(&mut self, state: &State) -> i32 {
        let game = self.game;
        if let Some(&(_, score)) = self.known.get(&game.key(state)) {
            return score;
        }
        let scores = game.legal(state).into_iter().map(|mv| -self.score(&game.after(state, mv)));
        let score =
            scores.max().unwrap_or(-i32::from(state.is_won) * (1 + game.empties(state) / 2));
        self.known.insert(game.key(state), (*state, score));
        score
    }

    /// Each move that the search would look at in the positions so far, with its true score.
    fn quiet_moves(&self) -> impl Iterator<Item = (Moved<u128>, i32)> {
        let (game, layout) = (self.game, &self.game.wide);
        let unfinished = self.known.values().filter(|(state, _)| state.open != 0);
        let nodes =
            unfinished.map(|(state, _)| (state, Node::new(layout, state.bits().0, state.bits().1)));
        nodes.filter(|(_, node)| node.immediate_score(layout).is_none()).flat_map(
            move |(state, node)| {
                game.columns(node.moves).into_iter().map(move |column| {
                    let moved =
                        Moved::new(layout, &node, node.moves & layout.column(column.0.into()));
                    (moved, -self.known[&game.key(&game.after(state, column))].1)
                })
            },
        )
    }
}

fn control(threads: usize, memory: u64) -> Control {
    Control::new(Some(threads), Some(memory), |_| {})
}

/// Room for no more than the smallest table that is exact on this board.
fn min_memory(game: &ConnectFour) -> u64 {
    let key_bits = game.wide.key_bits();
    match game.narrow {
        Some(_) => 16 << TranspositionTable::<u64>::fewest_index_bits(key_bits),
        None => 32 << TranspositionTable::<u128>::fewest_index_bits(key_bits),
    }
}

/// The score, a best move and the nodes.
fn solve(game: &ConnectFour, state: &State, control: &Control) -> (i32, Move, u64) {
    let mut solver = game.solver(Resources::All).unwrap();
    let solution = solver.solve(game, state, Aim::Distance, control).unwrap();
    let left_empty = game.empties(state) - i32::from(solution.plies.unwrap());
    (solution.score * (1 + left_empty / 2), solution.best, solver.nodes())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]

    #[test]
    fn the_solver_agrees_with_plain_minimax(
        board in boards(),
        empties in 1..=15,
        has_tiny_table: bool,
        seed: u64,
    ) {
        let game = game(board);
        let state = endgame(&game, empties, seed);
        prop_assume!(game.empties(&state) <= 18);
        let mut minimax = Minimax::new(&game);
        let expected = minimax.score(&state);
        let control = control(1, min_memory(&game).max(if has_tiny_table { 0 } else { 1 << 20 }));
        for game in on_every_level(board) {
            let (score, best, _) = solve(&game, &state, &control);
            prop_assert_eq!((score, -minimax.score(&game.after(&state, best))), (expected, expected));

            let mut solver = game.solver(Resources::All).unwrap();
            let weak = solver.solve(&game, &state, Aim::Value, &control).unwrap();
            let kept = -minimax.score(&game.after(&state, weak.best));
            prop_assert_eq!((weak.score, kept.signum()), (expected.signum(), expected.signum()));

            for least in Verdict::ALL {
                let mut solver = game.solver(Resources::All).unwrap();
                let reaches = solver.reaches(&game, &state, least, &control).unwrap();
                prop_assert_eq!(reaches, verdict(expected) >= least);
            }
        }
    }
}

/// Whole small boards, and endgames of larger ones.
fn solved_in_full(game: &ConnectFour) -> Minimax<'_> {
    let mut minimax = Minimax::new(game);
    for seed in 0..if game.shape.cells() > 16 { 40 } else { 1 } {
        let state = if game.shape.cells() > 16 { endgame(game, 13, seed) } else { game.initial() };
        if game.empties(&state) <= 16 {
            minimax.score(&state);
        }
    }
    minimax
}

const SOLVED_IN_FULL: [&str; 10] =
    ["4,4", "4,4,3", "5,4", "4,5", "5,5", "5,5,3", "6,5,5", "7,6", "6,7", "9,7"];

#[test]
fn following_up_never_promises_more_than_there_is() {
    // By the parity of the empty cells: how often `min_score` promised a draw, and how often a win.
    let mut promised = [[0; 2]; 2];
    for board in SOLVED_IN_FULL {
        let game = game(board);
        for (moved, score) in solved_in_full(&game).quiet_moves() {
            let least = follow_up::min_score(&game.wide, &moved);
            assert!(
                least <= score,
                "{board}: {least} > {score} at {:#x} {:#x}",
                moved.own,
                moved.theirs
            );
            promised[moved.empties as usize % 2][usize::from(least > 0)] += u32::from(least >= 0);
        }
    }
    let [[even_draws, even_wins], [_, odd_wins]] = promised;
    assert!(even_draws.min(even_wins).min(odd_wins) > 100, "{promised:?}");
}

#[test]
fn positions_that_share_a_key_have_the_same_score() {
    let mut merged = 0;
    for board in SOLVED_IN_FULL {
        let (game, mut by_key) = (game(board), FxHashMap::default());
        let layout = &game.wide;
        for (moved, score) in solved_in_full(&game).quiet_moves() {
            let (stones, reachable) = (moved.own | moved.theirs, moved.reachable(layout));
            if layout.safe_moves(stones, moved.own_threats) == 0 {
                continue;
            }
            let key = key::without_dead_stones(layout, moved.own, stones, reachable);
            let (own, first) = *by_key.entry(key).or_insert((moved.own, score));
            assert_eq!(score, first, "{board}: {own:#x} and {:#x} of {stones:#x}", moved.own);
            merged += u32::from(own != moved.own);
        }
    }
    assert!(merged > 1000, "{merged}");
}

#[test]
fn threads_and_a_crowded_table_change_no_score_and_no_move() {
    for (board, empties) in [("7,6", 30), ("6,5", 28), ("5,7", 28), ("6,5,5", 26), ("9,7", 26)] {
        let (game, mut max_nodes) = (game(board), 0);
        for seed in 0..4 {
            let state = endgame(&game, empties, seed);
            let (score, best, nodes) = solve(&game, &state, &control(1, 64 << 20));
            for (threads, memory) in [(4, 64 << 20), (3, 64 << 10)] {
                let found = solve(&game, &state, &control(threads, min_memory(&game).max(memory)));
                assert_eq!((found.0, found.1), (score, best), "{board} {seed} {threads}");
            }
            max_nodes = nodes.max(max_nodes);
        }
        assert!(max_nodes > 20_000 || board == "9,7", "{board} never needs helpers: {max_nodes}");
    }
}

#[test]
fn several_threads_agree_with_plain_minimax() {
    for board in ["4,5", "5,4"] {
        let game = game(board);
        let mut minimax = Minimax::new(&game);
        for column in game.all_moves() {
            let state = game.after(&game.initial(), column);
            assert_eq!(solve(&game, &state, &control(3, 64)).0, minimax.score(&state));
        }
    }
}

#[test]
fn every_instruction_set_searches_the_same_nodes() {
    for board in ["7,6", "6,7", "10,5"] {
        let nodes = |game| -> u64 {
            (0..5).map(|seed| solve(&game, &endgame(&game, 28, seed), &control(1, 1 << 30)).2).sum()
        };
        let nodes = Vec::from_iter(on_every_level(board).map(nodes));
        assert!(nodes[0] > 100 && nodes.iter().all(|&count| count == nodes[0]), "{nodes:?}");
    }
}

#[test]
fn empty_boards_end_at_the_published_ply() {
    let plies = |board| {
        let game = game(board);
        let mut solver = game.solver(Resources::All).unwrap();
        let solution =
            solver.solve(&game, &game.initial(), Aim::Distance, &control(2, 1 << 30)).unwrap();
        solution.plies.filter(|_| solution.score != 0)
    };
    for drawn in ["4,4", "5,4", "7,4", "4,5", "5,5", "6,5", "4,6", "5,6", "4,7", "5,7"] {
        assert_eq!(plies(drawn), None, "{drawn}");
    }
    assert_eq!(["6,4", "8,4", "6,6"].map(plies), [24, 32, 36].map(Some));
}

#[test]
fn a_table_never_answers_for_another_key_and_keeps_its_entries_as_it_grows() {
    let small = TranspositionTable::<u64>::new(49, 4).unwrap();
    let (kept, bounds) = (0x1_0203_0405_0607, Bounds { lower: -18, upper: 21 });
    small.store(small.hash(kept), bounds, 1 << 40);
    for table in [&small.grown(6).unwrap(), &small] {
        let probe = |key| {
            let Bounds { lower, upper } = table.probe(table.hash(key));
            (lower, upper)
        };
        assert_eq!(probe(kept), (-18, 21));
        let others = (0..49).map(|bit| kept ^ 1 << bit).chain(1..100_000);
        assert!(others.map(probe).all(|bounds| bounds == (-INFINITY, INFINITY)));
    }
}

#[test]
fn a_stopped_search_gives_no_answer_and_spoils_no_later_one() {
    let game = game("");
    let state = after(&game, "4453333355");
    let (parent, control) = (control(2, 1 << 26), control(2, 1 << 26));
    let mut solver = game.solver(Resources::All).unwrap();
    let stopped = control.stopping_after(std::time::Duration::from_millis(20), &parent, || {
        solver.value(&game, &game.initial(), &control)
    });
    assert_eq!(stopped.unwrap().unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(
        solver.value(&game, &state, &parent).unwrap(),
        verdict(solve(&game, &state, &parent).0)
    );
}
