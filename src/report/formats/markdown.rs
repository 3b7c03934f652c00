//! GitHub-flavoured Markdown.

use tttbench_core::text::printable;

use crate::report::diagram::side_by_side;
use crate::report::{Block, Document, Table};

pub fn render(document: &Document) -> String {
    let title = (!document.title.is_empty()).then(|| format!("## {}\n", escape(&document.title)));
    let fact =
        |(name, value): &(String, String)| format!("- **{}**: {}\n", escape(name), escape(value));
    let blocks = document.still_blocks().map(|block| match block {
        Block::Heading(heading) => format!("### {}\n", escape(heading)),
        Block::Text(text) => Vec::from_iter(text.lines().map(prose)).join("\\\n") + "\n",
        Block::Facts(facts) => facts.iter().map(fact).collect(),
        Block::Table(content) => table(content),
        Block::Boards(diagrams) => code(&side_by_side(diagrams).join("\n")),
        Block::Game(..) => String::new(),
    });
    Vec::from_iter(title.into_iter().chain(blocks)).join("\n")
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut lines: Vec<String> =
        table.lines().map(|row| line(row.iter().map(|cell| escape(cell)).collect())).collect();
    let rule = |column| if table.word_columns.contains(&column) { "---" } else { "--:" }.to_owned();
    lines.insert(1, line((0..table.header.len()).map(rule).collect()));
    lines.concat()
}

/// Fixed-width text, in a fence longer than any run of backticks within it.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).fold(2, usize::max);
    let fence = "`".repeat(longest_run + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}

/// A line of a paragraph, whose start must not read as a list, a rule or code.
fn prose(line: &str) -> String {
    let mut line = escape(line.trim());
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.starts_with(". ") || after_digits.starts_with(") ");
    if is_numbered || line.starts_with(['-', '+', '=']) {
        line.insert(line.len() - after_digits.len(), '\\');
    }
    line
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        if "\\`*_[]<>|#&~$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
