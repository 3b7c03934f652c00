//! CSV that is safe to open in a spreadsheet.

use crate::report::Table;
use crate::text::printable;

pub fn render(table: &Table) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in table.lines() {
        writer
            .write_record(row.iter().map(|cell| inert(cell)))
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail"))
        .into_owned()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text.
fn inert(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
    format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
}
