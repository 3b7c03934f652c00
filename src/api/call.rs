//! What every builder holds: a command, and the values of its options.

use std::fmt::Display;
use std::path::Path;

use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_core::message::FrontEnd;
use tttbench_runner::spec::PlayerSpec;

use super::report::Report;
use crate::requests;
use crate::requests::answer::Answer;
use crate::requests::exit::Exit;
use crate::requests::job::Job;
use crate::requests::options::Given;
use crate::requests::value::Value;

#[derive(Clone, Debug)]
pub struct Call {
    command: &'static str,
    values: Vec<(&'static str, Value)>,
}

impl Call {
    pub fn new(command: &'static str) -> Self {
        Self { command, values: Vec::new() }
    }

    pub fn with(self, name: &'static str, value: Value) -> Self {
        self.with_all(name, [value])
    }

    pub fn with_all(mut self, name: &'static str, values: impl IntoIterator<Item = Value>) -> Self {
        self.values.extend(values.into_iter().map(|value| (name, value)));
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.values.retain(|(other, _)| *other != name);
        self
    }

    /// The command's options, and the job that they ask for.
    pub fn job(&self) -> Result<(Given, Job)> {
        let mut given = requests::command(self.command)?.blank();
        self.values.iter().try_for_each(|(name, value)| given.add(name, value.clone()))?;
        Job::new(&given, FrontEnd::Rust, None).map(|job| (given, job))
    }

    pub fn run(&self) -> Result<Report> {
        self.answer().map(Report::of)
    }

    /// As [`Self::run`], but a player's fault is an error.
    pub fn run_faultless(&self) -> Result<Report> {
        match self.answer()? {
            Answer { exit: Exit::BotFault, complaints, .. } => {
                Err(Error::new(ErrorKind::Bot, complaints.join("\n")))
            }
            answer => Ok(Report::of(answer)),
        }
    }

    fn answer(&self) -> Result<Answer> {
        let (given, job) = self.job()?;
        requests::command(self.command)?.call(&given, &job)
    }
}

pub fn text(value: impl Display) -> Value {
    Value::Text(value.to_string())
}

pub fn path(path: impl AsRef<Path>) -> Value {
    Value::Path(path.as_ref().to_owned())
}

pub fn player(player: PlayerSpec) -> Value {
    Value::Player(Box::new(player))
}

/// Declares a builder.
macro_rules! builder {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(pub(super) $crate::api::call::Call);
    };
}
pub(super) use builder;
