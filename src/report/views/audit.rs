//! An audit: the verdicts, the losing games and the mistakes, as boards.

use tttbench_core::exact::Scope;
use tttbench_core::game::MoveSet;
use tttbench_core::players::in_one_line;
use tttbench_core::search::mistake::Mistake;
use tttbench_core::stats::Fraction;
use tttbench_core::text::marks::{shown, untagged};
use tttbench_core::text::{count, counted, percent};

use super::faults::{FORFEITS, add_faults};
use super::shares::legend;
use super::{differences, reference_players, sampled_audit};
use crate::commands::audit::{AuditReport, Case, Cases, Clue, SideReport, Standing};
use crate::commands::measure::{GateVerdict, Measure, Method, short_fraction};
use crate::report::page::{Bar, Figure, Figures, Page, StackedBars, VerdictBanner};
use crate::report::{Diagram, Document, Format, Report, ShownGame, Table, TestCase, or_blank};

impl Report for AuditReport {
    const FORMATS: &'static [Format] = Format::WITH_PAGE_AND_JUNIT;

    fn page(&self) -> Page {
        let mut page = Page::new(&self.player, format!("Audit on {}", self.header.game));
        if let Some(finding) = &self.requirement {
            page.add(VerdictBanner::new(finding.verdict, "", &finding.message));
        }
        add_faults(&mut page, &self.header.game, &self.forfeits, &[]);
        let among = format!("of {}", counted(self.positions, "position"));
        let optimal = self.optimal.map(|optimal| Figure::new("Optimal in", count(optimal), among));
        let accuracy = self.accuracy.map(|share| {
            Figure::new(
                "Accuracy",
                percent(share.estimate),
                format!("chance gets {}", percent(share.random)),
            )
        });
        let figures = optimal.filter(|_| self.sample.is_none()).into_iter().chain(accuracy);
        page.add(Figures {
            figures: figures.chain(self.sides().map(|side| worst_case(self, side))).collect(),
        });
        match &self.sample {
            Some(sample) => reference_players::add_charts(&mut page, self.accuracy, sample),
            None => page.add(positions(self)),
        }
        page.blocks(self.document().blocks);
        page
    }

    fn document(&self) -> Document {
        let mut document =
            Document::new(format!("Audit of {} on {}", self.player, self.header.game));
        self.add_facts(&mut document);
        if let Some(other) = &self.against {
            differences::add_boards(&mut document, self, other);
            return document;
        }
        self.sample.iter().for_each(|sample| sampled_audit::add_tables(&mut document, sample));
        self.sides().for_each(|side| losing_game(&mut document, side));
        // A sample lists its blunders first among its mistakes.
        if self.sample.is_none() {
            self.add_blunders(&mut document);
        }
        self.add_mistakes(&mut document);
        self.add_delayed_wins(&mut document);
        document
    }

    fn test_cases(&self) -> Vec<TestCase<'_>> {
        let sides = self.sides().map(|side| {
            format!("moving {}: {}", ["first", "second"][side.seat], self.worst_case(side))
        });
        let gate = self.requirement.iter().map(|finding| finding.message.clone());
        let faults =
            self.forfeits.iter().map(|it| format!("{}: {}", it.summary(), in_one_line(&it.detail)));
        let partial = self.partial.then(|| format!("the audit is {}", self.method_in_words()));
        let verdict = match &self.requirement {
            _ if !self.forfeits.is_empty() => GateVerdict::Error,
            None if self.partial => GateVerdict::Inconclusive,
            gate => gate.as_ref().map_or(GateVerdict::Pass, |finding| finding.verdict),
        };
        let lines = faults
            .chain(partial)
            .chain(gate)
            .chain(sides)
            .chain([format!("accuracy: {}", self.accuracy_in_words())]);
        vec![TestCase {
            name: &self.player,
            verdict,
            message: Vec::from_iter(lines).join("\n") + &self.clue_lines(),
        }]
    }

    /// Every difference if two players were compared, and otherwise every mistake.
    fn sheet(&self) -> Table {
        let mut sheet = Table::new(["board", "move_number", "reachable", "plays", "best"]);
        sheet.and(self.against.as_ref().map(|_| "other"));
        sheet.and(self.sample.iter().flat_map(|_| ["mistake", "moves"]));
        sheet.and(self.against.as_ref().map(|_| "change"));
        for case in &self.differences.as_ref().unwrap_or(&self.mistakes).listed {
            let moves = [&case.plays, &case.best].into_iter().chain(&case.other);
            sheet.row([&case.board, &or_blank(case.move_number), &or_blank(case.reachable)]);
            sheet.and(moves.map(|moves| moves.join(" ")));
            if self.sample.is_some() {
                let history = case.moves.as_ref().map(|moves| moves.join(" "));
                sheet.and([or_blank(case.kind.map(Mistake::name)), or_blank(history)]);
            }
            sheet.and(case.difference.as_ref().map(|it| it.change.name()));
        }
        sheet
    }
}

