//! Wins by threats in Gomoku's audits and reviews.

use serde_json::{Value, json};

use crate::support::{Folder, binary, json, run};

/// One position of each row of the suite.
fn audit(player: &str, more: &str) -> Value {
    json(&format!("audit {player} --sample 10 --questions 0 {more}"))
}

fn by_length(audit: &Value, task: &str) -> Vec<f64> {
    let parts = audit["sample"]["tactics"][format!("{task}_by_length")].as_array().unwrap();
    parts.iter().map(|part| part["estimate"].as_f64().unwrap().round()).collect()
}

#[test]
fn accuracy_goes_by_the_length_of_the_threat() {
    let blocker = audit("ai6", "--game gomoku:20");
    let expert = audit("expert:level=9", "--game gomoku:20");
    for task in ["defence", "attack"] {
        assert_eq!(by_length(&blocker, task), [1.0, 0.0, 0.0, 0.0, 0.0], "{task}");
        assert_eq!(by_length(&expert, task)[..3], [1.0; 3], "{task}");
    }
    assert_eq!(
        [&blocker["accuracy"]["positions"], &blocker["totals"]["tactical_mistakes"]],
        [10, 8]
    );

    // Each listed mistake is one that a review finds too.
    let first = &blocker["sample"]["tactics"]["mistakes"][0];
    assert_eq!([&first["win_in"], &blocker["mistakes"]], [&json!(2), &json!([])]);
    let moves = first["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
    let review = json(&format!("review {} a1 --game gomoku:20", Vec::from_iter(moves).join(" ")));
    let last = review["games"][0]["moves"].as_array().unwrap().last().unwrap();
    assert_eq!(last["mistake"], true);
}

#[test]
fn other_boards_get_the_positions_that_fit() {
    for game in ["gomoku:19", "gomoku:exact=true", "mnk:13,12,5"] {
        let blocker = audit("ai6", &format!("--game {game}"));
        assert!(blocker["accuracy"]["positions"].as_u64() > Some(5), "{game}");
        assert_eq!(by_length(&blocker, "attack")[..2], [1.0, 0.0], "{game}");
    }
    for more in ["--game mnk:12,12,6", "--game gomoku --moves h8"] {
        assert!(audit("ai6", more)["accuracy"].is_null(), "{more}");
    }
}

#[test]
fn threads_and_protocols_change_no_result() {
    let brain = format!("'pbrain:{} bot expert:level=5 --protocol pbrain'", binary());
    let tactics = |player, threads| {
        audit(player, &format!("--game gomoku:20 --side first -j {threads}"))["sample"]["tactics"]
            .clone()
    };
    assert_eq!(tactics("expert:level=5", 1), tactics(&brain, 2));
}

#[test]
fn gates_and_comparisons_see_the_tactics() {
    let gate = "--game gomoku --sample 10 --questions 0";
    run(&format!("audit ai6 {gate} --min-accuracy 0.8")).exits(1).prints("defence, win in 2");
    let compared = audit("ai6", "--game gomoku --against expert:level=9");
    assert_eq!([&compared["comparison"]["positions"], &compared["comparison"]["better"]], [10, 0]);
    assert_eq!(compared["differences"][0]["change"], "worse");

    let folder = Folder::new();
    let check = |player: &str, option: &str| {
        let file =
            format!("game = 'gomoku'\n[[check]]\nname = 'a'\nplayer = '{player}'\nsample = 20");
        folder.write("tttbench.toml", file).run(&format!("check {option} baseline.json"))
    };
    check("expert:level=9", "--save-baseline").exits(0);
    check("ai6", "--baseline").exits(1).prints("of 20 positions, down from");
}

#[test]
fn a_review_names_the_move_that_allows_a_long_win() {
    let game = "i10 h9 h7 i8 g10 h8 j9 j8 g8 k8 l8 j7";
    let last = &json(&format!("review {game} --game gomoku"))["games"][0]["moves"][11];
    assert_eq!([&last["kind"], &last["after"]], ["allowed-win-by-threats", "loss"]);
    assert_eq!(last["win_in"], 7);
    assert!(last["better"].as_array().unwrap().contains(&json!("h10")));
}

#[test]
fn an_audit_names_the_losing_move() {
    let side = &json("audit first --game gomoku --sample 1 --questions 40 --side second")["second"];
    let (losing, line) = (&side["losing_move"], side["losing_line"].as_array().unwrap());
    assert_eq!([&losing["side"], &losing["after"]], ["x", "loss"]);
    assert_eq!(losing["move"], line[losing["move_number"].as_u64().unwrap() as usize - 1]);
}

#[test]
fn a_students_page_counts_and_explains_tactical_mistakes() {
    let folder = Folder::new();
    folder.run("audit ai6 ai6s --game gomoku --sample 10 --questions 0 --reports pages").exits(0);
    let page = folder.read("pages/ai6.html");
    assert!(page.contains("In 8 of the 20 positions") && !page.contains("No mistake was found"));
    assert!(page.contains("The opponent can then win in 2 moves by threats."));
}

#[test]
fn a_miss_in_the_suite_is_a_blunder_too() {
    let audit = audit("ai5", "--game gomoku");
    let drawn = audit["mistakes"].as_array().unwrap().len();
    assert_eq!(
        [&audit["blunders"]["positions"], &audit["blunders"]["missed_blocks"]],
        [12, drawn + 1]
    );
}
