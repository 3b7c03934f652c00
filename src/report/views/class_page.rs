//! The teacher's page: how many players stand where, and a row for each, the failing ones first.

use std::collections::BTreeMap;

use askama::Template;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, percent};

use super::class_cells::{accuracy, clue, error, loss_in_words, note, rules, time};
use crate::commands::audit::{ClassReport, Standing, Submission};
use crate::commands::measure::GateVerdict;
use crate::report::or_blank;
use crate::report::page::{Figure, Figures, Page};

/// The rest of a longer note is folded away.
const MAX_NOTE_CHARS: usize = 240;

#[derive(Template)]
#[template(path = "class.html", config = "src/report/web/askama.toml")]
struct ClassTable<'a> {
    sides: Vec<String>,
    has_gate: bool,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    player: &'a str,
    link: Option<String>,
    is_failing: bool,
    verdicts: Vec<&'static str>,
    accuracy: String,
    gate: Option<GateVerdict>,
    time: String,
    notes: Vec<Note>,
}

struct Note {
    name: &'static str,
    start: String,
    rest: String,
}

pub fn page(class: &ClassReport, wording: Wording) -> Page {
    let mut page = Page::new(class.title(), "A class");
    page.add(Figures { figures: cards(class, wording) });
    let mut ranked = Vec::from_iter(&class.audits);
    ranked.sort_by_key(|it| (!is_failing(class, it), it.standing));
    page.write(|document| {
        class.add_start(document, wording);
        class.add_partial(document);
        document.text(legend(class));
    });
    page.add(ClassTable {
        sides: class.sides.iter().map(|side| wording.shown(side).into_owned()).collect(),
        has_gate: class.has_gate,
        rows: ranked.into_iter().map(|it| row(class, it, wording)).collect(),
    });
    page
}

/// How many players have each standing, the best first.
pub fn standings(class: &ClassReport) -> impl Iterator<Item = (Standing, u64)> {
    let mut counts = BTreeMap::new();
    class.audits.iter().for_each(|it| *counts.entry(it.standing).or_insert(0) += 1);
    counts.into_iter().rev()
}

/// A card for each standing. Each player is counted on exactly one.
fn cards(class: &ClassReport, wording: Wording) -> Vec<Figure> {
    let scope = match class.sides[..] {
        [side] => format!(", as {}", wording.shown(side)),
        _ => String::new(),
    };
    let among = format!("of {}{scope}", count(class.audits.len() as u64));
    let card = |(standing, number): (Standing, u64)| {
        let name = standing.name();
        let (name, proviso) = name.split_at(name.find(',').unwrap_or(name.len()));
        let (first, rest) = name.split_at(1);
        Figure::new(first.to_uppercase() + rest, count(number), format!("{among}{proviso}"))
    };
    standings(class).map(card).collect()
}

fn is_failing(class: &ClassReport, submission: &Submission) -> bool {
    match class.gate(submission) {
        Some(verdict) => verdict != GateVerdict::Pass || submission.error().is_some(),
        None => submission.standing <= Standing::Unfinished,
    }
}

fn legend(class: &ClassReport) -> String {
    let failing = class.audits.iter().filter(|it| is_failing(class, it)).count() as u64;
    let why = match class.has_gate {
        true => "did not pass the gate, or did not always give a move",
        false => "can be beaten, did not always give a move, or could not be audited to the end",
    };
    let links = class.audits.iter().any(|it| it.page.is_some());
    let links = if links { " A name leads to that player's own page." } else { "" };
    let all = count(class.audits.len() as u64);
    match failing {
        0 => format!("No row is failing.{links}"),
        _ => format!("✗ marks the {} of {all} that {why}. They come first.{links}", count(failing)),
    }
}

fn row<'a>(class: &ClassReport, submission: &'a Submission, wording: Wording) -> Row<'a> {
    let notes = [
        ("Error:", error(submission, wording)),
        ("Note:", note(submission)),
        ("Rules:", rules(submission)),
        ("Clue:", clue(submission, wording)),
        ("Shortest loss", loss_in_words(submission, wording)),
    ];
    let note = |(name, text): (&'static str, Option<String>)| {
        let mut start = text?;
        let end = start.char_indices().nth(MAX_NOTE_CHARS).map_or(start.len(), |(at, _)| at);
        let rest = start.split_off(end);
        Some(Note { name, start, rest })
    };
    Row {
        player: submission.player(),
        link: submission.page.as_ref().map(|page| page.link.clone()),
        is_failing: is_failing(class, submission),
        verdicts: class.verdicts(submission),
        accuracy: or_blank(accuracy(submission).map(percent)),
        gate: class.gate(submission),
        time: time(submission),
        notes: notes.into_iter().filter_map(note).collect(),
    }
}
