//! A style that plays only one game needs no `--game`.

use crate::support::Folder;

const AGENT: &str = "def agent(observation, configuration): return observation.board.index(0) % 7";

#[test]
fn a_kaggle_agent_plays_connect_four() {
    let folder = Folder::new();
    folder.write("a.py", AGENT).write("list.csv", "player\nrandom\nmine=kaggle:a.py\n");
    let check = "[players]\nk = 'kaggle:a.py'\n[[check]]\nplayer = 'safe'\nagainst = 'k'\n";
    folder.write("tttbench.toml", format!("{check}rounds = 20\nmin_score = 0.1\n"));
    for command in [
        "match random kaggle:a.py -n 1",
        "tournament random --gauntlet kaggle:a.py -n 1",
        "tournament --players list.csv -n 1",
        "analyze kaggle:a.py --moves 4453",
        "check",
    ] {
        let result = folder.run(&format!("{command} --format json")).exits(0).json();
        assert_eq!(result["game"], "connect4", "{command}");
    }
    folder.run("match kaggle:a.py random --game ttt").refused("does not play ttt");
}
