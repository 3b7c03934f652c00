use std::collections::HashMap;

use proptest::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::error::ErrorKind;
use tttbench_core::game::{Game, PerfectInfo, Policy, Verdict};
use tttbench_core::rng::Stream;
use tttbench_core::search::solve::Value;
use tttbench_core::search::solve::{Aim, Resources, Solution, Solve, verdict};
use tttbench_core::search::tablebase::Tablebase;

use super::Position;
use super::attack::{Attack, UNLIMITED};
use super::lookahead;
use super::proof::Proof;
use super::squares::{each, only};
use super::symmetry::KeySymmetries;
use super::table::TranspositionTable;
use super::worker::{Iteration, Searched, Worker};
use crate::mnk::{Bits, Mnk, OnBits, Shape, State};
use crate::tests::positions::small_shape;

type Rules = OnBits<1>;

fn rules(shape: &str) -> Rules {
    Mnk::new(Shape::parse(shape).unwrap())
}

fn control(threads: usize, memory: u64) -> Control {
    Control::new(Some(threads), Some(memory), |_| {})
}

fn solve(game: &Rules, state: &State<Bits<1>>, aim: Aim, control: &Control) -> Solution {
    game.solver(Resources::All).unwrap().solve(game, state, aim, control).unwrap()
}

/// Plays until `free` squares are left, avoiding threats while it can, or most positions would be
/// won at once.
fn quiet_state(game: &Rules, free: usize, seed: u64) -> State<Bits<1>> {
    let mut state = game.initial();
    for ply in 0..game.shape().squares().saturating_sub(free) {
        let calm = |mv| {
            let next = game.after(&state, mv);
            (!next.is_won(), game.winning_squares(&next, game.mover(&state)).is_empty())
        };
        let mv = Policy::from(game.legal(&state).best_by(calm)).pick(Stream(seed).draw(ply as u64));
        match game.after(&state, mv.unwrap()) {
            next if next.is_won() => break,
            next => state = next,
        }
    }
    state
}

/// Boards on which the last few squares still matter, and now and then a tiny one.
fn shape() -> impl Strategy<Value = Shape> {
    let roomy = (3..=6usize, 3..=5usize, 3..=4usize).prop_map(|(width, height, k)| Shape {
        is_exact: false,
        width,
        height,
        k: k.min(width.max(height)),
    });
    prop_oneof![1 => small_shape(), 5 => roomy]
}

/// Table sizes, from one bucket to plenty.
fn memory() -> impl Strategy<Value = u64> {
    prop::sample::select(vec![1, 1 << 10, 1 << 16])
}

/// The answers of several threads that search at once. The solver itself would finish a position
/// that minimax can check before it woke a second thread, and mostly by proof-number search alone.
fn on_three_threads(
    game: &Rules,
    memory: u64,
    search: impl Fn(&mut Worker) -> Searched + Sync,
) -> Vec<Proof> {
    let (table, control) = (TranspositionTable::new(memory).unwrap(), control(3, memory));
    let symmetries = KeySymmetries(game.geometry().symmetries.clone());
    let iteration = Iteration::new(&table, &symmetries, false, control.threads(), &control, None);
    let answers = control.broadcast(|_| iteration.work(false, u64::MAX, &search).0).unwrap();
    answers.into_iter().flatten().collect()
}

