//! A bot whose random numbers touch few positions is still not taken for exact.

use crate::support::Folder;

/// Plays the first legal move, but on one board in twenty of its seeds the last.
fn folder_with_a_random_move_on(board: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "bot.py",
        format!(
            "import json, sys\n\
             for line in sys.stdin:\n    \
                 turn = json.loads(line)\n    \
                 slips = ''.join(turn['board']) == '{board}' and turn['seed'] % 20 == 7\n    \
                 print(turn['legal'][-1 if slips else 0])\n"
        ),
    );
    folder
}

#[test]
fn random_numbers_in_a_single_early_position_are_noticed() {
    for board in [".........", "....o...."] {
        let folder = folder_with_a_random_move_on(board);
        folder.run("match 'cmd:python3 bot.py' ai3 --exact").refused("its answers vary");
    }
    folder_with_a_random_move_on(".........")
        .run("policy 'cmd:python3 bot.py'")
        .refused("its answers vary");
}

#[test]
fn a_log_replaces_only_another_log() {
    let folder = folder_with_a_random_move_on("");
    let source = folder.read("bot.py");
    for _ in 0..2 {
        folder.run("match 'cmd:python3 bot.py' ai1 -n 1 --bot-log log.txt").exits(0);
    }
    folder.run("match ai2 ai1 --bot-log bot.py").refused("is not a bot log");
    assert_eq!(folder.read("bot.py"), source);
}
