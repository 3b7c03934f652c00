//! Writing a file whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// The number of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// A file that could be written when it was checked. It stays as it was until [`Self::write`].
pub struct OutputFile {
    path: PathBuf,
    target: PathBuf,
}

impl OutputFile {
    pub fn new(path: &Path) -> Result<Self> {
        let file = Self::unchecked(path);
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(file.failure("it is a folder"));
        }
        let folders = [path, &file.target].map(folder_of);
        if let Some(folder) = folders.iter().find(|folder| !folder.is_dir()) {
            return Err(file.failure(format!("the folder {} does not exist", folder.display())));
        }
        if !file.is_stream() {
            let checked = temporary(&file.target).map(drop);
            file.or_in_place(checked, |_| Ok(())).map_err(|cause| file.failure(cause))?;
        }
        Ok(file)
    }

    fn unchecked(path: &Path) -> Self {
        Self { path: path.to_owned(), target: follow_links(path) }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        let written = match self.stream()? {
            Some(mut stream) => stream.write_all(text.as_bytes()),
            None => self.or_in_place(replace(&self.target, text), |mut file| {
                file.set_len(0).and_then(|()| file.write_all(text.as_bytes()))
            }),
        };
        written.map_err(|cause| self.failure(cause))
    }

    /// Where the result of an interrupted run goes: `a.partial.csv` for `a.csv`, with a number if
    /// that name is taken. It thus replaces nothing, and nobody takes it for a whole result.
    pub fn for_partial_result(&self) -> Self {
        let mut path = self.path.clone();
        if self.is_stream() {
            return Self::unchecked(&path);
        }
        for copy in 1.. {
            let mut suffix = OsString::from("partial");
            suffix.extend((copy > 1).then(|| OsString::from(format!("-{copy}"))));
            if let Some(extension) = self.path.extension() {
                suffix.extend([".".as_ref(), extension]);
            }
            path = self.path.with_extension(suffix);
            if path.symlink_metadata().is_err() {
                break;
            }
        }
        Self::unchecked(&path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Through a link, it is the linked file that is written, even if that does not exist yet.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Opens a device, a pipe or a descriptor such as `/dev/stdout`. These are added to, never
    /// replaced.
    pub fn stream(&self) -> Result<Option<File>> {
        let append = || File::options().append(true).open(&self.path);
        let open = || standard_stream(&self.target).unwrap_or_else(append);
        self.is_stream().then(open).transpose().map_err(|cause| self.failure(cause))
    }

    pub fn is_stream(&self) -> bool {
        is_descriptor(&self.target) || fs::metadata(&self.path).is_ok_and(|found| !found.is_file())
    }

    /// A file that is mounted, or whose folder is read-only, can be written but not replaced. After
    /// any other failure, such as a full disk, it is left alone.
    fn or_in_place(
        &self,
        replaced: io::Result<()>,
        write: impl FnOnce(File) -> io::Result<()>,
    ) -> io::Result<()> {
        use ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
        match replaced.as_ref().map_err(io::Error::kind) {
            Err(ResourceBusy | CrossesDevices | PermissionDenied | ReadOnlyFilesystem)
                if self.target.is_file() =>
            {
                write(File::options().write(true).open(&self.target)?)
            }
            _ => replaced,
        }
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::file("write", &self.path, cause)
    }
}

/// Refuses to write a file that is also `kept`.
pub fn require_apart(written: &Path, kept: &Path) -> Result<()> {
    let [written, kept] = [written, kept].map(OutputFile::unchecked);
    let real = |file: &OutputFile| fs::canonicalize(&file.target).unwrap_or(file.target.clone());
    if !written.is_stream() && real(&written) == real(&kept) {
        return Err(written.failure("this command uses it for something else"));
    }
    Ok(())
}

/// Unlike `canonicalize`, it follows a dangling link, and stops at a descriptor.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(folder) = fs::canonicalize(folder_of(&path)) else { break };
        path = folder.join(path.file_name().unwrap_or_default());
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder.join(next),
            _ => break,
        }
    }
    path
}

fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path);
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// A duplicate of standard output or error, if `target` is one. Reopening it would overwrite what
/// is already printed.
#[cfg(unix)]
fn standard_stream(target: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;
    let copy = match target.strip_prefix(fs::canonicalize("/dev/fd").ok()?).ok()?.to_str()? {
        "1" => io::stdout().as_fd().try_clone_to_owned(),
        "2" => io::stderr().as_fd().try_clone_to_owned(),
        _ => return None,
    };
    Some(copy.map(File::from))
}

#[cfg(not(unix))]
fn standard_stream(_: &Path) -> Option<io::Result<File>> {
    None
}

fn replace(target: &Path, text: &str) -> io::Result<()> {
    let mut temporary = temporary(target)?;
    temporary.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(target) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(target)?;
    Ok(())
}

/// A new file beside `target` with ordinary permissions, which goes away unless it is kept.
fn temporary(target: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".tttbench").make_in(folder_of(target), create)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
