//! Follows a script to the other code and the data that it names.

use std::path::Path;

use super::content::{has_extension, is_code};
use super::{Code, INTERPRETERS, LAUNCHERS, file_name, is_among};

impl Code {
    pub(super) fn add_references(&mut self, name: &str, path: &Path, text: &str) {
        let home = path.parent().unwrap_or(path);
        let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        let is_python = has_extension(path, "py ipynb") || shebang.contains("python");
        if is_python {
            self.add_imports(name, home, text);
        }
        let may_be_shell = path.extension().is_none() && !shebang.contains("node");
        if !is_python && (may_be_shell || has_extension(path, "sh bash bat cmd")) {
            return self.add_shell_commands(text, home);
        }
        self.add_data_named_by(code_lines(text).flat_map(quoted_strings), home);
        for string in code_lines(text).flat_map(quoted_strings) {
            self.add_if_code(string, home);
            // JavaScript may leave out the extension of a module.
            if string.starts_with('.') {
                self.add_if_code(&format!("{string}.js"), home);
            }
        }
    }

    pub(super) fn add_shell_commands(&mut self, text: &str, home: &Path) {
        let is_separator = |c: char| c.is_whitespace() || "\"'`;&|()=".contains(c);
        let mut previous = "";
        for word in code_lines(text).flat_map(|line| line.split(is_separator)) {
            if previous == "-m" {
                self.add_main_module(word);
            }
            // In `$HERE/bot.py` and `"$(dirname "$0")/bot.py"`, the start is the script's folder.
            let in_home = word.split_once('/').filter(|_| word.starts_with(['$', '/']));
            self.add_if_code(in_home.map_or(word, |(_, rest)| rest), home);
            self.add_if_code(word, home);
            self.add_if_data(&home.join(in_home.map_or(word, |(_, rest)| rest)));
            self.add_if_data(&self.folder.join(word));
            previous = word;
        }
    }

    fn add_if_code(&mut self, word: &str, home: &Path) {
        let is_system_tool =
            ["/bin/", "/usr/bin/", "/sbin/"].iter().any(|folder| word.starts_with(folder));
        if is_system_tool || is_among(INTERPRETERS, word) || is_among(LAUNCHERS, word) {
            return;
        }
        let paths = [home.join(word), self.folder.join(word)];
        if let Some(path) = paths.iter().find(|path| is_code(path)) {
            self.module_folders.extend(path.parent().map(Path::to_owned));
            self.add_file(file_name(path), path);
        }
    }
}

fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.starts_with('#') && !line.starts_with("//"))
}

pub(super) fn quoted_strings(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}
