//! A Rust function as a player: `cargo run --example closure`, `cargo test --example closure`.

use std::collections::HashMap;
use std::sync::Mutex;

use tttbench::{Match, Move, PlayerSpec, Position};

type Values = HashMap<String, i32>;

/// What a position is worth to the side that has just moved: 1, 0 or -1.
fn value(position: &Position, known: &mut Values) -> i32 {
    if let Some(&value) = known.get(&position.to_string()) {
        return value;
    }
    let replies = position.legal_moves().into_iter().filter_map(|mv| position.after(mv));
    let best_reply = replies.map(|next| value(&next, known)).max();
    let value = best_reply.map_or(i32::from(position.winner().is_some()), |reply| -reply);
    known.insert(position.to_string(), value);
    value
}

/// All of the best moves. Returning the ties, rather than drawing one, makes results exact.
fn minimax(position: &Position, known: &mut Values) -> Vec<Move> {
    let best = -value(position, known);
    let is_best = |&mv: &Move| position.after(mv).is_some_and(|next| value(&next, known) == best);
    position.legal_moves().into_iter().filter(is_best).collect()
}

fn mine() -> PlayerSpec {
    // Several threads may call the function at once.
    let known = Mutex::new(Values::new());
    PlayerSpec::from_fn("mine", move |position| minimax(position, &mut known.lock().unwrap()))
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
