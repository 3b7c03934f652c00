//! The rule that only exactly five win.

use tttbench_core::game::{Game, PerfectInfo, Policy, Squares};
use tttbench_core::notation::{Notated, board_text, read_board};
use tttbench_core::rng::Stream;
use tttbench_core::search::Evaluate;
use tttbench_core::search::mistake::{Mistake, Tactic};

use super::{OnBits, Shape};

/// The lengths of the runs of one mark, along every row, column and diagonal.
fn runs(rows: &[String], mark: u8) -> Vec<usize> {
    let at = |x: i32, y: i32| {
        rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&mark)
    };
    let starts = (0..15).flat_map(|x| {
        (0..15).flat_map(move |y| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| (x, y, way)))
    });
    let starts = starts.filter(|&(x, y, (dx, dy))| !at(x - dx, y - dy));
    starts
        .map(|(x, y, (dx, dy))| (0..).take_while(|step| at(x + step * dx, y + step * dy)).count())
        .collect()
}

#[test]
fn the_rules_the_threats_and_the_evaluation_agree_with_counting_runs() {
    let (game, mut overlines) = (OnBits::<4>::new(Shape::parse_gomoku("9,exact=true").unwrap()), 0);
    for draws in (0..60).map(Stream) {
        let (mut state, mut totals) = (game.initial(), Default::default());
        while let Some(mv) = Policy::from(game.legal(&state)).pick(draws.draw(state.plies() as u64))
        {
            let seat = game.mover(&state);
            let wins = Squares::from_iter(
                game.legal(&state).into_iter().filter(|&mv| game.after(&state, mv).is_won()),
            );
            assert_eq!(game.winning_squares(&state, seat), wins);
            let tactic = Tactic::of(&game, &state).filter(|it| it.missed == Mistake::MissedWin);
            assert_eq!(tactic.map_or(Squares::EMPTY, |it| it.moves.resized()), wins);
            assert_eq!(game.evaluate(&state, totals) > 1_000_000, !wins.is_empty());

            totals = game.accumulator_after(&state, totals, mv);
            game.play(&mut state, mv);
            assert_eq!(
                game.evaluate(&state, totals),
                game.evaluate(&state, game.accumulator(&state))
            );
            let runs = runs(&game.picture(&state).rows(), b"ox"[seat]);
            assert_eq!(state.is_won(), runs.contains(&5));
            assert_eq!(state.is_won(), !game.winning_cells(&game.picture(&state)).is_empty());
            assert_eq!(
                read_board(&game, &board_text(&game, &state)).unwrap().is_won(),
                state.is_won()
            );
            overlines += usize::from(runs.iter().any(|&run| run > 5));
        }
    }
    assert!(overlines > 20, "{overlines}");
}
