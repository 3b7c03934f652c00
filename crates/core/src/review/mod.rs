//! Judging moves that were played: what each did to the game's value, and how often they were right.

mod accuracy;
mod annotated_game;
mod reviewed_move;

pub use accuracy::{Share, Tally};
pub use annotated_game::{AnnotatedGame, Ply};
pub use reviewed_move::{MistakeBoard, ReviewedMove};
