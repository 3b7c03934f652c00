//! JSON that is safe to print on a terminal.

use serde::Serialize;
use tttbench_core::text::is_unprintable;

pub fn render<R: Serialize + ?Sized>(report: &R) -> String {
    let json = serde_json::to_string_pretty(report).expect("results have only text keys") + "\n";
    // JSON itself asks for escapes only below the space.
    let is_left_raw = |c: char| c > '~' && is_unprintable(c);
    if json.is_ascii() && !json.contains('\x7f') || !json.contains(is_left_raw) {
        return json;
    }
    let escape = |c| if is_left_raw(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escape).collect()
}

/// Two objects that [`render`] wrote, as one with the fields of both.
pub fn joined(first: String, second: &str) -> String {
    match (first.strip_suffix("\n}\n"), second.strip_prefix("{\n")) {
        (Some(first), Some(second)) => format!("{first},\n{second}"),
        _ => first,
    }
}
