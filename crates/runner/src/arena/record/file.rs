//! A record's file, which one run has to itself from its start to its end.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::OutputFile;
use tttbench_core::message::{message, switch};

/// The file changes only at the first write, so that a run that cannot start leaves nothing
/// changed.
pub struct RecordFile {
    file: File,
    /// The length to truncate the file to before the next write.
    keep: Option<u64>,
    /// The file's path, as long as this run has created it and written nothing. Such a file is
    /// removed on drop.
    unused: Option<PathBuf>,
    /// Whether it is a pipe or the like, in which nothing can be written again.
    is_stream: bool,
}

impl RecordFile {
    pub fn claim(RecordSpec { path, existing, .. }: &RecordSpec) -> Result<Self> {
        let output = OutputFile::new(path)?;
        if *existing == Existing::Overwrite
            && let Some(file) = output.stream()?
        {
            return Ok(Self { file, keep: None, unused: None, is_stream: true });
        }
        let exists = || {
            let path = path.display();
            refuse!(message!(
                "{path} exists; add {} to carry on from it, or {} to replace it",
                switch("resume"),
                switch("overwrite")
            ))
        };
        let resumes = *existing == Existing::Resume;
        let failure = |cause| Error::file(if resumes { "resume" } else { "write" }, path, cause);
        let open =
            |new| File::options().read(resumes).write(true).create_new(new).open(output.target());
        let (file, is_new) = match open(true) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(failure(cause)),
            Err(_) if *existing == Existing::Refuse => return exists(),
            Err(_) => (open(false).map_err(failure)?, false),
            Ok(file) => (file, true),
        };
        if !file.metadata().map_err(failure)?.is_file() {
            return Ok(Self { file, keep: None, unused: None, is_stream: true });
        }
        // Some network file systems have no locks, so only a lock that is held counts as a failure.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // Before the lock was taken, another run may have filled the file or removed it.
        let found = file.metadata().map_err(failure)?;
        if is_taken || is_removed(&found) || is_new && found.len() > 0 {
            refuse!("{} is in use by another run", path.display());
        }
        let unused = is_new.then(|| output.target().to_owned());
        Ok(Self { file, keep: Some(0), unused, is_stream: false })
    }

    pub fn for_reading(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Truncates the file to `bytes` at the next write.
    pub fn keep(&mut self, bytes: u64) {
        self.keep = Some(bytes);
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unused = None;
        if let Some(length) = self.keep.take() {
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length))?;
        }
        self.file.write_all(bytes)
    }

    /// Replaces bytes that have been written.
    pub fn amend(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        if !self.is_stream {
            self.file.seek(SeekFrom::Start(offset))?;
            self.file.write_all(bytes)?;
            self.file.seek(SeekFrom::End(0))?;
        }
        Ok(())
    }
}

impl Drop for RecordFile {
    fn drop(&mut self) {
        if let Some(path) = &self.unused {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(unix)]
fn is_removed(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) == 0
}

#[cfg(not(unix))]
fn is_removed(_: &fs::Metadata) -> bool {
    false
}

/// Where to record, and what to do about a file that is already there.
#[derive(Clone, Debug)]
pub struct RecordSpec {
    pub path: PathBuf,
    pub existing: Existing,
    /// Whether a run may be resumed though a player's code has changed.
    pub allow_mixed_versions: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Overwrite,
    Resume,
}
