//! The contract that every game of the catalog is held to.

use std::collections::HashSet;

use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::notation::{board_text, moves_text, read_board, read_start};
use tttbench_core::play::{MatchGame, RankedGame};
use tttbench_core::rng::Stream;
use tttbench_core::search::solve::{Aim, Resources};
use tttbench_games::domemo::Domemo;

use crate::catalog::{FAMILIES, GameSpec};
use crate::commands::build_player::build_player;
use crate::task::GameTask;
use tttbench_core::game::{
    Game, MAX_MOVES_PER_SEAT, Move, MoveSet, Picture, Policy, Status, plain_playout,
};

const GAMES: u64 = 12;
/// Plain minimax is quick at this depth.
const PLIES_TO_SOLVE: usize = 6;

#[test]
fn every_game_keeps_the_contract() {
    for name in FAMILIES.iter().flat_map(|family| family.samples) {
        let spec: GameSpec = name.parse().unwrap();
        assert_eq!(spec.to_string().parse::<GameSpec>().unwrap(), spec);
        for board in spec.representations().into_iter().map(Some).chain([None]) {
            println!("{name} {board:?}");
            let its_name =
                spec.run_on(board, Contract, &Control::new(Some(1), Some(64 << 20), |_| {}));
            assert_eq!(its_name.unwrap(), spec.to_string());
        }
    }
}

struct Contract;

impl GameTask for Contract {
    type Output = String;

    fn ranked_game(self, game: Domemo, control: &Control) -> Result<String> {
        for seed in 0..GAMES {
            let deal = game.deal_text(&game.start(Stream(seed).rng())).unwrap();
            assert_eq!(game.deal_text(&game.read_deal(&deal)?), Some(deal));
        }
        self.any_game(game, control)
    }

    fn board_game(self, game: AnyGame, control: &Control) -> Result<String> {
        let mut small_positions = 0;
        for seed in 0..GAMES {
            let (states, moves) = random_game(&game, seed);
            let read = read_start(&game, &moves_text(&game, moves.iter().copied()), None, control)?;
            assert_eq!(read.history.as_ref(), Some(&moves), "moves read back as written");
            assert_eq!(game.has_grid(), game.picture(&states[0]).has_grid());
            for (state, &mv) in states.iter().zip(&moves) {
                a_move_does_what_the_game_says(&game, state, mv);
            }
            // Large boards have long games.
            for state in states.iter().rev().step_by(states.len().div_ceil(20)) {
                let read = read_board(&game, &board_text(&game, state))?;
                assert!(game.key(&read) == game.key(state), "a board reads back as written");
                game.has_grid().then(|| mirror_images_agree(&game, state));
            }
            let is_small = |state: &&AnyState| ends_within(&game, state, PLIES_TO_SOLVE);
            for state in states[..moves.len()].iter().rev().take_while(is_small) {
                small_positions += 1;
                assert_eq!(game.perft(state, 3), plain_perft(&game, state, 3));
                the_solver_agrees_with_minimax(&game, state, control)?;
            }
        }
        assert!(small_positions > 0 || game.solver(Resources::OneThread).is_err());
        self.any_game(game, control)
    }

    fn any_game<G: MatchGame>(self, game: G, control: &Control) -> Result<String> {
        let names =
            HashSet::<String>::from_iter(game.all_moves().into_iter().map(|mv| game.move_name(mv)));
        assert_eq!(names.len(), game.all_moves().len(), "each move has a name of its own");
        assert!(names.iter().all(|name| *name == name.to_lowercase()));

        for seed in 0..GAMES {
            random_game(&game, seed);
            the_quick_playouts_are_the_plain_ones(&game, seed);
        }
        for name in game.ladder() {
            build_player(&game, &name.parse()?, control)?;
        }
        assert!(build_player(&game, &"random".parse()?, control)?.is_random);
        Ok(game.name())
    }
}

/// Every state of a random game, which must end, and the events between them.
fn random_game<G: Game>(game: &G, seed: u64) -> (Vec<G::State>, Vec<G::Event>) {
    let (mut state, mut events) = (game.start(Stream(seed).rng()), Vec::new());
    let mut states = vec![state.clone()];
    while let Status::Turn(seat) = game.status(&state) {
        assert!(events.len() < usize::from(MAX_MOVES_PER_SEAT) * game.seats(), "it ends");
        let legal = game.legal(&game.view(&state, seat));
        assert!((&legal - game.all_moves()).iter().all(|mv| mv.name().is_some()));
        assert!(game.pass().is_none_or(|pass| !legal.contains(pass) || legal.is_single()));
        // Every second game is prolonged, so that its last positions are small enough to solve.
        let goes_on = |mv| {
            let mut next = state.clone();
            game.play(&mut next, mv);
            seed % 2 == 1 && matches!(game.status(&next), Status::Turn(_))
        };
        let mv = Policy::from(legal.best_by(goes_on)).pick(Stream(seed).draw(events.len() as u64));
        events.push(game.play(&mut state, mv.expect("an unfinished game has a move")));
        states.push(state.clone());
    }
    assert_eq!(game.legal(&game.view(&state, 0)), MoveSet::EMPTY);
    (states, events)
}

