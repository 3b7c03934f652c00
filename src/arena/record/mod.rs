//! A run's games as JSON lines, written as they are played and read back to resume it.

mod lines;
mod reader;

use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub use lines::{GameLine, Heading};
pub use reader::{Reader, Replayed};

use super::{Disqualified, Pairing, Plan, Round, Venue};
use crate::control::Control;
use crate::error::{Error, Result, refuse};
use crate::text::OutputFile;
use lines::DisqualifiedLine;

/// Where to record, and what to do about a file that is already there.
#[derive(Clone, Debug)]
pub struct RecordSpec {
    pub path: PathBuf,
    pub existing: Existing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Overwrite,
    Resume,
}

pub struct Record {
    spec: RecordSpec,
    /// Until the games that the file already holds are used up.
    reader: Option<Reader>,
    /// Opened at the first write, so that a run that cannot start leaves nothing changed.
    file: Option<File>,
    unwritten: Vec<u8>,
    move_names: Vec<String>,
}

impl RecordSpec {
    /// The record to resume from, if there is one.
    pub fn earlier(&self) -> Result<Option<Reader>> {
        match self.existing {
            Existing::Resume if self.path.exists() => Reader::open(&self.path),
            Existing::Refuse if self.path.exists() => refuse!(
                "{} exists; add --resume to carry on from it, or --overwrite to replace it",
                self.path.display()
            ),
            _ => OutputFile::new(&self.path).map(|_| None),
        }
    }
}

impl Record {
    pub fn new(
        spec: &RecordSpec,
        mut reader: Option<Reader>,
        plan: &Plan,
        venue: &dyn Venue,
        control: &Control,
    ) -> Result<Self> {
        let (move_names, mut unwritten) = (venue.move_names(), Vec::new());
        match &mut reader {
            Some(reader) => {
                if let Some(differences) = reader.plan.differences(plan) {
                    refuse!("cannot resume {}: it has {differences}", spec.path.display());
                }
                reader.learn_moves(&move_names);
            }
            None => {
                if spec.existing == Existing::Resume {
                    control.warn(&format!(
                        "{} holds no games yet, so the run starts afresh",
                        spec.path.display()
                    ));
                }
                lines::push(&mut unwritten, &Heading::new(plan));
            }
        }
        Ok(Self { spec: spec.clone(), reader, file: None, unwritten, move_names })
    }

    /// Reads a round that the file already holds.
    pub fn replay(
        &mut self,
        pairing: &Pairing,
        number: u64,
        round: &mut Round,
    ) -> Result<Replayed> {
        let Some(reader) = &mut self.reader else { return Ok(Replayed::End) };
        let replayed = reader.next(pairing, number, round)?;
        if let Some(reader) = self.reader.take_if(|_| matches!(replayed, Replayed::End)) {
            // Whatever follows the last whole round was cut short, and will be played again.
            let (mut file, whole) = reader.into_file();
            let cut = file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0)));
            cut.map_err(|cause| Error::file("write", &self.spec.path, cause))?;
            self.file = Some(file);
        }
        Ok(replayed)
    }

    pub fn write_rounds(
        &mut self,
        venue: &dyn Venue,
        pairing: &Pairing,
        rounds: &[Round],
    ) -> Result<()> {
        for round in rounds {
            for (rotation, game) in round.games.iter().enumerate() {
                let opening = venue.opening_text(pairing, round.number, rotation)?;
                lines::push(
                    &mut self.unwritten,
                    &GameLine::new(pairing, round, game, opening.as_ref(), &self.move_names),
                );
            }
        }
        self.flush()
    }

    pub fn write_disqualified(&mut self, disqualified: &Disqualified) -> Result<()> {
        lines::push(&mut self.unwritten, &DisqualifiedLine { disqualified: disqualified.clone() });
        self.flush()
    }

    pub fn finish(mut self, interrupted: bool) -> Result<()> {
        match &mut self.reader {
            Some(_) if interrupted => Ok(()),
            Some(reader) => reader.expect_end(),
            None => self.flush(),
        }
    }

    fn flush(&mut self) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(create(&self.spec)?),
        };
        let written = file.write_all(&self.unwritten);
        self.unwritten.clear();
        let path = &self.spec.path;
        written.map_err(|cause| {
            Error::input(format!(
                "{}; --resume carries on from what it holds",
                Error::file("write", path, cause)
            ))
        })
    }
}

fn create(RecordSpec { path, existing }: &RecordSpec) -> Result<File> {
    let failure = |cause: std::io::Error| Error::file("write", path, cause);
    let mut options = File::options();
    let file = options
        .write(true)
        .create(true)
        .create_new(*existing == Existing::Refuse)
        .open(path)
        .map_err(failure)?;
    lock(&file, path)?;
    if path.is_file() {
        file.set_len(0).map_err(failure)?;
    }
    Ok(file)
}

/// Keeps a second run out. Some network file systems have no locks, and go without.
fn lock(file: &File, path: &Path) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => refuse!("{} is in use by another run", path.display()),
        _ => Ok(()),
    }
}
