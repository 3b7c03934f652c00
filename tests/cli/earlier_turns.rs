//! Audits of bots that remember the earlier turns of a game.

use serde_json::Value;

use crate::support::Folder;

/// Takes the first move that is free on a board of its own, which learns only the opponent's last
/// move from a request. With the argument `reads` it goes by the request alone.
const OWN_BOARD: &str = "import json, sys
game = None
for line in sys.stdin:
    request = json.loads(line)
    if request['game_id'] != game:
        game, played = request['game_id'], request['moves'][:int(sys.argv[2])]
    played += request['moves'][int(sys.argv[2]):][-1:]
    if sys.argv[1] == 'reads':
        played = request['moves']
    ttt = [column + row for row in '123' for column in 'abc']
    moves, room = (ttt, 1) if request['game'] == 'ttt' else ('1234567', 6)
    played.append(next((move for move in moves if played.count(move) < room), 'none'))
    print(played[-1], flush=True)
";

fn audit(source: &str, arguments: &str, options: &str, code: i32) -> Value {
    let folder = Folder::new();
    folder.write("bot.py", source);
    let command = format!("audit 'bot=cmd:python3 bot.py {arguments}' {options} --format json");
    folder.run(&command).exits(code).json()
}

#[test]
fn a_bot_with_its_own_board_is_judged_on_its_own_games() {
    let start = "--moves 'b2 c3'";
    let keeps = audit(OWN_BOARD, "keeps 2", start, 0);
    assert!(keeps["notes"][0].as_str().unwrap().contains("judged on its own games"));
    let reads = audit(OWN_BOARD, "reads 2", &format!("{start} --require never-loses"), 1);
    for field in ["scope", "method", "positions", "mistakes", "first", "second", "forfeits"] {
        assert_eq!(keeps[field], reads[field], "{field}");
    }

    let gated = audit(OWN_BOARD, "keeps 2", &format!("{start} --min-accuracy 50%"), 3);
    assert!(gated.to_string().contains("since it can be asked only about its own games"));

    let sampled = audit(OWN_BOARD, "keeps 0", "--game connect4 --sample 30 --questions 0", 0);
    assert!(sampled["notes"][0].as_str().unwrap().contains("judged on its own games"));
    assert_eq!(sampled["sample"]["source"], "drawn");
}

#[test]
fn a_bug_in_positions_that_a_bot_never_meets_is_not_excused() {
    let source = "import json, random, sys
for line in sys.stdin:
    request = json.loads(line)
    move = random.choice(request['legal'][:int(sys.argv[1])])
    print('none' if request['board'][2][1] == request['you'] else move, flush=True)
";
    for candidates in ["1", "2"] {
        let audit = audit(source, candidates, "--moves 'b2 c3 a1' --side second", 4);
        assert_eq!((&audit["scope"], audit.get("notes")), (&"all".into(), None));
    }
}

#[test]
fn a_slow_bot_that_is_seen_to_remember_is_taken_through_every_turn_or_estimated() {
    // Its first answer is too slow to be repeated. Without that turn, it answers c3 differently.
    let source = "import json, os, sys, time
game = None
for line in sys.stdin:
    request = json.loads(line)
    moves = request['moves']
    if request['game_id'] != game:
        game, before = request['game_id'], None
    if len(moves) == 3 and not os.path.exists('slept'):
        open('slept', 'w').close()
        time.sleep(float(sys.argv[1]))
    is_odd = (moves if before is None else before)[-1:] == ['c3']
    print(request['legal'][-is_odd], flush=True)
    before = moves
";
    let [quick, slow] =
        ["0", "0.5"].map(|it| audit(source, it, "--moves 'b2 a1 a3' --side second", 0));
    // On a busy machine the first turn may be repeated late, and its answers then seem to vary.
    if slow["method"] == "estimated" {
        return;
    }
    assert!(slow["notes"][0].as_str().unwrap().contains("taken through its earlier turns"));
    for field in ["method", "optimal", "mistakes", "first"] {
        assert_eq!(slow[field], quick[field], "{field}");
    }
}
