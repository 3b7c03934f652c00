use tttbench_core::game::{Game, MoveSet, PerfectInfo, Status};
use tttbench_core::rng::Stream;

use super::testing::*;
use super::*;

fn margin(game: &Reversi, state: &State) -> Option<i16> {
    match game.status(state) {
        Status::Over(outcome) => Some(outcome.margin),
        Status::Turn(_) => None,
    }
}

/// Counts the tree by playing every move. A finished game counts as one leaf.
fn leaves(game: &Reversi, state: &State, depth: u32, nodes: &mut u64) -> u64 {
    *nodes += 1;
    if depth == 0 || state.is_over() {
        return 1;
    }
    let below = |mv| leaves(game, &game.after(state, mv), depth - 1, nodes);
    game.legal(state).into_iter().map(below).sum()
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
    for game in on_every_kernel(8) {
        for (depth, count) in (0..).zip(counts) {
            assert_eq!(game.count_sequences(&game.initial(), depth), count, "{:?}", game.kernel);
        }
    }
}

#[test]
fn perft_counts_passes_and_finished_games_as_plain_play_does() {
    for game in [4, 6, 8].into_iter().flat_map(on_every_kernel) {
        for state in random_game(&game, game.initial(), Stream(3)) {
            for depth in 0..5 {
                let expected = leaves(&game, &state, depth, &mut 0);
                assert_eq!(game.count_sequences(&state, depth), expected);
            }
        }
    }
}

#[test]
fn four_by_four_has_60060_games() {
    let (game, mut nodes) = (Reversi::new(Layout::new(4)), 0);
    assert_eq!(leaves(&game, &game.initial(), 99, &mut nodes), 60_060);
    assert!(nodes as f64 <= game.max_positions(), "{nodes}");
}

#[test]
fn a_side_without_a_square_can_only_pass() {
    let game = Reversi::new(Layout::new(8));
    let stuck = after(&game, BLACK_PASSES);
    assert_eq!((game.status(&stuck), game.legal(&stuck)), (Status::Turn(0), MoveSet::only(PASS)));
    let passed = game.after(&stuck, PASS);
    assert_eq!(game.status(&passed), Status::Turn(1));
    assert_eq!(game.picture(&passed), game.picture(&stuck));
    assert!(!game.legal(&passed).contains(PASS));
}

#[test]
fn a_wipe_out_wins_every_square() {
    let game = Reversi::new(Layout::new(8));
    let end = after(&game, WIPE_OUT);
    assert_eq!((margin(&game, &end), game.legal(&end)), (Some(64), MoveSet::EMPTY));
}

#[test]
fn when_both_would_pass_the_empty_squares_go_to_the_winner() {
    let game = Reversi::new(Layout::new(4));
    let margin = |rows| margin(&game, &black_to_move(&game, rows));
    assert_eq!(margin("x... .... .... ..oo"), Some(-14));
    assert_eq!(margin("xx.. .... .... ..oo"), Some(0));
}

#[test]
fn mirror_images_share_a_class() {
    for size in [4, 6, 8] {
        let game = Reversi::new(Layout::new(size));
        let start = game.initial();
        let classes =
            game.legal(&start).into_iter().map(|mv| game.canonical_key(&game.after(&start, mv)));
        assert_eq!(std::collections::HashSet::<_>::from_iter(classes).len(), 1);

        let state = random_game(&game, start, Stream(1))[9];
        let images = game.symmetric_keys(&state);
        assert_eq!(images[0], game.key(&state));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&images).len(), 8);
        for (discs, mover) in images {
            let image = game.with_discs(discs, mover.into());
            assert_eq!(game.count_sequences(&image, 4), game.count_sequences(&state, 4));
        }
    }
}

#[test]
fn the_fast_loops_play_the_games_of_the_plain_path() {
    let streams: Vec<Stream> = (0..75).map(|number| Stream(5).branch(number)).collect();
    for game in [4, 6, 8].into_iter().flat_map(on_every_kernel) {
        for start in random_game(&game, game.initial(), Stream(2)).into_iter().step_by(7) {
            let outcomes = |streams: &[Stream]| {
                let mut outcomes = Vec::new();
                game.random_games(&start, streams, |ended| outcomes.push(ended.outcome));
                outcomes
            };
            let together = outcomes(&streams);
            assert_eq!(together.len(), streams.len());
            for (&draws, outcome) in streams.iter().zip(together) {
                let end = *random_game(&game, start, draws).last().unwrap();
                assert_eq!(Status::Over(outcome), game.status(&end));
                assert_eq!(outcomes(&[draws]), [outcome]);
            }
        }
    }
}
