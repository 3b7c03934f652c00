//! Text as people type it and as they read it.

mod columns;
mod decode;
mod lines;
mod list;
mod output_file;
mod phrase;
mod quantity;
mod rows;
mod whole;

pub use columns::read_columns;
pub use decode::require_utf_8;
pub use lines::{LONGEST_LINE, Line, Lines, too_long};
pub use list::{ARROW, Beside, List};
pub use output_file::{OutputFile, require_apart};
pub use phrase::{
    count, counted, did_you_mean, duration, listed, one_of, percent, percent_digits, plain,
    printable, quoted, size, steers,
};
pub use quantity::{parse_decimal, parse_duration, parse_size, parse_whole};
#[cfg(any(test, fuzzing))]
pub use whole::read_whole;
pub use whole::{read_json, read_start, read_whole_or_advise};
