//! An error's message for the student whose code it is about, who did not run tttbench.

use std::path::Path;

/// The part of a hint that mentions one of these is about the command line.
const FOR_THE_TEACHER: [&str; 5] = [" --", " -j", "FILE.py", "the style", "after the file"];
const HINT: &str = "  hint: ";

/// The message without advice on options, and without the folders of the teacher's machine.
pub fn for_student(message: &str, file: Option<&Path>) -> String {
    let mut message = message.to_owned();
    if let Some(file) = file
        && let Some(name) = file.file_name()
    {
        let whole = file.parent().and_then(|folder| folder.canonicalize().ok());
        if let Some(folder) = whole.filter(|folder| folder.parent().is_some()) {
            message = message.replace(&*folder.join("").to_string_lossy(), "");
        }
        message = message.replace(&*file.to_string_lossy(), &name.to_string_lossy());
    }
    Vec::from_iter(message.lines().filter_map(line)).join("\n")
}

fn line(line: &str) -> Option<String> {
    if let Some(hint) = line.strip_prefix(HINT) {
        // The rest of this hint names the teacher's Python.
        let hint = hint.split(", or install it with").next().unwrap_or(hint);
        let is_kept =
            |part: &&str| !FOR_THE_TEACHER.iter().any(|it| format!(" {part}").contains(it));
        let kept = Vec::from_iter(hint.split("; ").filter(is_kept));
        return (!kept.is_empty()).then(|| format!("{HINT}{}", kept.join("; ")));
    }
    // A traceback may lead into a library.
    let frame = line.split_once("File \"").and_then(|(_, rest)| rest.split_once('"'));
    let path = frame.map(|(path, _)| Path::new(path)).filter(|path| path.is_absolute());
    Some(match path.and_then(|path| path.to_str().zip(path.file_name()?.to_str())) {
        Some((path, name)) => line.replacen(path, name, 1),
        None => line.to_owned(),
    })
}
