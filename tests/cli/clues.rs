//! Clues: each planted bug gets its own, and no player gets one that blames what is not there.

use serde_json::Value;

use crate::support::{Folder, json};

const SMALL: &str = "--ask once";
const LARGE: &str = "--game connect4 --questions 0";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("ai.py", include_str!("../bots/minimax_bugs.py"));
    folder.write("bot.py", include_str!("../bots/connect4_bugs.py"));
    folder
}

fn minimax(bug: &str) -> String {
    format!("\"cs50:ai.py(bug='{bug}')\"")
}

/// As `kind: message`, or nothing.
fn clue(audit: &Value) -> String {
    let text = |it: &Value| format!("{}: {}", it["kind"].as_str().unwrap(), it["message"]);
    audit["clues"].as_array().unwrap().iter().map(text).collect()
}

fn clue_of(player: &str, options: &str) -> String {
    clue(&folder().run(&format!("audit {player} {options} --format json")).exits(0).json())
}

#[test]
fn an_exact_audit_names_each_planted_bug() {
    for (bug, kind, words) in [
        ("swapped", "worse-than-chance", "min and max are swapped"),
        ("diagonal", "direction", "on a rising diagonal /, but"),
        ("diagonals", "direction", "on a rising diagonal / or falling diagonal"),
        ("columns", "direction", "on a column |, but"),
        ("typo", "line", "on the line from a2 to c2, but"),
        ("short-loop", "line", "on the line from c1 to c3 or from a3 to c3, but"),
        // In JSON the first side is `o`.
        ("plays-x", "side", "assumes that it plays o"),
        ("always-max", "side", "assumes that it plays o"),
    ] {
        let clue = clue_of(&minimax(bug), SMALL);
        assert!(clue.starts_with(kind) && clue.contains(words), "{bug}: {clue}");
    }
    assert_eq!(clue_of(&minimax("none"), SMALL), "");
}

#[test]
fn a_sample_of_a_small_game_gives_the_same_clue_or_none() {
    for (bug, words) in [("swapped", "are swapped"), ("diagonal", "on a rising diagonal /, but")] {
        for (size, seed) in [(30, 1), (30, 2), (100, 3), (300, 1)] {
            let options = format!("--sample {size} --seed {seed} --questions 0");
            let clue = clue_of(&minimax(bug), &options);
            let is_vague = clue.is_empty() || clue.starts_with("missed-");
            assert!(clue.contains(words) || is_vague && size < 300, "{bug} {options}: {clue}");
        }
    }
}

#[test]
fn a_sampled_audit_names_each_planted_bug() {
    for (bug, words) in [
        ("diagonal", "on a rising diagonal /, but none"),
        ("edge", "the right edge"),
        ("always-o", "of the wins in one as x, but none"),
        ("sign", "check the signs"),
    ] {
        let clue = clue_of(&format!("'cmd:python3 bot.py {bug}'"), LARGE);
        assert!(clue.contains(words), "{bug}: {clue}");
    }
    assert_eq!(clue_of("'cmd:python3 bot.py none'", LARGE), "");
}

#[test]
fn players_without_a_bug_are_told_only_what_they_do_not_look_for() {
    let (none, wins, blocks) = ("", "missed-wins", "missed-blocks");
    let expect = |options: &str, expected: &[(&str, &str)]| {
        let players = Vec::from_iter(expected.iter().map(|it| it.0)).join(" ");
        let class = json(&format!("audit {players} {options}"));
        for (audit, (player, kind)) in class["audits"].as_array().unwrap().iter().zip(expected) {
            assert_eq!(clue(audit).split(':').next(), Some(*kind), "{player} {options}");
        }
    };
    let any_game = [("random", wins), ("alphabeta:depth=2", none)];
    for options in ["", "--side second", "--game mnk:4,3,3 --sample 300 --questions 0", LARGE] {
        expect(options, &any_game);
    }
    expect("", &[("ai1", wins), ("ai5", blocks), ("ai6", none), ("ai14", none), ("perfect", none)]);
    // It takes the centre before it looks for a win, and so misses only the outer lines.
    expect("", &[("ai11", "first-rule"), ("ai12", none)]);
    expect(LARGE, &[("centre", wins), ("safe", none)]);
    expect("--game reversi --questions 0", &[("random", none), ("greedy", none)]);
}

#[test]
fn wrong_glue_around_a_sound_ai_is_named() {
    let folder = folder();
    let clue_of = |glue: &str, options: &str| {
        folder.write("glue.py", glue);
        let audit = format!("audit {options} --allow-forfeits --format json");
        clue(&folder.run(&audit).exits(0).json())
    };
    for (call, kind) in [
        ("ai.minimax(board)[::-1]", "transposed"),
        ("ai.minimax(board[::-1])", "upside-down"),
        ("ai.minimax([row[::-1] for row in board])", "mirrored"),
        ("divmod(next(3 * r + c for r, c in [ai.minimax(board)]) + 1, 3)", "off-by-one"),
    ] {
        let glue = format!("import ai\ndef minimax(board): return {call}");
        let clue = clue_of(&glue, &format!("cs50:glue.py {SMALL} --moves b1"));
        assert!(clue.starts_with(kind), "{call}: {clue}");
    }

    // It wins, or else blocks, or else takes the first column that its board shows as free.
    let bot = "import json, sys
for line in sys.stdin:
    request = json.loads(line)
    rows, marks = request['board'], request['you'] + 'ox'.replace(request['you'], '')
    GLUE
    def wins(x, mark):
        y = max(y for y in range(6) if rows[y][x] == '.')
        def run(dx, dy, n=1):
            a, b = x + n * dx, y + n * dy
            return 1 + run(dx, dy, n + 1) if 0 <= a < 7 and 0 <= b < 6 and rows[b][a] == mark else 0
        return any(run(dx, dy) + run(-dx, -dy) >= 3 for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)])
    free = [x for x in range(7) if rows[0][x] == '.']
    moves = [x + 1 for mark in marks for x in free if wins(x, mark)] + [x + 1 for x in free]
    print((moves + request['legal'])[0], flush=True)
";
    for (glue, kind) in
        [("rows = rows[::-1]", "upside-down"), ("marks = marks[::-1]", "swapped-sides"), ("", "")]
    {
        let clue = clue_of(&bot.replace("GLUE", glue), &format!("'cmd:python3 glue.py' {LARGE}"));
        assert_eq!(clue.split(':').next(), Some(kind), "{glue}: {clue}");
    }
}

#[test]
fn a_clue_is_in_a_class_and_in_a_check() {
    let (folder, words) = (folder(), "on the line from a2 to c2");
    let class = format!("audit typo={} ai14 {SMALL}", minimax("typo"));
    folder.run(&format!("{class} --reports out -o c.txt -o c.csv -o c.html")).exits(0);
    let check = "[[check]]\nplayer = \"cs50:ai.py(bug='typo')\"\nrequire = \"optimal\"\n";
    folder.write("tttbench.toml", check);
    folder.run("check -o k.txt -o k.html -o k.json -o k.xml").exits(1);
    for file in ["c.txt", "c.csv", "c.html", "k.txt", "k.html", "k.json", "k.xml"] {
        assert!(folder.read(file).contains(words), "{file}");
    }
    assert!(folder.read("out/typo.html").contains("from (1,\u{a0}0) to (1,\u{a0}2)"));
}
