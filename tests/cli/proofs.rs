//! A claim about a bot holds after every order of moves, or says what it rests on.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Folder, json, signal};

/// Follows the game in its arguments while it can.
const FOLLOWER: &str = "import json, sys
line = sys.argv[1:]
for text in sys.stdin:
    request = json.loads(text)
    ply = len(request['moves'])
    print(line[ply] if request['moves'] == line[:ply] and ply < len(line) else request['legal'][0])
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../bots/almost_perfect.py")).write("follow.py", FOLLOWER);
    folder
}

fn bot(accident: &str) -> String {
    format!("'bot=cmd:python3 bot.py {accident}'")
}

/// The moves before the bot's mistake, and the mistake.
fn slip(folder: &Folder, accident: &str) -> String {
    let mut python = Command::new("python3");
    python.arg(folder.path("bot.py")).args(accident.split(' ')).arg("describe");
    String::from_utf8(python.output().unwrap().stdout).unwrap().trim().to_owned()
}

/// The failed audit of a bot, and the game that it loses.
fn loss(folder: &Folder, accident: &str) -> (Value, String) {
    let arguments = format!("audit {} --require never-loses --format json", bot(accident));
    let audit = folder.run(&arguments).exits(1).json();
    let line = ["first", "second"].iter().find_map(|side| audit[side]["losing_line"].as_array());
    let line = Vec::from_iter(line.unwrap().iter().map(|mv| mv.as_str().unwrap())).join(" ");
    (audit, line)
}

fn assert_loss_is_found(accident: &str) {
    let folder = folder();
    let (audit, line) = loss(&folder, accident);
    assert!(line.starts_with(&slip(&folder, accident)), "{accident}: {line}");
    assert_eq!([&audit["method"], &audit["evidence"]], ["exact", "every-history"], "{accident}");
    let chances = ["first", "second"].map(|side| audit[side]["worst_loss"].as_str().unwrap());
    assert!(chances.contains(&"1") && chances.contains(&"0"), "{accident}: {chances:?}");

    let players = format!("{} 'cmd:python3 follow.py {line}'", bot(accident));
    let played = folder.run(&format!("match {players} -n 2 -j 1 --format json")).exits(0).json();
    assert_eq!(played["count"]["total"]["lose"], 2, "{accident}: {line}");
}

#[test]
#[ignore = "slow"]
fn a_mistake_after_one_order_of_moves_is_always_found() {
    (0..8).for_each(|seed| assert_loss_is_found(&format!("order {seed}")));
}

#[test]
fn a_mistake_in_an_opening_book_is_always_found() {
    (0..3).for_each(|seed| assert_loss_is_found(&format!("book {seed}")));
}

#[test]
fn a_mistake_that_needs_the_earlier_requests_of_its_game_is_always_found() {
    (0..4).for_each(|seed| assert_loss_is_found(&format!("memory {seed}")));
}

#[test]
fn a_loss_that_comes_of_earlier_games_is_found() {
    for accident in ["cache", "leftover"] {
        let folder = folder();
        let (audit, line) = loss(&folder, accident);
        let winner = if audit["first"]["losing_line"].is_null() { "first" } else { "second" };
        assert_eq!(json(&format!("judge {line}"))["games"][0]["result"], winner, "{accident}");
        assert_eq!(audit["method"], "estimated", "{accident}");
    }
}

#[test]
fn no_gate_passes_a_bot_that_loses_after_one_order_of_moves() {
    let (folder, bot) = (folder(), bot("order 1"));
    folder.run(&format!("match {bot} ai2 --exact --max-lose 0")).exits(1);
    folder.run(&format!("policy {bot}")).refused("depend on the order of moves");
    let checks = "[players]\nbot = 'cmd:python3 bot.py order 1'\n\
                  [[check]]\nplayer = 'bot'\nrequire = 'never-loses'\n\
                  [[check]]\nplayer = 'bot'\nagainst = 'ai2'\nmax_lose = 0\n";
    let result = folder.write("tttbench.toml", checks).run("check --format json").exits(1).json();
    for check in result["checks"].as_array().unwrap() {
        assert_eq!([&check["verdict"], &check["evidence"]], ["fail", "every-history"]);
    }
}

#[test]
fn odds_are_exact_over_histories() {
    let folder = folder();
    let (_, line) = loss(&folder, "order 1");
    let players = format!("{} 'cmd:python3 follow.py {line}'", bot("order 1"));
    let result = folder.run(&format!("tournament {players} --exact --format json")).exits(0).json();
    assert_eq!(result["evidence"], "every-history");
    assert_eq!(result["matches"][0]["fraction"]["total"]["lose"], "1/2");
}

