//! Telling which of two versions is better: baselines, `--against`, and the gate on blunders.

use serde_json::{Value, json};

use crate::support::{Folder, Run, json, run};

/// Checks a version of the Connect Four bot, with `b.json` as the option's baseline.
fn check(folder: &Folder, bug: &str, option: &str) -> Run {
    let file =
        format!("game = 'connect4'\n[[check]]\nname = 'a'\nplayer = 'cmd:python3 bot.py {bug}'");
    folder.write("bot.py", include_str!("../bots/connect4_bugs.py")).write("tttbench.toml", file);
    folder.run(&format!("check {option} b.json"))
}

fn first_check(run: Run) -> Value {
    run.json()["checks"][0].clone()
}

/// The table of `perfect`, with other replies on some boards.
fn table(game: &str, replies: &[(&str, &str)]) -> String {
    let row = |row: &str| match replies.iter().find(|(board, _)| row.starts_with(board)) {
        Some((board, reply)) => format!("{board},{reply}\n"),
        None => format!("{row}\n"),
    };
    run(&format!("policy perfect --game {game}")).stdout.lines().map(row).collect()
}

#[test]
fn new_blunders_fail_a_baseline_though_accuracy_rises() {
    let folder = Folder::new();
    check(&folder, "none", "--save-baseline").exits(0);
    check(&folder, "centre", "--baseline").exits(0);
    let result = first_check(check(&folder, "centre-top", "--format json --baseline").exits(1));
    let comparison = &result["result"]["comparison"];
    assert!(comparison["change"]["estimate"].as_f64().unwrap() > 0.0, "{comparison}");
    assert!(result["message"].as_str().unwrap().contains("where the baseline missed none"));
}

#[test]
fn a_single_new_blunder_fails_a_sample_and_is_drawn() {
    let folder = Folder::new();
    let check = |replies: &[_], option: &str| {
        let file = "[[check]]\nplayer = 'table:t.csv'\nsample = 4000";
        folder.write("t.csv", table("ttt", replies)).write("tttbench.toml", file);
        folder.run(&format!("check {option} b.json"))
    };
    check(&[("oo..x....", "c1")], "--save-baseline").exits(0);
    check(&[("oo..x....", "a3")], "-o r.xml -o r.html --baseline")
        .exits(1)
        .prints("it misses 1 block, where the baseline missed none")
        .prints("it played c1, and now plays a3; best is c1")
        .prints("1   o   o  2!\n2   .   x   .\n3  [1]  .   .");
    assert!(folder.read("r.xml").contains("3  [1]  .   ."));
    assert!(folder.read("r.html").contains("1: worse, x to move"));

    // A baseline of version 2 has the chances, but not the moves.
    let mut old: Value = serde_json::from_str(&folder.read("b.json")).unwrap();
    old["baseline"] = json!(2);
    old["checks"][0]["result"]["moves"] = json!({});
    old["checks"][0]["result"]["sample"]["varies"] = json!(false);
    folder.write("b.json", old.to_string());
    check(&[("oo..x....", "a3")], "--baseline")
        .exits(1)
        .prints("it misses 1 block")
        .prints("does not hold its old ones");
}

#[test]
fn another_choice_among_tied_moves_passes_either_way() {
    let folder = Folder::new();
    let mut changes = Vec::new();
    for (old, new) in [("seeded", "tied"), ("tied", "seeded")] {
        check(&folder, old, "--save-baseline").exits(0);
        let result = first_check(check(&folder, new, "--format json --baseline").exits(0));
        changes.push(result["result"]["comparison"]["change"]["estimate"].as_f64().unwrap());
    }
    assert!(changes[0] * changes[1] < 0.0, "{changes:?}");
}

#[test]
fn a_rare_random_slip_is_no_new_blind_spot() {
    let folder = Folder::new();
    check(&folder, "none", "--save-baseline").exits(0);
    let blunders = |seed: u32| {
        let run = check(&folder, "rare-slip", &format!("--seed {seed} --format json --baseline"));
        let blunders = &first_check(run.exits(0))["result"]["blunders"];
        blunders["missed_wins"].as_u64().unwrap() + blunders["missed_blocks"].as_u64().unwrap()
    };
    assert!((1..=4).map(blunders).sum::<u64>() > 0);
}

#[test]
fn an_exact_baseline_fails_on_a_blunder_that_other_gains_would_hide() {
    // The larger game has more positions than a baseline keeps moves for.
    for (game, old, new) in [
        ("ttt", &[("o.......x", "b1"), ("o...x...o", "c1")][..], ("oo.xx.xo.", "c3")),
        ("mnk:4,3,3", &[], ("..oxxxoxooxo", "a1")),
    ] {
        let folder = Folder::new();
        let file = format!("game = '{game}'\n[[check]]\nplayer = 'table:t.csv'");
        folder.write("tttbench.toml", file).write("t.csv", table(game, old));
        folder.run("check --save-baseline b.json").exits(0);
        folder.write("t.csv", table(game, &[new]));
        folder.run("check --baseline b.json").exits(1).prints("it blunders: it misses 1 ");
    }
}

