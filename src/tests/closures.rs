use crate::{Match, PlayerSpec};

#[test]
fn a_repeated_move_counts_once_and_a_pass_is_not_asked_for() {
    let mine = PlayerSpec::from_fn("mine", |position| {
        let mut moves = position.legal_moves();
        moves.retain(|mv| mv.square().is_some());
        moves.push(moves[0]);
        moves
    });
    let versus = Match::new(mine, "random".parse().unwrap()).game("reversi:4".parse().unwrap());
    assert_eq!(versus.exact().run().unwrap().score(), 0.5);
}