#[test]
fn a_bot_with_all_its_ties_is_proved() {
    let arguments = format!("audit {} --require never-loses", bot("ties"));
    folder().run(&arguments).exits(0).prints("after every order of moves that can arise");
}

#[test]
fn a_trusted_bot_is_asked_once_and_the_result_says_so() {
    let (folder, bot) = (folder(), bot("none"));
    let result = |command: &str| {
        folder
            .run(&format!("{} --ask once --format json", command.replace('@', &bot)))
            .exits(0)
            .json()
    };
    for command in ["audit @", "policy @", "match @ ai2 --exact", "tournament @ ai2 ai6 --exact"] {
        assert_eq!(result(command)["evidence"], "trusted", "{command}");
    }
    assert_eq!(result("audit @")["questions"], 4520);
    let check = "[[check]]\nplayer = 'cmd:python3 bot.py none'\nrequire = 'optimal'\nask = 'once'";
    folder.write("tttbench.toml", check).run("check").exits(0).prints("it is trusted");
    folder.run("audit ai2 --ask twice").refused("once and all");
}

#[test]
fn built_in_players_need_no_evidence() {
    for command in
        ["audit ai6", "policy ai6", "match ai6 ai2 --exact", "tournament ai1 ai2 --exact"]
    {
        assert_eq!(json(command)["evidence"], "by-construction", "{command}");
    }
}

#[test]
fn too_many_histories_are_spot_checked_and_the_pass_says_so() {
    let bot = "import json, sys\nfor line in sys.stdin: print(*json.loads(line)['legal'])";
    let folder = Folder::new();
    // Nobody can win on this board, whose twelve squares can be filled in 479 million orders.
    let game = "--game mnk:12,1,12 --max-lose 0 --exact --moves a1,b1";
    let run = folder.write("bot.py", bot).run(&format!("match 'cmd:python3 bot.py' ai2 {game}"));
    run.exits(0).prints("(spot checks agreed, but not every order of moves was tried)");
}

#[test]
fn a_slow_question_is_not_repeated() {
    let folder = folder();
    let arguments = format!("audit {} --require never-loses --bot-log log", bot("slow-opening"));
    folder.run(&arguments).exits(0);
    // Each of two processes starts with the empty board, and one is then asked about it.
    assert_eq!(folder.read("log").matches("! opening").count(), 3);
}

#[test]
fn an_interrupted_audit_is_partial_and_never_passes() {
    crate::bot_faults::heed_signals();
    let check = "[[check]]\nplayer = 'cmd:python3 bot.py stall'\nrequire = 'never-loses'";
    for command in [&format!("audit {} --require never-loses", bot("stall")), "check"] {
        let folder = folder();
        let mut command = folder.write("tttbench.toml", check).command(command);
        let child = command.args(["--format", "json"]).stdout(Stdio::piped()).spawn().unwrap();
        while !folder.path("stalled").exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        signal(&child, "INT");
        let result = crate::support::Run::from(child.wait_with_output().unwrap()).exits(130).json();
        let audit = result.pointer("/checks/0/result").unwrap_or(&result);
        assert_eq!([&result["partial"], &audit["partial"]], [true, true]);
        assert_eq!(audit["verdict"], "inconclusive");
        assert_eq!(audit["first"]["never_loses"], false);
        assert!(audit["positions"].as_u64() > Some(50));
    }
}

#[test]
fn a_gate_sees_the_games_that_the_interval_leaves_out() {
    let arguments = "match ai1 ai1 --game mnk:11,2,11 --random-openings 20 -n 1e6 --seed 1";
    crate::support::run(&format!("{arguments} --max-lose 0"))
        .exits(1)
        .prints("in all games misses");
}

#[test]
fn a_bot_with_many_bad_replies_gets_its_whole_audit_and_its_page() {
    let bot = "import json, sys\nfor line in sys.stdin:\n    legal = json.loads(line)['legal']\n    \
               print('z9' if len(legal) == 7 else legal[0])";
    let folder = Folder::new();
    folder.write("bot.py", bot);
    let audit = folder.run("audit 'cmd:python3 bot.py' -o audit.html -o audit.json").exits(4);
    audit.complains("forfeited 72 positions (illegal move)");
    let result: Value = serde_json::from_str(&folder.read("audit.json")).unwrap();
    assert_eq!([&result["positions"], &result["partial"]], [&Value::from(4520), &false.into()]);
    folder.run("explore 'cmd:python3 bot.py' --ask once -o page.html").exits(4);
    assert!(folder.read("page.html").contains("cmd:python3 bot.py"));
}
