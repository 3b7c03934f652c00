//! Nothing assumes that positions never repeat, or that moves are few and their names short.

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::ErrorKind;
use tttbench_core::game::{Move, Start, Verdict};
use tttbench_core::search::minimax::Algorithm;
use tttbench_core::search::solve::{Aim, Solver};
use tttbench_core::search::tablebase::Tablebase;
use tttbench_core::search::textbook::Textbook;

use super::unbounded::Unbounded;
use crate::commands::audit::{AuditOptions, Sampling};
use crate::{Audit, Match, PlayerSpec};

fn versus(game: &str, player: &str, opponent: &str) -> Match {
    Match::new(player.parse().unwrap(), opponent.parse().unwrap()).game(game.parse().unwrap())
}

#[test]
fn a_game_that_can_go_on_for_ever_is_solved() {
    let (game, control) = (AnyGame::new(Unbounded::Vanishing), Control::default());
    let mut tablebase = Tablebase::default();
    let mut value_after = |square| {
        let next = game.after(&game.initial(), Move(square));
        tablebase.probe(&game, &next, &control).unwrap().for_previous_mover(false)
    };
    let verdicts = [0, 1, 4].map(|square| value_after(square).verdict);
    assert_eq!(verdicts, [Verdict::Draw, Verdict::Win, Verdict::Draw], "corner, edge, centre");

    // Each best move of a won game brings its end one ply nearer.
    let (plies, mut state) = (value_after(1).plies, game.initial());
    for left in (1..=plies).rev() {
        let solution = tablebase.solve(&game, &state, Aim::Distance, &control).unwrap();
        assert_eq!(solution.plies, Some(left));
        game.play(&mut state, solution.best);
    }
    assert!(game.legal(&state).is_empty());
}

#[test]
fn what_follows_every_game_to_its_end_refuses_endless_play() {
    let (game, control) = (AnyGame::new(Unbounded::Vanishing), Control::default());
    let textbook = Textbook { algorithm: Algorithm::AlphaBeta, table: true, narrow: false };
    let mut solver = game.textbook_solver(textbook, 1 << 20).unwrap();
    let errors = [
        game.graph(&Start::initial(&game), Some(&mut |it, _| Ok(game.legal(it).into())), &control)
            .err(),
        solver.solve(&game, &game.initial(), Aim::Value, &control).err(),
    ];
    for error in errors.map(Option::unwrap) {
        assert_eq!(error.kind(), ErrorKind::NotExact);
        assert!(error.to_string().contains("positions repeat"), "{error}");
    }
    assert!(versus("vanishing", "random", "random").exact().run().is_err());
}

#[test]
fn a_played_game_that_never_ends_is_a_draw() {
    // Taking the first of these that is free, neither side ever has a line.
    let circling = || {
        PlayerSpec::from_fn("circling", |position| {
            let legal = position.legal_moves();
            let named = |name: &&str| legal.iter().find(|mv| mv.to_string() == *name).copied();
            Vec::from_iter(["a1", "b1", "c1", "c2", "a3", "b3", "a2"].iter().find_map(named))
        })
    };
    let versus = Match::new(circling(), circling()).game("vanishing".parse().unwrap());
    let result = versus.rounds(1).run().unwrap();
    assert_eq!((result.win_ratio(), result.loss_ratio()), (0.0, 0.0));
}

#[test]
fn a_move_past_the_256th_is_found_named_and_played() {
    // The only winning move leaves one object.
    for player in ["perfect", "alphabeta:depth=2", "mcts:playouts=2000"] {
        let result = versus("heap", player, "perfect").rounds(1).seed(1).run().unwrap();
        assert_eq!(result.score(), 0.5, "{player}");
    }
    let takes = |name: &'static str| {
        PlayerSpec::from_fn(name, move |position| {
            let legal = position.legal_moves();
            vec![*legal.iter().find(|mv| mv.to_string() == name).unwrap_or(&legal[0])]
        })
    };
    let versus = Match::new(takes("take_299"), takes("take_300")).game("heap".parse().unwrap());
    assert_eq!(versus.exact().run().unwrap().score(), 1.0);
    let audit = Audit::new(takes("take_300")).game("heap".parse().unwrap()).run().unwrap();
    assert!(audit.to_string().contains("take_299"), "{audit}");
}

#[test]
fn endless_play_is_audited_on_a_sample() {
    let sampling = Some(Sampling { size: Some(20), questions: 0, ..Sampling::default() });
    let options = AuditOptions { sampling, ..AuditOptions::new("random".parse().unwrap()) };
    let (audit, _) = super::run("vanishing".parse().unwrap(), &options);
    assert_eq!(audit["accuracy"]["positions"], 20);
    assert_eq!(audit["accuracy"]["estimate"], audit["accuracy"]["random"]);
}
