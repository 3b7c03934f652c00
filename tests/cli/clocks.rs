//! `--clock`, `--set`, and the statistics that go with engines.

use serde_json::{Value, json};

use crate::support::{Folder, json, run};

/// It answers in time or never, so no test depends on the machine's speed.
const BOT: &str = "import json, sys, time
for line in sys.stdin:
    request = json.loads(line)
    time.sleep(60 * ('stall' in sys.argv and len(request['moves']) > 1))
    print(request['legal'][0])";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("bot.py", BOT);
    folder
}

#[test]
fn running_out_of_time_is_a_loss_and_no_fault() {
    let (folder, play) =
        (folder(), "match 'a=cmd:python3 bot.py stall' ai2 -n 2 --seed 1 --set a.clock=0.3");
    let result = folder.run(&format!("{play} --record r --format json")).exits(0).json();
    let losses = json!([{"player": "a", "count": 4}]);
    assert_eq!([&result["time_losses"], &result["forfeits"]], [&losses, &json!([])]);
    assert_eq!(result["count"]["total"]["lose"], 4);
    assert!(
        folder.read("r").contains(r#""time_losses":[0]"#)
            && !folder.read("r").contains("\"forfeits")
    );
    for (format, shown) in [
        ("text", "a lost 4 games on time"),
        ("html", "on time"),
        ("markdown", "on time"),
        ("csv", ",4,0"),
    ] {
        folder.run(&format!("{play} --record r --resume --format {format}")).exits(0).prints(shown);
    }
    folder.run("judge --file r").exits(0).prints("ended early 4");
    folder.run("review --file r").exits(0).prints("ai2 wins as x on time");
    folder
        .run(&format!("{} --record r --resume", play.replace("0.3", "0.4")))
        .refused("clock=0.3+0");

    for shard in [1, 2] {
        let tournament = play.replace("match", "tournament");
        folder.run(&format!("{tournament} --shard {shard}/2 -o {shard}.json")).exits(0);
    }
    assert_eq!(folder.run("merge 1.json 2.json --format json").json()["time_losses"], losses);
    // A time for a move that the user gave binds too, and is a fault.
    folder
        .run(&format!("{} --move-time 300ms", play.replace("0.3", "100")))
        .exits(4)
        .complains("timeout");
}

#[test]
fn a_bot_is_told_its_clock() {
    let folder = folder();
    folder.run("match 'cmd:python3 bot.py' ai1 -n 1 --clock 100+2 --game gomoku:5,exact=true --bot-log log").exits(0);
    let log = folder.read("log");
    let requests =
        log.lines().filter_map(|line| serde_json::from_str::<Value>(&line[line.find('{')?..]).ok());
    let requests = Vec::from_iter(
        requests
            .map(|it| ["clock_ms", "increment_ms", "time_ms", "exact"].map(|key| it[key].clone())),
    );
    assert_eq!(requests[1], [json!(100_000), json!(2000), json!(6600), json!(true)]);
    assert!((100_001..=102_000).contains(&requests[2][0].as_u64().unwrap()));
}

#[test]
fn players_with_a_budget_keep_to_a_clock() {
    let result = json(
        "match deepening:nodes=1e12 mcts:ms=1e6 --game gomoku:9 -n 1 --clock 1+0.01 --time-margin 20s",
    );
    assert_eq!(result["time_losses"], json!([]));
}

#[test]
fn a_setting_is_for_one_player_and_a_wrong_one_is_named() {
    let folder = folder();
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder.write("sub/inner.py", BOT);
    let play =
        |more: &str| folder.run(&format!("match 'mine=cmd:python3 inner.py' ai2 -n 1 {more}"));
    play("--set MINE.dir=sub --set move_time=1s").exits(0);
    play("--set mine.dir=none").refused("no folder");
    play("--set mien.dir=sub").refused("did you mean mine");
    play("--set mine.clok=1").refused("did you mean clock");
    play("--set depth=3").refused("has no setting depth");
    play("--set ai2.restart=true").refused("no program");
    play("--clock 0+1").refused("is no clock");
    play("--clock 5 --exact").refused("cannot have a clock");
    run("audit ai2 --set clock=1").refused("none plays");

    let check = "[players]\nmine = { player = 'cmd:python3 inner.py', dir = 'sub', clock = '9+1' }\n[[check]]\nplayer = 'mine'\nagainst = { player = 'ai2', clock = 9 }\nrounds = 2\nmin_score = 0.0001";
    let checked = folder.write("tttbench.toml", check).run("check --format json").json();
    assert_eq!(checked["checks"][0]["result"]["time_losses"], json!([]));
    folder
        .write("tttbench.toml", check.replace("dir", "dri"))
        .run("check")
        .refused("tttbench.toml:2");
}

#[test]
fn an_anchor_moves_every_rating() {
    let ratings = |more: &str| {
        let result = json(&format!("tournament ai2 ai6 ai14 --seed 1 -n 200 {more}"));
        Vec::from_iter(
            result["standings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| ["elo", "low"].map(|key| it[key].as_f64().unwrap())),
        )
    };
    let (default, anchored) = (ratings(""), ratings("--anchor ai6=1500"));
    assert_eq!(anchored[1], [1500.0; 2]);
    assert!(
        (anchored[0][0] - 1500.0 - (default[0][0] - default[1][0])).abs() < 1e-6
            && anchored[2][1] < anchored[2][0]
    );
    run("tournament ai2 ai6 --anchor ai6=1500").prints("ai6 is 1500");
    run("tournament ai2 ai6 --anchor ai7=1500").refused("does not play");
}

#[test]
fn normalised_bounds_are_another_test() {
    let test = |more: &str| {
        run(&format!("match ai7 ai6 --sprt 0,2 -n 100 --seed 1 --format json {more}")).json()["sprt"].clone()
    };
    let [default, normalized] = ["", "--sprt-model normalized"].map(test);
    assert_eq!([&default["model"], &normalized["model"]], ["logistic", "normalized"]);
    assert!(default["llr"].as_f64().unwrap() > 1.2 * normalized["llr"].as_f64().unwrap());
    run("match ai7 ai6 --sprt 0,300 --sprt-model normalized").refused("within 200");
}
