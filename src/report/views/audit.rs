//! An audit: the verdicts, the losing games and the mistakes, as boards.

use crate::commands::audit::{AuditReport, Case, Cases, SideReport};
use crate::commands::measure::{Measure, Method};
use crate::exact::Scope;
use crate::game::MoveSet;
use crate::report::page::Page;
use crate::report::{Diagram, Document, Format, Report, Table};
use crate::text::{count, counted, percent, printable};

impl Report for AuditReport {
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Html];

    fn page(&self) -> Page {
        super::pages::audit::page(self)
    }

    fn document(&self) -> Document {
        let mut document =
            Document::new(format!("Audit of {} on {}", self.player, self.header.game));
        document.facts(self.facts());
        if let (Some(other), Some(differences)) = (&self.against, &self.differences) {
            let legend = format!(
                "1 marks the moves of {} alone, 2 those of {} alone, and = those of both.",
                printable(&self.player),
                printable(other)
            );
            self.cases(
                &mut document,
                &format!("Differences from {other}"),
                differences,
                &legend,
                ["1", "2", "="],
            );
            return document;
        }
        self.sides().into_iter().for_each(|side| losing_game(&mut document, side));
        let legend = "? marks its moves that give value away. ! marks the better moves; in brackets, it plays them too.";
        self.cases(&mut document, "Mistakes", &self.mistakes, legend, ["?", "!", "!"]);
        let legend = "These are no mistakes: it still wins. ! wins at once, and + is a move of its own that wins later.";
        self.cases(&mut document, "Wins put off", &self.delayed_wins, legend, ["+", "!", "!"]);
        document
    }

    /// Every difference if two players were compared, and otherwise every mistake.
    fn sheet(&self) -> Table {
        let other = self.against.as_ref().map(|_| "other");
        let mut sheet = Table::new(
            ["board", "move_number", "reachable", "plays", "best"].into_iter().chain(other),
        );
        for case in &self.differences.as_ref().unwrap_or(&self.mistakes).listed {
            let place =
                [case.board.clone(), case.move_number.to_string(), case.reachable.to_string()];
            let moves = [&case.plays, &case.best]
                .into_iter()
                .chain(&case.other)
                .map(|moves| moves.join(" "));
            sheet.row(place.into_iter().chain(moves));
        }
        sheet
    }
}

impl AuditReport {
    fn facts(&self) -> Vec<(String, String)> {
        let among = if self.scope == Scope::All { "" } else { " that can arise" };
        let mut facts = vec![(
            "optimal".to_owned(),
            format!("in {} of {}{among}", count(self.optimal), counted(self.positions, "position")),
        )];
        facts.extend(self.sides().map(|side| (format!("as {}", side.name), self.worst_case(side))));
        if let (Some(other), Some(differences)) = (&self.against, &self.differences) {
            facts.push((
                "differs".to_owned(),
                format!("from {other} in {}", counted(differences.total, "position")),
            ));
        }
        facts.push(("method".to_owned(), self.method_in_words()));
        facts.extend(self.history_dependence.clone().map(|example| ("note".to_owned(), example)));
        if self.is_slow {
            let why = "it is slow, so it was asked again less often, and dice or memory could go unnoticed";
            facts.push(("note".to_owned(), why.to_owned()));
        }
        if self.partial {
            let why = if self.was_interrupted() {
                "it was interrupted"
            } else {
                "its forfeits took too long"
            };
            facts.push((
                "partial".to_owned(),
                format!("{why}, so this is only what was found until then"),
            ));
        }
        facts.extend(
            self.forfeits.iter().map(|forfeits| ("forfeit".to_owned(), forfeits.summary())),
        );
        facts.extend(
            self.requirement
                .iter()
                .map(|finding| (finding.verdict.to_string(), finding.message.replace('\n', ", "))),
        );
        facts
    }

    fn method_in_words(&self) -> String {
        let answers = counted(self.questions, "answer");
        match (self.method, self.evidence.describe(self.questions)) {
            _ if self.partial => format!("unfinished, after {answers}"),
            (Method::Exact, None) => "exact, by construction".to_owned(),
            (Method::Exact, Some(asked)) => format!("exact: asked {asked}"),
            _ if self.history_dependence.is_some() => format!(
                "estimated from {answers}, since there are over a million orders of moves; --ask all tries every one"
            ),
            _ => format!(
                "estimated from {answers}, since they vary; a bot should reply with all of its candidates"
            ),
        }
    }

    fn worst_case(&self, side: &SideReport) -> String {
        let chance = match self.method {
            Method::Exact => Measure::Exact(side.worst_loss.clone()).to_string(),
            _ => format!("about {}", percent(side.worst_loss.to_f64())),
        };
        match side.losing_line {
            _ if side.never_loses && self.evidence.caveat().is_some() => {
                "never loses, if the position alone decides its moves".to_owned()
            }
            _ if side.never_loses => "never loses".to_owned(),
            Some(_) if self.partial => "can be beaten".to_owned(),
            None => "no loss was seen".to_owned(),
            Some(_) => format!("can be beaten, with a chance of up to {chance}"),
        }
    }

    fn cases(
        &self,
        document: &mut Document,
        title: &str,
        cases: &Cases,
        legend: &str,
        marks: [&str; 3],
    ) {
        if cases.total == 0 {
            return;
        }
        let (total, reachable) = (counted(cases.total, "position"), count(cases.reachable));
        document.heading(format!("{title}: {total}, of which {reachable} can arise in its games"));
        let shown = &cases.listed[..self.shown.min(cases.listed.len())];
        if shown.is_empty() {
            return;
        }
        let more = cases.total - shown.len() as u64;
        let hint = if more == 0 {
            String::new()
        } else {
            format!("\n{} more are left out; --show N draws more.", count(more))
        };
        document.text(format!("{legend}{hint}"));
        document.boards(shown.iter().map(|case| diagram(case, marks)));
    }
}

pub(super) fn losing_game(document: &mut Document, side: &SideReport) {
    let Some(line) = side.losing_line.as_ref().filter(|line| !line.is_empty()) else { return };
    document.heading(format!("Shortest loss as {}: {}", side.name, line.join(" ")));
    document.boards((1..).zip(line).zip(&side.steps).map(|((number, name), step)| Diagram {
        highlights: MoveSet::only(step.cell),
        shows_mistake: step.is_mistake,
        ..Diagram::new(
            step.after.clone(),
            format!("{number}. {name}{}", if step.is_mistake { " mistake" } else { "" }),
        )
    }));
}

/// The marks are for the player's moves alone, the others alone, and both. Its own are bracketed.
fn diagram(case: &Case, marks: [&str; 3]) -> Diagram {
    let [own, others] = case.squares;
    let groups = [own - others, others - own, own & others].into_iter().zip(marks);
    let state = if own.is_empty() {
        ", forfeits"
    } else if case.reachable {
        ""
    } else {
        ", never met"
    };
    Diagram {
        notes: groups
            .flat_map(|(squares, mark)| squares.into_iter().map(move |mv| (mv, mark.to_owned())))
            .collect(),
        highlights: own,
        ..Diagram::new(case.picture.clone(), format!("{} to move{state}", case.mover))
    }
}