#[test]
fn a_failed_exact_match_draws_the_old_move_and_the_new() {
    let folder = Folder::new();
    let file = "[[check]]\nplayer = 'table:t.csv'\nagainst = 'ai2'";
    folder.write("tttbench.toml", file).write("t.csv", table("ttt", &[]));
    folder.run("check --save-baseline b.json").exits(0);
    folder.write("t.csv", table("ttt", &[("o........", "c3")]));
    folder
        .run("check --baseline b.json")
        .exits(1)
        .prints("1: in o........ it played b2, and now plays c3")
        .prints("2  .  2  .\n3  .  . [1]");
}

#[test]
fn no_blunders_gates_every_kind_of_audit() {
    // ai6 takes wins and blocks, ai5 only takes wins, and `perfect` may put a win off.
    for (audit, code, says) in [
        ("ai6", 0, "ai6 misses no win in one and no block"),
        ("perfect", 0, "misses no win"),
        ("ai5", 1, "Blunders: "),
        ("montecarlo:playouts=1", 1, " blocks: in "),
        ("ai6 --sample 200 --questions 0", 0, "in the sample's"),
        ("safe --game connect4 --questions 0", 0, "in the sample's 228 positions"),
        ("centre --game connect4 --questions 0", 1, " wins in one and "),
        ("random --game mnk:15,15,5 --sample 6 --questions 0", 1, "random misses"),
        ("greedy --game reversi --sample 20 --questions 0", 3, "no blunder was possible"),
    ] {
        run(&format!("audit {audit} --require no-blunders")).exits(code).prints(says);
    }
    let blunders = &json("audit ai5")["blunders"];
    assert!(blunders["missed_wins"] == 0 && blunders["missed_blocks"] != 0, "{blunders}");
    let file = "[[check]]\nplayer = 'ai5'\nrequire = 'no-blunders'";
    Folder::new().write("tttbench.toml", file).run("check").exits(1).prints("Blunders: ");
}

#[test]
fn against_counts_better_and_worse_and_lists_the_worse_first() {
    let folder = Folder::new();
    folder.write("old.csv", table("ttt", &[("o........", "c3"), ("..o......", "a3")]));
    folder.write("new.csv", table("ttt", &[("oo..x....", "a3"), (".........", "b2")]));
    let audit = "audit new=table:new.csv --against old=table:old.csv";
    let result = folder.run(&format!("{audit} --format json")).json();
    let changes = result["differences"].as_array().unwrap().iter().map(|case| &case["change"]);
    assert_eq!(Vec::from_iter(changes), ["worse", "better", "better", "neither"]);
    let change = &result["comparison"]["change"];
    assert!((change["estimate"].as_f64().unwrap() - 1.0 / 3191.0).abs() < 1e-12, "{change}");
    assert_eq!(change["low"], change["high"]);
    folder
        .run(audit)
        .prints("in 4 positions: better in 2, worse in 1")
        .prints("it misses 1 block; old misses none")
        .prints(" 2!");
}

#[test]
fn against_gives_a_sample_a_paired_interval() {
    let audit = |new: &str, old: &str| {
        json(&format!("audit {new} --against {old} --game connect4 --sample 300 --questions 0"))
    };
    let (gain, loss) = (audit("safe", "centre"), audit("centre", "safe"));
    let accuracy = |audit: &Value| audit["accuracy"]["estimate"].as_f64().unwrap();
    let [estimate, low] =
        ["estimate", "low"].map(|it| gain["comparison"]["change"][it].as_f64().unwrap());
    assert!((estimate - (accuracy(&gain) - accuracy(&loss))).abs() < 1e-9);
    assert!(0.0 < low && low < estimate);
    assert_eq!(gain["comparison"]["better"], loss["comparison"]["worse"]);
    assert_eq!(loss["differences"][0]["change"], "worse");
}

#[test]
fn a_win_put_off_still_wins_only_if_the_player_goes_on_to_win() {
    let folder = Folder::new();
    // b2 passes over the win at c1 for a fork, which is of use only if o then takes a win.
    let audit = |replies: &[_]| {
        folder.write("t.csv", table("ttt", replies));
        folder.run("audit table:t.csv --position oo.x....x --side first")
    };
    let fork = ("oo.x....x", "b2");
    audit(&[fork]).prints("These are no mistakes: it still wins");
    let slips = audit(&[fork, ("ooxxo...x", "a3")]).prints(", may not win");
    assert!(!slips.stdout.contains("still wins"), "{}", slips.stdout);
}

#[test]
fn never_loses_says_first_that_a_side_is_lost_by_force() {
    let audit = "audit perfect --moves 'a1 b1' --require never-loses --format json";
    let message = |options: &str, code| {
        run(&format!("{audit} {options}")).exits(code).json()["message"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let failure = message("", 1);
    assert!(failure.starts_with("x is lost by force here"), "{failure}");
    assert!(failure.contains("require optimal play") && failure.contains("--side first"));
    assert!(!message("--side first", 0).contains("by force"));
}

#[test]
fn without_questions_no_loss_is_looked_for() {
    let audit = "--game connect4 --sample 5 --questions 0";
    run(&format!("audit safe {audit} --side first --require never-loses"))
        .exits(3)
        .prints("no loss was looked for, so it is unknown");
}
