//! An audit: the verdicts, the losing games and the mistakes, as boards.

use tttbench_core::audit::{Cases, Findings, LossProof, SideReport, TacticsReport, WholeGame};
use tttbench_core::exact::Scope;
use tttbench_core::game::MoveSet;
use tttbench_core::message::{message, option_with};
use tttbench_core::players::in_one_line;
use tttbench_core::search::mistake::Mistake;
use tttbench_core::stats::Fraction;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted, percent};

use super::case::diagram;
use super::faults::{FORFEITS, add_faults};
use super::shares::legend;
use super::{differences, reference_players, sampled_audit, tactics, value_head};
use crate::commands::audit::{AuditReport, Standing};
use crate::commands::measure::{GateVerdict, Measure, Method, short_fraction};
use crate::report::page::{Bar, Figure, Figures, Page, StackedBars, VerdictBanner};
use crate::report::{Diagram, Document, Format, Report, ShownGame, Table, TestCase, or_blank};

impl Report for AuditReport {
    const FORMATS: &'static [Format] = Format::WITH_PAGE_AND_JUNIT;

    fn page(&self, wording: Wording) -> Page {
        let found = &self.findings;
        let mut page = Page::new(self.player(), format!("Audit on {}", self.header.game));
        if let Some(finding) = &self.requirement {
            page.add(VerdictBanner::new(finding.verdict, "", &wording.say(&finding.message)));
        }
        add_faults(&mut page, &self.header.game, &found.forfeits(), &[], wording);
        let among = format!("of {}", counted(found.grades.positions, "position"));
        let optimal =
            found.optimal().map(|optimal| Figure::new("Optimal in", count(optimal), among));
        let accuracy = found.grades.accuracy.map(|share| {
            Figure::new(
                "Accuracy",
                percent(share.estimate),
                format!("chance gets {}", percent(share.random)),
            )
        });
        let figures = optimal.filter(|_| found.sample().is_none()).into_iter().chain(accuracy);
        page.add(Figures {
            figures: figures
                .chain(found.tactics().into_iter().flat_map(tactics::figures))
                .chain(found.grades.value.as_ref().map(value_head::figure))
                .chain(found.sides.iter().map(|side| worst_case(found, side, wording)))
                .collect(),
        });
        match found.sample() {
            Some(sample) => {
                reference_players::add_charts(&mut page, found.grades.accuracy, sample, wording)
            }
            None => page.add(positions(found)),
        }
        found.grades.value.as_ref().inspect(|value| page.add(value_head::chart(value)));
        page.blocks(self.document(wording).blocks);
        page
    }

    fn document(&self, wording: Wording) -> Document {
        let found = &self.findings;
        let mut document =
            Document::new(format!("Audit of {} on {}", self.player(), self.header.game));
        self.add_facts(&mut document, wording);
        if let Some(rival) = &found.rival {
            differences::add_boards(&mut document, self, &rival.label, wording);
            return document;
        }
        found.sample().inspect(|sample| sampled_audit::add_tables(&mut document, sample, wording));
        found.grades.value.as_ref().inspect(|it| value_head::add_table(&mut document, it, wording));
        found.sides.iter().for_each(|side| losing_game(&mut document, side, wording));
        // A sample lists its blunders first among its mistakes.
        found.whole().inspect(|_| self.add_blunders(&mut document, wording));
        self.add_mistakes(&mut document, wording);
        if let Some(TacticsReport { mistakes, .. }) = found.tactics() {
            let title = "Tactical mistakes";
            self.cases(&mut document, title, mistakes, tactics::LEGEND, ["?", "!", "!"], wording);
        }
        self.add_endless_wins(&mut document, wording);
        found.whole().inspect(|whole| self.add_delayed_wins(&mut document, whole, wording));
        document
    }

