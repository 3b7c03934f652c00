//! The `othello` crate's side of `scripts/bench_peers.py`. `perft DEPTH` prints the count, and
//! `games N` how many of N random games Black won.

use othello::Game;

/// The last ply is counted in bulk. A pass is a ply, and a game that ends sooner counts once.
fn perft(game: &Game, depth: u64) -> u64 {
    let mut moves = game.available_moves();
    if depth == 1 {
        return moves.count_ones().max(1).into();
    } else if moves == 0 {
        let mut passed = game.clone();
        passed.pass_move();
        return perft(&passed, depth - 1);
    }
    let mut total = 0;
    while moves != 0 {
        total += perft(&play_first(game, moves), depth - 1);
        moves &= moves - 1;
    }
    total
}

fn play_first(game: &Game, moves: u64) -> Game {
    game.make_move(moves.trailing_zeros() as usize).expect("the move is legal")
}

fn black_wins_random_game(rng: &mut fastrand::Rng) -> bool {
    let (mut game, mut plies, mut passes) = (Game::default(), 0, 0);
    while passes < 2 {
        let moves = game.available_moves();
        if moves == 0 {
            game.pass_move();
            passes += 1;
        } else {
            let skipped = rng.u32(..moves.count_ones());
            game = play_first(&game, (0..skipped).fold(moves, |rest, _| rest & (rest - 1)));
            passes = 0;
        }
        plies += 1;
    }
    let discs = game.get().map(u64::count_ones);
    discs[plies % 2] > discs[1 - plies % 2]
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let size: u64 = arguments[2].parse().expect("a number");
    if arguments[1] == "perft" {
        println!("{}", perft(&Game::default(), size));
    } else {
        let mut rng = fastrand::Rng::with_seed(1);
        println!("{}", (0..size).filter(|_| black_wins_random_game(&mut rng)).count());
    }
}
