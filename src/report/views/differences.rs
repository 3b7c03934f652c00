//! How a player compares with another version of it.

use tttbench_core::audit::{Blunders, Case, Change, Comparison, Findings};
use tttbench_core::message::{message, option_with};
use tttbench_core::stats::Z_95;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted, percent, printable};

use super::case::diagram;
use crate::commands::audit::AuditReport;
use crate::report::{Diagram, Document, Table, or_blank};

pub fn add_facts(document: &mut Document, found: &Findings) {
    let (Some(rival), Some(comparison)) = (&found.rival, &found.comparison) else { return };
    let (other, Comparison { accuracy, tactics, differences, .. }) = (&rival.label, comparison);
    let positions = counted(differences.total, "position");
    let gaps = if found.is_partial() { " of those that both were asked about" } else { "" };
    let (better, worse) = (count(accuracy.better), count(accuracy.worse));
    let split = (differences.total > 0).then(|| format!(": better in {better}, worse in {worse}"));
    document.fact("differs", format!("from {other} in {positions}{gaps}{}", or_blank(split)));
    if accuracy.pairs > 0 && differences.total > 0 {
        let (change, [own, others]) = (comparison.change(), accuracy.means().map(percent));
        let is_unclear = !comparison.is_exact && change.low <= 0.0 && 0.0 <= change.high;
        let doubt = if is_unclear { ", which chance can explain" } else { "" };
        let change = comparison.change_in_words(Z_95, 95);
        document.fact("change", format!("from {others} to {own} right: {change}{doubt}"));
    }
    if tactics.iter().any(|it| it.misses != [0, 0]) {
        let [own, others] = comparison.blunders().map(Blunders::in_words);
        document.fact("blunders", format!("it misses {own}; {other} misses {others}"));
    }
}

pub fn add_boards(document: &mut Document, report: &AuditReport, other: &str, wording: Wording) {
    let differences = report.findings.comparison.as_ref().map(|it| &it.differences);
    let Some(differences) = differences.filter(|it| it.total > 0) else { return };
    let total = counted(differences.total, "position");
    let reachable = (report.findings.sample().is_none())
        .then(|| format!(", of which {} can arise in its games", count(differences.reachable)));
    document.heading(format!("Differences from {other}: {total}{}", or_blank(reachable)));
    let shown = &differences.listed[..report.shown.min(differences.listed.len())];
    if shown.is_empty() {
        return;
    }
    let (player, other) = (printable(report.player()), printable(other));
    let more = differences.total - shown.len() as u64;
    let hint = (more > 0).then(|| {
        wording.say(&message!(
            " {} more {} left out; {} draws more.",
            count(more),
            if more == 1 { "is" } else { "are" },
            option_with("show", "N")
        ))
    });
    document.text(format!(
        "1 marks the moves of {player} alone, 2 those of {other} alone, and = those of both. \
         ! marks the best moves.\nThe worse ones come first.{}",
        or_blank(hint)
    ));
    document.boards(boards(shown, wording));
    if report.findings.sample().is_some() {
        let mut table = Table::new(["", "plays", &other, "best", "after"]).with_word_columns(1..5);
        for (number, case) in (1..).zip(shown) {
            let lists =
                [Some(&case.plays), case.other.as_ref(), Some(&case.best), case.moves.as_ref()];
            table.row([number]).and(lists.map(|moves| or_blank(moves.map(|it| it.join(" ")))));
        }
        document.table(table);
    }
}

/// The boards of a failed baseline.
pub fn add_changes(document: &mut Document, cases: &[Case], wording: Wording) {
    if !cases.is_empty() {
        document.text(changes_legend(cases));
        document.boards(boards(cases, wording));
    }
}

pub fn changes_legend(cases: &[Case]) -> String {
    let mut differences = cases.iter().flat_map(|case| &case.difference);
    let moves = match differences.clone().any(|it| it.other_reply.is_some()) {
        true => "1 marks its new moves, 2 its old ones, and = those that it still plays.",
        false => "1 marks its moves. The baseline does not hold its old ones.",
    };
    let has_best = differences.any(|it| !it.best.is_empty());
    format!("{moves}{}", if has_best { " ! marks the best moves." } else { "" })
}

pub fn boards(cases: &[Case], wording: Wording) -> Vec<Diagram> {
    let board = |(number, case): (usize, &Case)| {
        let mut board = diagram(case, ["1", "2", "="], wording);
        let difference = case.difference.as_ref()?;
        for cell in &difference.best {
            match board.notes.iter_mut().find(|(noted, _)| *noted == cell) {
                Some((_, note)) => note.push('!'),
                None => board.notes.push((cell, "!".to_owned())),
            }
        }
        let change = (difference.change != Change::Neither).then(|| difference.change.name());
        let change = or_blank(change.map(|name| format!("{name}, ")));
        board.caption = format!("{number}: {change}{}", board.caption);
        Some(board)
    };
    (1..).zip(cases).filter_map(board).collect()
}
