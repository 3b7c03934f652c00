//! How strong is my game AI?
//!
//! tttbench plays matches between game AIs, and on small games computes their strength exactly.
//!
//! ```
//! use tttbench::Match;
//!
//! let result = Match::new("ai14".parse()?, "ai2".parse()?).rounds(1000).seed(1).run()?;
//! assert!(result.score() > 0.9);
//! # Ok::<(), tttbench::Error>(())
//! ```

mod api;
mod arena;
mod catalog;
mod cli;
mod control;
mod error;
mod exact;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod game;
mod games;
mod notation;
mod players;
mod report;
mod rng;
mod search;
mod stats;
mod text;
mod vector;

pub use api::{Audit, AuditResult, Match, MatchResult};
pub use catalog::GameSpec;
pub use error::{Error, Result};
pub use players::PlayerSpec;
pub use players::closure::{Move, Position};

/// The whole of the `tttbench` binary. No part of the library's interface.
#[doc(hidden)]
pub use cli::main as __main;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
