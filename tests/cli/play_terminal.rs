//! `play`, on a pseudo-terminal.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::binary;

/// Runs its arguments with a terminal of their own, and relays the keys and the screen.
pub const RELAY: &str =
    "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
const PATIENCE: Duration = Duration::from_secs(30);
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

struct Terminal {
    relay: Child,
    output: Receiver<u8>,
    /// All that was printed, colours included.
    printed: Vec<u8>,
}

impl Terminal {
    fn play(arguments: &str, has_colour: bool) -> Self {
        crate::bot_faults::heed_signals();
        let mut relay = Command::new("python3")
            .args(["-c", RELAY, binary(), "play"])
            .args(shlex::split(arguments).unwrap())
            .envs([("TERM", "xterm"), ("NO_COLOR", if has_colour { "" } else { "1" })])
            .env_remove("CLICOLOR")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let screen = std::io::BufReader::new(relay.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            screen.bytes().map_while(Result::ok).try_for_each(|b| sender.send(b))
        });
        Self { relay, output, printed: Vec::new() }
    }

    /// Waits for more output that holds `text`.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let start = self.printed.len();
        let seen = |bytes: &[u8]| {
            anstream::adapter::strip_str(&String::from_utf8_lossy(bytes))
                .to_string()
                .replace('\r', "")
        };
        while !seen(&self.printed[start..]).ends_with(text) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(byte) => self.printed.push(byte),
                Err(_) => panic!("{text:?} did not follow in:\n{}", seen(&self.printed)),
            }
        }
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.relay.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn exits(&mut self, code: i32) -> &mut Self {
        assert_eq!(self.relay.wait().unwrap().code(), Some(code));
        self
    }

    fn has_colour(&self) -> bool {
        self.printed.contains(&0x1b)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.relay.kill();
        _ = self.relay.wait();
    }
}

#[test]
fn a_game_shows_its_last_move_and_its_winning_line() {
    let mut terminal = Terminal::play("ai1 --seed 1", true);
    terminal.shows("a   b   c\n").shows("2 │ 4 │ 5 │ 6 │").shows("human (o)> ");
    // The first line is shorter than a byte order mark.
    terminal.press("5\n").shows("ai1 (x) plays a1").shows("1 │[x]│ 2 │ 3 │").shows("(o)> ");
    terminal.press("\n").shows("(o)> ").press("1\n").shows("already occupied").shows("(o)> ");
    terminal.press("ｃ１\n").shows("(o)> ").press("hint\n").shows("a3 wins at once");
    terminal.press("a3\n").shows("│*o*│").shows("│*o*│").shows("3 │[o]│");
    terminal.shows("human (o) wins.\n\nMoves (seed 1):\nb2 a1 c1 b1 a3\n").exits(0);
    assert!(terminal.has_colour());
}

#[test]
fn reversi_shows_legal_moves_and_disc_counts_even_without_colour() {
    let mut terminal = Terminal::play("human human --game reversi", false);
    terminal.shows("(black)> ").press("f5\n").shows("black  4").shows("white  1");
    terminal.shows("4  ·  ·  ·  o  x  +  ·  · \n  5  ·  ·  ·  x  x [x] ·  · ").shows("(white)> ");
    terminal.press("quit\n").shows("):\nf5\n").exits(0);
    assert!(!terminal.has_colour());
}

#[test]
fn ctrl_c_and_the_end_of_input_show_the_moves_so_far() {
    for (keys, code) in [(CTRL_C, 130), (CTRL_D, 0)] {
        let mut terminal = Terminal::play("ai1 --seed 1", true);
        terminal.shows("(o)> ").press("b2\n").shows("(o)> ").press(keys);
        terminal.shows("Moves so far (seed 1):\nb2 a1\n").exits(code);
        let mut terminal = Terminal::play("ai1", true);
        terminal.shows("(o)> ").press(keys).shows("No moves were made").exits(code);
    }
}

#[test]
fn ctrl_c_ends_a_pause_and_a_long_think() {
    for arguments in ["ai1 ai1 --delay 1000s", "mcts:ms=1000000 human --game reversi"] {
        let mut terminal = Terminal::play(arguments, true);
        terminal.shows("  3 ").press(CTRL_C).shows("No moves were made").exits(130);
    }
}

#[test]
fn domemo_hides_the_persons_hand_but_none_from_an_onlooker() {
    let mut terminal = Terminal::play("--game domemo", true);
    terminal.shows("human  [?][?][?][?][?][?][?]\n").shows("(seat 1)> ").press("７\n");
    terminal.shows("human (seat 1) calls 7: a ").press(CTRL_D).shows("Moves so far").exits(0);
    let mut terminal = Terminal::play("bayes possible --game domemo --delay 0ms", false);
    terminal.shows(" wins.").shows("Moves (seed").exits(0);
    assert!(!terminal.printed.contains(&b'?'));
}
