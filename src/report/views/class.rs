//! The audits of a class, a row for each.

use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, percent};

use super::class_cells::{accuracy, clue, error, loss_in_words, note, rules, shortest_loss, time};
use super::class_page;
use crate::commands::audit::{ClassReport, Outcome, Standing};
use crate::commands::measure::GateVerdict;
use crate::report::page::Page;
use crate::report::{Document, Format, Report, Table, TestCase, or_blank};

impl Report for ClassReport {
    const FORMATS: &'static [Format] = Format::WITH_PAGE_AND_JUNIT;

    fn document(&self, wording: Wording) -> Document {
        let mut document = Document::new(self.title());
        self.add_start(&mut document, wording);
        let mut table = Table::new(["player"]);
        table.and(self.sides.iter().map(|side| format!("as {}", wording.shown(side))));
        self.audits.iter().for_each(|it| _ = table.row([it.player()]).and(self.verdicts(it)));
        table.add_column("gate", self.audits.iter().map(|it| Some(self.gate(it)?.to_string())));
        let words = table.header.len();
        table.add_column(
            "accuracy",
            self.audits.iter().map(|it| Some(or_blank(accuracy(it).map(percent)))),
        );
        table.add_column("time", self.audits.iter().map(|it| Some(time(it))));
        table.add_column("shortest loss", self.audits.iter().map(|it| loss_in_words(it, wording)));
        table.word_columns = (0..words).chain([words + 2]).collect();
        document.table(table);
        self.add_remarks(&mut document, "error", &|it| error(it, wording));
        self.add_remarks(&mut document, "note", &note);
        self.add_remarks(&mut document, "rules", &rules);
        self.add_remarks(&mut document, "clue", &|it| clue(it, wording));
        self.add_partial(&mut document);
        document
    }

    fn brief(&self, wording: Wording) -> Document {
        let mut brief = Document::new(self.title());
        self.add_start(&mut brief, wording);
        for (standing, number) in class_page::standings(self) {
            brief.fact(standing.name(), count(number));
        }
        let passed = self.audits.iter().filter(|it| self.gate(it) == Some(GateVerdict::Pass));
        brief.facts("pass the gate", self.has_gate.then(|| count(passed.count() as u64)));
        brief
    }

    fn page(&self, wording: Wording) -> Page {
        class_page::page(self, wording)
    }

    fn sheet(&self) -> Table {
        let mut sheet = Table { is_for_spreadsheet: true, ..Table::new(["player"]) };
        sheet.and([
            "first",
            "second",
            "accuracy",
            "shortest_loss",
            "loss_side",
            "seconds",
            "verdict",
            "error",
            "note",
            "page",
            "standing",
            "clue",
            "rules",
        ]);
        for it in &self.audits {
            let (found, loss) = (it.findings(), it.findings().and_then(shortest_loss));
            let side = |seat| {
                found.map_or(it.standing.name(), |found| {
                    let side = found.sides.iter().find(|it| it.seat == seat);
                    side.map_or("", |side| Standing::on(side, found).name())
                })
            };
            sheet.row([it.player(), side(0), side(1)]);
            sheet.and([
                or_blank(accuracy(it)),
                or_blank(loss.as_ref().map(|(_, line)| line)),
                or_blank(loss.map(|(side, _)| ["first", "second"][side.seat])),
                it.seconds.to_string(),
            ]);
            let page = it.page.as_ref().map(|page| page.name.clone());
            sheet
                .and([or_blank(self.gate(it))])
                .and([error(it, Wording::default()), note(it), page].map(or_blank));
            sheet.and([it.standing.name()]).and([or_blank(clue(it, Wording::default()))]);
            sheet.and([or_blank(rules(it))]);
        }
        sheet
    }

    fn test_cases(&self) -> Vec<TestCase<'_>> {
        Vec::from_iter(self.audits.iter().flat_map(|it| match &it.outcome {
            Outcome::Audited(report) => report.test_cases(),
            Outcome::Failed { player, detail, .. } => {
                vec![TestCase {
                    name: player,
                    verdict: GateVerdict::Error,
                    message: detail.to_string(),
                }]
            }
        }))
    }
}
