//! Reads a text file line by line, whatever its encoding and line ends.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::decode;
use crate::error::{Error, Result, refuse};
use crate::text::size;

pub const LONGEST_LINE: usize = 1 << 20;
pub(super) const COMMENT_SIGNS: [char; 3] = ['#', '%', '＃'];
/// How much is read at a time, and how much of a file's start must show its format.
const CHUNK: u64 = 1 << 16;

/// A line with something on it. It displays as `file:number`, for [`Error::within`].
#[derive(Clone, Debug)]
pub struct Line {
    file: Arc<str>,
    pub number: u64,
    pub text: String,
    /// Whether it had bytes that are not UTF-8.
    is_lossy: bool,
}

impl Line {
    /// A place in a file, without its text.
    pub fn of_file(path: &Path, number: u64) -> Self {
        let file = path.display().to_string().into();
        Self { file, number, text: String::new(), is_lossy: false }
    }

    /// Another text with the same file and line number.
    pub fn with(&self, text: &str) -> Self {
        Self { file: self.file.clone(), text: text.to_owned(), ..*self }
    }

    /// Whether it is nothing but a comment.
    pub fn is_comment(&self) -> bool {
        is_blank_or_comment(&self.text)
    }

    /// Refuses bytes that are not UTF-8 anywhere in the line, for formats without trailing
    /// comments.
    pub fn require_utf_8(&self) -> Result<()> {
        if self.is_lossy { refuse!("{}", decode::NOT_UTF_8) } else { Ok(()) }
    }

    /// Trimmed, and without its comment. Only the comment may be in another encoding.
    pub fn bare(self) -> Result<Self> {
        let text = without_comment(&self.text).trim();
        if text.contains(char::REPLACEMENT_CHARACTER) {
            refuse!("{self}: {}", decode::NOT_UTF_8);
        }
        Ok(if text.len() == self.text.len() { self } else { self.with(text) })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.number)
    }
}

/// The lines of a file as they are read, less those that are blank. They are not trimmed, and
/// comments are kept, since only the format knows whether a # is inside a value.
pub struct Lines {
    reader: Box<dyn BufRead>,
    file: Arc<str>,
    number: u64,
    after_carriage_return: bool,
    /// Whether a byte order mark settles the encoding, whatever the text may say of it.
    pub is_unicode: bool,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self> {
        let (reader, is_unicode) = decode::open_marked(path)?;
        Ok(Self { is_unicode, ..Self::new(reader, path.display().to_string().into()) })
    }

