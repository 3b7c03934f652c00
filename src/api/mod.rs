//! The public Rust API: a thin front end over the commands.

mod audit;
mod matches;

pub use audit::{Audit, AuditResult, SampleResult};
pub use matches::{Match, MatchResult};

use std::fmt;

use crate::report::{Format, Report};

/// Writes a report as its command prints it.
fn display(report: &impl Report, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_str(report.render(Format::Text).trim_end())
}
