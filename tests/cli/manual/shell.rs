//! The shell of a reader who has installed tttbench and has the example files at hand.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use super::files_in;
use crate::support::{Folder, Run, binary};

pub struct Shell(Folder);

impl Shell {
    pub fn new() -> Self {
        let folder = Folder::new();
        for made in ["examples/class", ".zfunc", ".config/fish/completions", "submissions/ada"] {
            std::fs::create_dir_all(folder.path(made)).unwrap();
        }
        for example in files_in("examples") {
            for place in ["", "examples"] {
                let copy = folder.path(place).join(example.file_name().unwrap());
                std::fs::copy(&example, copy).unwrap();
            }
        }
        for file in files_in("examples/class") {
            let copy = folder.path("examples/class").join(file.file_name().unwrap());
            std::fs::copy(&file, copy).unwrap();
        }
        // The example's own checks take long, and have a test of their own.
        std::fs::copy(folder.path("ladder.toml"), folder.path("tttbench.toml")).unwrap();
        let submission = folder.path("submissions/ada/tictactoe.py");
        std::fs::copy(folder.path("tictactoe.py"), submission).unwrap();
        let endgame = format!("XO-{} X; C1:+64;\n", "X".repeat(61));
        let request = r#"{"game":"ttt","board":["...","...","..."],"you":"o"}"#;
        folder.write("games.txt", "a1 a2 b1 b2 c1 o\n");
        folder.write("endgames.obf", endgame).write("requests.jsonl", request);
        Self(folder)
    }

    pub fn save(&self, name: &str, text: &str) {
        self.0.write(name, text);
    }

    /// Runs a script up to its first failure.
    pub fn run(&self, script: &str) -> Run {
        let installed = Path::new(binary()).parent().unwrap();
        let path = format!("{}:{}", installed.display(), std::env::var("PATH").unwrap());
        let mut bash = Command::new("bash");
        let is_server = script.trim_start().starts_with("tttbench serve ");
        let script =
            &if is_server { format!("exec {} --port 0", script.trim()) } else { script.into() };
        bash.args(["-euo", "pipefail", "-c", script]).current_dir(self.0.path(""));
        bash.env("PATH", path).env("HOME", self.0.path("")).env("SLURM_ARRAY_TASK_ID", "1");
        if !is_server {
            return bash.output().unwrap().into();
        }
        // It has worked once it has printed its address, and would then run for ever.
        let mut server = bash.stdout(Stdio::piped()).spawn().unwrap();
        let stdout =
            BufReader::new(server.stdout.take().unwrap()).lines().next().and_then(Result::ok);
        server.kill().and_then(|()| server.wait()).unwrap();
        let code = stdout.as_ref().map(|_| 0);
        Run { code, stdout: stdout.unwrap_or_default(), stderr: String::new() }
    }
}
