//! A solved position.

use crate::commands::solve::{Solved, Valuation};
use crate::report::{Diagram, Document, Format, Report};
use crate::text::count;

impl Report for Solved {
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Markdown];

    fn document(&self) -> Document {
        let situation = match self.best {
            Some(_) => format!("{} to move", self.turn),
            None => "game over".to_owned(),
        };
        let mut document = Document::new(format!("{}, {situation}", self.header.game));
        document.boards([self.diagram()]);
        document.fact("value", format!("{} for {}", self.valuation.value.name(), self.turn));
        document.facts("score", self.valuation.score.map(|score| format!("{score:+}")));
        document.facts("best", self.best.as_ref().map(|best| &best.name));
        if let Some(details) = self.details.as_ref().filter(|details| details.plies > 0) {
            document.fact("plies", details.plies);
            document.fact("line", details.line.join(" "));
        }
        document.fact("nodes", count(self.nodes));
        document
    }
}

impl Solved {
    fn diagram(&self) -> Diagram {
        let moves = self.details.iter().flat_map(|details| &details.moves);
        Diagram {
            notes: moves.map(|entry| (entry.mv.cell, entry.valuation.brief())).collect(),
            highlights: self.best.iter().map(|best| best.cell).collect(),
            ..Diagram::new(self.picture.clone(), "")
        }
    }
}

impl Valuation {
    /// The margin if there is one, and otherwise `win`, `draw` or `loss`.
    pub(super) fn brief(self) -> String {
        self.score.map_or_else(|| self.value.name().to_owned(), |score| format!("{score:+}"))
    }
}
