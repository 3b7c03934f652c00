//! Plain text for the terminal.

use unicode_width::UnicodeWidthStr;

use crate::report::diagram::side_by_side;
use crate::report::{Block, Document, Table};
use crate::text::printable;

pub fn render(document: &Document) -> String {
    let mut lines = Vec::from_iter(
        (!document.title.is_empty()).then(|| printable(&document.title).into_owned()),
    );
    let mut follows_heading = true;
    for block in &document.blocks {
        if !follows_heading {
            lines.push(String::new());
        }
        follows_heading = matches!(block, Block::Heading(_));
        match block {
            Block::Heading(heading) => lines.push(printable(heading).into_owned()),
            Block::Text(text) => {
                lines.extend(text.lines().map(|line| printable(line).into_owned()))
            }
            Block::Facts(facts) => {
                let rows =
                    facts.iter().map(|(name, value)| vec![name.clone(), value.clone()]).collect();
                lines.extend(table(&Table { rows, word_columns: vec![0, 1], ..Table::default() }));
            }
            Block::Table(content) => lines.extend(table(content)),
            Block::Boards(diagrams) => lines.extend(side_by_side(diagrams)),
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
    let pad = |column: usize, cell: &str| {
        let space = " ".repeat(widths[column] - cell.width());
        if table.word_columns.contains(&column) {
            format!("{cell}{space}")
        } else {
            format!("{space}{cell}")
        }
    };
    rows.iter()
        .map(|row| {
            Vec::from_iter(row.iter().enumerate().map(|(column, cell)| pad(column, cell))).join(gap)
        })
        .collect()
}
