//! The command line of a player that is a program.

use std::io;
use std::path::{self, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::transcript::{Log, Transcript};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::players::PlayerSpec;
use crate::text::quoted;

#[derive(Clone)]
pub struct Program {
    text: String,
    /// The program, then its arguments. Never empty.
    words: Vec<String>,
    folder: Option<PathBuf>,
    label: String,
    transcript: Option<Arc<Transcript>>,
}

impl Program {
    /// Splits `text`, the command of the player `spec`, as a shell would.
    pub fn new(text: &str, spec: &PlayerSpec) -> Result<Self> {
        let folder = spec.folder.as_ref().and_then(|folder| path::absolute(folder).ok());
        let is_one_path = folder.clone().unwrap_or_default().join(text).is_file();
        let words = if is_one_path { Some(vec![text.to_owned()]) } else { split(text) };
        let words = match words {
            Some(words) if words.first().is_some_and(|program| !program.is_empty()) => words,
            Some(_) => refuse!("the command is empty; write one such as \"cmd:python3 bot.py\""),
            None => refuse!("the command {} has a quotation mark that is not closed", quoted(text)),
        };
        let (label, transcript) = (spec.label.clone(), spec.settings.transcript.clone());
        Ok(Self { text: text.to_owned(), words, folder, label, transcript })
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.words.iter().map(PathBuf::from).filter(|path| path.is_file()).collect()
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn log(&self) -> Log {
        Log::new(self.transcript.clone(), &self.label)
    }

    pub(super) fn command(&self) -> Command {
        // Platforms differ on which folder a relative program is sought from.
        let mut command =
            if self.is_a_path() { Command::new(self.file()) } else { Command::new(&self.words[0]) };
        // A Python bot that forgets to flush then works.
        command.args(&self.words[1..]).env("PYTHONUNBUFFERED", "1");
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Why the system would not run it.
    pub(super) fn not_run(&self, cause: &io::Error) -> Error {
        let name = &self.words[0];
        let why = match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied if self.file().is_file() => {
                let path = if self.is_a_path() { name.clone() } else { format!("./{name}") };
                format!(
                    "it cannot be run as it is\n  hint: put its interpreter first, as in \
                     \"cmd:python3 bot.py\", or make it executable and write {}",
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

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_keeping_backslashes(r#"py "C:\my bots\new.py" ..\weights"#).unwrap();
        assert_eq!(words, ["py", r"C:\my bots\new.py", r"..\weights"]);
    }
}
