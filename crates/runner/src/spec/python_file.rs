//! `STYLE:FILE[:FUNCTION][(ARGUMENTS)]`, a player in a Python file.

use std::path::PathBuf;

const STYLES: [&str; 6] = ["py", "cs50", "series", "kaggle", "pettingzoo", "openspiel"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonFile {
    pub style: &'static str,
    pub path: PathBuf,
    /// The function's name and its arguments, as far as they are given. Python reads them.
    pub call: String,
    /// Whether the player runs in its file's folder, so that the files which submissions read and
    /// write stay apart.
    pub runs_in_its_folder: bool,
}

impl PythonFile {
    /// None if the prefix names no style.
    pub fn parse(prefix: &str, rest: &str) -> Option<Self> {
        let style = STYLES.into_iter().find(|&style| style == prefix)?;
        let (rest, lower) = (rest.trim(), rest.trim().to_ascii_lowercase());
        // A path may hold colons and brackets, so it is known by its extension.
        let extensions = lower.match_indices(".py").chain(lower.match_indices(".ipynb"));
        let ends = extensions.map(|(start, found)| start + found.len());
        let end =
            ends.filter(|&end| rest[end..].trim_start_matches('"').starts_with([':', '('])).min();
        let (path, call) = rest.split_at(end.unwrap_or(rest.len()));
        let call = call.trim_start_matches(['"', ':']).trim().to_owned();
        Some(Self { style, path: path.trim_matches('"').into(), call, runs_in_its_folder: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_ends_at_its_extension() {
        for (typed, path, call) in [
            ("ai.py", "ai.py", ""),
            (r"C:\my.pyx\ai (1).PY:best", r"C:\my.pyx\ai (1).PY", "best"),
            (" \"a b.py\":f(n=2, book='x.py:')", "a b.py", "f(n=2, book='x.py:')"),
            ("ai.ipynb:f(book='x.py:')", "ai.ipynb", "f(book='x.py:')"),
            ("ai.py(depth=2)", "ai.py", "(depth=2)"),
        ] {
            let file = PythonFile::parse("py", typed).unwrap();
            assert_eq!((file.path.to_str().unwrap(), &*file.call), (path, call));
        }
    }
}
