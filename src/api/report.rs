//! What every result can do.

use std::fmt;
use std::path::Path;

use tttbench_core::error::{Result, refuse};
use tttbench_core::text::{listed, quoted};

use crate::report::{Finished, Format};
use crate::requests::answer::Answer;
use crate::requests::exit::Exit;
use crate::requests::output;

/// The result of any command. It displays as the text that the command prints, and each more
/// particular result dereferences to it.
///
/// ```
/// let report = tttbench::Audit::new("ai11".parse()?).require("never-loses").run()?;
/// assert!(!report.passed());
/// assert!(report.render("json")?.contains("\"losing_line\""));
/// assert!(report.render("pdf").is_err());
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) finished: Finished,
    passed: bool,
    warnings: Vec<String>,
}

impl Report {
    pub(super) fn of(Answer { report, exit, warnings, .. }: Answer) -> Self {
        Self { finished: report, passed: exit == Exit::Done, warnings }
    }

    /// Whether the command would exit with 0: every gate was passed, and no player was at fault.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// The command's warnings, and what the players did wrong.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The report in a format that its command offers, such as `json`, `csv` or `html`.
    pub fn render(&self, format: &str) -> Result<String> {
        let offered = self.finished.formats();
        match Format::from_name(format).filter(|format| offered.contains(format)) {
            Some(format) => Ok(self.finished.render(format)),
            None => {
                let names = listed(offered.iter().map(|format| format.name()), "or");
                refuse!("this report can be {names}, not {}", quoted(format))
            }
        }
    }

    /// Writes the report in the format that the file's extension implies.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let render = &|format| Ok(self.finished.render(format));
        output::save(path.as_ref(), &self.finished.formats(), render)
            .map_err(|error| self.finished.wording.error(error))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.render("text") {
            Ok(text) => out.write_str(text.trim_end()),
            Err(_) => out.write_str("A page; `save` writes it."),
        }
    }
}

/// Declares a [`Report`] whose command's result is known to have the type `$data`.
macro_rules! result {
    ($(#[$doc:meta])* $name:ident($data:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(Report);

        impl $name {
            fn data(&self) -> &$data {
                self.0.finished.get().expect("the command gives this type of result")
            }
        }

        impl std::ops::Deref for $name {
            type Target = Report;

            fn deref(&self) -> &Report {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}
pub(super) use result;
