//! The pruned search against one that tries every move.

use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::Status;
use tttbench_core::rng::Stream;

use crate::catalog::GameSpec;
use crate::task::GameTask;
use tttbench_core::search::forced_win::{WinSearch, Wins};

const DEPTH: u8 = 3;

fn wins_plainly(game: &AnyGame, state: &AnyState, attacker: usize, moves: u8) -> bool {
    let wins = |mv, moves| wins_plainly(game, &game.after(state, mv), attacker, moves);
    let mut legal = game.legal(state).into_iter();
    match game.status(state) {
        Status::Over(outcome) => outcome.winner() == Some(attacker),
        Status::Turn(_) if moves == 0 => false,
        Status::Turn(mover) if mover == attacker => {
            legal.any(|mv| wins(mv, moves - u8::from(Some(mv) != game.pass())))
        }
        Status::Turn(_) => legal.all(|mv| wins(mv, moves)),
    }
}

/// Compares the two along random games, and counts the wins that take more than one move.
struct Comparison;

impl GameTask for Comparison {
    type Output = usize;

    fn board_game(self, game: AnyGame, _: &Control) -> Result<usize> {
        let (mut search, mut long_wins) = (WinSearch::new(&game), 0);
        for seed in 0..12 {
            let (mut state, mut draws) = (game.initial(), (0..).map(|ply| Stream(seed).draw(ply)));
            while let Some(mv) = draws.next().and_then(|draw| game.legal(&state).pick(draw)) {
                game.play(&mut state, mv);
                for attacker in 0..2 {
                    let plain = (0..=DEPTH).find(|&it| wins_plainly(&game, &state, attacker, it));
                    let threat = search.threat(&state, attacker);
                    let is_settled = threat.win().is_some() || threat.rules_out(Wins::Any, DEPTH);
                    assert!(is_settled, "{threat:?}");
                    let found = threat.win().filter(|&moves| moves <= DEPTH);
                    assert_eq!(found, plain, "seat {attacker} in\n{}", game.picture(&state));
                    long_wins += usize::from(plain > Some(1));
                }
            }
        }
        Ok(long_wins)
    }
}

#[test]
fn pruning_changes_no_answer() {
    for name in
        ["mnk:5,4,3", "mnk:5,5,4", "gomoku:6,exact=true", "connect4:5,4,3", "reversi:4", "kalah"]
    {
        let game: GameSpec = name.parse().unwrap();
        assert!(game.run(Comparison, &Control::default()).unwrap() > 5, "{name}");
    }
}
