use crate::support::{Run, command, json, run};

#[test]
fn the_tables_have_the_layout_of_the_series() {
    run("match ai4 ai1 -n 5000 --seed 1").exits(0).prints(
        "ai4 VS ai1
count     win    lose    draw
o        5000       0       0
x        5000       0       0
total   10000       0       0

ratio     win    lose    draw
o      100.0%    0.0%    0.0%
x      100.0%    0.0%    0.0%
total  100.0%    0.0%    0.0%

",
    );
}

#[test]
fn columns_widen_together_for_a_large_count() {
    run("match ai4 ai1 -n 5e6")
        .prints("total 10000000        0        0\n\nratio      win     lose     draw\n");
}

#[test]
fn sampled_results_agree_with_the_exact_odds() {
    const ROUNDS: f64 = 400_000.0;
    let wins_and_losses = [
        ("ai2", [737. / 1260., 121. / 420., 121. / 420., 737. / 1260.]),
        ("ai6", [20311. / 22680., 11. / 840., 529. / 756., 691. / 11340.]),
        ("ai14", [95. / 96., 0., 278. / 315., 0.]),
        ("perfect", [75257. / 77760., 0., 2645. / 3402., 0.]),
    ];
    for (player, odds) in wins_and_losses {
        let result = json(&format!("match {player} ai2 -n {ROUNDS} --seed 5"));
        for (cell, exact) in
            ["first/win", "first/lose", "second/win", "second/lose"].iter().zip(odds)
        {
            let sampled = result.pointer(&format!("/ratio/{cell}")).unwrap().as_f64().unwrap();
            let error = (exact * (1.0 - exact) / ROUNDS).sqrt();
            assert!((sampled - exact).abs() <= 4.0 * error, "{player} {cell}: {sampled}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_threads_and_instructions() {
    let output = |threads, vectors| {
        let mut command = command(&format!("match ai2 ai6 -n 70001 --seed 3 -j {threads}"));
        Run::from(command.env("TTTBENCH_VECTORS", vectors).output().unwrap()).exits(0).stdout
    };
    let expected = output(1, "off");
    for (threads, vectors) in [(2, "off"), (7, "avx2"), (1, ""), (2, ""), (7, "")] {
        assert_eq!(output(threads, vectors), expected);
    }
}

#[test]
fn neighbouring_seeds_play_unrelated_games() {
    // Streams that were only shifted against each other would give nearly equal totals.
    let wins = |seed| {
        json(&format!("match ai2 ai2 -n 1e4 --seed {seed}"))["count"]["first"]["win"]
            .as_f64()
            .unwrap()
    };
    let wins = Vec::from_iter((1..=101).map(wins));
    let mean_square = wins.windows(2).map(|pair| (pair[0] - pair[1]).powi(2)).sum::<f64>() / 100.0;
    let if_independent = 2.0 * 1e4 * 0.585 * 0.415;
    assert!((0.5..2.0).contains(&(mean_square / if_independent)), "{wins:?}");
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_match() {
    let first = json("match ai2 ai3");
    assert_eq!(first["rounds"], 10_000);
    assert!(first["seed"].as_u64().unwrap() < 1 << 32);
    assert_eq!(json(&format!("match ai2 ai3 --seed {}", first["seed"])), first);
}

#[test]
fn extreme_results_get_sensible_statistics() {
    run("match ai14 ai1 -n 100 --seed 1").prints("Elo    at least +");
    run("match ai1 ai14 -n 100 --seed 1").prints("Elo    at most -");
    run("match perfect perfect -n 100").prints("Elo    0 (95% interval: -16 to +16)");
    run("match perfect perfect -n 1").prints("Elo    0 (too few rounds to tell)");
}

#[test]
fn players_that_never_vary_gain_no_confidence_from_repeats() {
    run("match ai1 ai1 -n 1000").prints("2 distinct games");
    assert_eq!(json("match ai1 ai1 -n 1000")["elo"], json("match ai1 ai1 -n 1")["elo"]);
}

#[test]
fn names_ignore_case_and_take_labels_and_options() {
    let counts = |player| json(&format!("match {player} ai2 -n 500 --seed 1"))["count"].clone();
    assert_eq!(counts("RANDOM"), counts("ai2"));
    assert_eq!(counts("mine=ai14s:threat=0.2,own=0.05,opposing=-0.1"), counts("ai14"));
    assert_ne!(counts("ai14:own=-3"), counts("ai14"));
    assert_eq!(counts("ai_abs_dls:maxdepth=1"), counts("alphabeta:depth=2,table=false"));
    run("match Mine=ai1 AI2").prints("Mine VS ai2\n");
}

#[test]
fn bad_input_refused_with_its_cause() {
    for (arguments, cause) in [
        ("prefect ai2", "did you mean perfect?"),
        ("human ai2", "use `tttbench play`"),
        ("bot.exe ai2", "cmd:bot.exe"),
        ("alphabeta:dpeth=2 ai2", "did you mean depth?"),
        ("alphabeta:depth=abc ai2", "alphabeta: depth: `abc` is not a whole number from 1 to 255"),
        ("alphabeta:depth=1,depth=2 ai2", "given twice"),
        ("ai14:own=1e300 ai2", "not a number from"),
        ("ai2:depth=1 ai2", "this player has none"),
        ("=ai2 ai2", "names no player"),
        ("ai14 ai2 --game mnk:4", "only on 3x3"),
        ("ai1 ai2 --game chess", "unknown game"),
        ("ai1 ai2 -n 0", "from 1 to 1,000,000,000,000"),
        ("ai1 ai2 -n -5", "from 1 to 1,000,000,000,000"),
        ("ai1 ai2 -n 1e30", "from 1 to 1,000,000,000,000"),
        ("ai1 ai2 -j 0", "from 1 to 1,024"),
    ] {
        run(&format!("match {arguments}")).refused(cause);
    }
}

#[test]
fn players_lists_a_line_for_each() {
    let list = run("players").exits(0).prints("[threat=2,own=0.5,opposing=-1]").stdout;
    for rung in 1..=14 {
        assert_eq!(list.lines().filter(|line| line.starts_with(&format!("ai{rung} "))).count(), 1);
    }
}
