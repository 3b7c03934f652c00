use crate::support::{Folder, Run, run};

fn check(text: &str, options: &str) -> Run {
    Folder::new().write("tttbench.toml", text).run(&format!("check {options}"))
}

const GATE: &str = r#"
[players]
mine = "ai14"

[[check]]
name = "cannot be <beaten>"
player = "mine"
require = "never-loses"

[[check]]
player = "mine"
against = "ai2"
min_score = 0.95
max_lose = "0%"

[[check]]
player = "mine"
against = "montecarlo:playouts=2"
min_score = 0.6

[[check]]
player = "mine"
against = "ai6"
sprt = [0, 10]
"#;

#[test]
fn checks_are_exact_wherever_they_can_be_and_repeat_themselves() {
    let result = check(GATE, "--format json").exits(0).json();
    let methods =
        Vec::from_iter(result["checks"].as_array().unwrap().iter().map(|check| &check["method"]));
    assert_eq!(methods, ["exact", "exact", "sampled", "sampled"]);
    assert_eq!(
        [&result["checks"][1]["name"], &result["checks"][1]["result"]["fraction"]["first"]["win"]],
        ["mine against ai2", "95/96"]
    );
    assert_eq!(result["passed"], true);
    assert_eq!(check(GATE, "--format json -j 3").json(), result);
}