    fn test_cases(&self) -> Vec<TestCase<'_>> {
        let found = &self.findings;
        let sides = found.sides.iter().map(|side| {
            format!(
                "moving {}: {}",
                ["first", "second"][side.seat],
                self.worst_case(side, Wording::default())
            )
        });
        let gate = self.requirement.iter().map(|finding| finding.message.to_string());
        let forfeits = found.forfeits();
        let faults =
            forfeits.iter().map(|it| format!("{}: {}", it.summary(), &*in_one_line(&it.detail)));
        let partial = found
            .is_partial()
            .then(|| format!("the audit is {}", self.method_in_words(Wording::default())));
        let verdict = match &self.requirement {
            _ if !forfeits.is_empty() => GateVerdict::Error,
            None if found.is_partial() => GateVerdict::Inconclusive,
            gate => gate.as_ref().map_or(GateVerdict::Pass, |finding| finding.verdict),
        };
        let lines = faults
            .chain(partial)
            .chain(gate)
            .chain(sides)
            .chain([format!("accuracy: {}", self.accuracy_in_words())]);
        vec![TestCase {
            name: self.player(),
            verdict,
            message: Vec::from_iter(lines).join("\n") + &self.clue_lines(Wording::default()),
        }]
    }

    /// Every difference if two players were compared, and otherwise every mistake.
    fn sheet(&self) -> Table {
        let found = &self.findings;
        let mut sheet = Table::new(["board", "move_number", "reachable", "plays", "best"]);
        sheet.and(found.rival.as_ref().map(|_| "other"));
        sheet.and(found.sample().iter().flat_map(|_| ["mistake", "moves"]));
        sheet.and(found.rival.as_ref().map(|_| "change"));
        sheet.and(found.tactics().map(|_| "win_in"));
        let differences = found.comparison.iter().flat_map(|it| &it.differences.listed);
        for case in differences.chain(found.all_mistakes().filter(|_| found.comparison.is_none())) {
            let moves = [&case.plays, &case.best].into_iter().chain(&case.other);
            sheet.row([&case.board, &or_blank(case.move_number), &or_blank(case.reachable)]);
            sheet.and(moves.map(|moves| moves.join(" ")));
            if found.sample().is_some() {
                let history = case.moves.as_ref().map(|moves| moves.join(" "));
                sheet.and([or_blank(case.kind.map(Mistake::name)), or_blank(history)]);
            }
            sheet.and(case.difference.as_ref().map(|it| it.change.name()));
            sheet.and(found.tactics().map(|_| or_blank(case.win_in)));
        }
        sheet
    }
}

impl AuditReport {
    /// Only where `no-blunders` is required.
    pub(super) fn add_blunders(&self, document: &mut Document, wording: Wording) {
        if let Some(cases) = &self.findings.grades.blunders.cases {
            let legend =
                "? marks its moves that miss a win in one or a block, and ! the better moves.";
            self.cases(document, "Blunders", cases, legend, ["?", "!", "!"], wording);
        }
    }

    pub(super) fn add_endless_wins(&self, document: &mut Document, wording: Wording) {
        if let Some(cases) = self.findings.whole().and_then(|whole| whole.endless_wins.as_ref()) {
            let legend = "Its moves keep the win, but can go round in a circle.\n! brings the win nearer, and + is a move of its own that does not.";
            self.cases(
                document,
                "Wins that it may never finish",
                cases,
                legend,
                ["+", "!", "!"],
                wording,
            );
        }
    }

    fn add_delayed_wins(&self, document: &mut Document, whole: &WholeGame, wording: Wording) {
        let is_known = whole.delayed_wins.listed.iter().all(|case| case.still_wins.is_some());
        let outlook = match whole.wins_at_risk {
            0 if is_known => "These are no mistakes: it still wins.".to_owned(),
            0 => "A win can still be forced after these moves, but it may not find it.".to_owned(),
            risky => format!(
                "A win can still be forced after these moves, but in {} a later mistake can throw it away.",
                counted(risky, "position")
            ),
        };
        let (gap, wins) =
            if is_known && whole.wins_at_risk == 0 { (' ', "wins") } else { ('\n', "can win") };
        let legend =
            format!("{outlook}{gap}! wins at once, and + is a move of its own that {wins} later.");
        self.cases(
            document,
            "Wins put off",
            &whole.delayed_wins,
            &legend,
            ["+", "!", "!"],
            wording,
        );
    }

    pub(super) fn add_mistakes(&self, document: &mut Document, wording: Wording) {
        let legend = "? marks its moves that give value away. ! marks the better moves; in brackets or a frame, it plays them too.";
        self.cases(
            document,
            "Mistakes",
            &self.findings.grades.mistakes,
            legend,
            ["?", "!", "!"],
            wording,
        );
    }

    pub(super) fn add_clues(&self, document: &mut Document, wording: Wording) {
        document.facts("rules", self.rules.iter().flat_map(|rules| rules.lines()));
        document.facts(
            "clue",
            self.findings.grades.clues.iter().map(|clue| clue.message(wording.marks)),
        );
    }

