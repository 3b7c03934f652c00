//! SGF's property `CA`, which names the encoding of its game.

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Result, refuse};
use crate::text::quoted;

/// The text of a file, with U+FFFD for what cannot be decoded. An encoding holds from the start of
/// the game that names it. It is needed before parsing, since a character's second byte may be `]`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut sections = vec![(0, &b"UTF-8"[..])];
    let mut node = 0;
    for at in 0..bytes.len() {
        match &bytes[at..] {
            [b'(', b';' | b'\n' | b'\r', ..] => node = at,
            [b']' | b';' | b' ' | b'\t' | b'\n' | b'\r', b'C', b'A', b'[', rest @ ..] => {
                let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_ ".contains(byte);
                if let (name @ [_, ..], [b']', ..]) =
                    rest.split_at(rest.iter().take_while(is_in_name).count())
                {
                    sections.push((node, name));
                }
            }
            _ => {}
        }
    }
    let ends = sections.iter().skip(1).map(|section| section.0).chain([bytes.len()]);
    let mut text = String::with_capacity(bytes.len());
    for (&(start, name), end) in sections.iter().zip(ends) {
        let section = &bytes[start..end];
        let encoding = match Encoding::for_label_no_replacement(name) {
            // `CA` could be read as ASCII, so the text is no UTF-16, whatever it says.
            Some(encoding) => encoding.output_encoding(),
            None if section.is_ascii() => UTF_8,
            None => refuse!(
                "CA names the unknown encoding {}; save the file as UTF-8, with CA[UTF-8]",
                quoted(&String::from_utf8_lossy(name))
            ),
        };
        text += &encoding.decode_without_bom_handling(section).0;
    }
    Ok(text)
}
