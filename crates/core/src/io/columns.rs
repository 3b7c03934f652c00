//! Named columns of a table, as spreadsheets and data frames save it.

use std::path::Path;

use super::rows::{Header, possible_rows, take_head};
use super::{Line, Lines};
use crate::error::{Result, refuse};
use crate::text::listed;

/// Calls `each` with the cells of the columns `names` in every row that is not empty. Errors get
/// the file and line. Above the header, the lines before the first that `each` accepts are skipped
/// as a title.
pub fn read_columns<const N: usize>(
    path: &Path,
    names: [&str; N],
    mut each: impl FnMut(&Line, [&str; N]) -> Result<()>,
) -> Result<()> {
    let mut lines = Lines::open(path)?;
    let mut above = take_head(&mut lines)?;
    let header = above.iter().enumerate().find_map(|(at, line)| {
        let header = Header::naming(line, &names)?;
        names.iter().all(|name| header.has(name)).then_some((at, header))
    });
    let Some((at, header)) = header else {
        refuse!(
            "{}: no line names the columns {}, with a comma, a semicolon, a tab or a bar between them",
            path.display(),
            listed(names, "and")
        );
    };
    let places = names.iter().filter_map(|name| header.place(name).transpose());
    let places = places.collect::<Result<Vec<_>>>()?;
    let mut take = |line: &Line, cells: &[&str]| {
        each(line, std::array::from_fn(|column| cells[column])).map_err(|error| error.within(line))
    };
    let mut is_title = true;
    let below = above.split_off(at).into_iter().skip(1).map(Ok);
    for line in above.into_iter().filter(|line| !line.is_comment()) {
        let is_full = |cells: &Vec<String>| cells.len() == N && !cells.contains(&String::new());
        let readings = header.cells_above(&line, &places).into_iter().chain(possible_rows(&line));
        let mut refusal = None;
        let is_row = readings.filter(is_full).any(|cells| {
            let taken = take(&line, &Vec::from_iter(cells.iter().map(String::as_str)));
            taken.map_err(|error| _ = refusal.get_or_insert(error)).is_ok()
        });
        is_title &= !is_row;
        if let Some(error) = refusal.filter(|_| !is_row && !is_title) {
            return Err(error);
        }
    }
    header.read_rows(below.chain(lines), &places, take)
}