    /// The clues, for the end of a JUnit message.
    pub(super) fn clue_lines(&self, wording: Wording) -> String {
        self.findings
            .grades
            .clues
            .iter()
            .map(|clue| format!("\nclue: {}", clue.message(wording.marks)))
            .chain(self.rules.iter().filter_map(|it| Some(format!("\nrules: {}", it.summary()?))))
            .collect()
    }

    fn add_facts(&self, document: &mut Document, wording: Wording) {
        let found = &self.findings;
        document.facts("from", self.start.as_deref().map(|board| wording.shown(board)));
        if let Some(optimal) = found.optimal().filter(|_| found.sample().is_none()) {
            let among = if found.scope() == Scope::All { "" } else { " that can arise" };
            let (optimal, positions) =
                (count(optimal), counted(found.grades.positions, "position"));
            document.fact("optimal", format!("in {optimal} of {positions}{among}"));
        }
        document.fact("accuracy", self.accuracy_in_words());
        found.tactics().inspect(|it| tactics::add_facts(document, it));
        found.grades.value.as_ref().inspect(|value| value_head::add_facts(document, value));
        for side in found.sides.iter() {
            document
                .fact(format!("as {}", wording.shown(side.name)), self.worst_case(side, wording));
        }
        let endless =
            found.whole().and_then(|it| it.endless_wins.as_ref()).filter(|it| it.total > 0);
        let never_finishes = |cases: &Cases| {
            format!(
                "in {} it keeps the win, but may never finish the game",
                counted(cases.total, "position")
            )
        };
        document.facts("endless", endless.map(never_finishes));
        let gain = found.whole().and_then(|whole| whole.exploitability.as_ref());
        document.facts("exploitability", gain.map(exploitability));
        self.add_clues(document, wording);
        found.sample().inspect(|it| sampled_audit::add_facts(document, found.grades.positions, it));
        differences::add_facts(document, found);
        document.fact("method", self.method_in_words(wording));
        document.facts(
            "note",
            found.whole().and_then(|it| it.history_dependence.as_ref()).map(|it| wording.say(it)),
        );
        if found.whole().is_some_and(|whole| whole.is_slow) {
            let why = "it is slow, so it was asked again less often, and random numbers or memory could \
                       go unnoticed";
            document.fact("note", why);
        }
        if found.is_partial() {
            let why = match self.was_interrupted() {
                true => "it was interrupted",
                false if self.timed_out => "the time limit was reached",
                false => "its forfeits took too long",
            };
            document.fact("partial", format!("{why}, so this is only what was found until then"));
        }
        document.facts("forfeit", found.forfeits().iter().map(|forfeits| forfeits.summary()));
        if let Some(finding) = &self.requirement {
            document.fact(
                finding.verdict,
                wording.say(&finding.message).replace("\nand ", ", and ").replace('\n', "; "),
            );
        }
    }

    fn accuracy_in_words(&self) -> String {
        let found = &self.findings;
        let Some(share) = found.grades.accuracy else {
            let why = found.why_no_accuracy();
            return format!("unknown, since {why}");
        };
        let interval =
            format!(" (95% interval: {} to {})", percent(share.low), percent(share.high));
        let among = format!(" in {}", counted(share.positions, "decisive position"));
        let detail = if share.low < share.high { interval } else { among };
        format!("{}{detail}, where chance gets {}", percent(share.estimate), percent(share.random))
    }

    fn method_in_words(&self, wording: Wording) -> String {
        let found = &self.findings;
        let answers = counted(found.player.questions, "answer");
        match (found.method(), found.evidence().and_then(|it| it.describe(found.player.questions)))
        {
            _ if found.is_partial() => format!("unfinished, after {answers}"),
            (Method::Sampled, _) => format!("sampled, from {answers}"),
            (Method::Exact, None) => "exact, by construction".to_owned(),
            (Method::Exact, Some(asked)) => format!("exact: asked {asked}"),
            _ => format!(
                "estimated from {answers}, since {}",
                or_blank(found.why_estimated().map(|why| wording.say(why)))
            ),
        }
    }

