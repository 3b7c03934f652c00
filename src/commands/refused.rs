//! The lines of a file that were refused while the others were worked on.

use serde::Serialize;
use tttbench_core::error::{Error, Result};
use tttbench_core::io::Line;
use tttbench_core::message::Message;
use tttbench_core::text::counted;

#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Refused(Vec<RefusedLine>);

#[derive(Serialize)]
struct RefusedLine {
    line: u64,
    /// The message, which starts with the file and the line.
    error: Message,
}

impl Refused {
    /// Returns the line's value, or else keeps its error, which must name the line.
    pub fn sift<T>(&mut self, line: &Line, result: Result<T>) -> Option<T> {
        let refusal =
            |error: Error| RefusedLine { line: line.number, error: error.message().clone() };
        let keep = |error| {
            let place = self.0.partition_point(|earlier| earlier.line < line.number);
            self.0.insert(place, refusal(error));
        };
        result.map_err(keep).ok()
    }

    /// What a report says about the refused lines.
    pub fn summary(&self) -> Option<String> {
        (!self.is_empty()).then(|| counted(self.0.len() as u64, "line"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An error that lists the refused lines, if there are any. A board is shown only for a single
    /// one.
    pub fn require_none(&self) -> Result<()> {
        match &self.0[..] {
            [] => Ok(()),
            [only] => Err(Error::input(&only.error)),
            all => {
                let causes =
                    all.iter().filter_map(|it| Some(it.error.excerpt(it.error.lines().next()?)));
                Err(Error::input(Message::join(causes, "\n")))
            }
        }
    }
}
