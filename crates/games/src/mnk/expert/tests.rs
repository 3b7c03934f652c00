use proptest::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, PerfectInfo, Verdict};
use tttbench_core::rng::Stream;
use tttbench_core::search::solve::{Resources, Solve};

use super::*;
use crate::mnk::{Bits, OnBits};

type Rules = OnBits<1>;

fn empty_board(game: &Rules) -> Lines<'static, 1> {
    Lines::new(game.geometry(), patterns::trained())
}

/// Every unfinished position of a random game, in both forms.
fn random_game(game: &Rules, seed: u64) -> Vec<(State<Bits<1>>, Lines<'static, 1>)> {
    let (mut state, mut lines, mut seen) = (game.initial(), empty_board(game), Vec::new());
    while let Some(mv) = game.legal(&state).pick(Stream(seed).draw(seen.len() as u64)) {
        seen.push((state, lines.clone()));
        game.play(&mut state, mv);
        lines.play(&(), mv);
    }
    seen
}

proptest! {
    #[test]
    fn patterns_follow_the_rules_whatever_the_order_of_the_moves(
        width in 1..=8usize, height in 1..=8usize, k in 1..=6usize, is_exact: bool, seed: u64,
    ) {
        let k = k.min(width.max(height));
        let game = Rules::new(Shape { width, height, k, is_exact: is_exact && k == 5 });
        let mut reused = empty_board(&game);
        for (state, lines) in random_game(&game, seed) {
            for seat in 0..2 {
                prop_assert_eq!(lines.squares(seat, Makes::Five), game.winning_squares(&state, seat));
            }
            reused.set_up(game.marks(&state));
            prop_assert_eq!((&reused.tally, reused.key), (&lines.tally, lines.key));
        }
    }
}

#[test]
fn the_solver_confirms_every_win_by_threats() {
    let (control, mut long_wins) = (Control::default(), 0);
    for (shape, seeds) in [("5,5,4", 60), ("6,6,5", 200)] {
        let game = Rules::new(Shape::parse(shape).unwrap());
        let mut solver = game.solver(Resources::OneThread).unwrap();
        for (state, mut lines) in (0..seeds).flat_map(|seed| random_game(&game, seed)) {
            let mut nodes = 0;
            if let Some(win) = lines.forced_win(2000, &mut nodes, &|| false).filter(|_| nodes > 0) {
                let value = solver.value(&game, &game.after(&state, win), &control).unwrap();
                assert_eq!(value, Verdict::Loss, "{}", game.picture(&state));
                long_wins += 1;
            }
        }
    }
    assert!(long_wins > 50, "{long_wins}");
}
