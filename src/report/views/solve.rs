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
        document.facts(self.facts());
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

    fn facts(&self) -> Vec<(&str, String)> {
        let mut facts =
            vec![("value", format!("{} for {}", self.valuation.value.name(), self.turn))];
        facts.extend(self.valuation.score.map(|score| ("score", format!("{score:+}"))));
        facts.extend(self.best.iter().map(|best| ("best", best.name.clone())));
        if let Some(details) = self.details.as_ref().filter(|details| details.plies > 0) {
            facts.push(("plies", details.plies.to_string()));
            facts.push(("line", details.line.join(" ")));
        }
        facts.push(("nodes", count(self.nodes)));
        facts
    }
}

impl Valuation {
    /// The margin if there is one, and otherwise `win`, `draw` or `loss`.
    pub(super) fn brief(self) -> String {
        self.score.map_or_else(|| self.value.name().to_owned(), |score| format!("{score:+}"))
    }
}