#[test]
fn a_failure_is_printed_and_written_in_every_format() {
    let folder = Folder::new();
    folder.write("tttbench.toml", GATE.replace("ai14", "ai11"));
    folder
        .run("check -o r.xml -o r.md -o r.json")
        .exits(1)
        .prints("Shortest loss as x")
        .prints("2 of 4 checks passed");
    let junit = folder.read("r.xml");
    assert!(junit.contains(r#"tests="4""#) && junit.contains(r#"failures="2""#), "{junit}");
    assert!(junit.contains("cannot be &lt;beaten&gt;"));
    assert!(folder.read("r.md").contains(r"| FAIL | cannot be \<beaten\> | exact |"));
    assert!(folder.read("r.json").contains(r#""passed": false"#));
}

#[test]
fn the_worst_verdict_decides_the_exit_code() {
    let unclear = "[[check]]\nplayer='ai7'\nagainst='ai6'\nsprt=[0,10]\nrounds=2\n";
    let failing = "[[check]]\nplayer='ai1'\nrequire='optimal'\n";
    let broken = "[[check]]\nplayer='cmd:no-such-program'\nrequire='optimal'\n";
    check(unclear, "").exits(3);
    check(&[unclear, failing].concat(), "").exits(1);
    check(&[broken, unclear, failing].concat(), "").exits(4).prints("0 of 3 checks passed");
}

#[test]
fn players_that_never_vary_are_exact_on_any_board() {
    let text = "game='mnk:7,7,4'\n[[check]]\nplayer='ai1'\nagainst='ai1'\nmin_score=0.5\n";
    assert_eq!(check(text, "--format json").exits(0).json()["checks"][0]["method"], "exact");
}

#[test]
fn a_bad_check_file_is_refused_with_its_line() {
    for (body, cause) in [
        ("against='ai2'\nmin_scor=0.9", "tttbench.toml:4: unknown key `min_scor`"),
        ("against='ai2'\nmin_score=50", "tttbench.toml:4: min_score: `50` is not from 0 to 1"),
        ("against='ai2'\nmin_score=nan", "tttbench.toml:4: min_score"),
        ("against='ai2'", "tttbench.toml:1: this check tests nothing"),
        ("against='ai2'\nmin_score=0\nmax_lose=1", "this check tests nothing"),
        ("against='ai2'\nmin_score=95%", "in quotation marks"),
        ("", "tttbench.toml:1: this check tests nothing"),
        ("require='optimal'\nmin_score=0.5", "need an opponent"),
        ("require='optimal'\nagainst='ai2'", "make them two checks"),
        ("against='nobody'\nmin_win=0.5", "tttbench.toml:3: unknown player"),
        ("against='ai2'\nsprt=[1]", "tttbench.toml:4: sprt: `[1]` is not two"),
        ("against='ai2'\nmin_win=0.5\nrounds=0", "tttbench.toml:5: rounds"),
        ("against='ai2'\nmin_win=0.5\nopenings='none.txt'", "cannot read none.txt"),
        ("require=optimal", "tttbench.toml:3"),
    ] {
        check(&format!("[[check]]\nplayer='ai14'\n{body}"), "").refused(cause);
    }
    check("", "").refused("tests nothing");
    check(&"[[check]]\nname='a'\nplayer='ai1'\nrequire='optimal'\n".repeat(2), "")
        .refused("already taken");
    check(GATE, "-o tttbench.toml").refused("uses it for something else");
    Folder::new().run("check").refused("cannot read tttbench.toml");
}

const WATCH: &str = "[players]\nmine='table:mine.csv'\n[[check]]\nplayer='mine'\nagainst='ai2'\n[[check]]\nplayer='mine'\n";

/// `ai6`, except that on the game's fourth move it plays as `ai5`, which does not block.
fn regressed_table() -> String {
    let [good, bad] = ["ai6", "ai5"].map(|player| run(&format!("policy {player}")).stdout);
    let row = |(good, bad): (&str, &str)| {
        format!("{}\n", if good.matches('.').count() == 6 { bad } else { good })
    };
    good.lines().zip(bad.lines()).map(row).collect()
}

#[test]
fn a_regression_fails_against_the_baseline_and_is_located() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("my ai")).unwrap();
    folder.write("my ai/gate.toml", WATCH).write("my ai/mine.csv", run("policy ai6").stdout);
    let check = |options: &str| folder.run(&format!("check 'my ai/gate.toml' {options}"));
    check("--save-baseline base.json").exits(0);
    let saved = folder.read("base.json");
    check("--baseline base.json").exits(0).prints("no weaker");

    folder.write("my ai/mine.csv", regressed_table());
    check("--baseline base.json --save-baseline base.json")
        .exits(1)
        .prints("its score fell by 7.")
        .prints("optimal in 3,973 positions, down from 4,053 by 80")
        .prints("all at move 4 of the game")
        .complains("the baseline was not saved");
    assert_eq!(folder.read("base.json"), saved);

    folder.write("my ai/mine.csv", run("policy ai14").stdout);
    check("--baseline base.json").exits(0);
}

#[test]
fn a_sampled_result_must_be_significantly_weaker() {
    let folder = Folder::new();
    let file =
        |player| format!("[[check]]\nname='a'\nplayer='{player}'\nagainst='ai2'\nrounds=400\n");
    folder
        .write("tttbench.toml", file("montecarlo:playouts=40"))
        .run("check --save-baseline b.json")
        .exits(0);
    for seed in 2..6 {
        folder.run(&format!("check --baseline b.json --seed {seed}")).exits(0);
    }
    folder
        .write("tttbench.toml", file("montecarlo:playouts=2"))
        .run("check --baseline b.json")
        .exits(1);
}

#[test]
fn a_baseline_of_other_checks_is_an_error() {
    let folder = Folder::new();
    let file =
        |name, against| format!("[[check]]\nname='{name}'\nplayer='ai6'\nagainst='{against}'\n");
    folder.write("tttbench.toml", file("a", "ai2")).run("check --save-baseline b.json").exits(0);
    let against_baseline =
        |text| folder.write("tttbench.toml", text).run("check --baseline b.json");
    against_baseline(file("b", "ai2")).refused("it has no check named `b`; its check `a` is gone");
    against_baseline(file("a", "ai1")).refused("was a match on ttt against ai2");
    folder.write("b.json", "{}");
    against_baseline(file("a", "ai2")).refused("not a baseline");
}

#[test]
fn a_baseline_knows_its_opponent_by_more_than_its_label() {
    let folder = Folder::new();
    let file =
        |opponent| format!("[players]\nopp='{opponent}'\n[[check]]\nplayer='ai6'\nagainst='opp'\n");
    folder.write("tttbench.toml", file("ai2")).run("check --save-baseline b.json").exits(0);
    folder
        .write("tttbench.toml", file("ai1"))
        .run("check --baseline b.json")
        .refused("is now a match on ttt against ai1");
}

#[test]
fn a_result_that_says_nothing_neither_passes_nor_replaces_a_baseline() {
    // An estimated audit can show a step back from an exact one, but never that there is none.
    for (keys, weak_code) in [("", 1), ("against='ai2'\nrounds=1\n", 3)] {
        let folder = Folder::new();
        let file =
            |player| format!("game='mnk:3,2,3'\n[[check]]\nname='a'\nplayer='{player}'\n{keys}");
        folder.write("tttbench.toml", file("perfect")).run("check --save-baseline b.json").exits(0);
        let saved = folder.read("b.json");
        folder.write("tttbench.toml", file("montecarlo:playouts=1"));
        folder.run("check --baseline b.json --save-baseline b.json").exits(weak_code);
        folder.write("tttbench.toml", file("montecarlo:playouts=200"));
        folder.run("check --baseline b.json --save-baseline b.json").exits(3);
        assert_eq!(folder.read("b.json"), saved);
        folder.run("check --save-baseline other.json").exits(3);
    }
}

#[cfg(unix)]
#[test]
fn allowed_forfeits_are_still_told() {
    let text = "[[check]]\nplayer='ai2'\nagainst='cmd:sh bot.sh'\nmin_win=0.5\nrounds=20\n";
    let folder = Folder::new();
    folder.write("bot.sh", "while read -r line; do echo z9; done\n").write("tttbench.toml", text);
    folder.run("check --allow-forfeits").prints("forfeited 40 games");
}

#[test]
fn a_bad_seed_is_refused_though_no_check_uses_it() {
    let checks = "seed = 'x'\n[[check]]\nplayer = 'ai14'\nrequire = 'never-loses'\n";
    Folder::new().write("tttbench.toml", checks).run("check").refused("tttbench.toml:1: seed: `x`");
}

#[test]
fn a_game_on_the_command_line_must_agree_with_the_files() {
    let text = format!("game = 'ttt'{GATE}");
    check(&text, "--game reversi").refused("this says ttt, but --game says reversi");
}
