//! How strong is my game AI?
//!
//! tttbench plays matches between game AIs, and on small games computes their strength exactly.
//! Each command has a builder, such as [`Match`] or [`Audit`], and every result is a [`Report`].
//!
//! ```
//! use tttbench::Match;
//!
//! let result = Match::new("ai14".parse()?, "ai2".parse()?).rounds(1000).seed(1).run()?;
//! assert!(result.score() > 0.9);
//! # Ok::<(), tttbench::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod catalog;
#[cfg(feature = "cli")]
mod cli;
mod commands;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzzing;
#[cfg(feature = "python")]
mod python;
mod python_adapter;
mod report;
mod requests;
mod task;
#[cfg(test)]
mod tests;
mod user_game;

pub use crate::api::{
    Analyze, AnalyzeResult, Audit, AuditResult, Bench, Check, CheckResult, ClassAudit, Curve,
    CurveResult, Explore, Judge, JudgeResult, Match, MatchResult, Merge, Perft, PerftResult,
    Players, PlayersResult, Policy, Rating, Report, Review, ReviewResult, SampleResult, Solve,
    SolveResult, Tournament, TournamentResult, Tree, TreeStatsResult, Value,
};
pub use crate::api::{RulesTest, RulesTestResult};
pub use crate::catalog::GameSpec;
///
/// ```
/// let error = "chess".parse::<tttbench::GameSpec>().unwrap_err();
/// assert!(error.to_string().starts_with("unknown game `chess`"));
/// assert_eq!(format!("{error:?}"), error.to_string());
/// ```
pub use tttbench_core::error::Error;
///
/// ```
/// fn score(player: &str) -> tttbench::Result<f64> {
///     Ok(tttbench::Match::new(player.parse()?, "random".parse()?).exact().run()?.score())
/// }
/// assert!(score("ai14").is_ok() && score("ai15").is_err());
/// ```
pub use tttbench_core::error::Result;
pub use tttbench_games::own::{Outcome, Rules};
pub use tttbench_runner::spec::{Move, PlayerSpec, Position};

/// The whole of the `tttbench` binary. No part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use crate::cli::main as __main;

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/rust.md")]
struct Manual;
