//! The command line: each command parses its arguments, makes one call, and prints.

mod analyze;
mod args;
mod audit;
mod bench;
mod bot;
mod bot_args;
#[cfg_attr(not(feature = "python"), allow(dead_code))]
pub mod caller;
mod check;
mod completions;
mod console;
mod exit;
mod explore;
mod files;
mod judge;
mod matches;
mod merge;
mod output;
mod perft;
mod play;
mod players;
mod policy;
mod position;
mod progress;
mod report_folder;
mod review;
mod run_args;
mod signals;
mod solve;
mod tournament;
mod tree;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use tttbench_core::error::Result;
use tttbench_core::text::printable;

use args::Global;
use caller::Caller;
use exit::Exit;

/// How strong is my game AI?
#[derive(Parser)]
#[command(version, max_term_width = 100, arg_required_else_help = true)]
#[command(after_help = "Examples:\n  tttbench match ai2 ai14 -n 5000\n  tttbench tree --stats")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    Match(Box<matches::Args>),
    Tournament(Box<tournament::Args>),
    Audit(Box<audit::Args>),
    Review(review::Args),
    Check(check::Args),
    Tree(tree::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Perft(perft::Args),
    Judge(judge::Args),
    Play(play::Args),
    Explore(explore::Args),
    Players(players::Args),
    Policy(policy::Args),
    Bot(bot::Args),
    Bench(bench::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    ExitCode::from(run_as_process(std::env::args_os()))
}

/// Runs a command line, which starts with the program's name, and gives the exit code.
pub fn run_as_process(arguments: impl Iterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments.map(position::undash_board));
    let parsed = Cli::command().try_get_matches_from(&arguments);
    let exit = match parsed.and_then(|given| Ok((Cli::from_arg_matches(&given)?, given))) {
        Ok((cli, given)) => run(cli, &given).unwrap_or_else(|error| console::report_error(&error)),
        Err(usage) => console::report_usage(&defused(usage, &arguments)),
    };
    if matches!(exit, Exit::BadInput)
        && let Some(command) = unquoted_command(&arguments)
    {
        console::note(&format!(
            "tip: a command of several words needs quotation marks: \"{command}\""
        ));
    }
    exit as u8
}

/// A `cmd:` of one word that is followed by a file's name, as in `cmd:python3 bot.py`.
fn unquoted_command(arguments: &[OsString]) -> Option<String> {
    let words = Vec::from_iter(arguments.iter().map(|word| word.to_string_lossy().into_owned()));
    let is_split = |[program, next]: &&[String; 2]| {
        program.contains("cmd:") && !program.contains(' ') && Path::new(next).is_file()
    };
    words.array_windows().find(is_split).map(|pair| printable(&pair.join(" ")).into_owned())
}

/// Clap prints arguments unescaped, so the error is made again from escaped arguments.
fn defused(usage: clap::Error, arguments: &[OsString]) -> clap::Error {
    let defuse = |argument: &OsString| match argument.to_str() {
        Some(text) => printable(text).into_owned().into(),
        None => argument.clone(),
    };
    Cli::try_parse_from(arguments.iter().map(defuse)).err().unwrap_or(usage)
}

/// Reads a command line without running it.
#[cfg(any(test, fuzzing))]
pub fn parse<'a>(arguments: impl Iterator<Item = &'a str>) -> Result<(), clap::Error> {
    Cli::try_parse_from(std::iter::once("tttbench").chain(arguments)).map(drop)
}

fn run(Cli { command, mut global }: Cli, given: &ArgMatches) -> Result<Exit> {
    if let Some((_, arguments)) = given.subcommand() {
        files::require_no_clash(arguments, &global)?;
        global.game = global.game.or_else(|| files::implied_game(arguments, &global));
        // Boards are read before the players are made.
        let is_x_first = files::players(arguments, &global).any(|it| it.calls_first_side_x());
        global.remarks.x_moves_first.store(is_x_first, Relaxed);
    }
    global.fit_limits()?;
    global.marks().during(|| match command {
        Command::Match(args) => args.run(&global),
        Command::Tournament(args) => args.run(&global),
        Command::Audit(args) => args.run(&global),
        Command::Review(args) => args.run(&global),
        Command::Check(args) => args.run(&global),
        Command::Tree(args) => args.run(&global),
        Command::Solve(args) => args.run(&global),
        Command::Analyze(args) => args.run(&global),
        Command::Perft(args) => args.run(&global),
        Command::Judge(args) => args.run(&global),
        Command::Play(args) => args.run(&global),
        Command::Explore(args) => args.run(&global),
        Command::Players(args) => args.run(&global),
        Command::Policy(args) => args.run(&global),
        Command::Bot(args) => args.run(&global),
        Command::Bench(args) => args.run(&global),
        Command::Merge(args) => args.run(&global),
        Command::Completions(args) => args.run(),
    })
}
