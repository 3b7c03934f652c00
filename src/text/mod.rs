//! Text as people type it and as they read it.

mod columns;
mod decode;
mod lines;
mod output_file;
mod phrase;
mod quantity;

pub use columns::read_columns;
pub use lines::{Line, Lines, read_whole};
pub use output_file::OutputFile;
pub use phrase::{
    count, counted, did_you_mean, duration, listed, one_of, percent, plain, printable, quoted, size,
};
pub use quantity::{parse_decimal, parse_duration, parse_size, parse_whole};
