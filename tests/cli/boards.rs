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
fn a_shape_beyond_the_limits_is_told_them() {
    for shape in ["0", "3,3,9", "99", "3,3"] {
        run(&format!("match ai2 ai2 --game mnk:{shape}")).refused("sides from 1 to 15");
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
