use crate::support::{json, run};

#[test]
fn the_three_boards_play_the_same_games() {
    for duel in [
        "ai2 ai14 -n 300",
        "ai5 ai6s -n 40 --game mnk:5,3,3",
        "mcts:playouts=30 alphabeta:depth=2 -n 3 --game mnk:4,6,4",
        "ai2 ai2 -n 20 --game mnk:15,14,5",
    ] {
        let default = json(&format!("match {duel} --seed 7"));
        for board in ["grid", "flat", "BITS"] {
            assert_eq!(json(&format!("match {duel} --seed 7 --board {board}")), default, "{board}");
        }
    }
}

#[test]
fn a_board_must_exist_for_the_game() {
    run("match ai2 ai2 --board gird").refused("did you mean grid?");
    run("match random random --board bits --game reversi").refused("--board is for m,n,k games");
}

#[test]
fn the_largest_board_is_played_to_its_last_square() {
    assert_eq!(run("perft 2 --game gomoku:20").exits(0).stdout, "159600\n");
    let corner = "--game gomoku:20 --moves 'p20 a1 q20 b1 r20 c1 s20 o20'";
    for player in ["ai5", "alphabeta:depth=2", "mcts:playouts=10", "expert:level=1"] {
        let played = json(&format!("match {player} {player} -n 1 {corner}"));
        assert_eq!(played["count"]["first"]["win"], 1, "{player}");
    }
    // A game of more than 255 moves, in which nobody can win.
    let drawn = json("match ai2 ai2 -n 1 --seed 1 --game mnk:20");
    assert_eq!(drawn["count"]["total"]["draw"], 2);
    run("match ai2 ai2 --game gomoku:16 --board grid").refused("sides of up to 15");
    run("bench --game mnk:16,1,2 --time 1ms").exits(0).prints("bits");
}

#[test]
fn a_shape_beyond_the_limits_is_told_them() {
    for shape in ["0", "3,3,9", "99", "3,3"] {
        run(&format!("match ai2 ai2 --game mnk:{shape}")).refused("sides from 1 to 20");
    }
}

#[test]
fn bench_times_every_board() {
    let bench = json("bench --time 1ms");
    for (speeds, board) in bench["boards"].as_array().unwrap().iter().zip(["grid", "flat", "bits"])
    {
        let speeds = (speeds["board"] == board).then(|| speeds["speeds"].as_array().unwrap());
        let rates = speeds.unwrap().iter().map(|speed| speed["per_second"].as_u64().unwrap());
        assert_eq!(rates.filter(|&rate| rate > 0).count(), 7);
    }
    run("bench --game reversi --time 1ms").exits(0).prints("simulations");
}
