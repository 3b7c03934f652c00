//! The parts of an audit that only a sampled one has.

use tttbench_core::audit::{
    Case, LossSearchReport, LostGame, SampleReport, SampleSource, SideReport,
};
use tttbench_core::game::MoveSet;
use tttbench_core::review::{ReviewedMove, Share};
use tttbench_core::search::mistake::Direction;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted, percent};

use super::faults::FORFEITS;
use super::review::{LEGEND, few, kind_in_words, mistake_diagram, mistake_in_words, move_in_words};
use super::tactics;
use crate::commands::measure::fine_percent;
use crate::report::page::Figure;
use crate::report::{Diagram, Document, ShownGame, Table, or_blank};

pub fn add_facts(document: &mut Document, positions: u64, sample: &SampleReport) {
    document.facts(
        "discs lost",
        sample.discs_lost.map(|discs| format!("{discs:.2} a move, on average")),
    );
    let source = match &sample.source {
        SampleSource::Suite(name) => format!("of the standard suite {name}"),
        SampleSource::File(name) => format!("from {name}"),
        SampleSource::Played => "of its own games".to_owned(),
        SampleSource::Drawn => format!("drawn with seed {}", sample.seed),
    };
    let range = sample.moves.map(|[first, last]| format!(", at moves {first} to {last}"));
    let (what, only) = match sample.is_solved {
        true => ("decisive position", ""),
        false => ("position", ", each with a win in one or a block"),
    };
    let sampled = format!("{} {source}{}{only}", counted(positions, what), or_blank(range));
    let suite = sample.tactics.as_ref().map(|it| (it.suite, it.positions()));
    let Some((suite, size)) = suite else { return document.fact("sample", sampled) };
    document.fact("sample", format!("{} of the tactical suite {suite}", counted(size, "position")));
    document.fact("and also", sampled);
}

/// What the search for a loss came to on a side.
pub fn outcome(side: &SideReport, losses: &LossSearchReport, wording: Wording) -> String {
    let asked = counted(losses.questions, "question");
    match (losses.games.first(), &losses.error) {
        (Some(game), _) if game.game.is_unfinished() => "can be beaten: it forfeits".to_owned(),
        (Some(game), _) => {
            let is_thrown = side.thrown_line().is_some();
            let more =
                if is_thrown { "; but it also loses a game that it was winning" } else { "" };
            let excuse = side.excuse().map(|excuse| format!(" ({}){more}", wording.say(&excuse)));
            format!("can be beaten, in {}{}", counted(game.game.moves(), "move"), or_blank(excuse))
        }
        (None, Some(error)) => format!("the search for a loss stopped: {error}"),
        (None, None) if losses.questions == 0 => "no loss was looked for".to_owned(),
        (None, None) => format!("no loss was found in {asked}, which is no proof"),
    }
}

pub fn figure(side: &SideReport, wording: Wording) -> Figure {
    let (value, note) = match &side.losing_line {
        Some(_) if side.excuse().is_some() => ("can lose", "as it must against best play"),
        Some(_) => ("can lose", "in the game below"),
        None if side.is_untried() => ("not tried", "no loss was looked for"),
        None => ("no loss seen", "which is no proof"),
    };
    Figure::new(format!("As {}", wording.shown(side.name)), value, note)
}

pub fn phase_name([first, last]: [usize; 2]) -> String {
    if first == last { format!("move {first}") } else { format!("moves {first} to {last}") }
}

pub fn accuracies(sample: &SampleReport, wording: Wording) -> Vec<(String, Share)> {
    let phases = sample.phases.iter().map(|it| (phase_name(it.of), it.share));
    let sides = sample.sides.iter().filter(|_| sample.sides.len() > 1);
    phases.chain(sides.map(|it| (format!("as {}", wording.shown(it.of)), it.share))).collect()
}

