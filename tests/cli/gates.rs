//! Thresholds, the sequential test and openings.

use crate::support::{Folder, json, run};

#[test]
fn exact_thresholds_are_judged_to_the_last_digit() {
    // ai14 wins 95/96 as `o` and 278/315 as `x`.
    run("match ai14 ai2 --exact --min-win 18871/20160 --max-lose 0").exits(0);
    run("match ai14 ai2 --exact --min-win 0.93606150793650793650").exits(0);
    run("match ai14 ai2 --exact --min-win 0.93606150793650793651")
        .exits(1)
        .prints("misses the minimum");
    run("match ai2 ai2 --exact --min-score 50%").exits(0);
}

#[test]
fn sampled_thresholds_need_the_whole_interval() {
    run("match ai14 ai2 --seed 1 --min-score 0.95").exits(0);
    run("match ai14 ai2 --seed 1 --min-score 0.98").exits(1);
    run("match ai14 ai2 --seed 1 -n 50 --min-score 0.95")
        .exits(3)
        .prints("rounds would probably settle it");
    run("match ai14 ai2 --seed 1 -n 50 --min-score 0.95 --min-win 1").exits(1);
    run("match ai14 ai2 --seed 1 -n 1 --max-lose 0").exits(0);
    run("match ai11 ai2 --seed 1 --max-lose 0").exits(1);
    run("match ai6 ai2 --seed 1 --max-lose 5%").exits(0);
    run("match ai6 ai2 --seed 1 --max-lose 2%").exits(1);
    run("match ai14 ai2 --min-score 50").refused("for a percentage write \"50%\"");
}

#[test]
fn a_failed_gate_still_writes_its_report() {
    let folder = Folder::new();
    folder
        .run("match ai2 ai14 --exact --min-score 0.5 -o r.json")
        .exits(1)
        .complains("misses the minimum");
    assert!(folder.read("r.json").contains(r#""verdict": "fail""#));
}

#[test]
fn the_sequential_test_stops_at_the_same_round_on_any_threads() {
    let results =
        [1, 2, 7].map(|threads| json(&format!("match ai7 ai6 --sprt 0,10 --seed 1 -j {threads}")));
    assert!(results[0] == results[1] && results[1] == results[2]);
    let (sprt, rounds) = (&results[0]["sprt"], results[0]["rounds"].as_u64().unwrap());
    assert!(sprt["verdict"] == "pass" && sprt["llr"].as_f64() >= sprt["upper"].as_f64());
    run(&format!("match ai7 ai6 --sprt 0,10 --seed 1 -n {}", rounds - 1))
        .exits(3)
        .prints("logistic");
    run("match ai6 ai7 --sprt -5,5 --seed 1").exits(1);
    run("match ai6 ai7 --sprt 10,0").refused("ELO0 below ELO1");
    run("match ai6 ai7 --sprt 0,10 --seed 1 --shard 1/2").refused("cannot be used with");
}

#[test]
fn repeats_of_the_same_games_pass_no_test() {
    run("match ai4 ai1 --sprt 0,10").exits(3).prints("2 distinct games");
    run("match ai4 ai1 --min-score 0.9").exits(3).prints("use --exact");
    run("match ai4 ai1 --random-openings 1 --sprt 0,10 --seed 1")
        .exits(3)
        .prints("18 distinct games");
}

#[test]
fn openings_that_transpose_count_once_and_are_not_replaced() {
    let folder = Folder::new();
    folder.write("o.txt", "# four lines, three positions\na1 b2 c3\nc3 b2 a1\nb1\n..o/.../...\n");
    let play = |options: &str| {
        folder.run(&format!("match --openings o.txt --seed 1 --format json {options}"))
    };
    let (exact, once) = (play("ai4 ai1 --exact").json(), play("ai4 ai1 -n 3").json());
    assert_eq!(exact["ratio"], once["ratio"]);
    let again = play("ai4 ai1 -n 300").json();
    assert!(again["samples"] == 3 && again["elo"] == once["elo"]);
    assert_eq!(
        play("ai6 ai2 --sprt 0,10").exits(3).prints("ran out of openings").json()["rounds"],
        3
    );
    play("ai6 ai2 --sprt 0,10 --reuse-openings").exits(0);
    folder.run("match ai6 ai2 --openings o.txt").prints("these openings alone");
}

#[test]
fn both_games_of_a_round_share_their_opening() {
    // A player against itself then scores exactly a half in every round.
    let result = json("match ai1 ai1 --random-openings 4 -n 200 --seed 1");
    assert_eq!(result["pairs"][2], 200);
    assert!(result["samples"].as_u64() > Some(100));
}

#[test]
fn a_match_from_a_position_is_the_same_on_both_paths() {
    let arguments = "match ai6 ai2 --moves 'a1 b2 c3' --seed 1";
    assert_eq!(json(arguments), json(&format!("{arguments} --board flat")));
}

#[test]
fn bad_openings_are_refused_with_their_line() {
    let folder = Folder::new();
    for (lines, cause) in [
        ("b2\na1 a1\n", "o.txt:2"),
        ("a1 a2 b1 b2 c1\n", "o.txt:1: the game is already over"),
        ("# none\n", "no opening"),
    ] {
        folder.write("o.txt", lines).run("match ai1 ai2 --openings o.txt").refused(cause);
    }
    run("match ai1 ai2 --random-openings 9").refused("ask for shorter openings");
}

#[test]
fn an_audit_s_gate_says_why_it_cannot_pass() {
    let lost = "audit perfect --position o.x/.x./o.o --require never-loses";
    crate::support::run(lost).exits(1).prints("(--side first); perfect can be beaten");

    let folder = crate::support::Folder::new();
    let source = "import random
own = random.Random()
def minimax(board):
    return own.choice([(row, 2) for row in range(3) if not board[row][2]])
";
    folder.write("ai.py", source);
    let audit = "audit cs50:ai.py --moves 'b2 a1 b1 b3 a2 c2 a3' --require optimal";
    folder.run(audit).prints("a generator of its own");
}
