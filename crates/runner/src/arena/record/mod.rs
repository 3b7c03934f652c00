//! A run's games as JSON lines, written as they are played and read back to resume it.

mod file;
mod lines;
mod reader;

use std::io;

pub use lines::{GameLine, Heading};
pub use reader::Replayed;

use serde_json::json;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::LONGEST_LINE;
use tttbench_core::message::{Message, message, switch};
use tttbench_core::text::size;

use super::{Disqualified, MatchSetup, Pairing, Plan, Profile, Round};
use crate::spec::DataFile;
use file::RecordFile;
pub use file::{Existing, RecordSpec};
use lines::DisqualifiedLine;
use reader::Reader;

pub struct Record {
    spec: RecordSpec,
    /// Present until the games that the file already holds are used up.
    reader: Option<Reader>,
    file: RecordFile,
    /// Where the file's first line starts, and that line.
    heading: (u64, Vec<u8>),
    unwritten: Vec<u8>,
    move_names: Vec<String>,
    /// How the run differs from the recorded one, counting the startup time. That matters only if
    /// the record holds a disqualification.
    startup_difference: Option<Message>,
    /// The players as the first line of a resumed file has them, and as they are now.
    recorded_players: Vec<Profile>,
    players: Vec<Profile>,
}

impl Record {
    /// Takes the file for this run alone, and reads its first line if it is to be resumed.
    pub fn open(spec: &RecordSpec) -> Result<Self> {
        let file = RecordFile::claim(spec)?;
        let resumes = spec.existing == Existing::Resume;
        Ok(Self {
            spec: spec.clone(),
            reader: if resumes { Reader::open(&spec.path, &file)? } else { None },
            file,
            heading: (0, Vec::new()),
            unwritten: Vec::new(),
            move_names: Vec::new(),
            startup_difference: None,
            recorded_players: Vec::new(),
            players: Vec::new(),
        })
    }

    /// The run that is to be resumed, if there is one.
    pub fn earlier(&self) -> Option<&Plan> {
        self.reader.as_ref().map(|reader| &reader.plan)
    }

    /// Makes ready to record `plan`, which must match the plan of the earlier run if there was one.
    pub fn begin(&mut self, plan: &Plan, setup: &dyn MatchSetup, control: &Control) -> Result<()> {
        self.move_names = setup.move_names();
        self.players.clone_from(&plan.players);
        if let Some(reader) = &mut self.reader {
            reader.learn_moves(&self.move_names);
            self.startup_difference = reader.plan.differences(plan, true);
            let differences = reader.plan.differences(plan, false);
            let changes = plan.changed_versions(&reader.plan);
            self.recorded_players.clone_from(&reader.plan.players);
            self.heading.clone_from(&reader.heading);
            self.refuse_any(&differences)?;
            let path = self.spec.path.display();
            match changes {
                Some(changes) if self.spec.allow_mixed_versions => {
                    control.warn(&format!("the result mixes versions: {changes}"))
                }
                Some(changes) => refuse!(message!(
                    "cannot resume {path}: {changes}\n  hint: start again with {}, or add \
                     {} if the moves are the same",
                    switch("overwrite"),
                    switch("allow_mixed_versions")
                )),
                None => {}
            }
            return Ok(());
        }
        let path = self.spec.path.display();
        lines::push(&mut self.unwritten, &Heading::new(plan));
        self.heading = (0, self.unwritten.clone());
        if self.unwritten.trim_ascii_end().len() > LONGEST_LINE {
            let max = size(LONGEST_LINE as u64);
            refuse!(
                "{path} could not be read again: its first line, which names the players, would be longer than {max}"
            );
        } else if self.spec.existing == Existing::Resume {
            control.warn(&format!("{path} holds no games yet, so the run starts afresh"));
        }
        Ok(())
    }

    fn refuse_any(&self, differences: &Option<Message>) -> Result<()> {
        let Some(differences) = differences else { return Ok(()) };
        let path = self.spec.path.display();
        refuse!(message!("cannot resume {path}: it has {}", differences))
    }

    /// Reads a round that the file already holds.
    pub fn replay(
        &mut self,
        pairing: &Pairing,
        number: u64,
        round: &mut Round,
    ) -> Result<Replayed> {
        let Some(reader) = &mut self.reader else { return Ok(Replayed::End) };
        let mut replayed = reader.next(pairing, number, round)?;
        match &mut replayed {
            Replayed::Round => {}
            Replayed::Disqualified(out) => {
                self.refuse_any(&self.startup_difference)?;
                out.relabel(&self.recorded_players, &self.players);
            }
            Replayed::End => {
                // Whatever follows the last whole round was cut short, and will be played again.
                self.file.keep(reader.whole);
                self.reader = None;
            }
        }
        Ok(replayed)
    }

    pub fn write_rounds(
        &mut self,
        setup: &dyn MatchSetup,
        pairing: &Pairing,
        rounds: &[Round],
    ) -> Result<()> {
        for round in rounds {
            for (rotation, game) in round.games.iter().enumerate() {
                let opening = setup.opening(pairing, round.number, rotation)?;
                let line = GameLine::new(pairing, round, game, opening.as_ref(), &self.move_names);
                lines::push(&mut self.unwritten, &line);
            }
        }
        self.flush()
    }

    pub fn write_disqualified(&mut self, disqualified: &Disqualified) -> Result<()> {
        let mut disqualified = disqualified.clone();
        disqualified.relabel(&self.players, &self.recorded_players);
        lines::push(&mut self.unwritten, &DisqualifiedLine { disqualified });
        self.flush()
    }

    pub fn finish(mut self, interrupted: bool) -> Result<()> {
        match &mut self.reader {
            Some(_) if interrupted => Ok(()),
            Some(reader) => reader.expect_end(),
            None => self.flush(),
        }
    }

    /// A file that a player writes is no part of its version, but only playing shows which that is.
    fn mark_written_files(&mut self) -> io::Result<()> {
        let versions = self.players.iter_mut().filter_map(|it| it.version.as_mut());
        for (name, digest) in versions.flat_map(|it| it.take_written_files()) {
            let key = format!("{}:\"", json!(name));
            let part = format!("{key}{digest}");
            let places = self.heading.1.windows(part.len()).enumerate();
            for (start, _) in places.filter(|(_, it)| *it == part.as_bytes()) {
                let offset = self.heading.0 + (start + key.len()) as u64;
                self.file.amend(offset, DataFile::WRITTEN.as_bytes())?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let written = self.file.write(&self.unwritten).and_then(|()| self.mark_written_files());
        self.unwritten.clear();
        let Err(cause) = written else { return Ok(()) };
        let error = Error::file("write", &self.spec.path, cause);
        refuse!(message!("{error}; {} carries on from what it holds", switch("resume")))
    }
}