pub fn add_tables(document: &mut Document, sample: &SampleReport, wording: Wording) {
    let kinds = sample.kinds.iter().map(|it| (it.of.name().to_owned(), it.share));
    let directions = sample.directions.iter().map(|it| (it.of.name().to_owned(), it.share));
    let by_length = sample.tactics.iter().flat_map(|it| tactics::by_length(it));
    let tables = [
        ("Tactics", ["task", "positions", "right"], by_length.collect()),
        ("Accuracy", ["part of the game", "positions", "right"], accuracies(sample, wording)),
        ("Kinds of mistake", ["kind", "possible in", "made"], kinds.collect()),
        ("Wins in one and blocks", ["line", "positions", "missed"], directions.collect()),
    ];
    for (title, header, rows) in tables.into_iter().filter(|(.., rows)| !rows.is_empty()) {
        let mut table = Table::new(header.into_iter().chain(["95% interval", "by chance"]));
        for (label, Share { estimate, low, high, random, positions }) in rows {
            let interval = format!("{} to {}", percent(low), percent(high));
            table.row([label, count(positions), percent(estimate), interval, percent(random)]);
        }
        document.heading(title);
        document.table(table);
    }
}

pub fn add_game(document: &mut Document, side: &str, game: &LostGame, wording: Wording) {
    let title = if game.is_thrown { "A won game that it loses" } else { "A game that it loses" };
    document.heading(format!("{title} as {side}: {}", game.moves.join(" ")));
    let replays = counted(game.replays.into(), "replay");
    let follows = match game.chance {
        None => "once; the game was not replayed".to_owned(),
        Some(1.0) => format!("every time, in {replays}"),
        Some(chance) if game.varies => {
            format!("with a chance of about {}, by {replays}", fine_percent(chance))
        }
        Some(chance) => format!("with a chance of {}", fine_percent(chance)),
    };
    document.fact("it plays this", follows);
    let mistake = match (&game.first_mistake, game.is_solved) {
        (Some(mistake), true) => mistake_in_words(mistake, wording),
        (Some(mistake), false) => {
            format!("{}; earlier moves are not all solved", mistake_in_words(mistake, wording))
        }
        (None, _) if game.game.is_unfinished() => "the forfeit".to_owned(),
        (None, _) if game.was_interrupted => {
            "not looked for, since the audit ended early".to_owned()
        }
        (None, true) => "none: it was lost from the start".to_owned(),
        (None, false) => match &game.lost_after {
            Some(last) => {
                format!("not solved; it is known to be lost after {}", move_in_words(last, wording))
            }
            None => "not solved".to_owned(),
        },
    };
    document.fact("first mistake", mistake);
    let is_later = |it: &&ReviewedMove| {
        game.first_mistake.as_ref().is_some_and(|first| first.move_number < it.move_number)
    };
    let losing_move = game.losing_move.as_ref().filter(is_later);
    document.facts("losing move", losing_move.map(|it| mistake_in_words(it, wording)));
    document.facts("the end", game.game.is_unfinished().then_some("it forfeits the next move"));
    let boards = &game.game;
    document.game(ShownGame::new(boards, FORFEITS, wording), |document| {
        let mistake = game.first_mistake.as_ref().and_then(|it| mistake_diagram(it, wording));
        if mistake.is_some() {
            document.text(LEGEND);
        }
        let caption = if game.game.is_unfinished() { "it forfeits" } else { "the end" };
        let end = Diagram {
            highlights: boards.winning_cells.clone(),
            ..Diagram::new(boards.end(), caption, wording)
        };
        let lost = boards.lost_after().filter(|_| mistake.is_none() && game.lost_after.is_some());
        let lost = lost.map(|ply| &boards.plies[ply]).map(|ply| Diagram {
            highlights: MoveSet::only(ply.cell),
            ..Diagram::new(
                boards.picture_after(ply),
                format!("{}. {side}: lost by now", ply.number),
                wording,
            )
        });
        let losing = losing_move.and_then(|it| mistake_diagram(it, wording));
        document.boards([mistake, losing, lost, Some(end)].into_iter().flatten());
    });
}

/// Says what is wrong in each numbered board, and how to get there.
pub fn case_table(cases: &[Case], wording: Wording) -> Table {
    let mut table = Table::new(["", "mistake", "plays", "best", "after"]).with_word_columns(1..5);
    for (number, case) in (1..).zip(cases) {
        let line = case.direction.map(|direction| format!(", {}", Direction::name(direction)));
        let kind = kind_in_words(case.kind, case.win_in).unwrap_or("forfeit".to_owned());
        let position = case
            .moves
            .as_ref()
            .map_or(wording.shown(&case.board).into_owned(), |moves| moves.join(" "));
        let [plays, best] = [&case.plays, &case.best].map(|moves| few(moves, " "));
        table.row([
            format!("{number}"),
            format!("{kind}{}", or_blank(line)),
            plays,
            best,
            position,
        ]);
    }
    table
}
