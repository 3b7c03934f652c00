//! The command line: it fills in a command's request from the arguments, and prints the answer.

mod bot;
mod completions;
mod console;
mod parser;
mod play;
mod print;
mod progress;
mod serve;
mod signals;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;
use tttbench_core::control::machine;
use tttbench_core::error::Result;
use tttbench_core::message::FrontEnd;
use tttbench_core::text::printable;

use crate::commands::serve::Server;
use crate::requests::command::Command;
use crate::requests::exit::Exit;
use crate::requests::job::Job;
use crate::requests::{self, COMMANDS};

// These talk to a person or a program as they run, so no other front end has them.
const PLAY: Command<Exit> = Command::of::<play::Play>();
const SERVE: Command<Server> = Command::of::<requests::serve::Serve>();
const BOT: Command<Exit> = Command::of::<bot::Bot>();
const COMPLETIONS: Command<clap_complete::Shell> = Command::of::<completions::Completions>();

fn program() -> clap::Command {
    let mut commands = Vec::new();
    for command in &COMMANDS {
        let own = [(PLAY, "explore"), (BOT, "bench")];
        let before = own.iter().filter(|(_, next)| *next == command.name);
        commands.extend(before.map(|(own, _)| parser::subcommand(own)));
        commands.extend((command.name == "explore").then(|| parser::subcommand(&SERVE)));
        commands.push(parser::subcommand(command));
    }
    commands.push(parser::subcommand(&COMPLETIONS));
    parser::program(commands)
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    ExitCode::from(run_as_process(std::env::args_os()))
}

/// Runs a command line, which starts with the program's name, and gives the exit code.
pub fn run_as_process(arguments: impl Iterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments.map(parser::undash_board));
    // Declaring every command takes longer than many a job, so the one that is named is tried alone.
    let named = COMMANDS.iter().find(|it| arguments.get(1).is_some_and(|word| word == it.name));
    let alone = named.map(|it| parser::program(vec![parser::subcommand(it)]));
    let typed = alone.and_then(|it| it.try_get_matches_from(&arguments).ok());
    let exit = match typed.map_or_else(|| program().try_get_matches_from(&arguments), Ok) {
        Ok(typed) => dispatch(&typed).unwrap_or_else(|error| console::report_error(&error)),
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
    program().try_get_matches_from(arguments.iter().map(defuse)).err().unwrap_or(usage)
}

/// Reads a command line without running it.
#[cfg(any(test, fuzzing))]
pub fn parse<'a>(arguments: impl Iterator<Item = &'a str>) -> Result<(), clap::Error> {
    program().try_get_matches_from(std::iter::once("tttbench").chain(arguments)).map(drop)
}

fn dispatch(typed: &ArgMatches) -> Result<Exit> {
    let (name, typed) = typed.subcommand().expect("the parser requires a command");
    if let Ok(command) = requests::command(name) {
        print::deliver(run(command, typed)?, typed.get_flag("quiet"))
    } else if name == COMPLETIONS.name {
        console::print(&completions::script(run(&COMPLETIONS, typed)?, program()))?;
        Ok(Exit::Done)
    } else if name == SERVE.name {
        serve::until_interrupted(run(&SERVE, typed)?, typed.get_flag("quiet"))
    } else {
        run(if name == PLAY.name { &PLAY } else { &BOT }, typed)
    }
}

fn run<T>(command: &Command<T>, typed: &ArgMatches) -> Result<T> {
    let given = parser::given(command, typed)?;
    machine::limit_arenas();
    machine::allow_open_files(given.get("threads")?);
    command.run(&given, &Job::new(&given, FrontEnd::CommandLine, Some(&progress::Terminal))?)
}