    fn worst_case(&self, side: &SideReport, wording: Wording) -> String {
        let found = &self.findings;
        if Standing::on(side, found) == Standing::TooSlow {
            return "too slow: it does not always move in time".to_owned();
        }
        let loss = match &side.proof {
            LossProof::AllGames(worst) => worst.chance.clone(),
            LossProof::Search(search) => return sampled_audit::outcome(side, search, wording),
        };
        let chance = loss.map(|loss| match found.method() {
            Method::Exact => format!(", with a chance of up to {}", Measure::Exact(loss)),
            _ => format!(", with a chance of up to about {}", percent(loss.to_f64())),
        });
        match side.losing_line {
            _ if side.never_loses() && side.caveat().is_some() => {
                "never loses, if the position alone decides its moves".to_owned()
            }
            _ if side.never_loses() => "never loses".to_owned(),
            Some(_) if found.is_partial() => "can be beaten".to_owned(),
            None => "no loss was seen".to_owned(),
            Some(_) => {
                let excuse = side.excuse().map(|excuse| format!(" ({})", wording.say(&excuse)));
                format!("can be beaten{}{}", or_blank(chance), or_blank(excuse))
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
        wording: Wording,
    ) {
        if cases.total == 0 {
            return;
        }
        let (total, reachable) = (counted(cases.total, "position"), count(cases.reachable));
        document.heading(match self.findings.sample() {
            Some(_) => format!("{title}: {total}, the plainest first"),
            None => format!("{title}: {total}, of which {reachable} can arise in its games"),
        });
        let shown = &cases.listed[..self.shown.min(cases.listed.len())];
        if shown.is_empty() {
            return;
        }
        let more = cases.total - shown.len() as u64;
        let hint = wording.say(&message!(
            "\n{} more {} left out; {} draws more.",
            count(more),
            if more == 1 { "is" } else { "are" },
            option_with("show", "N")
        ));
        document.text(format!("{legend}{}", if more > 0 { &hint } else { "" }));
        let mut boards = Vec::from_iter(shown.iter().map(|case| diagram(case, marks, wording)));
        let has_table = self.findings.sample().is_some();
        for (number, board) in (1..).zip(&mut boards).filter(|_| has_table) {
            board.caption = format!("{number}: {}", board.caption);
        }
        document.boards(boards);
        if has_table {
            document.table(sampled_audit::case_table(shown, wording));
        }
    }
}

pub(super) fn losing_game(document: &mut Document, side: &SideReport, wording: Wording) {
    if let Some(search) = side.search() {
        return search.games.iter().for_each(|game| {
            sampled_audit::add_game(document, &wording.shown(side.name), game, wording)
        });
    }
    let Some((line, game)) = side.losing_line.as_ref().zip(side.lost_games().next()) else {
        return;
    };
    if line.is_empty() {
        return;
    }
    document.heading(format!("Shortest loss as {}: {}", wording.shown(side.name), line.join(" ")));
    let boards = line.iter().zip(&game.plies).map(|(name, ply)| {
        let shows_mistake = ply.mistake.is_some();
        let number = if ply.is_pass { String::new() } else { format!("{}. ", ply.number) };
        let caption = format!("{number}{name}{}", if shows_mistake { " mistake" } else { "" });
        let board = Diagram::new(game.picture_after(ply), caption, wording);
        Diagram { highlights: MoveSet::only(ply.cell), shows_mistake, ..board }
    });
    document.game(ShownGame::new(game, FORFEITS, wording), |document| document.boards(boards));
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

fn worst_case(found: &Findings, side: &SideReport, wording: Wording) -> Figure {
    if Standing::on(side, found) == Standing::TooSlow {
        let name = format!("As {}", wording.shown(side.name));
        return Figure::new(name, "too slow", "it does not always move in time");
    }
    let Some(worst) = side.worst_loss() else { return sampled_audit::figure(side, wording) };
    let bound = if found.method() == Method::Exact { "up to" } else { "about" };
    let chance = worst.chance.as_ref().map_or("in the game below".to_owned(), |chance| {
        format!("{bound} {} of its games", percent(chance.to_f64()))
    });
    let proviso = side.caveat().unwrap_or("whoever the opponent is");
    let (value, note) = match side.losing_line {
        _ if side.never_loses() => ("never loses", proviso),
        Some(_) if found.is_partial() => ("can lose", "in the game below"),
        Some(_) => ("can lose", &*chance),
        None => ("no loss seen", "which is no proof"),
    };
    Figure::new(format!("As {}", wording.shown(side.name)), value, note)
}

fn positions(found: &Findings) -> StackedBars {
    let (mistakes, met) = (found.grades.mistakes.total, found.grades.mistakes.reachable);
    let share = |positions| positions as f64 / found.grades.positions.max(1) as f64;
    let shares = [found.grades.positions - mistakes, mistakes - met, met].map(share).into();
    StackedBars {
        title: "How it plays each position".to_owned(),
        kinds: legend(["optimal", "errs, but never gets there", "errs in its own games"]),
        bars: vec![Bar { label: String::new(), shares }],
    }
}
