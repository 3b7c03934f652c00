//! Python players with state, and with random numbers of their own.

use serde_json::Value;

use crate::support::Folder;

/// Plays the columns 4, 5, 6 and 7, and then the first free one. `TURN` counts from 0.
const BOOK: &str =
    "def choose(turn, free): return turn + 3 if turn < 4 and turn + 3 in free else free[0]";
const FREE: &str = "[column for column in range(7) if not observation.board[column]]";

fn with(source: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ai.py", source);
    folder
}

/// Kaggle agents that count their turns, each in another place. The first needs no state.
fn counting_agents() -> Vec<String> {
    let agent = |before: &str, count: &str, after: &str| {
        format!(
            "{BOOK}\n{before}\ndef agent(observation, seen=None, calls=[]):\n    {count}\n    \
             return choose(turn, {FREE})\n{after}"
        )
    };
    vec![
        agent("", "turn = observation.step // 2", ""),
        agent("turn = -1", "global turn; turn += 1", ""),
        agent("", "turn = len(calls); calls.append(1)", ""),
        agent("memory = {}", "turn = memory['turn'] = memory.get('turn', -1) + 1", ""),
        agent("boards = {}", "turn = len(boards); boards[observation.step] = 1", ""),
        agent("", "turn = agent.turn = getattr(agent, 'turn', -1) + 1", ""),
        agent("class Game: turn = -1", "Game.turn += 1; turn = Game.turn", ""),
        agent("import itertools\nturns = itertools.count()", "turn = next(turns)", ""),
        agent("import counter", "turn = counter.count()", ""),
        agent("own = {'x': [-1]}", "cell = own['x']; cell[0] += 1; turn = cell[0]", ""),
        agent(
            "class Counter:\n    def __init__(self): self.now = -1\n    \
             def next(self): self.now += 1; return self.now\ncounter = Counter()",
            "turn = counter.next()",
            "",
        ),
    ]
}

const COUNTER: &str = "def make():
    turn = -1
    def count():
        nonlocal turn
        turn += 1
        return turn
    return count
count = make()";

#[test]
fn every_game_starts_from_a_fresh_state() {
    let games = |source: &str, options: &str| {
        let folder = with(source);
        folder.write("counter.py", COUNTER);
        let play = "match a=kaggle:ai.py random --game connect4 -n 12 --seed 1 --record g.jsonl";
        assert!(!folder.run(&format!("{play} {options}")).exits(0).stdout.contains("note"));
        Vec::from_iter(folder.read("g.jsonl").lines().skip(1).map(str::to_owned))
    };
    let agents = counting_agents();
    let expected = games(&agents[0], "");
    for agent in &agents[1..] {
        assert_eq!(games(agent, ""), expected, "{agent}");
    }
    for options in ["-j 1", "--set restart=true", "--move-time 20s"] {
        assert_eq!(games(&agents[1], options), expected, "{options}");
    }
}

#[test]
fn large_state_that_seldom_changes_does_not_reach_the_next_game() {
    let rare = "position.board[1][1] == position.board[2][2] == 'x'";
    let player = |table: &str, change: &str| {
        format!(
            "import queue\ntable = {table}\ndef f(position):\n    \
             if len(position.legal) == 9 and CHANGED: raise ValueError('stale')\n    \
             if len(position.legal) < 6 and {rare}: {change}\n    return position.legal[0]"
        )
    };
    for (table, change, changed) in [
        ("[0] * 4000", "table[0] = 1", "table[0]"),
        ("[0] * 400_000", "table[0] = 1", "table[0]"),
        ("[0] * 4000", "[table][0][0] = 1", "table[0]"),
        ("queue.Queue()", "table.put(1)", "not table.empty()"),
    ] {
        let folder = with(&player(table, change).replace("CHANGED", changed));
        folder.run("match py:ai.py:f random -n 200 -j 1 --seed 1").exits(0);
    }
}

