//! The one door for text files that people bring.

use std::fmt;
use std::io::{BufRead, Read};
use std::path::Path;
use std::sync::Arc;

use super::{decode, size};
use crate::error::{Error, Result};

/// The longest line, and the largest file that is read whole.
const MOST_BYTES: usize = 1 << 20;

/// A line with something on it, trimmed. It displays as `file:number`, for [`Error::within`].
#[derive(Clone, Debug)]
pub struct Line {
    file: Arc<str>,
    pub number: u64,
    pub text: String,
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.number)
    }
}

/// The lines of a file as they are read, less blank ones and `#` and `%` comments.
pub struct Lines {
    reader: Box<dyn BufRead>,
    file: Arc<str>,
    number: u64,
    after_carriage_return: bool,
    verbatim: bool,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(decode::open(path)?, path.display().to_string().into()))
    }

    /// Standard input, for a dialogue: each line is given as soon as it has come.
    pub fn typed() -> Self {
        Self::new(decode::decoded(std::io::stdin()), "standard input".into())
    }

    /// What a person types, line by line. A blank line is an answer too, and one that is not text
    /// is left for the asker to refuse.
    pub fn answers() -> impl Iterator<Item = Result<String>> {
        let mut lines = Self::new(decode::keyboard(), "standard input".into());
        std::iter::from_fn(move || {
            let line = lines.read_line().map_err(|cause| Error::input(cause).within(&lines.file));
            let text = |bytes: Vec<u8>| without_comment(&String::from_utf8_lossy(&bytes)).into();
            line.map(|line| line.map(text)).transpose()
        })
    }

    fn new(reader: Box<dyn BufRead>, file: Arc<str>) -> Self {
        Self { reader, file, number: 0, after_carriage_return: false, verbatim: false }
    }

    /// For tables, whose cells may be empty or hold anything: only whole lines are comments, and
    /// lines keep their ends and their undecodable characters.
    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }

    /// The next line's bytes. LF, CRLF and a lone CR all end one.
    fn read_line(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf().map_err(|cause| cause.to_string())?;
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
            if line.len() > MOST_BYTES {
                return Err(format!("the line is longer than {}", size(MOST_BYTES as u64)));
            } else if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    fn next_text(&mut self) -> Result<Option<String>, String> {
        loop {
            self.number += 1;
            let Some(bytes) = self.read_line()? else { return Ok(None) };
            let whole = String::from_utf8_lossy(&bytes);
            // Files that were joined have byte order marks inside, and DOS ends a file with ^Z.
            let text = without_comment(whole.trim_matches(['\u{feff}', '\x1a'])).trim();
            if text.is_empty() {
                continue;
            } else if self.verbatim {
                return Ok(Some(whole.into_owned()));
            } else if text.contains(char::REPLACEMENT_CHARACTER) {
                return Err("the line is not UTF-8 text; save the file as UTF-8".to_owned());
            }
            return Ok(Some(text.to_owned()));
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        let text = self.next_text().transpose()?;
        let line = |text| Line { file: self.file.clone(), number: self.number, text };
        Some(text.map(line).map_err(|cause| Error::input(cause).within(line(String::new()))))
    }
}

/// A comment starts a line or follows a space, outside quotation marks.
fn without_comment(line: &str) -> &str {
    let (mut after_space, mut quote) = (true, None);
    for (index, c) in line.char_indices() {
        match (c, quote) {
            ('#' | '%' | '＃', None) if after_space => return &line[..index],
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(opening)) if c == opening => quote = None,
            _ => {}
        }
        after_space = c.is_whitespace();
    }
    line
}

/// A small file with a syntax of its own, whole, with `\n` for every line end.
pub fn read_whole(path: &Path, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let mut reader = decode::open(path)?.take(most_bytes.saturating_add(1));
    reader.read_to_end(&mut bytes).map_err(|cause| Error::file("read", path, cause))?;
    if bytes.len() as u64 > most_bytes {
        return Err(Error::file("read", path, format!("it is larger than {}", size(most_bytes))));
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Vec<(u64, String)>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Lines::open(file.path())?.map(|line| line.map(|line| (line.number, line.text))).collect()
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
        assert!(read(&vec![b'a'; MOST_BYTES]).is_ok());
        assert!(
            read(&vec![b'a'; MOST_BYTES + 1])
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
