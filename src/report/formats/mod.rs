//! The output formats.

pub mod csv;
pub mod dot;
pub mod games;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod text;

pub use dot::{Drawing, Vertex};
pub use games::ExportedGame;
pub use junit::TestCase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Html,
    Dot,
    Junit,
    Ggf,
    Sgf,
}

/// Each format's name, and the file extensions that imply it.
const NAMES: &[(Format, &str, &[&str])] = &[
    (Format::Text, "text", &[]),
    (Format::Json, "json", &["json"]),
    (Format::Csv, "csv", &["csv"]),
    (Format::Markdown, "markdown", &["md", "markdown"]),
    (Format::Html, "html", &["html", "htm"]),
    (Format::Dot, "dot", &["dot", "gv"]),
    (Format::Junit, "junit", &["xml"]),
    (Format::Ggf, "ggf", &["ggf"]),
    (Format::Sgf, "sgf", &["sgf"]),
];

impl Format {
    /// What a report with a page of its own offers.
    pub const WITH_PAGE: &[Self] = &[Self::Text, Self::Json, Self::Csv, Self::Markdown, Self::Html];

    pub const WITH_PAGE_AND_JUNIT: &[Self] =
        &[Self::Text, Self::Json, Self::Csv, Self::Markdown, Self::Html, Self::Junit];

    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Text | Self::Markdown | Self::Html)
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let named = NAMES.iter().find(|entry| entry.1.eq_ignore_ascii_case(name));
        named.map(|entry| entry.0).or_else(|| Self::from_extension(name))
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_lowercase();
        NAMES.iter().find(|entry| entry.2.contains(&extension.as_str())).map(|entry| entry.0)
    }
}
