//! An audit: the verdicts, the losing games and the mistakes, as boards.

use super::shares::legend;
use crate::commands::audit::{AuditReport, Case, Cases, SideReport};
use crate::commands::measure::{Measure, Method};
use crate::exact::Scope;
use crate::game::MoveSet;
use crate::report::page::{Bar, Figure, Figures, Page, StackedBars, VerdictBanner};
use crate::report::{Diagram, Document, Format, Report, Table};
use crate::text::{count, counted, percent, printable};

impl Report for AuditReport {
    const FORMATS: &'static [Format] = Format::WITH_PAGE;

    fn page(&self) -> Page {
        let mut page = Page::new(&self.player, format!("Audit on {}", self.header.game));
        if let Some(finding) = &self.requirement {
            page.add(VerdictBanner {
                verdict: finding.verdict,
                title: "",
                message: &finding.message,
            });
        }
        let optimal = format!("of {}", counted(self.positions, "position"));
        let mut figures = vec![Figure::new("Optimal in", count(self.optimal), optimal)];
        figures.extend(self.sides().map(|side| worst_case(self, side)));
        page.add(Figures { figures });
        page.add(positions(self));
        page.blocks(self.document().blocks);
        page
    }

    fn document(&self) -> Document {
        let mut document =
            Document::new(format!("Audit of {} on {}", self.player, self.header.game));
        self.add_facts(&mut document);
        if let (Some(other), Some(differences)) = (&self.against, &self.differences) {
            let legend = format!(
                "1 marks the moves of {} alone, 2 those of {} alone, and = those of both.",
                printable(&self.player),
                printable(other)
            );
            let title = format!("Differences from {other}");
            self.cases(&mut document, &title, differences, &legend, ["1", "2", "="]);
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
        let mut sheet = Table::new(["board", "move_number", "reachable", "plays", "best"]);
        sheet.and(self.against.as_ref().map(|_| "other"));
        for case in &self.differences.as_ref().unwrap_or(&self.mistakes).listed {
            let moves = [&case.plays, &case.best].into_iter().chain(&case.other);
            sheet.row([&case.board, &case.move_number.to_string(), &case.reachable.to_string()]);
            sheet.and(moves.map(|moves| moves.join(" ")));
        }
        sheet
    }
}

impl AuditReport {
    fn add_facts(&self, document: &mut Document) {
        let among = if self.scope == Scope::All { "" } else { " that can arise" };
        let (optimal, positions) = (count(self.optimal), counted(self.positions, "position"));
        document.fact("optimal", format!("in {optimal} of {positions}{among}"));
        for side in self.sides() {
            document.fact(format!("as {}", side.name), self.worst_case(side));
        }
        if let (Some(other), Some(differences)) = (&self.against, &self.differences) {
            let positions = counted(differences.total, "position");
            document.fact("differs", format!("from {other} in {positions}"));
        }
        document.fact("method", self.method_in_words());
        document.facts("note", &self.history_dependence);
        if self.is_slow {
            let why = "it is slow, so it was asked again less often, and dice or memory could go unnoticed";
            document.fact("note", why);
        }
        if self.partial {
            let why = match self.was_interrupted() {
                true => "it was interrupted",
                false => "its forfeits took too long",
            };
            document.fact("partial", format!("{why}, so this is only what was found until then"));
        }
        document.facts("forfeit", self.forfeits.iter().map(|forfeits| forfeits.summary()));
        if let Some(finding) = &self.requirement {
            document.fact(finding.verdict, finding.message.replace('\n', ", "));
        }
    }

    fn method_in_words(&self) -> String {
        let answers = counted(self.questions, "answer");
        match (self.method, self.evidence.and_then(|it| it.describe(self.questions))) {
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
            _ if side.never_loses && side.caveat.is_some() => {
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
        let hint = format!("\n{} more are left out; --show N draws more.", count(more));
        document.text(format!("{legend}{}", if more > 0 { &hint } else { "" }));
        document.boards(shown.iter().map(|case| diagram(case, marks)));
    }
}

pub(super) fn losing_game(document: &mut Document, side: &SideReport) {
    let Some(line) = side.losing_line.as_ref().filter(|line| !line.is_empty()) else { return };
    document.heading(format!("Shortest loss as {}: {}", side.name, line.join(" ")));
    document.boards((1..).zip(line).zip(&side.steps).map(|((number, name), step)| {
        let caption = format!("{number}. {name}{}", if step.is_mistake { " mistake" } else { "" });
        let board = Diagram::new(step.after.clone(), caption);
        Diagram { highlights: MoveSet::only(step.cell), shows_mistake: step.is_mistake, ..board }
    }));
}

/// The marks are for the player's moves alone, the others alone, and both. Its own are bracketed.
fn diagram(case: &Case, marks: [&str; 3]) -> Diagram {
    let [own, others] = case.squares;
    let groups = [own - others, others - own, own & others].into_iter().zip(marks);
    let notes = groups.flat_map(|(moves, mark)| moves.into_iter().map(|mv| (mv, mark.to_owned())));
    let state = match case.reachable {
        _ if own.is_empty() => ", forfeits",
        true => "",
        false => ", never met",
    };
    Diagram {
        notes: notes.collect(),
        highlights: own,
        ..Diagram::new(case.picture.clone(), format!("{} to move{state}", case.mover))
    }
}

fn worst_case(report: &AuditReport, side: &SideReport) -> Figure {
    let bound = if report.method == Method::Exact { "up to" } else { "about" };
    let chance = format!("{bound} {} of its games", percent(side.worst_loss.to_f64()));
    let proviso = side.caveat.unwrap_or("whoever the opponent is");
    let (value, note) = match side.losing_line {
        _ if side.never_loses => ("never loses", proviso),
        Some(_) if report.partial => ("can lose", "in the game below"),
        Some(_) => ("can lose", &*chance),
        None => ("no loss seen", "which is no proof"),
    };
    Figure::new(format!("As {}", side.name), value, note)
}

fn positions(report: &AuditReport) -> StackedBars {
    let (mistakes, met) = (report.mistakes.total, report.mistakes.reachable);
    let share = |positions| positions as f64 / report.positions.max(1) as f64;
    let shares = [report.optimal, mistakes - met, met].map(share).into();
    StackedBars {
        title: "How it plays each position".to_owned(),
        kinds: legend(["optimal", "errs, but never gets there", "errs in its own games"]),
        bars: vec![Bar { label: String::new(), shares }],
    }
}