/// The blocking game by plain minimax: can the defender, to move, keep `own` from holding a line?
fn can_block(lines: &[u64], own: u64, free: u64, known: &mut HashMap<(u64, u64), bool>) -> bool {
    if lines.iter().any(|line| line & !own == 0) {
        return false;
    }
    if let Some(&holds) = known.get(&(own, free)) {
        return holds;
    }
    let holds = free == 0
        || each(free).map(|block| free & !only(block)).any(|rest| {
            each(rest).all(|mark| can_block(lines, own | only(mark), rest & !only(mark), known))
        });
    known.insert((own, free), holds);
    holds
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn values_moves_and_distances_agree_with_minimax(
        shape in shape(), free in 4..=10usize, seed: u64, memory in memory(),
    ) {
        let game = Mnk::new(shape);
        let state = quiet_state(&game, free, seed);
        prop_assume!(game.legal(&state).len() <= 12);
        let (mut minimax, roomy) = (Tablebase::default(), control(1, 1 << 30));
        let mut value = |state| minimax.probe(&game, &state, &roomy).unwrap();
        let expected = value(state);

        let found = solve(&game, &state, Aim::Value, &control(1, memory));
        prop_assert_eq!(verdict(found.score), expected.verdict);
        prop_assert_eq!(value(game.after(&state, found.best)).verdict.opposite(), expected.verdict);

        let found = solve(&game, &state, Aim::Distance, &control(1, memory));
        prop_assert_eq!(found.plies, Some(expected.plies));
        prop_assert_eq!(value(game.after(&state, found.best)).for_previous_mover(false).rank(), expected.rank());

        let position = Position::new(&game, &state);
        for win in on_three_threads(&game, memory, |worker| worker.attack(position.mover_attacks(UNLIMITED))) {
            prop_assert_eq!(win.succeeds, expected.verdict == Verdict::Win);
        }
        for hold in on_three_threads(&game, memory, |worker| worker.defend(&position.mover_defends(UNLIMITED))) {
            prop_assert_eq!(hold.succeeds, expected.verdict != Verdict::Loss);
        }
    }

    #[test]
    fn the_blocking_game_agrees_with_minimax_and_squares_outside_a_zone_do_not_matter(
        shape in shape(), free in 4..=10usize, seed: u64, memory in memory(),
    ) {
        let game = Mnk::new(shape);
        let state = quiet_state(&game, free, seed);
        prop_assume!(game.legal(&state).len() <= 10);
        let lines = Vec::from_iter(game.geometry().lines.iter().map(|line| line.0[0]));
        let (own, free) = (game.marks(&state)[1 - game.mover(&state)].0[0], game.legal(&state).squares::<1>().0[0]);
        let known = &mut HashMap::new();
        let attack = Position::new(&game, &state).opponent;
        for proof in on_three_threads(&game, memory, |worker| worker.breaker(attack.clone())) {
            prop_assert_eq!(proof.succeeds, can_block(&lines, own, free, known));
            let gift = if proof.succeeds { free & !proof.zone } else { 0 };
            prop_assert_eq!(proof.succeeds, can_block(&lines, own | gift, free & proof.zone, known));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn threads_and_a_colliding_table_change_nothing_in_long_searches(seed: u64) {
        let game = rules("5,5,4");
        let state = quiet_state(&game, 22, seed);
        let alone = solve(&game, &state, Aim::Value, &control(1, 1 << 26));
        let crowded = solve(&game, &state, Aim::Value, &control(3, 1 << 16));
        prop_assert_eq!(alone.score, crowded.score);
    }
}

#[test]
fn one_solver_agrees_with_minimax_on_every_opening() {
    for shape in ["3", "4,3,3", "3,4,4", "5,2,3"] {
        let (game, control) = (rules(shape), control(1, 1 << 26));
        let (mut solver, mut minimax) =
            (game.solver(Resources::OneThread).unwrap(), Tablebase::default());
        let mut states = vec![game.initial()];
        for _ in 0..4 {
            for state in &states {
                let found = solver.solve(&game, state, Aim::Distance, &control).unwrap();
                let found = Value { verdict: verdict(found.score), plies: found.plies.unwrap() };
                assert_eq!(
                    found.rank(),
                    minimax.probe(&game, state, &control).unwrap().rank(),
                    "{shape} {state:?}"
                );
            }
            let children = |state| game.legal(&state).into_iter().map(move |mv| (state, mv));
            states = states
                .into_iter()
                .flat_map(children)
                .map(|(state, mv)| game.after(&state, mv))
                .collect();
        }
    }
}

#[test]
fn empty_boards_have_their_known_values_on_any_threads() {
    use Verdict::{Draw, Win};
    let boards = [
        ("1", Win),
        ("2", Win),
        ("4", Draw),
        ("5,4,4", Draw),
        ("5,5,4", Draw),
        ("6,5,4", Win),
        ("8,8,4", Win),
        ("6,6,5", Draw),
        ("7,6,5", Draw),
    ];
    for (shape, expected) in boards {
        for threads in [1, 4] {
            let game = rules(shape);
            let found = solve(&game, &game.initial(), Aim::Value, &control(threads, 1 << 26));
            assert_eq!(verdict(found.score), expected, "{shape} on {threads}");
        }
    }
}

/// Whether a search of the empty board succeeds, and its nodes.
fn on_one_thread(
    shape: &str,
    is_hard: bool,
    search: impl Fn(&mut Worker, Attack) -> Searched,
) -> (bool, u64) {
    let (game, control) = (rules(shape), control(1, 1 << 26));
    let table = TranspositionTable::new(1 << 24).unwrap();
    let symmetries = KeySymmetries(game.geometry().symmetries.clone());
    let iteration = Iteration::new(&table, &symmetries, is_hard, 1, &control, None);
    let attack = Position::new(&game, &game.initial()).mover_attacks(UNLIMITED);
    let (proof, nodes) = iteration.work(false, u64::MAX, |it| search(it, attack.clone()));
    (proof.unwrap().succeeds, nodes)
}

#[test]
fn looking_ahead_keeps_a_draw_and_makes_a_large_proof_smaller() {
    let solved = |is_hard| on_one_thread("7,7,5", is_hard, |worker, attack| worker.attack(attack));
    let [plain, ahead] = [false, true].map(solved);
    assert!(!plain.0 && !ahead.0 && ahead.1 < plain.1, "{plain:?} {ahead:?}");
}

/// The first player wins 6,5,4 from the centre, so no block can hold there.
#[test]
fn looking_ahead_keeps_a_win() {
    const CENTRE: usize = 14;
    let (can_block, _) = on_one_thread("6,5,4", true, |worker, attack| {
        let lines = attack.attacker.marked(CENTRE);
        // With no threat to answer and this much danger, the first node ranks by looking ahead.
        assert_eq!(lines.gaps_of(1), 0);
        assert!(lookahead::depth_for(&lines.clone().pair_off().1) > 0);
        worker.breaker(lines)
    });
    assert!(!can_block);
    assert!(on_one_thread("6,5,4", true, |worker, attack| worker.attack(attack)).0);
}

#[test]
fn a_search_that_would_take_long_stops_when_told() {
    let (game, control) = (rules("8,8,5"), control(2, 1 << 24));
    control.progress().begin("nodes", None);
    let result = std::thread::scope(|scope| {
        scope.spawn(|| {
            while control.progress().read().is_some_and(|(_, nodes)| nodes < 20_000) {
                std::thread::yield_now();
            }
            control.stop();
        });
        game.solver(Resources::All).unwrap().solve(&game, &game.initial(), Aim::Value, &control)
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
}
