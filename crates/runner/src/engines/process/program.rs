//! The command line of a player that is a program.

use std::io;
use std::path::{self, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tttbench_core::error::{Error, ErrorKind, Result, refuse};
use tttbench_core::io::bot_log::{BotLog, Log};
use tttbench_core::message::{message, option};
use tttbench_core::text::quoted;

use super::grace::Grace;
use crate::spec::PlayerSpec;

pub struct Program {
    pub(super) text: String,
    /// The program, then its arguments. Never empty.
    words: Vec<String>,
    folder: Option<PathBuf>,
    /// Whether a `PYTHONHASHSEED` in the user's environment holds for it.
    pub inherits_hash_seed: bool,
    label: String,
    /// The word before the colon in the player's name.
    style: String,
    bot_log: Option<Arc<BotLog>>,
    /// Each running process holds a clone, so the reference count also counts the processes.
    pub(super) grace: Arc<Grace>,
}

impl Program {
    /// Splits `text`, the command of the player `spec`, as a shell would.
    pub fn new(text: &str, spec: &PlayerSpec) -> Result<Self> {
        let is_one_path = spec.folder.clone().unwrap_or_default().join(text).is_file();
        let words = if is_one_path { Some(vec![text.to_owned()]) } else { split(text) };
        let words = match words {
            Some(words) if words.first().is_some_and(|program| !program.is_empty()) => words,
            Some(_) => refuse!("the command is empty; write one such as \"cmd:python3 bot.py\""),
            None => refuse!("the command {} has a quotation mark that is not closed", quoted(text)),
        };
        Ok(Self::of_words(text, words, spec))
    }

    /// `text` is the program's name in the log.
    pub fn of_words(text: &str, words: Vec<String>, spec: &PlayerSpec) -> Self {
        let folder = spec.folder.as_ref().and_then(|folder| path::absolute(folder).ok());
        let (label, bot_log) = (spec.label.clone(), spec.settings.transcript.clone());
        Self {
            text: text.to_owned(),
            words,
            folder,
            inherits_hash_seed: true,
            label,
            style: spec.style(),
            bot_log,
            grace: Arc::default(),
        }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.words.iter().map(PathBuf::from).filter(|path| path.is_file()).collect()
    }

    pub(super) fn log(&self) -> Log {
        Log::new(self.bot_log.clone(), &self.label)
    }

    pub(super) fn command(&self, hash_seed: u32) -> Command {
        // Platforms differ on which folder a relative path to a program starts from.
        let mut command =
            if self.is_a_path() { Command::new(self.file()) } else { Command::new(&self.words[0]) };
        // Otherwise a Python bot orders a set of strings differently in each process.
        if !self.inherits_hash_seed || std::env::var_os("PYTHONHASHSEED").is_none() {
            command.env("PYTHONHASHSEED", hash_seed.to_string());
        }
        // A Python bot then works if it forgets to flush, and can print any character on Windows.
        command
            .args(&self.words[1..])
            .env("PYTHONUNBUFFERED", "1")
            .env("PYTHONIOENCODING", "utf-8:backslashreplace");
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Why the system would not run the program.
    pub(super) fn not_run(&self, cause: &io::Error) -> Error {
        let name = &self.words[0];
        if let Some((lacking, hint)) = shortage(cause) {
            return Error::shortage(message!(
                "tttbench ran out of {lacking} while starting {}, which is no fault of that \
                 program\n  hint: each thread runs its own copy of a bot, so lower {}, or {hint}",
                quoted(name),
                option("threads")
            ));
        }
        let why = match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied if self.file().is_file() => {
                let path = if self.is_a_path() { name.clone() } else { format!("./{name}") };
                format!(
                    "it cannot be run as it is\n  hint: put its interpreter first, as in \
                     \"{}:python3 bot.py\", or make it executable and write {}",
                    self.style,
                    quoted(&path)
                )
            }
            io::ErrorKind::NotFound => "there is no such program\n  hint: no shell is involved, \
                so write paths in full, and quote those with spaces"
                .to_owned(),
            _ => cause.to_string(),
        };
        Error::new(ErrorKind::Bot, format!("could not start {}: {why}", quoted(name)))
    }

    fn is_a_path(&self) -> bool {
        self.words[0].contains(path::is_separator)
    }

    fn file(&self) -> PathBuf {
        self.folder.clone().unwrap_or_default().join(&self.words[0])
    }
}

/// What we lack, if that is why a program did not start, and how to get more.
fn shortage(cause: &io::Error) -> Option<(&'static str, &'static str)> {
    match (cause.kind(), cause.raw_os_error()) {
        (io::ErrorKind::OutOfMemory, _) => Some(("memory", "give the job more")),
        (io::ErrorKind::WouldBlock, _) => Some(("processes", "raise `ulimit -u`")),
        #[cfg(unix)]
        (_, Some(libc::EMFILE)) => Some(("open files", "raise `ulimit -n`")),
        #[cfg(unix)]
        (_, Some(libc::ENFILE)) => Some(("open files", "raise the system's limit on them")),
        _ => None,
    }
}

fn split(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(text) } else { shlex::split(text) }
}

/// On Windows a backslash separates folders and escapes nothing. No argument can hold a NUL.
fn split_keeping_backslashes(text: &str) -> Option<Vec<String>> {
    let words = shlex::split(&text.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn only_a_shortage_is_not_the_fault_of_the_bot() {
        let program = Program::new("bot", &"cmd:bot".parse().unwrap()).unwrap();
        let error = |code| program.not_run(&io::Error::from_raw_os_error(code));
        for (code, lacking) in [
            (libc::EAGAIN, "processes"),
            (libc::ENOMEM, "memory"),
            (libc::EMFILE, "open files"),
            (libc::ENFILE, "open files"),
        ] {
            let message = error(code).to_string();
            assert!(message.contains(lacking) && message.contains("lower -j"), "{message}");
            assert_eq!(error(code).kind(), ErrorKind::Input);
        }
        assert_eq!(error(libc::ENOEXEC).kind(), ErrorKind::Bot);
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_keeping_backslashes(r#"py "C:\my bots\new.py" ..\weights"#).unwrap();
        assert_eq!(words, ["py", r"C:\my bots\new.py", r"..\weights"]);
    }
}
