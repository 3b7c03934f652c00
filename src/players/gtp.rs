//! What an engine says in the Go Text Protocol.

pub enum Reply<'a> {
    /// What follows the `=`.
    Done(&'a str),
    Refused,
}

impl<'a> Reply<'a> {
    /// A greeting, or the blank line that ends a reply, is none.
    pub fn parse(line: &'a str) -> Option<Self> {
        let done = line.strip_prefix('=').map(|answer| Self::Done(answer.trim()));
        done.or(line.starts_with('?').then_some(Self::Refused))
    }
}
