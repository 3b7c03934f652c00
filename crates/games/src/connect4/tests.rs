use proptest::prelude::*;
use rustc_hash::FxHashMap;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, Move, PerfectInfo, Verdict, plain_playout};
use tttbench_core::notation::Notated;
use tttbench_core::rng::Stream;
use tttbench_core::search::Evaluate;
use tttbench_core::search::solve::Resources;

use super::rules::each;
use super::testing::{after, boards, game, on_every_level, random_game};
use super::{ConnectFour, Shape, State, book};

/// Whether `seat` has a line, found cell by cell.
fn has_line(shape: Shape, cells: &[Option<usize>], seat: usize) -> bool {
    let [width, height, k] = [shape.width, shape.height, shape.k].map(|number| number as i32);
    let holds = |x, y| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && cells[(y * width + x) as usize] == Some(seat)
    };
    (0..width * height).any(|cell| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(across, down)| {
            (0..k).all(|step| holds(cell % width + step * across, cell / width + step * down))
        })
    })
}

/// The positions one ply later.
fn next_level(game: &ConnectFour, level: &[State]) -> Vec<State> {
    let children = level.iter().flat_map(|state| {
        game.legal(state).into_iter().map(move |column| game.after(state, column))
    });
    FxHashMap::from_iter(children.map(|child| (game.key(&child), child))).into_values().collect()
}

fn levels(game: &ConnectFour) -> impl Iterator<Item = Vec<State>> {
    std::iter::successors(Some(vec![game.initial()]), |level| Some(next_level(game, level)))
}

fn book_or_final(game: &ConnectFour, state: &State) -> Verdict {
    if state.is_won { Verdict::Loss } else { book::value(game, state).unwrap() }
}

proptest! {
    #[test]
    fn the_rules_agree_with_a_plain_grid(board in boards(), seed: u64) {
        let game = game(board);
        let states = random_game(&game, seed, |state| game.legal(state));
        let width = game.shape.width as usize;
        for state in &states {
            let (mut cells, mover) = (game.picture(state).cells, game.mover(state));
            prop_assert_eq!(state.is_won, has_line(game.shape, &cells, 1 - mover));
            let free = (0..width).filter(|&column| cells[column].is_none() && !state.is_won);
            prop_assert_eq!(game.legal(state), free.map(|column| Move(column as u16)).collect());
            let wins = game.columns(game.wins_and_blocks(state).0);
            for column in game.legal(state) {
                let lowest = (column.index()..cells.len()).step_by(width).rev().find(|&at| cells[at].is_none());
                let (lowest, child) = (lowest.unwrap(), game.after(state, column));
                cells[lowest] = Some(mover);
                prop_assert_eq!(game.cell(state, column).index(), lowest);
                prop_assert_eq!(&game.picture(&child).cells, &cells);
                prop_assert_eq!(wins.contains(column), child.is_won);
                cells[lowest] = None;
            }
        }
    }

    #[test]
    fn the_quick_loops_play_the_same_random_games(board in boards(), seed: u64, plies in 0..30usize) {
        let streams = Vec::from_iter((0..70).map(|index| Stream(Stream(seed).at(index))));
        for game in on_every_level(board) {
            let states = random_game(&game, seed, |state| game.legal(state));
            let (start, mut outcomes) = (states[plies.min(states.len() - 1)], Vec::new());
            game.random_games(&start, &streams, |playout| outcomes.push(playout.outcome));
            let plain = streams.iter().map(|&draws| plain_playout(&game, start, draws).outcome);
            prop_assert_eq!(outcomes, Vec::from_iter(plain));
        }
    }

    #[test]
    fn mirror_images_are_worth_the_same(board in boards(), seed: u64) {
        for game in on_every_level(board) {
            for state in random_game(&game, seed, |state| game.legal(state)) {
                let (own, stones) = state.bits::<u128>();
                let image = game.with_stones(game.wide.mirrored(own), game.wide.mirrored(stones));
                prop_assert_eq!(game.canonical_key(&image), game.canonical_key(&state));
                prop_assert_eq!(game.evaluate(&image, ()), game.evaluate(&state, ()));
            }
        }
    }
}

