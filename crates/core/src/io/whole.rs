//! Files with a syntax of their own, which are read whole.

use std::io::{BufRead, Read};
use std::path::Path;

use super::decode;
use crate::error::{Error, Result, refuse};
use crate::text::size;

/// A file's text with `\n` for every line end. Lines of comment are left empty, so that the others
/// keep their numbers. A file may be large, so it is held only once.
pub fn read_whole(path: &Path, max_bytes: u64) -> Result<String> {
    let mut reader = decode::open(path)?.take(max_bytes + 1);
    let expected = path.metadata().map_or(0, |file| file.len().min(max_bytes));
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.read_to_end(&mut bytes).map_err(|cause| Error::file("read", path, cause))?;
    if bytes.len() as u64 > max_bytes {
        return Err(Error::file("read", path, format!("it is larger than {}", size(max_bytes))));
    }
    bytes.retain_mut(line_tidier(true));
    text(bytes, path)
}

/// As [`read_whole`], less the indentation, which is most of a large JSON file. `None` if what is
/// left is longer than `max_bytes`.
pub fn read_json(path: &Path, max_bytes: u64) -> Result<Option<String>> {
    /// Bounds the reading of endless whitespace, which is at most two thirds of a file that we
    /// wrote.
    const MAX_READ_PER_KEPT: u64 = 8;
    let mut reader = decode::open(path)?.take(max_bytes.saturating_mul(MAX_READ_PER_KEPT));
    let (mut bytes, mut keep) = (Vec::new(), line_tidier(false));
    loop {
        let piece = reader.fill_buf().map_err(|cause| Error::file("read", path, cause))?;
        let mut piece = piece.to_vec();
        if piece.is_empty() {
            bytes.shrink_to_fit();
            return (reader.limit() > 0).then(|| text(bytes, path)).transpose();
        }
        reader.consume(piece.len());
        piece.retain_mut(&mut keep);
        if (bytes.len() + piece.len()) as u64 > max_bytes {
            return Ok(None);
        } else if bytes.capacity() - bytes.len() < piece.len() {
            // Doubling could overshoot the cap by as much again.
            bytes.reserve_exact(piece.len() + bytes.len() / 8);
        }
        bytes.append(&mut piece);
    }
}

/// How a file begins, without blanks or comments: enough to tell its kind.
pub fn read_start(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = decode::open(path)?.take(1 << 16).read_to_end(&mut bytes);
    read.map_err(|cause| Error::file("read", path, cause))?;
    bytes.retain_mut(line_tidier(false));
    Ok(String::from_utf8_lossy(&bytes).split_whitespace().collect())
}

fn text(mut bytes: Vec<u8>, path: &Path) -> Result<String> {
    // DOS ends a file with ^Z.
    bytes.pop_if(|last| *last == 0x1a);
    String::from_utf8(bytes).or_else(|error| {
        let is_not_utf_8 = |line: &[u8]| {
            let before_comment = line.split(|&byte| byte == b'#').next().unwrap_or_default();
            str::from_utf8(before_comment).is_err()
        };
        match error.as_bytes().split(|&byte| byte == b'\n').position(is_not_utf_8) {
            Some(above) => refuse!("{}:{}: {}", path.display(), above + 1, decode::NOT_UTF_8),
            None => Ok(String::from_utf8_lossy(error.as_bytes()).into_owned()),
        }
    })
}

/// As [`read_whole`], with advice for when there is no such file.
pub fn read_whole_or_advise(path: &Path, max_bytes: u64, advice: &str) -> Result<String> {
    let is_missing = path != Path::new("-") && !path.exists();
    let advise =
        |error| if is_missing { Error::input(format!("{error}; {advice}")) } else { error };
    read_whole(path, max_bytes).map_err(advise)
}

/// A filter that is given each byte in turn, and says whether to keep it.
fn line_tidier(keeps_indentation: bool) -> impl FnMut(&mut u8) -> bool {
    let (mut after_carriage_return, mut is_blank, mut is_comment) = (false, true, false);
    move |byte| {
        let ends_again = after_carriage_return && *byte == b'\n';
        after_carriage_return = *byte == b'\r';
        match *byte {
            b'\r' | b'\n' => (*byte, is_blank, is_comment) = (b'\n', true, false),
            b' ' | b'\t' if is_blank && !keeps_indentation => return false,
            b' ' | b'\t' => {}
            b'#' | b'%' if is_blank => is_comment = true,
            _ => is_blank = false,
        }
        !ends_again && !is_comment
    }
}
