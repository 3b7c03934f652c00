//! The options of every command that takes a player, who may be a program.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tttbench_core::error::{Result, refuse};
use tttbench_core::io::bot_log::BotLog;
use tttbench_core::players::{Ask, Clock};
use tttbench_core::text::parse_duration;
use tttbench_runner::spec::{Assignment, GivenTimes, OwnSettings, Settings};

use super::Global;

#[derive(clap::Args)]
#[command(next_help_heading = "Bots")]
pub struct BotArgs {
    /// The time for a move that a bot is told of, such as 300ms or 2s [default: 10s]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = some_time)]
    move_time: Option<Duration>,
    /// How much later than that a reply may come [default: 100ms]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = parse_duration)]
    time_margin: Option<Duration>,
    /// The time that a new process has for its first answer, which does not count [default: 30s]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = some_time)]
    startup_time: Option<Duration>,
    /// Give every player these seconds for a game, and these more for each move, such as 10+0.1
    #[arg(long, value_name = "TIME+INCREMENT", allow_hyphen_values = true)]
    clock: Option<Clock>,
    /// Set move-time, clock, depth, nodes, dir, restart or passes for one player, or without a label
    /// for every program. May be repeated
    #[arg(long, value_name = "LABEL.KEY=VALUE")]
    set: Vec<Assignment>,
    /// Keep every line to and from every bot in this file, standard error included
    #[arg(long, value_name = "FILE")]
    bot_log: Option<PathBuf>,
    /// Give each player's median, 99th percentile and longest time for a move
    #[arg(long)]
    timing: bool,
    /// Count a forfeit as a loss and no more: play on, and do not exit with 4
    #[arg(long)]
    pub allow_forfeits: bool,
}

impl BotArgs {
    /// Call this only once, since it creates the bot log.
    pub fn settings(&self, global: &Global) -> Result<Settings> {
        let usual = Settings::default();
        let [move_time, time_margin, startup_time] =
            [self.move_time, self.time_margin, self.startup_time].map(|time| time.is_some());
        Ok(Settings {
            move_time: self.move_time.unwrap_or(usual.move_time),
            time_margin: self.time_margin.unwrap_or(usual.time_margin),
            startup_time: self.startup_time.unwrap_or(usual.startup_time),
            given: GivenTimes { move_time, time_margin, startup_time },
            own: OwnSettings { clock: self.clock, ..OwnSettings::default() },
            assignments: self.set.clone().into(),
            remarks: global.remarks.clone(),
            host_players: global.caller.iter().flat_map(|caller| caller.players.clone()).collect(),
            transcript: self.bot_log.as_deref().map(BotLog::create).transpose()?.map(Arc::new),
            timings: self.timing.then(Arc::default),
            ..usual
        })
    }
}

/// For commands that can give an exact result.
#[derive(clap::Args)]
pub struct ExactBotArgs {
    #[command(flatten)]
    pub usual: BotArgs,
    /// For an exact result, ask a bot once about each position and trust it, or after all orders of
    /// moves [default: all before a proof, up to a million]
    #[arg(long, value_name = "once|all", help_heading = "Bots")]
    ask: Option<Ask>,
}

impl ExactBotArgs {
    pub fn settings(&self, global: &Global) -> Result<Settings> {
        Ok(Settings { ask: self.ask.unwrap_or_default(), ..self.usual.settings(global)? })
    }
}

pub fn some_time(text: &str) -> Result<Duration> {
    match parse_duration(text)? {
        Duration::ZERO => refuse!("a bot needs at least 1ms"),
        time => Ok(time),
    }
}