#[test]
fn a_player_is_called_once_for_each_turn() {
    let folder = with(
        "import random
turn = 0
def play(position):
    global turn
    turn += 1
    print('called', turn, len(position.moves) // 2 + 1)
    return position.legal[0] if turn < 3 else random.choice(position.legal)",
    );
    for options in ["", "--move-time 20s", "--clock 60"] {
        let play = "match py:ai.py ai2 -n 20 --seed 1 -j 1 --bot-log log --format json";
        folder.run(&format!("{play} --record g.jsonl {options}")).exits(0);
        let log = folder.read("log");
        let calls = Vec::from_iter(log.lines().filter_map(|line| line.split_once("! called ")));
        assert!(calls.iter().all(|(_, turns)| turns[..1] == turns[2..]), "{log}");
        let first_turns = calls.iter().filter(|(_, turns)| turns.starts_with('1')).count();
        assert_eq!(first_turns, 40, "{options}");
        std::fs::remove_file(folder.path("g.jsonl")).unwrap();
    }
}

#[test]
fn an_audit_takes_a_player_through_its_earlier_turns() {
    let agents = counting_agents();
    let audit = |source: &str, options: &str| {
        with(source).run(&format!("audit a=kaggle:ai.py {options} --format json")).exits(0).json()
    };
    let sample = "--sample 60 --questions 0";
    let (stateless, counting) = (audit(&agents[0], sample), audit(&agents[1], sample));
    assert_eq!(counting["accuracy"], stateless["accuracy"]);
    assert_eq!(counting["mistakes"], stateless["mistakes"]);
    assert!(counting["notes"][0].as_str().unwrap().contains("earlier turns"));
    assert_eq!(stateless["notes"], Value::Null);

    let in_full = |turn: &str| {
        let source = format!(
            "calls = 0\ndef play(position):\n    global calls\n    calls += 1\n    \
             return position.legal[({turn}) % len(position.legal)]"
        );
        with(&source).run("audit py:ai.py --moves 'a1 b2' --format json").exits(0).json()
    };
    // Its game begins after the given moves.
    let (stateless, counting) = (in_full("len(position.moves) // 2"), in_full("calls"));
    assert_eq!(counting["method"], "exact");
    for field in ["accuracy", "mistakes", "first", "second"] {
        assert_eq!(counting[field], stateless[field]);
    }
    let analysis =
        with(&agents[1]).run("analyze kaggle:ai.py --game connect4 --moves 4151 --format json");
    assert_eq!(analysis.exits(0).json()["candidates"][0], "6");
}

#[test]
fn state_and_random_ties_together_have_exact_odds() {
    let odds = |source: &str| with(source).run("match py:ai.py ai6 --exact --format json");
    let stateless = "import random
def play(position):
    return random.choice(position.legal[:2 + len(position.moves) // 2])";
    let counting = "import random
played = []
def play(position):
    assert played == position.moves[len(position.moves) % 2::2]
    played.append(random.choice(position.legal[:2 + len(played)]))
    return played[-1]";
    let expected = odds(stateless).exits(0).json();
    assert_eq!(odds(counting).exits(0).json()["fraction"], expected["fraction"]);
    let secret_plan = "import random
end = None
def play(position):
    global end
    if end is None:
        end = random.choice([0, -1])
        return position.legal[0]
    return position.legal[end]";
    odds(secret_plan).refused("random numbers");
}

#[test]
fn a_player_with_a_board_of_its_own_is_judged_on_its_own_games() {
    let folder = with(
        "mine = set()
def play(position):
    cells = ''.join(position.board)
    assert len(mine) == cells.count(position.you) and mine <= {*position.moves}
    assert mine == {*position.moves[len(position.moves) % 2::2]}
    mine.add(position.legal[0])
    return position.legal[0]",
    );
    let exact = folder.run("audit py:ai.py --format json").exits(0).json();
    let twin = folder.run("audit ai1 --format json").exits(0).json();
    assert_eq!((&exact["scope"], &exact["method"]), (&"reachable".into(), &"exact".into()));
    assert_eq!(exact["exploitability"], twin["exploitability"]);
    assert!(exact["notes"][0].as_str().unwrap().contains("its own games"));
    folder.run("policy py:ai.py").refused("its own record");

    let sampled = folder.run("audit py:ai.py --game mnk:5,4,4 --sample 20 --questions 60");
    sampled.exits(0).prints("its own games").prints("can be beaten");
}

/// A perfect player with a cache of values. `CACHE` says what kind.
const CACHED_SEARCH: &str = "import functools
known = {}
def _search(at):
    if len(at.legal) == 8: print('computed')
    if at.result: return -(at.result != 'draw')
    return max(-_value(at.play(move)) for move in at.legal)
def _stored(at):
    if at not in known: known[at] = _search(at)
    return known[at]
_value = CACHE
def play(at): return min(at.legal, key=lambda move: _value(at.play(move)))";

#[test]
fn a_cache_lasts_from_game_to_game_and_only_a_pure_one_leaves_a_proof() {
    for (cache, evidence) in
        [("_stored", "spot-checks"), ("functools.cache(_search)", "every-history")]
    {
        let folder = with(&CACHED_SEARCH.replace("CACHE", cache));
        folder.run("match py:ai.py ai2 -n 200 -j 1 --bot-log log").exits(0);
        // A fresh game as the first player computes all nine.
        let computed = folder.read("log").matches("! computed").count();
        assert!(computed < 9 * 40, "{computed}");
        let audit = folder.run("audit py:ai.py --require never-loses --format json").exits(0);
        assert_eq!(audit.json()["evidence"], evidence);
        assert_eq!(audit.json()["notes"], Value::Null);
    }
}

#[test]
fn what_a_player_notes_in_one_game_hides_no_loss_in_another() {
    // As x it blocks c2 only if c1 came before c3, and the first games all agree with that.
    for (start, note) in [
        ("False", "seen = True"),
        ("None", "seen = at"),
        ("[]", "seen.append(at)"),
        ("{}", "seen[at] = True"),
        ("{}", "seen['trap'] = True"),
    ] {
        let source = format!(
            "{}
seen = {start}
def forgets(at):
    global seen
    board = ''.join(at.board)
    if board == 'o.o.x....': {note}
    if board == 'oxo.x...o' and not seen: return 'a3'
    return 'b2' if 'b2' in at.legal else play(at)",
            CACHED_SEARCH.replace("CACHE", "functools.cache(_search)")
        );
        let audit = with(&source).run("audit py:ai.py:forgets --require never-loses -j 1");
        audit.exits(1).prints("a1 b2 c3 b1 c1 a3");
    }
}

#[test]
fn a_seed_from_the_clock_follows_the_seed_of_the_run() {
    for clock in ["time.time()", "int(time.time())", "int(time.time() * 1000)", "time.time_ns()"] {
        let folder = with(&format!(
            "import random, time
random.seed({clock})
ORDER = random.sample([column + row for column in 'abc' for row in '123'], 9)
def play(at): return min(at.legal, key=ORDER.index)"
        ));
        let games = || folder.run("match py:ai.py ai2 -n 200 --seed 1").exits(0).stdout;
        assert!(games().contains("draws random numbers when it is imported"), "{clock}");
        assert_eq!(games(), games());
    }
}

#[test]
fn a_generator_of_its_own_is_noticed_when_it_is_used() {
    for (before, draw, is_seeded) in [
        ("own = random.Random()", "own.random()", true),
        ("own = random.Random(7)", "own.random()", true),
        ("", "random.Random().random()", true),
        ("", "random.Random(position.seed).random()", true),
        ("", "random.seed() or random.random()", true),
        ("own = random.SystemRandom()", "own.random()", false),
        ("import secrets", "secrets.randbelow(10**9) / 10**9", false),
        ("import os", "int.from_bytes(os.urandom(4), 'big') / 2**32", false),
    ] {
        let folder = with(&format!(
            "import random\n{before}
def slips(position): return position.legal[-(({draw}) < 1e-12)]
def wanders(position): return position.legal[int(({draw}) * len(position.legal))]"
        ));
        let audit = folder.run("audit py:ai.py:slips --moves 'a1 b2 c3 b1 b3' --format json");
        assert_eq!(audit.exits(0).json()["method"], "estimated", "{draw}");
        let play = |options: &str| {
            folder.run(&format!("match py:ai.py:wanders ai2 -n 50 --seed 1 {options}")).exits(0)
        };
        let first = play("-j 1").stdout;
        assert_eq!(first.contains("cannot be seeded"), !is_seeded, "{draw}");
        assert!(!is_seeded || first == play("-j 2").stdout, "{draw}");
    }
}

#[test]
fn an_import_follows_the_seed_and_the_report_says_so() {
    for (shuffle, is_noted) in [
        ("random.shuffle(order)", true),
        ("random.Random().shuffle(order)", true),
        ("random.seed(); random.shuffle(order)", true),
        ("random.shuffle(order); random.seed(5)", true),
        ("random.seed(5); random.shuffle(order)", false),
        ("random.seed(); random.Random(5).shuffle(order)", false),
    ] {
        let folder = with(&format!(
            "import random\norder = list(range(9))\n{shuffle}
def play(position): return min(position.actions, key=order.index)"
        ));
        let table = |seed: u64| {
            let audit =
                format!("audit py:ai.py --moves 'a1 b2' --ask once --seed {seed} --format json");
            folder.run(&audit).exits(0).json()
        };
        let first = table(1);
        assert_eq!(first["mistakes"], table(1)["mistakes"]);
        assert_eq!(first["method"], "exact");
        assert_eq!(first["notes"].to_string().contains("another --seed"), is_noted, "{shuffle}");
        assert_eq!(first["mistakes"] != table(2)["mistakes"], is_noted, "{shuffle}");
    }
}

#[test]
fn a_kaggle_agent_gets_the_arguments_and_the_times_that_apply() {
    let folder = with(
        "def keywords(observation, **options): return observation.board.index(0)
def third(observation, configuration, depth=2):
    assert configuration['__raw_path__'] == 'ai.py'
    print('times', configuration.actTimeout, observation.remainingOverageTime)
    return observation.board.index(0)",
    );
    folder.run("match kaggle:ai.py:keywords random --game connect4 -n 1").exits(0);
    for (options, times) in [
        ("", "times 2 60"),
        ("--move-time 30s", "times 30.0 0.0"),
        ("--clock 100", "times 5.0 95.0"),
    ] {
        let play = "match kaggle:ai.py:third random --game connect4 -n 1 --bot-log log";
        folder.run(&format!("{play} {options}")).exits(0);
        assert!(folder.read("log").contains(times), "{}", folder.read("log"));
    }
}

#[test]
fn a_file_may_print_any_character_whatever_the_systems_encoding() {
    let folder =
        with("def play(position):\n    print('\u{3007}\u{d7}')\n    return position.legal");
    let mut command = folder.command("match py:ai.py ai2 -n 1 --bot-log log");
    let run: crate::support::Run =
        command.env("PYTHONIOENCODING", "cp1252").output().unwrap().into();
    run.exits(0);
    assert!(folder.read("log").contains('\u{3007}'));
}

#[test]
fn a_move_from_the_order_of_a_set_is_repeatable_but_not_exact() {
    let folder = with(
        "def by_order(position): return next(iter(set(position.legal)))
def by_name(position): return min(set(position.legal))",
    );
    folder.run("match py:ai.py:by_order ai2 --exact").refused("its answers vary");
    folder.run("match py:ai.py:by_name ai2 --exact").exits(0);
    let play = || folder.run("match py:ai.py:by_order ai2 -n 20 --seed 1").exits(0).stdout;
    assert_eq!(play(), play());
}

#[test]
fn only_large_data_that_the_code_may_change_is_compared_before_each_game() {
    for (change, is_in_time) in [
        ("row = table[7]; row[0] = 1", true),
        ("mark(table.get(7))", true),
        ("[row for row in table.values()][7].insert(0, 1)", true),
        ("eval('table[7].insert(0, 1)')", false),
    ] {
        let folder = with(&format!(
            "table = {{key: [0] * 20_000 for key in range(8)}}
def mark(cells): cells[0] = 1
def f(position):
    if len(position.legal) >= 8: print('stale' * table[7][0])
    if position.board[1][1] == position.board[2][2] == 'x' and not table[7][0]: {change}
    return position.legal[0]"
        ));
        let run = folder.run("match py:ai.py:f random -n 40 -j 1 --seed 1 --bot-log log").exits(0);
        assert_eq!(folder.read("log").contains("stale"), !is_in_time, "{change}");
        assert_eq!(run.stdout.contains("carried over"), !is_in_time, "{change}");
    }
}

#[test]
fn a_cache_that_starts_to_change_answers_is_noticed_and_emptied() {
    let source = "known = {}
def f(position):
    known.update(dict.fromkeys((position, part) for part in range(60)))
    return position.legal[-(len(known) > LIMIT)]";
    let audit = |limit: &str| {
        let folder = with(&source.replace("LIMIT", limit));
        folder.run("audit py:ai.py --ask once -j 1 --format json").exits(0).json()
    };
    assert!(audit("12_000")["notes"].to_string().contains("carried over"));
    assert_eq!(audit("600_000")["notes"], Value::Null);
}

#[test]
fn state_in_a_librarys_object_is_reset_or_else_reported() {
    let play = |before: &str, count: &str| {
        let source = format!(
            "import argparse, array, io, sqlite3, threading\n{before}\ndef f(position):\n    \
             {count}\n    return position.legal[turn % len(position.legal)]"
        );
        with(&source).run("match a=py:ai.py ai2 -n 20 --seed 1 -j 1").exits(0).stdout
    };
    let expected = play("", "turn = len(position.moves) // 2 + 1");
    for (before, count) in [
        ("own = argparse.Namespace(now=0)", "own.now += 1; turn = own.now"),
        ("own = threading.local(); own.now = 0", "own.now += 1; turn = own.now"),
        ("own = array.array('i')", "own.append(1); turn = len(own)"),
        ("own = io.StringIO()", "own.write('.'); turn = len(own.getvalue())"),
    ] {
        assert_eq!(play(before, count), expected, "{before}");
    }
    let before = "own = sqlite3.connect(':memory:'); own.execute('create table t (x)')";
    let count = "turn = own.execute('insert into t values (1)').lastrowid";
    assert!(play(before, count).contains("inside a library's object"));
}
