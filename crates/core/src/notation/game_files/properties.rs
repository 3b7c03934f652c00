//! The properties of one game of SGF or GGF: `(;KEY[value]...)`.

use super::require_text;
use crate::error::{Result, refuse};
use sgf_parse::GameTree;

/// The parser's tree is as deep as the game is long, and is dropped by recursion.
const MAX_NODES: usize = 2000;

pub const GGF_NAME: &str = "gm[othello]";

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
