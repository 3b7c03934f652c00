//! The options that make a match decide the exit code.

use crate::commands::matches::gate::Thresholds;
use crate::stats::Fraction;

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
pub struct ThresholdArgs {
    /// Fail if the score is below this, such as 0.95 or 95%
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    min_score: Option<Fraction>,
    /// Fail if the share of games won is below this
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    min_win: Option<Fraction>,
    /// Fail if the share of games lost is above this
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    max_lose: Option<Fraction>,
}

impl From<ThresholdArgs> for Thresholds {
    fn from(ThresholdArgs { min_score, min_win, max_lose }: ThresholdArgs) -> Self {
        Self { min_score, min_win, max_lose }
    }
}
