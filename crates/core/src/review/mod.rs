//! Judging moves that were played: what each did to the game's value, and how often they were right.

mod accuracy;
mod annotated_game;
mod estimate;
mod reviewed_move;

pub use accuracy::{Part, Share, Tally};
pub use annotated_game::{AnnotatedGame, Ply};
pub use estimate::{add_estimates, past_forced_moves};
pub use reviewed_move::{MistakeBoard, ReviewedMove};