#[test]
fn the_positions_of_each_ply_are_as_published() {
    let counts = Vec::from_iter(levels(&game("")).take(9).map(|level| level.len()));
    assert_eq!(counts, [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]);
}

#[test]
fn a_board_is_accepted_just_if_a_game_reaches_it() {
    let game = game("4,4,3");
    let reached = levels(&game).take(17).flatten().map(|state| (game.key(&state), state));
    let reached = FxHashMap::from_iter(reached);
    let mut accepted = 0;
    // A key has a marker above each column, and under it the stones of `o`.
    for key in (0..1u128 << 20).filter(|key| (0..4).all(|column| key >> (5 * column) & 31 != 0)) {
        let mut cells = vec![None; 16];
        for (cell, holder) in cells.iter_mut().enumerate() {
            let (column, row) = (key >> (5 * (cell % 4)) & 31, 3 - cell / 4);
            *holder = (column >> row > 1).then_some(usize::from(column >> row & 1 == 0));
        }
        if let Ok(state) = game.state_from_cells(&cells, None) {
            assert_eq!(game.status(&state), game.status(&reached[&game.key(&state)]));
            assert_eq!(game.picture(&state).cells, cells);
            accepted += 1;
        }
    }
    assert_eq!(accepted, reached.len());
}

#[test]
fn the_standard_board_has_69_lines() {
    let game = game("");
    assert_eq!(game.lines.len(), 69);
    assert_eq!(each(game.wide.cells).count(), 42);
}

#[test]
fn a_threat_is_worth_more_on_its_owners_rows() {
    let game = game("");
    // Both have b2, c2 and d2, over empty a1 and e1. The even rows are those of `x`.
    let [against_x, against_o] = ["22347374", "622347374"].map(|moves| after(&game, moves));
    assert!(game.evaluate(&against_x, ()) < game.evaluate(&against_o, ()) - 20);
}

#[test]
fn the_book_has_the_published_totals_of_eight_plies() {
    let game = game("");
    let values =
        levels(&game).nth(8).unwrap().into_iter().map(|state| book_or_final(&game, &state));
    let mut totals = [0; 3];
    values.for_each(|value| totals[(1 - value.sign()) as usize] += 1);
    assert_eq!(totals, [124_624, 14_676, 44_975]);
}

#[test]
fn each_value_of_the_book_follows_from_those_after_it() {
    let game = game("");
    for state in levels(&game).take(8).flatten().filter(|state| !state.is_won) {
        let worth = |column| -book_or_final(&game, &game.after(&state, column)).sign();
        let best = game.legal(&state).into_iter().map(worth).max();
        assert_eq!(Some(book_or_final(&game, &state).sign()), best);
    }
    let firsts = ["1", "2", "3", "4"].map(|column| book_or_final(&game, &after(&game, column)));
    assert_eq!(firsts, [Verdict::Win, Verdict::Win, Verdict::Draw, Verdict::Loss]);
}

#[test]
fn the_book_is_what_the_solver_finds_and_only_for_its_board() {
    use tttbench_core::search::solve::Solve;
    let (standard, control) = (game(""), Control::new(Some(1), None, |_| {}));
    let mut solver = standard.solver(Resources::All).unwrap();
    for moves in ["44444123", "43443555", "12345671", "45342636"] {
        let state = after(&standard, moves);
        let found = solver.value(&standard, &state, &control).unwrap();
        assert_eq!(book::value(&standard, &state), Some(found), "{moves}");
    }
    assert_eq!(book::value(&standard, &after(&standard, "444441233")), None);
    let other = game("7,6,5");
    assert_eq!(book::value(&other, &other.initial()), None);
}
