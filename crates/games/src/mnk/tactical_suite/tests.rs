use rayon::prelude::*;
use tttbench_core::game::{Game, MAX_WORDS, Move, PerfectInfo, Picture};
use tttbench_core::rng::Stream;
use tttbench_core::search::threats::{MARGIN, Problem, ROWS, Task, ThreatSearch};

use super::plain_search::PlainSearch;
use super::{POSITIONS, on};
use crate::mnk::{Bits, OnBits, Shape, State};

type Rules = OnBits<MAX_WORDS>;
type Position = State<Bits<MAX_WORDS>>;

const ENOUGH: u64 = 10_000_000;

fn plain(game: &Rules, state: &Position) -> PlainSearch {
    PlainSearch::new(game.picture(state), game.shape().k, game.shape().is_exact)
}

fn problems(game: &Rules, step: usize) -> Vec<(Position, Option<Problem>)> {
    let (search, suite) = (ThreatSearch::new(game).unwrap(), on(game.shape()).unwrap());
    let pose = |(task, moves): (Task, Vec<Move>)| {
        let state = moves.iter().fold(game.initial(), |state, &mv| {
            assert!(game.legal(&state).contains(mv));
            game.after(&state, mv)
        });
        let mut search = search.clone();
        search.set_up(&game.picture(&state), game.mover(&state), ENOUGH);
        (state, search.problem(task))
    };
    suite.positions.into_par_iter().step_by(step).map(pose).collect()
}

#[test]
fn the_search_finds_the_lengths_that_a_plain_one_does() {
    const LONGEST: u8 = 4;
    let shapes =
        [Shape::parse("6,5,4"), Shape::parse_gomoku("7"), Shape::parse_gomoku("7,exact=true")];
    for game in shapes.map(|shape| Rules::new(shape.unwrap())) {
        let (mut search, mut longest_wins) = (ThreatSearch::new(&game).unwrap(), 0);
        for draws in (0..30).map(Stream) {
            let mut state = game.initial();
            while let Some(mv) = game.legal(&state).pick(draws.draw(state.plies() as u64)) {
                let (mover, mut plain) = (game.mover(&state), plain(&game, &state));
                search.set_up(&game.picture(&state), mover, ENOUGH);
                let expected = (1..=LONGEST).find(|&length| plain.wins(mover, length, &mut None));
                let found = search.threat(mover, 1..=LONGEST).win();
                assert_eq!(found, expected, "\n{}", game.picture(&state));
                longest_wins += usize::from(found == Some(LONGEST));
                game.play(&mut state, mv);
            }
        }
        assert!(longest_wins > 3, "{}: {longest_wins}", game.name());
    }
}

#[test]
fn a_position_of_the_suite_has_its_row_on_both_boards_of_gomocup() {
    assert_eq!(
        Stream::digest(POSITIONS.lines().flat_map(str::bytes)),
        14298967336481816720,
        "a suite never changes"
    );
    for side in ["15", "20"] {
        let problems = problems(&Rules::new(Shape::parse_gomoku(side).unwrap()), 1);
        assert_eq!(problems.len(), 600);
        for (place, (_, problem)) in problems.into_iter().enumerate() {
            let (problem, [from, to]) =
                (problem.unwrap(), Task::ALL[place % 2].lengths()[place / 2 % ROWS]);
            assert!(problem.task == Task::ALL[place % 2] && (from..=to).contains(&problem.length));
        }
    }
}

/// Checks every `step`th position, and in a defence as many `wrong` moves, those that hold out the
/// longest. The plain search is told which attacks to try, and itself tries every defence. It also
/// confirms, unguided, that there is no shorter win and that the defences hold, up to `unguided`.
fn check_plainly(side: &str, step: usize, wrong: usize, unguided: u8) {
    let game = Rules::new(Shape::parse_gomoku(side).unwrap());
    problems(&game, step).into_par_iter().for_each(|(state, problem)| {
        let (mut problem, mut search) = (problem.unwrap(), ThreatSearch::new(&game).unwrap());
        let (mut wins, mut holds) = (Vec::new(), Vec::new());
        if problem.task == Task::Attack {
            wins.push((state, problem.length));
            holds.push((state, problem.length - 1));
        } else {
            problem.wrong.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
            wins.extend(
                problem.wrong.iter().take(wrong).map(|&(mv, it)| (game.after(&state, mv), it)),
            );
            holds.extend(
                problem
                    .right
                    .into_iter()
                    .map(|mv| (game.after(&state, mv), problem.length + MARGIN)),
            );
        }
        for (state, length) in wins {
            let (mover, picture) = (game.mover(&state), game.picture(&state));
            let mut guide = |cells: &[Option<usize>], length: u8| {
                search.set_up(&Picture { cells: cells.to_vec(), ..picture.clone() }, mover, ENOUGH);
                let shortest = search.threat(mover, 1..=length).win();
                Vec::from_iter(shortest.and_then(|length| search.winning_moves(length).first()))
            };
            assert!(plain(&game, &state).wins(mover, length, &mut Some(&mut guide)), "\n{picture}");
        }
        for (state, length) in holds {
            let wins =
                plain(&game, &state).wins(game.mover(&state), length.min(unguided), &mut None);
            assert!(!wins, "\n{}", game.picture(&state));
        }
    });
}

#[test]
fn a_plain_search_confirms_some_of_the_suite() {
    check_plainly("15", 61, 1, 2);
}

#[test]
#[ignore = "takes minutes"]
fn a_plain_search_confirms_the_whole_suite() {
    check_plainly("15", 1, 2, 3);
}
