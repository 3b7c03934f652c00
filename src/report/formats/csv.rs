//! CSV that is safe to open in a spreadsheet.

use tttbench_core::text::{plain, printable};

use crate::report::Table;

pub fn render(table: &Table) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in table.lines() {
        let cells = row.iter().map(|cell| escape_formulas(cell));
        writer.write_record(cells).expect("writing to memory cannot fail");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    let mark = if table.is_for_spreadsheet && !bytes.is_ascii() { "\u{feff}" } else { "" };
    format!("{mark}{}", String::from_utf8_lossy(&bytes))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text.
/// Where the comma is the decimal sign, it starts a cell after each semicolon too.
fn escape_formulas(cell: &str) -> String {
    let mark = |part: &str| {
        let is_number = part.parse().is_ok_and(f64::is_finite);
        let is_formula = plain(part).starts_with(['=', '+', '-', '@']) && !is_number;
        format!("{}{}", if is_formula { "'" } else { "" }, printable(part))
    };
    Vec::from_iter(cell.split(';').map(mark)).join(";")
}
