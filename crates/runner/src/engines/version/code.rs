//! The files of a player that have been found, and the programs that are no part of one.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// Programs that run the script which is their first argument. Each machine has its own build of
/// them, so they are not part of a player. Names are in lower case, without version or extension.
pub const INTERPRETERS: &str = "sh bash dash zsh ksh python pythonw pypy py node nodejs deno bun ruby \
    perl php lua luajit julia rscript racket guile pwsh powershell";

/// As `INTERPRETERS`, for programs whose first argument need not be code.
pub const LAUNCHERS: &str = "env nice nohup timeout taskset stdbuf sudo java dotnet mono wine uv uvx \
    poetry pipenv conda mamba micromamba npm npx cargo go make docker podman ssh srun cmd wsl";

/// The files of one player that have been found so far.
#[derive(Default)]
pub struct Code {
    /// Where the player runs.
    pub folder: PathBuf,
    /// Where Python looks for the user's modules.
    pub module_folders: Vec<PathBuf>,
    pub seen: HashSet<PathBuf>,
    /// Keyed by a name that is the same on every machine. Files of the same name have the sum of
    /// their digests.
    pub digests: BTreeMap<String, u64>,
    /// The other files that the code or the command names.
    pub data: BTreeSet<PathBuf>,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_among(programs: &str, word: &str) -> bool {
    let name = file_name(Path::new(word)).to_lowercase();
    let name = name.trim_end_matches(".exe").trim_end_matches(|c: char| c == '.' || c.is_numeric());
    programs.split(' ').any(|program| program == name)
}