fn the_quick_playouts_are_the_plain_ones<G: Game>(game: &G, seed: u64) {
    // Enough to fill a game's vector lanes, and to leave some over.
    let streams = Vec::from_iter((0..40).map(|number| Stream(seed).branch(number)));
    let (start, mut quick) = (game.start(Stream(seed).rng()), Vec::new());
    game.random_games(&start, &streams, |ended| quick.push(ended));
    assert_eq!(quick.len(), streams.len());
    for (quick, draws) in quick.into_iter().zip(streams) {
        let plain = plain_playout(game, start.clone(), draws);
        assert_eq!(quick.outcome, plain.outcome);
        assert!(!game.is_ranked() || quick.moves_by_seat == plain.moves_by_seat);
        assert!(game.has_margin() || plain.outcome.margin == 0);
    }
}

fn ends_within(game: &AnyGame, state: &AnyState, plies: usize) -> bool {
    let goes_on = |mv| plies == 0 || !ends_within(game, &game.after(state, mv), plies - 1);
    !game.legal(state).into_iter().any(goes_on)
}

fn a_move_does_what_the_game_says(game: &AnyGame, state: &AnyState, mv: Move) {
    let next = game.after(state, mv);
    let (before, after, mover) = (game.picture(state), game.picture(&next), game.mover(state));
    let (cell, filled) = (game.cell(state, mv).index(), usize::from(Some(mv) != game.pass()));
    assert_eq!(game.status(state), Status::Turn(mover));
    assert!(!game.sides_alternate() || game.mover(&next) == 1 - mover);
    assert_eq!(game.evaluate_after(state, mv), game.evaluate(&next));
    if !before.has_grid() {
        return;
    }
    assert_eq!(before.empty_squares() - after.empty_squares(), filled);
    assert_eq!(game.move_number(&next), game.move_number(state).map(|number| number + filled));
    let change = before.cells.get(cell).zip(after.cells.get(cell));
    assert_eq!(change, (filled == 1).then_some((&None, &Some(mover))));
}

/// Each symmetric key is that of the board reflected or turned, which is worth the same.
fn mirror_images_agree(game: &AnyGame, state: &AnyState) {
    let (keys, mover) =
        (game.symmetric_keys(state), game.board_names_mover().then(|| game.mover(state)));
    assert!(keys[0] == game.key(state));
    let images = reflections(&game.picture(state));
    let images = Vec::from_iter(
        images.iter().filter_map(|image| game.state_from_picture(image, mover).ok()),
    );
    let worth = |state: &AnyState| game.evaluate(state);
    for key in keys {
        let image = images.iter().find(|image| game.key(image) == key).expect("a mirror image");
        assert!(game.canonical_key(image) == game.canonical_key(state));
        assert_eq!((game.status(image), worth(image)), (game.status(state), worth(state)));
    }
}

fn reflections(picture: &Picture) -> Vec<Picture> {
    let (width, height) = (picture.width, picture.height());
    let source = |way: usize, cell: usize, [width, height]: [usize; 2]| {
        let x = if way & 1 == 0 { cell % width } else { width - 1 - cell % width };
        let y = if way & 2 == 0 { cell / width } else { height - 1 - cell / width };
        if way & 4 == 0 { y * width + x } else { x * width + y }
    };
    let image = |way| {
        let cells =
            (0..width * height).map(|cell| picture.cells[source(way, cell, [width, height])]);
        let mut image = Picture { cells: cells.collect(), ..picture.clone() };
        if let Some(boards) = &mut image.small_boards {
            let bit = |board| u16::from(boards.is_playable(source(way, board, [3, 3]))) << board;
            boards.playable = (0..9).map(bit).sum();
        }
        image
    };
    (0..if width == height { 8 } else { 4 }).map(image).collect()
}

fn plain_perft(game: &AnyGame, state: &AnyState, depth: u32) -> u64 {
    match game.legal(state) {
        _ if depth == 0 => 1,
        none if none.is_empty() => game.perft_counts_ended_games().into(),
        moves => {
            moves.into_iter().map(|mv| plain_perft(game, &game.after(state, mv), depth - 1)).sum()
        }
    }
}

fn minimax(game: &AnyGame, state: &AnyState) -> i32 {
    if let Status::Over(outcome) = game.status(state) {
        return game.final_score(outcome, game.mover(state));
    }
    game.legal(state).into_iter().map(|mv| score_of(game, state, mv)).max().unwrap()
}

fn score_of(game: &AnyGame, state: &AnyState, mv: Move) -> i32 {
    let next = game.after(state, mv);
    minimax(game, &next) * if game.mover(&next) == game.mover(state) { 1 } else { -1 }
}

fn the_solver_agrees_with_minimax(
    game: &AnyGame,
    state: &AnyState,
    control: &Control,
) -> Result<()> {
    // A board may be too large for the solver.
    let Ok(mut solver) = game.solver(Resources::OneThread) else { return Ok(()) };
    for aim in [Aim::Value, Aim::Distance] {
        let solution = solver.solve(game, state, aim, control)?;
        assert_eq!(solution.score, minimax(game, state));
        assert_eq!(solution.score, score_of(game, state, solution.best));
    }
    Ok(())
}
