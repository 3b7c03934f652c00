//! A student's own page: what went wrong, in a beginner's words and in the student's coordinates.

use std::path::Path;

use tttbench_core::audit::{Case, Findings, SideReport};
use tttbench_core::game::MoveSet;
use tttbench_core::message::Message;
use tttbench_core::review::AnnotatedGame;
use tttbench_core::search::mistake::Mistake;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted, listed, percent};

use super::case::diagram;
use super::faults::FORFEITS;
use super::reference_players;
use super::student_message::for_student;
use crate::catalog::GameSpec;
use crate::commands::audit::{AuditReport, Outcome, Standing, Submission};
use crate::commands::forfeited::forfeited_game;
use crate::commands::measure::GateVerdict::{self, Error, Fail, Inconclusive, Pass};
use crate::report::page::{Page, VerdictBanner, in_plain_words};
use crate::report::{Diagram, Document, ShownGame, Style};

const QUICKER: &str = "\nA search is far quicker with alpha-beta pruning, or if it remembers the positions that it has valued.";

/// The page as HTML. `file` is the student's, if the player is a Python file.
pub fn feedback(
    submission: &Submission,
    spec: GameSpec,
    style: Style,
    file: Option<&Path>,
    wording: Wording,
) -> String {
    let (game, family) = (&spec.to_string(), spec.family());
    let name = if family.names.first() == Some(&&**game) { family.default_title } else { game };
    let mut page = Page::new(submission.player(), format!("How your AI plays {name}"));
    match &submission.outcome {
        Outcome::Failed { detail, is_unreadable, .. } => {
            let [title, message] = match submission.standing {
                Standing::NoFile => {
                    ["Your file was not found", "Hand it in under the name that was asked for:"]
                }
                Standing::TooSlow => {
                    ["Your AI is too slow", "It gave no move in time, so it could not be tested:"]
                }
                _ if *is_unreadable => [
                    "Your AI could not be tested",
                    "tttbench could not tell how to ask it for a move, so it may well be sound. \
                     Tell your teacher which call in your file chooses the move:",
                ],
                _ => [
                    "Your AI could not be tested",
                    "It did not give any moves. Mend this first, and then it can be tested:",
                ],
            };
            add_fault(&mut page, [title, message], (detail, file), game, style, wording);
        }
        Outcome::Audited(report) => {
            Feedback { report, found: &report.findings, style, file }.write(&mut page, wording)
        }
    }
    page.html()
}

/// Adds a fault. Its `position:` line, in tttbench's marks and squares, becomes a drawn board.
fn add_fault(
    page: &mut Page,
    [title, message]: [&str; 2],
    (detail, file): (&Message, Option<&Path>),
    game: &str,
    style: Style,
    wording: Wording,
) {
    let position = forfeited_game(game, detail);
    let rest = detail.position().filter(|_| position.is_some()).map(|(_, rest)| rest);
    let detail = for_student(rest.as_deref().unwrap_or(detail), file);
    page.add(VerdictBanner { detail, ..VerdictBanner::worded(Error, "", title, message) });
    if let Some(game) = position {
        page.write(|document| {
            let seat = game.plies.last().map_or(game.first_mover, |ply| ply.next_seat);
            add_game(document, (&game, seat), style, wording);
            document.facts("That position in Python", style.board_in_python(&game.end(), seat));
        });
    }
}

fn add_game(
    document: &mut Document,
    (game, own_seat): (&AnnotatedGame, usize),
    style: Style,
    wording: Wording,
) {
    let shown = ShownGame {
        sides: [0, 1].map(|seat| style.side(game.sides[seat], [seat, own_seat], wording)),
        coordinates: style.coordinates(),
        ..ShownGame::new(game, FORFEITS, style.wording(own_seat, wording))
    };
    document.game(shown, |_| {});
}

type Loss<'a> = (&'a SideReport, &'a AnnotatedGame);

struct Feedback<'a> {
    report: &'a AuditReport,
    found: &'a Findings,
    style: Style<'a>,
    file: Option<&'a Path>,
}

