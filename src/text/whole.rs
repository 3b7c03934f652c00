//! Files with a syntax of their own, which are read whole.

use std::io::Read;
use std::path::Path;

use super::{decode, size};
use crate::error::{Error, Result, refuse};

/// A file's text with `\n` for every line end. Lines of comment are left empty, so that the others
/// keep their numbers. A file may be large, so it is held only once.
pub fn read_whole(path: &Path, most_bytes: u64) -> Result<String> {
    let mut reader = decode::open(path)?.take(most_bytes + 1);
    let expected = path.metadata().map_or(0, |file| file.len().min(most_bytes));
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.read_to_end(&mut bytes).map_err(|cause| Error::file("read", path, cause))?;
    if bytes.len() as u64 > most_bytes {
        return Err(Error::file("read", path, format!("it is larger than {}", size(most_bytes))));
    }
    // DOS ends a file with ^Z.
    bytes.pop_if(|last| *last == 0x1a);
    tidy_lines(&mut bytes);
    String::from_utf8(bytes).or_else(|error| {
        let is_foreign = |line: &[u8]| {
            line.split(|&byte| byte == b'#')
                .next()
                .is_some_and(|code| str::from_utf8(code).is_err())
        };
        match error.as_bytes().split(|&byte| byte == b'\n').position(is_foreign) {
            Some(above) => refuse!("{}:{}: {}", path.display(), above + 1, decode::NOT_UTF_8),
            None => Ok(String::from_utf8_lossy(error.as_bytes()).into_owned()),
        }
    })
}

/// As [`read_whole`], with advice for when there is no such file.
pub fn read_whole_or_advise(path: &Path, most_bytes: u64, advice: &str) -> Result<String> {
    let is_missing = path != Path::new("-") && !path.exists();
    let advise =
        |error| if is_missing { Error::input(format!("{error}; {advice}")) } else { error };
    read_whole(path, most_bytes).map_err(advise)
}

fn tidy_lines(bytes: &mut Vec<u8>) {
    let (mut after_carriage_return, mut is_blank, mut is_comment) = (false, true, false);
    bytes.retain_mut(|byte| {
        let ends_again = after_carriage_return && *byte == b'\n';
        after_carriage_return = *byte == b'\r';
        match *byte {
            b'\r' | b'\n' => (*byte, is_blank, is_comment) = (b'\n', true, false),
            b' ' | b'\t' => {}
            b'#' | b'%' if is_blank => is_comment = true,
            _ => is_blank = false,
        }
        !ends_again && !is_comment
    });
}
