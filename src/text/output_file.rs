//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// A file that could be written when it was checked. It stays as it was until [`Self::write`].
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    pub fn new(path: &Path) -> Result<Self> {
        let file = Self { path: path.to_owned() };
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(file.failure("it is a folder"));
        }
        let folder = folder_of(path);
        if !folder.is_dir() {
            return Err(file.failure(format!("the folder {} does not exist", folder.display())));
        }
        if !file.is_stream() {
            draft(&file.target()).map_err(|cause| file.failure(cause))?;
        }
        Ok(file)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        let written = if self.is_stream() {
            fs::write(&self.path, text)
        } else {
            replace(&self.target(), text)
        };
        written.map_err(|cause| self.failure(cause))
    }

    /// A device or a pipe must be written to, not replaced.
    fn is_stream(&self) -> bool {
        self.path.starts_with("/dev/fd")
            || self.path == Path::new("/dev/stdout")
            || fs::metadata(&self.path).is_ok_and(|found| !found.is_file())
    }

    /// Through a link, it is the linked file that is replaced.
    fn target(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default();
        let in_folder = |_| fs::canonicalize(folder_of(&self.path)).map(|folder| folder.join(name));
        fs::canonicalize(&self.path).or_else(in_folder).unwrap_or_else(|_| self.path.clone())
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::file("write", &self.path, cause)
    }
}

/// Refuses to write a file that is also `kept`.
pub fn require_apart(written: &Path, kept: &Path) -> Result<()> {
    let [written, kept] = [written, kept].map(|path| OutputFile { path: path.to_owned() });
    if !written.is_stream() && written.target() == kept.target() {
        return Err(written.failure("this command uses it for something else"));
    }
    Ok(())
}

fn replace(target: &Path, text: &str) -> io::Result<()> {
    let mut draft = draft(target)?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// A new file beside `target` with ordinary permissions, which goes away unless it is kept.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".tttbench")
        .make_in(folder_of(target), |path| fs::File::create_new(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
