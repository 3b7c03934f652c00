//! A Rust function as a player: `cargo run --example closure`, `cargo test --example closure`.

use tttbench::{Match, Move, PlayerSpec, Position};

/// What a position is worth to the side that has just moved: 1, 0 or -1.
fn value(position: &Position) -> i32 {
    let replies = position.legal_moves().into_iter().filter_map(|mv| position.after(mv));
    let best_reply = replies.map(|next| value(&next)).max();
    best_reply.map_or(i32::from(position.winner().is_some()), |value| -value)
}

/// All of the best moves. Returning the ties, rather than drawing one, makes results exact.
fn minimax(position: &Position) -> Vec<Move> {
    let best = -value(position);
    let is_best = |&mv: &Move| position.after(mv).is_some_and(|next| value(&next) == best);
    position.legal_moves().into_iter().filter(is_best).collect()
}

/// The centre, else the best moves. It spares the search of the empty board.
fn mine() -> PlayerSpec {
    PlayerSpec::from_fn("mine", |position| {
        let moves = position.legal_moves();
        if moves.len() == 9 { vec![moves[4]] } else { minimax(position) }
    })
}

fn main() -> tttbench::Result<()> {
    let result = Match::new(mine(), "random".parse()?).exact().run()?;
    println!("It wins {:.2}% of its games against random play.", 100.0 * result.win_ratio());
    Ok(())
}

#[test]
fn it_never_loses() -> tttbench::Result<()> {
    let audit = tttbench::Audit::new(mine()).run()?;
    assert!(audit.never_loses(), "it loses {:?}", [audit.losing_line(0), audit.losing_line(1)]);
    Ok(())
}