impl Feedback<'_> {
    fn write(&self, page: &mut Page, wording: Wording) {
        let Self { report, found, .. } = *self;
        let forfeits = &found.player.forfeits;
        for forfeit in forfeits {
            let is_slow = Standing::of_forfeits(forfeit) == Standing::TooSlow;
            let what = if is_slow { "is too slow" } else { "gives no legal move" };
            let title = format!("Your AI {what} in {}", counted(forfeit.count, "position"));
            let message = match forfeit.count {
                1 => "In a game, that would lose at once. Its own moves need not lead there.",
                _ => {
                    "In a game, that would lose at once. Here is one of them. Its own moves need not lead there."
                }
            };
            let message = format!("{message}{}", if is_slow { QUICKER } else { "" });
            let detail = (&forfeit.detail, self.file);
            add_fault(page, [&title, &message], detail, &report.header.game, self.style, wording);
        }
        // A forfeit counts as a mistake too, but has been shown already.
        let [positions, mistakes] = found.totals();
        let bad_moves = mistakes.saturating_sub(forfeits.iter().map(|it| it.count).sum());
        let losses = self.own_losses();
        if forfeits.is_empty() || !losses.is_empty() || bad_moves > 0 {
            let (tone, title, message) = self.summary(&losses, bad_moves, wording);
            page.add(VerdictBanner::worded(tone, "", &title, &(message + &self.limits())));
        } else if let moves @ 1.. = positions.saturating_sub(mistakes) {
            let moves = counted(moves, "position");
            page.write(|it| {
                it.text(format!("It made no mistake in the {moves} where it gave a move."))
            });
        }
        self.add_rules(page);
        page.write(|document| {
            document.facts("A clue", self.clues(wording));
            for (side, game) in &losses {
                document.heading(format!(
                    "A game that your AI loses as {}",
                    self.side(side.name, wording)
                ));
                add_game(document, (game, side.seat), self.style, wording);
            }
            self.add_mistakes(document, wording);
            self.add_figures(document, wording);
        });
        found.sample().iter().for_each(|sample| {
            reference_players::add_charts(page, found.grades.accuracy, sample, wording)
        });
    }

    fn add_rules(&self, page: &mut Page) {
        let Some(rules) = &self.report.rules else { return };
        let Some(summary) = rules.summary() else { return };
        let examples = rules.faults.iter().map(|fault| for_student(&fault.message, self.file));
        let (title, message) = ("Your rules of the game have a fault", format!("Your {summary}."));
        let detail = Vec::from_iter(examples).join("\n");
        page.add(VerdictBanner { detail, ..VerdictBanner::worded(Fail, "", title, &message) });
    }

    fn clues(&self, wording: Wording) -> impl Iterator<Item = String> {
        self.found.grades.clues.iter().map(move |clue| {
            let square = |board: &_, cell| self.style.coordinates().name(board, cell);
            let message = clue.message_with(&|side| self.side(side, wording), &square);
            let (first, rest) = message.split_at(1);
            format!("{}{rest}.", first.to_uppercase())
        })
    }

    /// The losses that better moves would have avoided: the shortest first, and a side that loses
    /// by force last.
    fn own_losses(&self) -> Vec<Loss<'_>> {
        let mut losses = Vec::from_iter(self.found.sides.iter().filter_map(|side| {
            let is_own = |game: &&AnnotatedGame| {
                game.first_mistake().is_some() || !side.loses_by_force() && !side.ends_in_forfeit()
            };
            Some((side, side.lost_games().find(is_own)?))
        }));
        losses.sort_by_key(|(side, game)| (side.loses_by_force(), game.plies.len()));
        losses
    }

    fn summary(
        &self,
        losses: &[Loss],
        bad_moves: u64,
        wording: Wording,
    ) -> (GateVerdict, String, String) {
        let Self { report, found, .. } = *self;
        let asked = format!("{} that it was asked about", counted(found.totals()[0], "position"));
        let is_proved =
            found.sides.iter().all(SideReport::never_loses) && found.forfeits().is_empty();
        let only = match Vec::from_iter(found.sides.iter())[..] {
            [side] => format!(" as {}", self.side(side.name, wording)),
            _ => String::new(),
        };
        let never_loses = format!(
            "Your AI never loses{only}{}",
            if report.start.is_some() { " from the given position" } else { "" }
        );
        let errs = format!(
            "In {} of the {asked}, it can choose a worse move than it had to.",
            count(bad_moves)
        );
        let flawless = format!("It made no mistake in the {asked}.");
        let mut lost_as = Vec::from_iter(losses.iter().map(|(side, _)| side));
        lost_as.sort_by_key(|side| side.seat);
        let lost_as =
            listed(lost_as.iter().map(|side| self.side(side.name, wording)), "and when it plays");
        match losses.first() {
            Some((_, game)) => (
                Fail,
                format!("Your AI can be beaten when it plays {lost_as}"),
                self.first_mistake(game, if losses.len() > 1 { "first game" } else { "game" }),
            ),
            None if is_proved && bad_moves == 0 => (Pass, never_loses, flawless),
            None if is_proved => (Pass, never_loses + ", but it could play better", errs),
            None if bad_moves > 0 => (Inconclusive, "Your AI makes some mistakes".to_owned(), errs),
            None if found.is_partial() => {
                (Inconclusive, "Your AI took too long to be tested".to_owned(), flawless)
            }
            None => (
                Inconclusive,
                "No mistake was found".to_owned(),
                flawless + " That is no proof that it never errs.",
            ),
        }
    }

    /// What the audit left out, a line for each.
    fn limits(&self) -> String {
        let limits = [
            (
                self.found.is_partial(),
                "\nThe test was not finished, so there may be more. It ran out of time: a quicker search would help, unless a loop never ends.",
            ),
            (
                self.report.start.is_some(),
                "\nIt was tested from a given position, and not from the start of the game.",
            ),
            (
                self.found
                    .whole()
                    .and_then(|it| it.endless_wins.as_ref())
                    .is_some_and(|it| it.total > 0),
                "\nIn some won positions it keeps the win, but may never finish the game. Let it prefer the soonest win.",
            ),
            (self.found.sides.len() == 1, "\nIt was tested on one side only."),
        ];
        limits.into_iter().filter(|limit| limit.0).map(|limit| limit.1).collect()
    }

    fn first_mistake(&self, game: &AnnotatedGame, which: &str) -> String {
        let Some((ply, kind)) = game.first_mistake().and_then(|ply| Some((ply, ply.mistake?)))
        else {
            return match game.lost_after().map(|index| game.plies[index].number) {
                Some(number) => {
                    format!("The {which} below is known to be lost after move {number}.")
                }
                None => format!("Step through the {which} below to see how."),
            };
        };
        let coordinates = self.style.coordinates();
        let [played, better] = [&MoveSet::only(ply.cell), &ply.better]
            .map(|cells| coordinates.choice(&game.start, cells));
        let better =
            if ply.better.is_empty() { String::new() } else { format!(" Better is {better}.") };
        let (number, legend) = (ply.number, coordinates.explanation(&game.start));
        format!(
            "At move {number} of the {which} below it plays {played}. That {}.{better}\n{legend}",
            in_plain_words(kind)
        )
    }

    fn add_mistakes(&self, document: &mut Document, wording: Wording) {
        let cases = self.found.all_mistakes().filter(|case| !case.plays.is_empty());
        let cases = Vec::from_iter(cases.take(self.report.shown));
        let Some(first) = cases.first() else { return };
        document.heading("Some positions in which it goes wrong");
        let legend = self.style.coordinates().explanation(&first.picture);
        document.text(format!("? marks a bad move of your AI, and ! the better moves. {legend}"));
        document.boards(cases.iter().map(|case| self.diagram(case, wording)));
        let in_python = self.style.board_in_python(&first.picture, self.seat(first.mover));
        document.facts("The first in Python", in_python);
    }

    fn diagram(&self, case: &Case, wording: Wording) -> Diagram {
        let ([own, best], coordinates) = (&case.squares, self.style.coordinates());
        let [played, better] =
            [&(own - best), best].map(|cells| coordinates.choice(&case.picture, cells));
        let threat = match (case.kind, case.win_in) {
            (Some(Mistake::MissedWinByThreats), Some(moves)) => {
                format!(" It could win in {moves} moves by threats, but does not go on to win.")
            }
            (_, Some(moves)) => format!(" The opponent can then win in {moves} moves by threats."),
            _ => String::new(),
        };
        let caption = format!(
            "As {}, it plays {played}.{threat} Better is {better}.",
            self.side(case.mover, wording)
        );
        let wording = self.style.wording(self.seat(case.mover), wording);
        Diagram { caption, coordinates, ..diagram(case, ["?", "!", "!"], wording) }
    }

    fn add_figures(&self, document: &mut Document, wording: Wording) {
        let Self { report, found, .. } = *self;
        document.heading("In numbers");
        document.facts("Accuracy", found.grades.accuracy.filter(|_| !found.is_partial()).map(|share| {
            let [own, random] = [share.estimate, share.random].map(percent);
            format!("Where the choice matters, it picks a best move {own} of the time. Random moves would get {random}.")
        }));
        for side in found.sides.iter() {
            let verdict = match Standing::on(side, found) {
                _ if side.never_loses() && report.start.is_some() => {
                    "It never loses from the given position."
                }
                Standing::NeverLosesByBoard => {
                    "It never loses, if only the board decides its moves."
                }
                Standing::NeverLoses => "It never loses.",
                Standing::TooSlow => "It is too slow.",
                Standing::NotTried => "No way to beat it was looked for.",
                _ if side.losing_line.is_none() => {
                    "No way to beat it was found, which is no proof that there is none."
                }
                _ if side.excuse().is_some() => {
                    "Perfect play beats every AI on this side, and so yours too."
                }
                _ => "It can be beaten.",
            };
            document.fact(format!("As {}", self.side(side.name, wording)), verdict);
        }
    }

    fn side(&self, name: &'static str, wording: Wording) -> String {
        self.style.own_side(name, self.seat(name), wording)
    }

    /// The seat of a side that was audited, or else the other one.
    fn seat(&self, name: &str) -> usize {
        let seat = |side: &SideReport| if side.name == name { side.seat } else { 1 - side.seat };
        self.found.sides.first().map_or(0, seat)
    }
}
