use proptest::prelude::*;

use crate::control::Control;
use crate::error::ErrorKind;
use crate::game::{Game, Open, Verdict};
use crate::games::mnk::{Bits, Mnk, Shape, State};
use crate::search::solve::{Aim, Share, Solution, Solve, verdict};
use crate::search::truth::{Truth, Value};

type Rules = Mnk<Bits<1>>;

fn rules(shape: &str) -> Rules {
    Mnk::new(Shape::parse(shape).unwrap())
}

fn control(threads: usize, memory: u64) -> Control {
    Control::new(Some(threads), Some(memory), |_| {})
}

fn solve(game: &Rules, state: &State<Bits<1>>, aim: Aim, control: &Control) -> Solution {
    game.solver(Share::Whole).unwrap().solve(game, state, aim, control).unwrap()
}

/// Plays until `free` squares are left, avoiding threats while it can, or most positions would be
/// won at once.
fn position(game: &Rules, free: usize, picks: &[prop::sample::Index]) -> State<Bits<1>> {
    let mut state = game.initial();
    for pick in &picks[..game.shape().squares().saturating_sub(free)] {
        let seat = game.mover(&state);
        let next = game.legal(&state).into_iter().map(|mv| game.after(&state, mv));
        let (quiet, loud): (Vec<_>, Vec<_>) = next
            .filter(|next| !next.is_won())
            .partition(|next| game.winning_squares(next, seat).is_empty());
        match if quiet.is_empty() { loud } else { quiet } {
            options if options.is_empty() => break,
            options => state = *pick.get(&options),
        }
    }
    state
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn values_moves_and_distances_agree_with_minimax(
        (width, height, k) in prop_oneof![1 => (1..=4usize, 1..=3usize, 1..=3usize), 9 => (3..=6usize, 3..=5usize, 3..=4usize)],
        free in 5..=10usize,
        picks in prop::collection::vec(any::<prop::sample::Index>(), 30),
        memory in prop::sample::select(vec![1, 1 << 12, 1 << 24]),
    ) {
        let game = Mnk::new(Shape { width, height, k: k.min(width.max(height)) });
        let state = position(&game, free, &picks);
        prop_assume!(game.legal(&state).len() <= 12);
        let mut truth = Truth::new();
        let mut value = |state| truth.value(&game, &state, &Control::default()).unwrap();
        let expected = value(state);

        let found = solve(&game, &state, Aim::Value, &control(1, memory));
        prop_assert_eq!(verdict(found.score), expected.verdict);
        prop_assert_eq!(value(game.after(&state, found.best)).verdict.opposite(), expected.verdict);

        let found = solve(&game, &state, Aim::Distance, &control(1, memory));
        prop_assert_eq!(found.plies, Some(expected.plies));
        prop_assert_eq!(value(game.after(&state, found.best)).for_previous_mover(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    /// Positions that minimax can check are over before a second thread joins.
    #[test]
    fn threads_and_a_colliding_table_change_nothing_in_long_searches(
        picks in prop::collection::vec(any::<prop::sample::Index>(), 30),
    ) {
        let game = rules("5,5,4");
        let state = position(&game, 22, &picks);
        let alone = solve(&game, &state, Aim::Distance, &control(1, 1 << 26));
        let crowded = solve(&game, &state, Aim::Distance, &control(3, 1 << 16));
        prop_assert_eq!((alone.score, alone.plies), (crowded.score, crowded.plies));
    }
}

#[test]
fn one_solver_agrees_with_minimax_on_every_opening() {
    for shape in ["4,3,3", "3,4,4", "5,2,3"] {
        let (game, control) = (rules(shape), control(1, 1 << 26));
        let (mut solver, mut truth) = (game.solver(Share::Slice).unwrap(), Truth::new());
        let mut states = vec![game.initial()];
        for _ in 0..4 {
            for state in &states {
                let found = solver.solve(&game, state, Aim::Distance, &control).unwrap();
                let found = Value { verdict: verdict(found.score), plies: found.plies.unwrap() };
                assert_eq!(
                    found,
                    truth.value(&game, state, &control).unwrap(),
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
        game.solver(Share::Whole).unwrap().solve(&game, &game.initial(), Aim::Value, &control)
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
}
