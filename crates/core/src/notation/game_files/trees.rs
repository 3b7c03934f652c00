//! The syntax that SGF and GGF share: `(;KEY[value]...)` for each game.

use sgf_parse::GameTree;

use super::{Entries, WrittenGame, ggf, require_text, sgf};
use crate::error::{Error, Result, refuse};
use crate::io::Line;

/// The parser's tree is as deep as the game is long, and is dropped by recursion.
const MAX_NODES: usize = 2000;
const GGF_NAME: &str = "gm[othello]";

/// Each property of a game's main line, with its values.
pub struct Properties(pub Vec<(String, Vec<String>)>);

impl Properties {
    pub fn first(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == key)?.1.first().map(|value| value.trim())
    }

    /// Black's lead in discs, from a result in which the komi `KM` has been given to White.
    pub fn margin(&self, result: f64) -> Option<i32> {
        match self.first("KM").and_then(|komi| komi.parse::<f64>().ok()) {
            // The result and the komi are rounded to different numbers of digits.
            Some(komi) => Some((result + komi).round() as i32),
            None => (result.fract() == 0.0).then_some(result as i32),
        }
    }

    /// The seat of each move.
    pub fn seats(&self) -> Vec<usize> {
        self.0.iter().filter_map(|(key, _)| ["B", "W"].iter().position(|own| own == key)).collect()
    }

    /// The moves of both sides, in order.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(key, _)| key == "B" || key == "W")
            .filter_map(|(_, values)| Some(&**values.first()?))
    }
}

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

/// The properties of one game, and whether it is GGF.
pub fn properties(text: &str) -> Result<(Properties, bool)> {
    if text.matches(';').count() > MAX_NODES {
        refuse!("it has over {MAX_NODES} nodes, with its variations");
    }
    // GGF names its game, where the parser wants a number.
    let name = text.to_ascii_lowercase().find(GGF_NAME);
    let mut text = text.to_owned();
    name.inspect(|&at| text.replace_range(at..at + GGF_NAME.len(), "GM[2]"));
    let trees = sgf_parse::parse(&text).or_else(|cause| {
        require_text(&text)?;
        refuse!("it is damaged ({cause})")
    })?;
    let Some(GameTree::Unknown(root)) = trees.first() else {
        refuse!("it is of Go, or has no GM property to name its game");
    };
    let all = root.main_variation().flat_map(|node| node.properties());
    let properties = Properties(all.map(|property| split(&property.to_string())).collect());
    Ok((properties, name.is_some()))
}

fn split(property: &str) -> (String, Vec<String>) {
    let (key, values) = property.split_once('[').unwrap_or((property, ""));
    let values = values.strip_suffix(']').unwrap_or(values).split("][");
    let unescaped =
        |value: &str| value.replace("\\]", "]").replace("\\:", ":").replace("\\\\", "\\");
    (key.to_owned(), values.map(unescaped).collect())
}
