//! Plain text for the terminal.

use std::borrow::Cow;

use tttbench_core::text::printable;
use unicode_width::UnicodeWidthStr;

use crate::report::diagram::side_by_side;
use crate::report::{Block, Document, Table};

pub fn render(document: &Document) -> String {
    let shown = |line: &str| printable(line).into_owned();
    let mut lines = Vec::from_iter((!document.title.is_empty()).then(|| shown(&document.title)));
    let mut follows_heading = true;
    for block in document.still_blocks() {
        if !follows_heading {
            lines.push(String::new());
        }
        follows_heading = matches!(block, Block::Heading(_));
        match block {
            Block::Heading(heading) => lines.push(shown(heading)),
            Block::Text(text) => lines.extend(text.lines().map(shown)),
            Block::Facts(facts) => {
                let rows =
                    facts.iter().map(|(name, value)| vec![name.clone(), value.clone()]).collect();
                lines.extend(table(&Table { rows, word_columns: vec![0, 1], ..Table::default() }));
            }
            Block::Table(content) => lines.extend(table(content)),
            Block::Boards(diagrams) => lines.extend(side_by_side(diagrams)),
            Block::Game(..) => {}
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn table(table: &Table) -> Vec<String> {
    let rows: Vec<Vec<_>> = (table.lines().filter(|row| !row.is_empty()))
        .map(|row| row.iter().map(|cell| printable(cell)).collect())
        .collect();
    let widest = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
    let mut widths: Vec<usize> = (0..).map_while(widest).collect();
    if let (Some(least), [_, numbers @ ..]) = (table.fixed_width, &mut widths[..]) {
        numbers.fill(numbers.iter().copied().fold(least, usize::max));
    }
    let gap = if table.fixed_width.is_some() { " " } else { "  " };
    let pad = |(column, cell): (usize, &Cow<str>)| {
        let space = " ".repeat(widths[column] - cell.width());
        let is_words = table.word_columns.contains(&column);
        if is_words { format!("{cell}{space}") } else { format!("{space}{cell}") }
    };
    rows.iter().map(|row| Vec::from_iter(row.iter().enumerate().map(pad)).join(gap)).collect()
}
