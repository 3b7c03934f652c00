//! Follows a Python file to the user's own modules. Reading the text, unlike running it, also finds
//! an import that a function makes only now and then.

use std::env;
use std::path::{Path, PathBuf};

use super::Code;
use super::references::quoted_strings;

/// How far above a file its change to `sys.path` may point, as with `Path(__file__).parent.parent`.
const MAX_LEVELS_UP: usize = 2;

impl Code {
    /// `name` and `home` are the name and the folder of the file whose text this is.
    pub(super) fn add_imports(&mut self, name: &str, home: &Path, text: &str) {
        for line in text.lines().filter(|line| line.contains("sys.path")) {
            for base in home.ancestors().take(1 + MAX_LEVELS_UP).chain([&*self.folder]) {
                // A string with a slash at its start may be the end of a path, as in
                // `HERE + "/lib"`.
                let strings = quoted_strings(line).flat_map(|it| [it, it.trim_start_matches('/')]);
                let named = strings.map(|string| base.join(string));
                self.module_folders.extend(named.chain([base.to_owned()]));
            }
        }
        for module in imported_modules(text) {
            let absolute = module.trim_start_matches('.');
            match module.len() - absolute.len() {
                0 => self.add_module(absolute),
                dots => {
                    let package = Path::new(name).ancestors().nth(dots).unwrap_or(Path::new(""));
                    let folder = home.ancestors().nth(dots - 1).unwrap_or(home);
                    self.add_module_in(folder, &package.to_string_lossy(), absolute);
                }
            }
        }
    }

    /// What `python -m` runs.
    pub(super) fn add_main_module(&mut self, module: &str) {
        self.add_module(&format!("{module}.__main__"));
    }

    fn add_module(&mut self, module: &str) {
        let python_path = env::var_os("PYTHONPATH").unwrap_or_default();
        let others = [PathBuf::new()].into_iter().chain(env::split_paths(&python_path));
        let folders = self.module_folders.iter().cloned();
        let mut folders = Vec::from_iter(folders.chain(others.map(|it| self.folder.join(it))));
        // Installed libraries differ between machines.
        folders.retain(|it| !it.ends_with("site-packages") && !it.ends_with("dist-packages"));
        // As in Python, the first folder that has the module hides the others.
        _ = folders.iter().any(|folder| self.add_module_in(folder, "", module));
    }

    /// Adds a module and the packages above it, and says whether `folder` has any of them.
    fn add_module_in(&mut self, folder: &Path, package: &str, module: &str) -> bool {
        let (mut stem, mut is_found) = (String::new(), false);
        for part in module.split('.').filter(|part| !part.is_empty()) {
            stem += part;
            for file in [format!("{stem}/__init__.py"), format!("{stem}.py")] {
                let path = folder.join(&file);
                if path.is_file() {
                    self.add_file(format!("{package}/{file}").trim_matches('/').to_owned(), &path);
                    is_found = true;
                }
            }
            stem += "/";
        }
        is_found
    }
}

/// With the dots of a relative import. `from a import b` gives `a.b`, since `b` may be a module.
fn imported_modules(text: &str) -> Vec<String> {
    let text = text.replace("\\\n", " ");
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut statements = lines.flat_map(|line| line.split([';', ':'])).map(str::trim);
    let mut modules = Vec::new();
    while let Some(statement) = statements.next() {
        let from = statement.strip_prefix("from ").and_then(|rest| rest.split_once(" import"));
        let (package, names) = match (from, statement.strip_prefix("import ")) {
            (Some((package, names)), _) => (package.trim(), names),
            (None, Some(names)) => ("", names),
            (None, None) => {
                if statement.contains("import_module(") || statement.contains("__import__(") {
                    modules.extend(quoted_strings(statement).map(str::to_owned));
                }
                continue;
            }
        };
        let mut names = names.to_owned();
        while names.contains('(')
            && !names.contains(')')
            && let Some(more) = statements.next()
        {
            names = format!("{names} {more}");
        }
        let dot = if package.is_empty() || package.ends_with('.') { "" } else { "." };
        let names = names.split([',', '(', ')']).filter_map(|it| it.split_whitespace().next());
        modules.extend(names.map(|name| format!("{package}{dot}{name}")));
    }
    modules
}
