//! Prose with parts that depend on its reader: options, which each front end spells in its own way,
//! and the players' marks.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::ops::{AddAssign, Deref, Range};

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrontEnd {
    #[default]
    CommandLine,
    Python,
    Rust,
}

/// It dereferences to the text that data and stored files have: with the command line's flags, and
/// `o` as the first player. It has no `Display`, since `format!` would lose its parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Message {
    text: String,
    /// In order, and none overlaps another.
    parts: Vec<(Range<usize>, Part)>,
}

/// What may stand in place of a stretch of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Option {
        python: String,
        rust: String,
    },
    Marks {
        x_first: String,
    },
    /// It has no text, and says which position its line describes.
    Position(Box<WrittenPosition>),
}

/// A position in the game's own notation, from which a page can draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenPosition {
    /// From the start of the game.
    Moves(String),
    Board(String),
}

/// As `format!`, but each `{}` takes a [`Message`] or a text, and keeps its parts.
#[macro_export]
macro_rules! compose_message {
    ($format:literal $(, $part:expr)* $(,)?) => {{
        let draft = $crate::message::Draft::default();
        draft.write(format_args!($format $(, draft.hole($part.into()))*));
        draft.finish()
    }};
}
pub use compose_message as message;

/// An option, by the name of the request's field.
pub fn option(name: &str) -> Message {
    Message::by_front_end([&flag(name), &format!("`{name}`"), &format!("`.{name}()`")])
}

/// A switch that is on.
pub fn switch(name: &str) -> Message {
    Message::by_front_end([&flag(name), &format!("`{name}=True`"), &format!("`.{name}()`")])
}

/// An option with a value: a word, a number, or a placeholder in capitals.
pub fn option_with(name: &str, value: impl Display) -> Message {
    let value = value.to_string();
    let code =
        if value.contains(char::is_lowercase) { format!("{value:?}") } else { value.clone() };
    let (python, rust) = (format!("`{name}={code}`"), format!("`.{name}({code})`"));
    Message::by_front_end([&format!("{} {value}", flag(name)), &python, &rust])
}

fn flag(name: &str) -> String {
    match name {
        "threads" => "-j".to_owned(),
        "rounds" => "-n".to_owned(),
        _ => format!("--{}", name.replace('_', "-")),
    }
}

impl Message {
    /// A phrase for the command line, for Python and for Rust.
    pub fn by_front_end([flags, python, rust]: [&str; 3]) -> Self {
        Self::of_part(flags, Part::Option { python: python.to_owned(), rust: rust.to_owned() })
    }

    /// A text in which `o` moves first, and the same in which `x` does.
    pub fn by_marks(o_first: &str, x_first: &str) -> Self {
        Self::of_part(o_first, Part::Marks { x_first: x_first.to_owned() })
    }

    /// An empty message, which carries a position to whoever shows the line that it is put in.
    pub fn about(position: WrittenPosition) -> Self {
        Self::of_part("", Part::Position(Box::new(position)))
    }

    /// The first position that the message carries, and the text without that line.
    pub fn position(&self) -> Option<(&WrittenPosition, String)> {
        self.parts.iter().find_map(|(at, part)| {
            let Part::Position(position) = part else { return None };
            let (before, after) = self.text.split_at(at.start);
            let before = before.rsplit_once('\n').map_or("", |(lines, _)| lines);
            let after = after.find('\n').map_or("", |end| &after[end..]);
            Some((&**position, format!("{before}{after}")))
        })
    }

    fn of_part(text: &str, part: Part) -> Self {
        Self { text: text.to_owned(), parts: vec![(0..text.len(), part)] }
    }

    pub fn join(messages: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let join = |joined: Self, next: Self| message!("{}{separator}{}", joined, next);
        messages.into_iter().reduce(join).unwrap_or_default()
    }

    /// The message that `slice`, which is cut from this one's text, stands for.
    pub fn excerpt(&self, slice: &str) -> Self {
        let start = slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let inside = |(range, part): &(Range<usize>, Part)| {
            let range = range.start.checked_sub(start)?..range.end - start;
            (range.end <= slice.len()).then(|| (range, part.clone()))
        };
        Self { text: slice.to_owned(), parts: self.parts.iter().filter_map(inside).collect() }
    }

    pub(crate) fn spelled(&self, front_end: FrontEnd, is_x_first: bool) -> String {
        let mut text = self.text.clone();
        for (range, part) in self.parts.iter().rev() {
            let spelling = match (part, front_end) {
                (Part::Option { python, .. }, FrontEnd::Python) => python,
                (Part::Option { rust, .. }, FrontEnd::Rust) => rust,
                (Part::Marks { x_first }, _) if is_x_first => x_first,
                _ => continue,
            };
            text.replace_range(range.clone(), spelling);
        }
        text
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<T: Into<Self>> AddAssign<T> for Message {
    fn add_assign(&mut self, more: T) {
        let (Self { text, parts }, by) = (more.into(), self.text.len());
        self.parts.extend(parts.into_iter().map(|(at, part)| (at.start + by..at.end + by, part)));
        self.text += &text;
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, parts: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Cow<'_, str>> for Message {
    fn from(text: &Cow<str>) -> Self {
        text.to_string().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

/// What [`message!`] writes to. Plain text comes through the formatter, and each hole adds its
/// message directly when its turn comes.
#[derive(Default)]
pub struct Draft(RefCell<Message>);

impl Draft {
    pub fn hole(&self, message: Message) -> impl Display {
        fmt::from_fn(move |_| {
            *self.0.borrow_mut() += &message;
            Ok(())
        })
    }

    pub fn write(&self, arguments: fmt::Arguments) {
        _ = fmt::write(&mut &*self, arguments);
    }

    pub fn finish(&self) -> Message {
        self.0.take()
    }
}

impl fmt::Write for &Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().text += text;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_parts_are_spelled_anew() {
        let (typed, side) = ("--side o", Message::by_marks("o", "x"));
        let inner = message!("{} loses; try {}", side, option_with("side", "first"));
        let message = message!("é {typed}: {}, or {}", inner, switch("no_table"));
        assert_eq!(&*message, "é --side o: o loses; try --side first, or --no-table");
        assert_eq!(
            message.spelled(FrontEnd::Python, true),
            "é --side o: x loses; try `side=\"first\"`, or `no_table=True`"
        );
        let advice = message.excerpt(message.split([';', ',']).nth(1).unwrap());
        assert_eq!(advice.spelled(FrontEnd::Rust, false), " try `.side(\"first\")`");
    }
}
