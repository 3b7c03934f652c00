//! From a file's bytes to UTF-8, whatever saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};

pub const NOT_UTF_8: &str = "the line is not UTF-8 text; save the file as UTF-8";
pub const MIXED: &str = "PowerShell's >> mixes encodings so, and Add-Content does not";
/// How much of a file's start tells what it is.
const HEAD: u64 = 512;
const MARKUP: &str = "a web page or an XML document; save the table as CSV, or fetch the raw file";
const PICTURE: &str = "a picture; save its content as plain text";
const PICKLE: &str = "a Python pickle; save it as CSV or text";
const UTF_32: &str = "UTF-32 text; save it as UTF-8";

/// How files that are not text begin, and what to say of each.
const BINARY: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "an Excel 97 workbook or another Office file; save it as CSV or text"),
    (b"\x1f\x8b", "a gzip archive; unpack it first"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"BZh91AY", "a bzip2 archive; unpack it first"),
    (b"Rar!\x1a", "a RAR archive; unpack it first"),
    (b"%PDF-", "a PDF document; save its content as plain text"),
    (b"{\\rtf", "a rich text document; save it as plain text"),
    (b"PAR1", "a Parquet file; save it as CSV"),
    (b"ARROW1", "a Feather file; save it as CSV"),
    (b"\x89HDF", "an HDF5 file; save it as CSV"),
    (b"\x93NUMPY", "a NumPy array; save it as CSV"),
    (b"SQLite format", "an SQLite database; export the table as CSV"),
    (b"\x80\x04", PICKLE),
    (b"\x80\x05", PICKLE),
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"<?xml", MARKUP),
    (b"<!DOCTYPE", MARKUP),
    (b"<!doctype", MARKUP),
    (b"<html", MARKUP),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
];

/// Opens UTF-8 or UTF-16 text, with or without a byte order mark; `-` is standard input.
/// Bytes that are neither come out as they are, for the caller to judge.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let failure = |cause: &dyn std::fmt::Display| Error::file("read", path, cause);
    let mut source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if path.is_dir() => return Err(failure(&"it is a folder")),
        _ => Box::new(File::open(path).map_err(|cause| failure(&cause))?),
    };
    let mut head = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut head).map_err(|cause| failure(&cause))?;
    let mark = byte_order_mark(&head).map_err(|kind| failure(&format!("it is {kind}")))?;
    Ok(decoded(Cursor::new([mark, &head].concat()).chain(source)))
}

/// Refuses a file that UTF-8 cannot be appended to, and says what it is.
pub fn require_utf_8(start: &[u8]) -> Result<(), String> {
    // A crash can leave zeros where a file's end was to be.
    let written = start.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let head = &start[..written.min(HEAD as usize)];
    let mark = byte_order_mark(head).map_err(|kind| format!("it is {kind}"))?;
    if !mark.is_empty() || has_utf_16_mark(head) {
        return Err("it is UTF-16 text, which cannot be added to; save it as UTF-8".to_owned());
    }
    Ok(())
}

fn has_utf_16_mark(head: &[u8]) -> bool {
    head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff")
}

/// Standard input, once it has begun. Its first line may be shorter than a byte order mark, so one
/// is waited for only after a byte that could start it.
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

/// The mark that UTF-16 without one needs in front; or what the file is, if it is not text.
fn byte_order_mark(head: &[u8]) -> Result<&'static [u8], &'static str> {
    let content = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    if let Some((_, kind)) = BINARY.iter().find(|(start, _)| content.starts_with(start)) {
        return Err(kind);
    } else if head.get(257..262) == Some(b"ustar") {
        return Err("a tar archive; unpack it first");
    }
    if !head.contains(&0) || has_utf_16_mark(head) || starts_with_a_line_of_text(head) {
        return Ok(b"");
    }
    // In UTF-16 text that is mostly ASCII, every other byte is zero.
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match [zeros(0), zeros(1)].map(|zeros| zeros * 4 > head.len()) {
        [false, true] => Ok(b"\xff\xfe"),
        [true, false] => Ok(b"\xfe\xff"),
        _ => Err("a binary file; save it as plain text in UTF-8"),
    }
}

/// If so, zeros further on are a fault of their own line.
fn starts_with_a_line_of_text(head: &[u8]) -> bool {
    let end = head.iter().position(|&byte| byte == b'\n');
    let line = end.and_then(|end| str::from_utf8(&head[..end]).ok()).unwrap_or_default();
    line.len() > 1 && !line.contains(|c: char| c.is_control() && !c.is_whitespace())
}
