//! A player's scores and candidates on the board, beside the true values.

use tttbench_core::message::{message, switch};
use tttbench_core::search::Score;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::percent;

use crate::commands::analyze::{Analysis, MoveAnalysis};
use crate::commands::solve::Valuation;
use crate::report::{Diagram, Document, Report, Table, or_blank};

impl Report for Analysis {
    fn document(&self, wording: Wording) -> Document {
        let title = format!(
            "{} on {}, {} to move",
            self.player,
            self.header.game,
            wording.shown(self.turn)
        );
        let chance = |entry: &MoveAnalysis| is_candidate(entry).then(|| percent(entry.chance));
        let own = match &self.scores {
            Some(meaning) => self.diagram(meaning, score, is_candidate, wording),
            None => self.diagram("chance", chance, is_candidate, wording),
        };
        let solved = self.value.map(|_| self.diagram("truth", truth, is_best, wording));
        let mut document = Document::new(title);
        document.boards([own].into_iter().chain(solved));
        document.fact("plays", self.candidates.join(" "));
        self.add_value(&mut document, wording);
        document.facts("seed", self.seed);
        document
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new(["move", "chance", "score", "truth"]);
        for entry in &self.moves {
            let values = [score(entry), truth(entry)].map(or_blank);
            table.row([&entry.mv.name]).and([entry.chance]).and(values);
        }
        table
    }
}

impl Analysis {
    fn diagram(
        &self,
        caption: &str,
        note: impl Fn(&MoveAnalysis) -> Option<String>,
        stands_out: fn(&MoveAnalysis) -> bool,
        wording: Wording,
    ) -> Diagram {
        let notes = self.moves.iter().filter_map(|entry| Some((entry.mv.cell, note(entry)?)));
        let highlighted = self.moves.iter().filter(|entry| stands_out(entry));
        Diagram {
            notes: notes.collect(),
            highlights: highlighted.map(|entry| entry.mv.cell).collect(),
            ..Diagram::new(self.picture.clone(), caption, wording)
        }
    }

    fn add_value(&self, document: &mut Document, wording: Wording) {
        let Some(value) = self.value else {
            let unknown = match self.is_solvable {
                true => &wording.say(&message!("not known; {} asks the solver", switch("values"))),
                false => "not known: the position is probably too large to solve",
            };
            return document.fact("value", unknown);
        };
        document.fact("value", format!("{} for {}", value.name(), wording.shown(self.turn)));
        document.fact("best", names(self.moves.iter().filter(|entry| is_best(entry))));
        let is_optimal = self.optimal == Some(true);
        document.fact("mistakes", if is_optimal { "none".into() } else { names(self.mistakes()) });
    }
}

fn is_candidate(entry: &MoveAnalysis) -> bool {
    entry.chance > 0.0
}

fn is_best(entry: &MoveAnalysis) -> bool {
    entry.best == Some(true)
}

fn score(entry: &MoveAnalysis) -> Option<String> {
    entry.score.map(|score| match score {
        Score::Points(points) => points.to_string(),
        Score::Proven(verdict) => verdict.name().to_owned(),
    })
}

fn truth(entry: &MoveAnalysis) -> Option<String> {
    entry.truth.map(Valuation::brief)
}

fn names<'a>(moves: impl Iterator<Item = &'a MoveAnalysis>) -> String {
    Vec::from_iter(moves.map(|entry| entry.mv.name.as_str())).join(" ")
}
