use proptest::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, PerfectInfo};
use tttbench_core::game::{Move, MoveSet};
use tttbench_core::rng::Stream;
use tttbench_core::search::budget::Budget;
use tttbench_core::search::mcts::Mcts;
use tttbench_core::search::tablebase::Tablebase;

use crate::mnk::{Bits, Mnk, OnBits, State};
use crate::tests::positions::{small_shape, state_after};

fn searched(game: &OnBits<1>, state: &State<Bits<1>>, playouts: u64, seed: u64) -> Mcts {
    let (mut tree, mut rng) = (Mcts::new(1.0), Stream(seed).rng());
    tree.search(game, state, Budget::Steps(playouts), &mut rng, &Control::default()).unwrap();
    tree
}

proptest! {
    #[test]
    fn it_takes_every_win_and_blocks_every_single_threat(
        shape in small_shape(), plies in 0..16usize, seed: u64, playouts in 1..50u64,
    ) {
        let game = Mnk::new(shape);
        let state = state_after(&game, plies, seed);
        let wins_for = |state: State<_>| -> MoveSet {
            game.legal(&state).into_iter().filter(|&mv| game.after(&state, mv).is_won()).collect()
        };
        let is_safe = |&mv: &Move| wins_for(game.after(&state, mv)).is_empty();
        let safe: MoveSet = game.legal(&state).into_iter().filter(is_safe).collect();
        let needed = [wins_for(state), safe].into_iter().find(|moves| !moves.is_empty());
        let best = searched(&game, &state, playouts, seed).best_moves();
        prop_assert!(!best.is_empty());
        prop_assert_eq!(&best & needed.unwrap_or(game.legal(&state)), best);
    }

    #[test]
    fn what_it_proves_is_true(shape in small_shape(), seed: u64) {
        let (game, mut cache) = (Mnk::new(shape), Tablebase::default());
        let state = state_after(&game, shape.squares().saturating_sub(8), seed);
        prop_assume!(game.legal(&state).len() <= 10);
        for node in searched(&game, &state, 300, seed).root_moves() {
            let reply = cache.probe(&game, &game.after(&state, node.mv), &Control::default());
            prop_assert!(node.proof.is_none_or(|proof| proof == reply.unwrap().verdict.opposite()));
        }
    }
}
