//! From a file's bytes to UTF-8, whatever saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};

pub const NOT_UTF_8: &str = "the line is not UTF-8 text; save the file as UTF-8";
pub const MIXED: &str = "PowerShell's >> mixes encodings so, and Add-Content does not";
/// How many bytes of a file's start are read to find its encoding.
const HEAD: u64 = 512;
const BINARY: &str = "it is a binary file; save it as plain text in UTF-8. \
                      Save a workbook as CSV, and unpack an archive";

/// Opens UTF-8 or UTF-16 text, with or without a byte order mark; `-` is standard input.
/// Bytes that are neither come out as they are, for the caller to judge.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    open_marked(path).map(|(text, _)| text)
}

/// As [`open`], and whether the file's first bytes show that it is Unicode.
pub fn open_marked(path: &Path) -> Result<(Box<dyn BufRead>, bool)> {
    let failure = |cause: &dyn std::fmt::Display| Error::file("read", path, cause);
    let mut source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if path.is_dir() => return Err(failure(&"it is a folder")),
        _ => Box::new(File::open(path).map_err(|cause| failure(&cause))?),
    };
    let mut head = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut head).map_err(|cause| failure(&cause))?;
    let mark = missing_mark(&head).map_err(|cause| failure(&cause))?;
    let head = [mark, &head].concat();
    let is_marked = encoding_rs::Encoding::for_bom(&head).is_some();
    Ok((decoded(Cursor::new(head).chain(source)), is_marked))
}

/// Refuses a file that UTF-8 cannot be appended to, and says what it is.
pub fn require_utf_8(start: &[u8]) -> Result<(), String> {
    // A crash can leave zeros where a file's end was to be.
    let written = start.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let head = &start[..written.min(HEAD as usize)];
    if !missing_mark(head)?.is_empty() || has_utf_16_mark(head) {
        return Err("it is UTF-16 text, which cannot be added to; save it as UTF-8".to_owned());
    }
    Ok(())
}

fn has_utf_16_mark(head: &[u8]) -> bool {
    head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff")
}

/// Standard input, after waiting for its first byte. The decoder waits for three bytes, which is
/// more than a short line has, so it is used only if that byte could start a byte order mark.
pub fn keyboard() -> Box<dyn BufRead> {
    let mut input = io::stdin().lock();
    match input.fill_buf() {
        // A terminal reports its end only once.
        Ok([]) => Box::new(io::empty()),
        Ok([0xef | 0xfe | 0xff, ..]) => decoded(input),
        _ => Box::new(input),
    }
}

/// Decodes by the byte order mark alone, and so waits for no more than its three bytes.
pub fn decoded(bytes: impl Read + 'static) -> Box<dyn BufRead> {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Box::new(BufReader::with_capacity(1 << 16, decoder))
}

/// The byte order mark to put in front of UTF-16 that has none, or why the file cannot be read.
fn missing_mark(head: &[u8]) -> Result<&'static [u8], &'static str> {
    if head.starts_with(b"\xff\xfe\0\0") || head.starts_with(b"\0\0\xfe\xff") {
        return Err("it is UTF-32 text; save it as UTF-8");
    }
    if !head.contains(&0) || has_utf_16_mark(head) || starts_with_a_line_of_text(head) {
        return Ok(b"");
    }
    // In UTF-16 text that is mostly ASCII, every other byte is zero.
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match [zeros(0), zeros(1)].map(|zeros| zeros * 4 > head.len()) {
        [false, true] => Ok(b"\xff\xfe"),
        [true, false] => Ok(b"\xfe\xff"),
        _ => Err(BINARY),
    }
}

/// If so, the file is text, and a zero byte further on is reported with its line.
fn starts_with_a_line_of_text(head: &[u8]) -> bool {
    let end = head.iter().position(|&byte| byte == b'\n');
    let line = end.and_then(|end| str::from_utf8(&head[..end]).ok()).unwrap_or_default();
    line.len() > 1 && !line.contains(|c: char| c.is_control() && !c.is_whitespace())
}
