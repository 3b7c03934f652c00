//! `tttbench audit`.

use super::args::whole;
use super::bot_args::ExactBotArgs;
use super::output::OutputArgs;
use super::{Exit, Global, progress};
use crate::commands::audit::{AuditOptions, Requirement};
use crate::error::Result;

/// Try a player in every position: can it be beaten, how, and where does it err?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench audit ai11\n  \
    tttbench audit ai14 --require never-loses\n  \
    tttbench audit ai6 --against ai6s")]
pub struct Args {
    /// A name from `tttbench players`, "cmd:COMMAND" or table:FILE
    player: String,
    /// Exit with 1 unless it never-loses, or is optimal in every position
    #[arg(long, value_name = "never-loses|optimal")]
    require: Option<Requirement>,
    /// List the positions where it differs from this player
    #[arg(long, value_name = "OTHER")]
    against: Option<String>,
    /// How many boards of each kind to draw; JSON and CSV list up to 10,000 [default: 4]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, 10_000>)]
    show: Option<u64>,
    #[command(flatten)]
    bots: ExactBotArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (output, settings) = (self.output.open()?, self.bots.settings()?);
        let output = output.timed(&settings);
        let against = self.against.map(|other| settings.player(&other)).transpose()?;
        let usual = AuditOptions::new(settings.player(&self.player)?);
        let audit = AuditOptions {
            require: self.require,
            against,
            shown: self.show.map_or(usual.shown, |shown| shown as usize),
            lists_cases: output.has_data_format(),
            ..usual
        };
        let report = progress::watch(global, |control| global.game().run(&audit, control))?;
        output.conclude(&report, report.conclusion(self.bots.usual.allow_forfeits))
    }
}
