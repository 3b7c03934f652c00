//! Text as people type it and as they read it.

pub mod marks;
mod phrase;
mod quantity;

pub use phrase::{
    count, counted, did_you_mean, duration, is_unprintable, listed, one_of, percent,
    percent_digits, plain, printable, quoted, size,
};
pub use quantity::{parse_decimal, parse_duration, parse_size, parse_whole};
