//! Players end when tttbench is killed without warning.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::Folder;

/// Against hangs alone. The players sleep for longer.
const PATIENCE: Duration = Duration::from_secs(120);
/// It and its child hold a named pipe open, whose reader thus sees when both have ended.
const HANGS: &str = "import subprocess, time
def minimax(board):
    alive = open('../alive', 'w')
    subprocess.Popen(['sh', '-c', 'echo started; exec sleep 300'], stdout=alive)
    time.sleep(300)
";

#[test]
fn a_hanging_player_and_its_child_end_with_us() {
    for command in [
        "audit 'cs50:*/ai.py' --move-time 5m",
        "match 'cmd:sh bot' ai2 -j 1 --startup-time 5m",
        "tournament ai2 'cmd:sh quick' 'cmd:sh bot' -n 1 -j 1 --startup-time 5m --set restart=true",
    ] {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("ann")).unwrap();
        folder.write("ann/ai.py", HANGS).write("quick", include_str!("../formats/first-legal.sh"));
        folder.write("bot", "read -r request; exec >alive; sleep 300 & echo started; wait");
        let alive = folder.path("alive");
        assert!(Command::new("mkfifo").arg(&alive).status().unwrap().success());
        let mut child = folder.command(command).stdout(Stdio::null()).spawn().unwrap();
        let (events, seen) = mpsc::channel();
        std::thread::spawn(move || {
            let mut pipe = BufReader::new(File::open(alive).unwrap());
            _ = events.send(pipe.read_line(&mut String::new()));
            _ = events.send(pipe.read_to_end(&mut Vec::new()));
        });
        let started = seen.recv_timeout(PATIENCE);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(started.unwrap().unwrap(), "started\n".len(), "{command}");
        assert!(seen.recv_timeout(PATIENCE).is_ok(), "a player outlived {command}");
    }
}