impl AuditReport {
    /// Only where `no-blunders` is required.
    pub(super) fn add_blunders(&self, document: &mut Document) {
        if let Some(cases) = &self.blunders.cases {
            let legend =
                "? marks its moves that miss a win in one or a block, and ! the better moves.";
            self.cases(document, "Blunders", cases, legend, ["?", "!", "!"]);
        }
    }

    fn add_delayed_wins(&self, document: &mut Document) {
        let is_known = self.delayed_wins.listed.iter().all(|case| case.still_wins.is_some());
        let outlook = match self.wins_at_risk {
            0 if is_known => "These are no mistakes: it still wins.".to_owned(),
            0 => "A win can still be forced after these moves, but it may not find it.".to_owned(),
            risky => format!(
                "A win can still be forced after these moves, but in {} a later mistake can throw it away.",
                counted(risky, "position")
            ),
        };
        let (gap, wins) =
            if is_known && self.wins_at_risk == 0 { (' ', "wins") } else { ('\n', "can win") };
        let legend =
            format!("{outlook}{gap}! wins at once, and + is a move of its own that {wins} later.");
        self.cases(document, "Wins put off", &self.delayed_wins, &legend, ["+", "!", "!"]);
    }

    pub(super) fn add_mistakes(&self, document: &mut Document) {
        let legend = "? marks its moves that give value away. ! marks the better moves; in brackets or a frame, it plays them too.";
        self.cases(document, "Mistakes", &self.mistakes, legend, ["?", "!", "!"]);
    }

    pub(super) fn add_clues(&self, document: &mut Document) {
        document.facts("clue", self.clues.iter().map(Clue::message));
    }

    /// The clues, for the end of a JUnit message.
    pub(super) fn clue_lines(&self) -> String {
        self.clues.iter().map(|clue| format!("\nclue: {}", clue.message())).collect()
    }

    fn add_facts(&self, document: &mut Document) {
        document.facts("from", self.start.as_deref().map(shown));
        if let Some(optimal) = self.optimal.filter(|_| self.sample.is_none()) {
            let among = if self.scope == Scope::All { "" } else { " that can arise" };
            let (optimal, positions) = (count(optimal), counted(self.positions, "position"));
            document.fact("optimal", format!("in {optimal} of {positions}{among}"));
        }
        document.fact("accuracy", self.accuracy_in_words());
        for side in self.sides() {
            document.fact(format!("as {}", shown(side.name)), self.worst_case(side));
        }
        document.facts("exploitability", self.exploitability.as_ref().map(exploitability));
        self.add_clues(document);
        self.sample.iter().for_each(|sample| sampled_audit::add_facts(document, self, sample));
        differences::add_facts(document, self);
        document.fact("method", self.method_in_words());
        document.facts("note", &self.history_dependence);
        if self.is_slow {
            let why = "it is slow, so it was asked again less often, and random numbers or memory could \
                       go unnoticed";
            document.fact("note", why);
        }
        if self.partial {
            let why = match self.was_interrupted() {
                true => "it was interrupted",
                false if self.timed_out => "the time limit was reached",
                false => "its forfeits took too long",
            };
            document.fact("partial", format!("{why}, so this is only what was found until then"));
        }
        document.facts("forfeit", self.forfeits.iter().map(|forfeits| forfeits.summary()));
        if let Some(finding) = &self.requirement {
            document.fact(finding.verdict, untagged(&finding.message).replace('\n', ", "));
        }
    }

    fn accuracy_in_words(&self) -> String {
        let Some(share) = self.accuracy else {
            let why = match self.optimal {
                _ if self.scope == Scope::Reachable => {
                    "the gate needs only the positions of its own games"
                }
                Some(_) => "none of its positions has both good and bad moves",
                None => "the board is too large to solve",
            };
            return format!("unknown, since {why}");
        };
        let interval =
            format!(" (95% interval: {} to {})", percent(share.low), percent(share.high));
        let among = format!(" in {}", counted(share.positions, "decisive position"));
        let detail = if share.low < share.high { interval } else { among };
        format!("{}{detail}, where chance gets {}", percent(share.estimate), percent(share.random))
    }

