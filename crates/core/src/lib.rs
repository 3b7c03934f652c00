//! Rules, notation, search, players, exact results and statistics. It starts no process, and knows
//! no particular game.
//!
//! Each module imports only from those that come before it in `ARCHITECTURE.md`.

pub mod any_game;
pub mod audit;
pub mod control;
pub mod error;
pub mod exact;
pub mod game;
pub mod io;
pub mod message;
pub mod notation;
pub mod play;
pub mod players;
pub mod review;
pub mod rng;
pub mod search;
pub mod stats;
pub mod text;
pub mod vector;
