//! Small pieces of messages and reports.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, refuse};

/// Typed text with full-width letters, digits and spaces made ordinary, and trimmed.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.trim().into();
    }
    let visible = text.nfkc().filter(|c| !matches!(c, '\u{200b}' | '\u{feff}'));
    let ordinary: String = visible.map(|c| if c == '−' { '-' } else { c }).collect();
    ordinary.trim().to_owned().into()
}

/// Whether a character could control a terminal, or is one that XML forbids.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line of untrusted text, with whatever could control a terminal written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// Untrusted text for a message: in backticks, printable, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 100;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1234567` as `1,234,567`.
pub fn count(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 round`, `5,000 rounds`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A share from 0 to 1 as `88.3%`.
pub fn percent(share: f64) -> String {
    percent_digits(share, 1) + "%"
}

/// A share in percent, without the sign. Only 0 and 1 are shown as 0 and 100: what would round to
/// them is `<0.1` or `>99.9`.
pub fn percent_digits(share: f64, decimals: usize) -> String {
    let show = |percent: f64| format!("{percent:.decimals$}");
    let (digits, step) = (show(share * 100.0), 0.1f64.powi(decimals as i32));
    if share > 0.0 && digits == show(0.0) {
        format!("<{}", show(step))
    } else if share < 1.0 && digits == show(100.0) {
        format!(">{}", show(100.0 - step))
    } else {
        digits
    }
}

/// Bytes as `512 MiB` or `1.5 GiB`.
pub fn size(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => {
            let tenths = (bytes as f64 / (1u64 << shift) as f64 * 10.0).round();
            format!("{} {unit}", tenths / 10.0)
        }
        None => counted(bytes, "byte"),
    }
}

/// A time limit as it is typed: `400ms` or `10.1s`.
pub fn duration(time: Duration) -> String {
    match time.as_millis() {
        milliseconds @ ..1000 => format!("{milliseconds}ms"),
        milliseconds => format!("{}s", milliseconds as f64 / 1000.0),
    }
}

/// `a, b or c`, with `last` as the last joining word.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((tail, head)) if !head.is_empty() => format!("{} {last} {tail}", head.join(", ")),
        _ => items.concat(),
    }
}

/// `; did you mean a or b?` for the names nearest to a mistyped one, or nothing if none is near.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 3;
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name| (strsim::jaro_winkler(&typed, name), name);
    let mut near = Vec::from_iter(names.into_iter().map(likeness).filter(|near| near.0 > 0.8));
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearest = listed(near.iter().take(MOST).map(|near| near.1), "or");
    if near.is_empty() { String::new() } else { format!("; did you mean {nearest}?") }
}

/// The choice that was typed by its name. `what` says what the choices are.
pub fn one_of<T: Copy>(
    typed: &str,
    what: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let (wanted, names) = (plain(typed).to_lowercase(), || choices.iter().copied().map(name));
    let Some(place) = names().position(|name| name == wanted) else {
        let (known, hint) = (listed(names(), "and"), did_you_mean(&wanted, names()));
        refuse!("unknown {what} {} (there are {known}){hint}", quoted(typed));
    };
    Ok(choices[place])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_sized() {
        assert_eq!([count(0u8), count(999u16), count(549_946u32)], ["0", "999", "549,946"]);
        assert_eq!([size(1), size(3 << 29), size(1 << 20)], ["1 byte", "1.5 GiB", "1 MiB"]);
    }

    #[test]
    fn only_never_and_always_are_shown_as_0_and_100() {
        let shown = [0.0, 1e-12, 0.0006, 0.9994, 0.9996, 1.0].map(percent);
        assert_eq!(shown, ["0.0%", "<0.1%", "0.1%", "99.9%", ">99.9%", "100.0%"]);
        assert_eq!([0.004, 0.996].map(|share| percent_digits(share, 0)), ["<1", ">99"]);
    }

    #[test]
    fn escape_codes_become_text() {
        assert_eq!(printable("a\x1b[2J\nb"), "a\\u{1b}[2J\\nb");
        assert_eq!(printable("〇× C:\\bot"), "〇× C:\\bot");
    }

    #[test]
    fn full_width_text_reads_as_plain() {
        assert_eq!(plain("　ａｉ１４ "), "ai14");
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert_eq!(did_you_mean("prefect", ["perfect", "ai1"]), "; did you mean perfect?");
        assert_eq!(did_you_mean("zzz", ["perfect", "ai1"]), "");
    }
}
