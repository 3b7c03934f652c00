//! Random 3x3 games between two Rust functions, on one thread. Prints the games in a second.

use std::time::Instant;

use tttbench::{Match, PlayerSpec};

const ROUNDS: u64 = 200_000;

fn main() -> tttbench::Result<()> {
    let [one, other] =
        ["one", "other"].map(|name| PlayerSpec::from_fn(name, |it| it.legal_moves()));
    let began = Instant::now();
    Match::new(one, other).rounds(ROUNDS).seed(1).threads(1).run()?;
    println!("{}", 2.0 * ROUNDS as f64 / began.elapsed().as_secs_f64());
    Ok(())
}
