//! The audit of a game that is too large to list: accuracy on a sample, and a search for a loss.

mod asking;
mod draw;
mod grading;
mod loss_search;
mod losses;
mod move_chooser;
mod position;
mod replay;
mod retries;
mod run;
mod tactics;
mod whole_games;

pub use asking::MAX_SAMPLED;
pub use draw::Selection;
pub use grading::phases;
pub use position::{Sample, SampledPosition};
