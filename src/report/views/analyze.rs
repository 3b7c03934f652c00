//! A player's scores and candidates on the board, beside the true values.

use crate::commands::analyze::{Analysis, MoveAnalysis};
use crate::commands::solve::Valuation;
use crate::report::{Diagram, Document, Report, Table};
use crate::search::Score;
use crate::text::percent;

impl Report for Analysis {
    fn document(&self) -> Document {
        let title = format!("{} on {}, {} to move", self.player, self.header.game, self.turn);
        let own = match &self.scores {
            Some(meaning) => self.diagram(meaning, score, is_candidate),
            None => {
                let chance =
                    |entry: &MoveAnalysis| is_candidate(entry).then(|| percent(entry.chance));
                self.diagram("chance", chance, is_candidate)
            }
        };
        let truth = self
            .value
            .map(|_| self.diagram("truth", |entry| entry.truth.map(Valuation::brief), is_best));
        let mut document = Document::new(title);
        document.boards([own].into_iter().chain(truth));
        document.facts(self.facts());
        document
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new(["move", "chance", "score", "truth"]);
        for entry in &self.moves {
            let (score, truth) = (score(entry), entry.truth.map(Valuation::brief));
            let (name, chance) = (entry.mv.name.clone(), entry.chance.to_string());
            table.row([name, chance, score.unwrap_or_default(), truth.unwrap_or_default()]);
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
    ) -> Diagram {
        let moves = || self.moves.iter();
        Diagram {
            notes: moves().filter_map(|entry| Some((entry.mv.cell, note(entry)?))).collect(),
            highlights: moves()
                .filter(|entry| stands_out(entry))
                .map(|entry| entry.mv.cell)
                .collect(),
            ..Diagram::new(self.picture.clone(), caption)
        }
    }

    fn facts(&self) -> Vec<(&str, String)> {
        let mut facts = vec![("plays", self.candidates.join(" "))];
        match self.value {
            Some(value) => {
                facts.push(("value", format!("{} for {}", value.name(), self.turn)));
                facts.push(("best", names(self.moves.iter().filter(|entry| is_best(entry)))));
                let is_optimal = self.optimal == Some(true);
                facts.push((
                    "mistakes",
                    if is_optimal { "none".into() } else { names(self.mistakes()) },
                ));
            }
            None if self.is_solvable => {
                facts.push(("value", "not known; --values asks the solver".into()))
            }
            None => facts
                .push(("value", "not known: the position is probably too large to solve".into())),
        }
        facts.extend(self.seed.map(|seed| ("seed", seed.to_string())));
        facts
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

fn names<'a>(moves: impl Iterator<Item = &'a MoveAnalysis>) -> String {
    Vec::from_iter(moves.map(|entry| entry.mv.name.as_str())).join(" ")
}
