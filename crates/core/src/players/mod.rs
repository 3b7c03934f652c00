//! Everything that chooses moves.

mod builtin;
mod capabilities;
mod clock;
pub mod expert;
mod factory;
mod forfeit;
mod game_loop;
mod greedy;
mod observed;
mod options;
mod perfect;
mod player;
mod reading;
pub mod reply;
mod sampling;
mod searching;
mod standard;
pub mod table;
mod timing;

pub use builtin::{Builtin, BuiltinPlayers, random};
pub use capabilities::{Capabilities, Declared};
pub use clock::{Clock, OUT_OF_TIME, RunningClock, TimeLeft};
pub use factory::{Ask, Lease, PlayerFactory};
pub use forfeit::{Fault, Forfeit, ForfeitCount, in_one_line};
pub use game_loop::{GameLog, GameLoop, MoveSource, PlayGame};
pub use observed::{Memory, Observation, Observed, Remarks};
pub use options::Options;
pub use player::{Explanation, Need, Player, Seeds, Turn};
pub use reading::{MoveForm, Numbering, Reading, Terms};
pub use standard::{of_any_board_game, standard};
pub use timing::{Timing, Timings};
