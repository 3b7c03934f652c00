//! Reading the user's files and lists, and writing files safely.

pub mod bot_log;
mod columns;
mod decode;
mod entry_column;
mod lines;
mod list;
mod output_file;
mod row_numbers;
mod rows;
mod stored;
mod whole;

pub use columns::read_columns;
pub use decode::require_utf_8;
pub use lines::{LONGEST_LINE, Line, Lines, too_long};
pub use list::{ARROW, List, SecondColumn};
pub use output_file::{OutputFile, require_apart};
pub use stored::stored_as;
pub use whole::{read_json, read_start, read_whole, read_whole_or_advise};