    fn method_in_words(&self) -> String {
        let answers = counted(self.questions, "answer");
        match (self.method, self.evidence.and_then(|it| it.describe(self.questions))) {
            _ if self.partial => format!("unfinished, after {answers}"),
            (Method::Sampled, _) => format!("sampled, from {answers}"),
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
        if self.standing_on(side) == Standing::TooSlow {
            return "too slow: it does not always move in time".to_owned();
        }
        if let Some(losses) = &side.losses {
            return sampled_audit::outcome(side, losses);
        }
        let loss = side.worst_loss.clone().unwrap_or_default();
        let chance = match self.method {
            Method::Exact => Measure::Exact(loss).to_string(),
            _ => format!("about {}", percent(loss.to_f64())),
        };
        match side.losing_line {
            _ if side.never_loses && side.caveat.is_some() => {
                "never loses, if the position alone decides its moves".to_owned()
            }
            _ if side.never_loses => "never loses".to_owned(),
            Some(_) if self.partial => "can be beaten".to_owned(),
            None => "no loss was seen".to_owned(),
            Some(_) => {
                let excuse = side.excuse().map(|excuse| format!(" ({})", untagged(&excuse)));
                format!("can be beaten, with a chance of up to {chance}{}", or_blank(excuse))
            }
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
        document.heading(match self.sample {
            Some(_) => format!("{title}: {total}, the plainest first"),
            None => format!("{title}: {total}, of which {reachable} can arise in its games"),
        });
        let shown = &cases.listed[..self.shown.min(cases.listed.len())];
        if shown.is_empty() {
            return;
        }
        let more = cases.total - shown.len() as u64;
        let hint = format!("\n{} more are left out; --show N draws more.", count(more));
        document.text(format!("{legend}{}", if more > 0 { &hint } else { "" }));
        let mut boards = Vec::from_iter(shown.iter().map(|case| diagram(case, marks)));
        let has_table = self.sample.is_some();
        for (number, board) in (1..).zip(&mut boards).filter(|_| has_table) {
            board.caption = format!("{number}: {}", board.caption);
        }
        document.boards(boards);
        if has_table {
            document.table(sampled_audit::case_table(shown));
        }
    }
}

pub(super) fn losing_game(document: &mut Document, side: &SideReport) {
    if let Some(losses) = &side.losses {
        return losses
            .games
            .iter()
            .for_each(|game| sampled_audit::add_game(document, &shown(side.name), game));
    }
    let Some((line, game)) = side.losing_line.as_ref().zip(side.game.as_ref()) else { return };
    if line.is_empty() {
        return;
    }
    document.heading(format!("Shortest loss as {}: {}", shown(side.name), line.join(" ")));
    let boards = line.iter().zip(&game.plies).map(|(name, ply)| {
        let shows_mistake = ply.mistake.is_some();
        let number = if ply.is_pass { String::new() } else { format!("{}. ", ply.number) };
        let caption = format!("{number}{name}{}", if shows_mistake { " mistake" } else { "" });
        let board = Diagram::new(game.picture_after(ply), caption);
        Diagram { highlights: MoveSet::only(ply.cell), shows_mistake, ..board }
    });
    document.game(ShownGame::new(game, FORFEITS), |document| document.boards(boards));
}

/// `marks` are for the squares of the player alone, of the compared moves alone, and of both. The
/// player's own are bracketed.
pub(super) fn diagram(case: &Case, marks: [&str; 3]) -> Diagram {
    let [own, others] = &case.squares;
    let groups = [own - others, others - own, own & others].into_iter().zip(marks);
    let notes = groups.flat_map(|(moves, mark)| moves.into_iter().map(|mv| (mv, mark.to_owned())));
    let state = match case.reachable {
        _ if own.is_empty() => ", forfeits",
        Some(false) if case.still_wins == Some(false) => ", never met, may not win",
        Some(false) => ", never met",
        _ if case.still_wins == Some(false) => ", may not win",
        _ => "",
    };
    Diagram {
        notes: notes.collect(),
        highlights: own.clone(),
        ..Diagram::new(case.picture.clone(), format!("{} to move{state}", shown(case.mover)))
    }
}

/// The best opponent's wins less its losses, for each game.
fn exploitability(gain: &Fraction) -> String {
    let decimals = match gain.to_f64() {
        _ if gain.is_whole() => return gain.to_string(),
        ..0.0005 => "<0.001".to_owned(),
        near => format!("{near:.3}"),
    };
    format!("{decimals} ({})", short_fraction(gain))
}

fn worst_case(report: &AuditReport, side: &SideReport) -> Figure {
    if report.standing_on(side) == Standing::TooSlow {
        let name = format!("As {}", shown(side.name));
        return Figure::new(name, "too slow", "it does not always move in time");
    }
    if let Some(losses) = &side.losses {
        return sampled_audit::figure(side, losses);
    }
    let loss = side.worst_loss.as_ref().map_or(0.0, Fraction::to_f64);
    let bound = if report.method == Method::Exact { "up to" } else { "about" };
    let chance = format!("{bound} {} of its games", percent(loss));
    let proviso = side.caveat.unwrap_or("whoever the opponent is");
    let (value, note) = match side.losing_line {
        _ if side.never_loses => ("never loses", proviso),
        Some(_) if report.partial => ("can lose", "in the game below"),
        Some(_) => ("can lose", &*chance),
        None => ("no loss seen", "which is no proof"),
    };
    Figure::new(format!("As {}", shown(side.name)), value, note)
}

fn positions(report: &AuditReport) -> StackedBars {
    let (mistakes, met) = (report.mistakes.total, report.mistakes.reachable);
    let share = |positions| positions as f64 / report.positions.max(1) as f64;
    let shares = [report.positions - mistakes, mistakes - met, met].map(share).into();
    StackedBars {
        title: "How it plays each position".to_owned(),
        kinds: legend(["optimal", "errs, but never gets there", "errs in its own games"]),
        bars: vec![Bar { label: String::new(), shares }],
    }
}