    /// The first lines that are not comments, trimmed. They stay unread.
    pub fn peek(&mut self) -> Result<Vec<String>> {
        let mut head = Vec::new();
        self.read_chunk(&mut head)?;
        let text = String::from_utf8_lossy(&head).replace('\u{feff}', "");
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(head).chain(rest));
        let lines = text.split(['\n', '\r']).filter(|line| !is_blank_or_comment(line));
        Ok(lines.map(|line| line.trim().to_owned()).collect())
    }

    /// Whether the file starts with a JSON object.
    pub fn is_json(&mut self) -> Result<bool> {
        Ok(self.peek()?.first().is_some_and(|line| line.starts_with('{')))
    }

    /// All the bytes, for a format that names its own encoding. `check` is called with the length
    /// so far.
    pub fn into_bytes(mut self, check: impl Fn(usize) -> Result<()>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while self.read_chunk(&mut bytes)? > 0 {
            check(bytes.len())?;
        }
        Ok(bytes)
    }

    fn read_chunk(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let read = self.reader.by_ref().take(CHUNK).read_to_end(bytes);
        read.map_err(|cause| Error::input(cause.to_string()).within(&self.file))
    }

    /// The lines of a file's text that has been decoded already.
    pub fn of_text(path: &Path, text: String) -> Self {
        Self::new(Box::new(Cursor::new(text)), path.display().to_string().into())
    }

    pub fn without_comments(self) -> impl Iterator<Item = Result<Line>> {
        self.filter(|line| !line.as_ref().is_ok_and(Line::is_comment))
    }

    /// Standard input, for a dialogue: each line is given as soon as it has come.
    pub fn typed() -> impl Iterator<Item = Result<Line>> {
        Self::commands().map(|line| line?.bare())
    }

    /// As [`Self::typed`], for another program's commands, in which a # may be text and bytes need
    /// not be UTF-8.
    pub fn commands() -> impl Iterator<Item = Result<Line>> {
        Self::new(decode::decoded(io::stdin()), "standard input".into()).without_comments()
    }

    /// What a person types, line by line. A blank line is an answer too, and one that is not text
    /// is left for the caller to refuse.
    pub fn answers() -> impl Iterator<Item = Result<String>> {
        let mut lines = Self::new(decode::keyboard(), "standard input".into());
        std::iter::from_fn(move || {
            let line = lines.read_line().map_err(|error| error.within(&lines.file));
            let text = |bytes: Vec<u8>| without_comment(&String::from_utf8_lossy(&bytes)).into();
            line.map(|line| line.map(text)).transpose()
        })
    }

    fn new(reader: Box<dyn BufRead>, file: Arc<str>) -> Self {
        Self { reader, file, number: 0, after_carriage_return: false, is_unicode: false }
    }

    /// The next line's bytes. LF, CRLF and a lone CR all end one.
    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf().map_err(|cause| Error::input(cause.to_string()))?;
            let Some(&first) = buffer.first() else {
                return Ok((!line.is_empty()).then_some(line));
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if line.len() > LONGEST_LINE {
                return Err(too_long());
            } else if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// The next line, and whether it had bytes that are not UTF-8.
    fn next_text(&mut self) -> Result<Option<(String, bool)>> {
        loop {
            self.number += 1;
            let Some(bytes) = self.read_line()? else { return Ok(None) };
            let whole = String::from_utf8_lossy(&bytes);
            // Files that were joined have byte order marks inside, and DOS ends a file with ^Z.
            let text = whole.trim_matches(['\u{feff}', '\x1a']);
            if text.trim().is_empty() {
                continue;
            } else if text.contains('\0') && !text.contains("\0\0") && !is_blank_or_comment(text) {
                refuse!("the line has zero bytes, as UTF-16 does; {}", decode::MIXED);
            }
            return Ok(Some((text.to_owned(), matches!(whole, Cow::Owned(_)))));
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        let text = self.next_text().transpose()?;
        let line = |(text, is_lossy)| Line {
            file: self.file.clone(),
            number: self.number,
            text,
            is_lossy,
        };
        Some(text.map(line).map_err(|error| error.within(line(Default::default()))))
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| COMMENT_SIGNS.contains(&first))
}

/// A comment starts a line or follows a space, outside quotation marks.
fn without_comment(line: &str) -> &str {
    if !COMMENT_SIGNS.iter().any(|&sign| line.contains(sign)) {
        return line;
    }
    let (mut after_space, mut quote) = (true, None);
    for (index, c) in line.char_indices() {
        match (c, quote) {
            (_, None) if after_space && COMMENT_SIGNS.contains(&c) => return &line[..index],
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(opening)) if c == opening => quote = None,
            _ => {}
        }
        after_space = c.is_whitespace();
    }
    line
}

/// Refuses what a spreadsheet leaves in place of a formula that failed. It would pass for a
/// comment.
pub(super) fn refuse_formula_error(text: &str) -> Result<()> {
    const ERRORS: [&str; 6] = ["#NAME?", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#N/A"];
    match ERRORS.iter().find(|error| text.starts_with(**error)) {
        Some(error) => refuse!(
            "{error} is a spreadsheet's error; a cell that starts with - or = is taken for a formula unless its column is formatted as text"
        ),
        None => Ok(()),
    }
}

pub fn too_long() -> Error {
    Error::input(format!("the line is longer than {}", size(LONGEST_LINE as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Vec<(u64, String)>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Lines::open(file.path())?
            .without_comments()
            .map(|line| line?.bare().map(|line| (line.number, line.text)))
            .collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let expected = vec![(2, "a1 〇".to_owned()), (4, "run 'a #b' c#2".to_owned())];
        for end in ["\n", "\r\n", "\r"] {
            let text = ["% title", " a1 〇 # note", "", "run 'a #b' c#2"].join(end);
            for text in [format!("\u{feff}{text}{end}"), text] {
                let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.as_bytes(), &little, &big] {
                    assert_eq!(read(bytes).unwrap(), expected);
                }
            }
        }
    }

    #[test]
    fn another_encoding_does_no_harm_in_a_comment_and_is_named_elsewhere() {
        assert_eq!(read(b"a1 # \x82\xa0\xe9").unwrap(), [(1, "a1".to_owned())]);
        assert!(
            read(b"a1\n\x82\xa0").unwrap_err().to_string().contains(":2: the line is not UTF-8")
        );
    }

    #[test]
    fn a_line_may_have_a_mebibyte_and_no_more() {
        assert!(read(&vec![b'a'; LONGEST_LINE]).is_ok());
        assert!(
            read(&vec![b'a'; LONGEST_LINE + 1])
                .unwrap_err()
                .to_string()
                .contains("longer than 1 MiB")
        );
    }

    #[test]
    fn binary_files_are_named() {
        assert!(read(b"PK\x03\x04\0\0").unwrap_err().to_string().contains("a workbook"));
        assert!(read(&[0; 64]).unwrap_err().to_string().contains("a binary file"));
    }
}
