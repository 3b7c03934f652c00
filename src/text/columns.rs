//! Named columns of a table, as spreadsheets and data frames save it.

use std::path::Path;

use super::rows::{Header, MOST_TITLE_LINES};
use super::{Line, Lines, listed};
use crate::error::{Result, refuse};

/// Calls `each` with the cells of the columns `names` in every row that is not empty. Its errors
/// are given the file and line.
pub fn read_columns<const N: usize>(
    path: &Path,
    names: [&str; N],
    mut each: impl FnMut(&Line, [&str; N]) -> Result<()>,
) -> Result<()> {
    let mut lines = Lines::open(path)?;
    let Some(header) = find_header(&mut lines, &names)? else {
        refuse!(
            "{}: no line names the columns {}, with a comma, a semicolon, a tab or a bar between them",
            path.display(),
            listed(names, "and")
        );
    };
    let places = names.iter().filter_map(|name| header.place(name).transpose());
    header.read_rows(lines, &places.collect::<Result<Vec<_>>>()?, |line, cells| {
        each(line, std::array::from_fn(|column| cells[column])).map_err(|error| error.within(line))
    })
}

fn find_header(lines: &mut Lines, names: &[&str]) -> Result<Option<Header>> {
    for line in lines.take(MOST_TITLE_LINES) {
        let header = Header::naming(&line?, names);
        if header.as_ref().is_some_and(|header| names.iter().all(|name| header.has(name))) {
            return Ok(header);
        }
    }
    Ok(None)
}
