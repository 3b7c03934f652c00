//! Running the binary as a user would.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;

/// A scratch folder to run commands in.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}

/// The path of the binary under test. `.ci/run` names the release build in `TTTBENCH`.
pub fn binary() -> &'static str {
    static NAMED: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("TTTBENCH").ok());
    NAMED.as_deref().unwrap_or(env!("CARGO_BIN_EXE_tttbench"))
}

/// The binary with `arguments`, split as a shell would.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(binary());
    command.args(shlex::split(arguments).unwrap());
    command
}

pub fn run(arguments: &str) -> Run {
    command(arguments).output().unwrap().into()
}

/// The JSON result of a command that succeeds.
#[track_caller]
pub fn json(arguments: &str) -> Value {
    run(&format!("{arguments} --format json")).exits(0).json()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "{part:?} is not in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "{part:?} is not in:\n{}", self.stderr);
        self
    }

    /// Bad input: exit code 2, a message with `cause` in it, and no result.
    #[track_caller]
    pub fn refused(self, cause: &str) -> Self {
        assert_eq!(self.stdout, "");
        self.exits(2).complains(cause)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Sends a signal, such as `INT`, to a running command.
#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
