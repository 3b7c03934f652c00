//! Cuts a file of SGF or GGF into its games.

use super::properties::properties;
use super::{Entries, WrittenGame, ggf, require_text, sgf};
use crate::error::{Error, Result};
use crate::io::Line;

pub fn begins_one(line: &str) -> bool {
    // Archives of GGF put a count in front.
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    line.starts_with("(;") || line.starts_with(';') && line.contains("GM[")
}

/// Splits the games before parsing them, so that a damaged one spoils no other.
pub fn read(lines: Vec<Line>) -> Entries {
    let mut entries = Entries::new();
    let (mut open, mut depth, mut is_in_value, mut is_escaped) =
        (None::<(Line, String)>, 0, false, false);
    let (mut previous, mut is_stray) = (' ', false);
    let cut_off = |(line, _)| (line, Err(Error::input("it is cut off before its closing bracket")));
    for line in &lines {
        if line.is_comment() && !is_in_value {
            continue;
        } else if line.text.trim_start().starts_with("(;GM[")
            || line.text.trim_start().starts_with("(;FF[")
        {
            entries.extend(open.take().map(cut_off));
            (depth, is_in_value) = (0, false);
        }
        for c in line.text.chars().chain(['\n']) {
            let is_property = c == '[' && previous.is_ascii_uppercase();
            previous = c;
            if depth == 0 && c != '(' {
                if is_property && !std::mem::replace(&mut is_stray, true) {
                    entries
                        .push((line.with(""), Err(Error::input("it lacks its opening bracket"))));
                }
                continue;
            }
            is_stray = false;
            open.get_or_insert_with(|| (line.with(""), String::new())).1.push(c);
            match c {
                _ if std::mem::take(&mut is_escaped) => {}
                '\\' => is_escaped = is_in_value,
                '[' | ']' => is_in_value = c == '[',
                '(' if !is_in_value => depth += 1,
                ')' if !is_in_value => depth -= 1,
                _ => {}
            }
            entries.extend(open.take_if(|_| depth == 0).map(|(line, text)| (line, game(&text))));
        }
    }
    entries.extend(open.map(cut_off));
    entries
}

fn game(text: &str) -> Result<WrittenGame> {
    let (properties, is_ggf) = properties(text)?;
    // As in every format, a comment may be in any encoding.
    for (_, values) in properties.0.iter().filter(|(key, _)| key != "C" && key != "GC") {
        values.iter().try_for_each(|value| require_text(value)).map_err(|error| match is_ggf {
            true => error,
            false => Error::input(format!("{error}, or name its encoding, as in CA[GB2312]")),
        })?;
    }
    if is_ggf { ggf::read(&properties) } else { sgf::read(&properties) }
}
