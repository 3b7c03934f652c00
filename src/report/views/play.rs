//! The moves of a game that was played. The last line is what `judge` reads.

use tttbench_core::text::marks::Wording;

use crate::commands::play::Scoresheet;
use crate::report::{Document, Format, Report};

impl Report for Scoresheet {
    const FORMATS: &'static [Format] = &[Format::Text];

    fn document(&self, _: Wording) -> Document {
        let (seed, mut document) = (self.seed, Document::default());
        if self.moves.is_empty() {
            document.text(format!("No moves were made (seed {seed})."));
            return document;
        }
        let so_far = if self.is_over { "" } else { " so far" };
        let from = self.boards.as_ref().map(|[first, _]| format!(" from {first}"));
        document.heading(format!("Moves{so_far}{} (seed {seed}):", from.unwrap_or_default()));
        document.text(self.moves.join(" "));
        if let Some([_, last]) = &self.boards {
            document.heading("Last board:");
            document.text(last);
        }
        document
    }
}
