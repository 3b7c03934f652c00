//! A tournament's ratings and its cross table.

use rustc_hash::FxHashMap;

use super::elo;
use super::matches::disc_lead;
use crate::commands::matches::MatchOutcome;
use crate::commands::measure::{Method, short_fraction};
use crate::commands::tournament::TournamentReport;
use crate::report::page::Page;
use crate::report::{Document, Format, Report, Table};
use crate::text::{counted, percent, percent_digits};

impl Report for TournamentReport {
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Html];

    fn page(&self) -> Page {
        super::pages::tournament::page(self)
    }

    fn document(&self) -> Document {
        let size = self.size();
        let mut document = Document::new(format!("Tournament on {}: {size}", self.header.game));
        if self.standings.is_empty() {
            document.text("There are no ratings, since no two players finished a round.");
            document.facts(self.facts());
            return document;
        }
        document.table(self.ratings());
        if let (Some(host), None) = (&self.gauntlet, self.seats) {
            document.heading(format!("Results of {host}"));
            document.table(self.gauntlet_results());
        } else {
            document.heading("Scores in percent, of the row against the column");
            document.table(self.cross_table());
        }
        if self.method == Method::Exact {
            document.heading("Odds of each pairing, over both sides");
            document.table(self.odds());
        }
        document.facts(self.facts());
        document
    }

    /// The ratings, and each player's score against each other.
    fn sheet(&self) -> Table {
        let players = self.standings.iter().map(|standing| standing.player.as_str());
        let mut sheet =
            Table::new(["player", "elo", "low", "high", "score"].into_iter().chain(players));
        for (standing, scores) in self.standings.iter().zip(self.scores()) {
            let figures = [standing.elo, standing.low, standing.high, standing.score]
                .map(Some)
                .into_iter()
                .chain(scores);
            let figures =
                figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
            sheet.row(std::iter::once(standing.player.clone()).chain(figures));
        }
        sheet.add_column("disc_difference", self.disc_differences(|lead| lead.to_string()));
        let unrated = || self.disqualified.iter().map(|out| &out.player);
        for player in unrated() {
            let blanks = std::iter::repeat_n(String::new(), sheet.header.len() - 1);
            sheet.row([player.clone()].into_iter().chain(blanks));
        }
        let all = || self.standings.iter().map(|standing| &standing.player).chain(unrated());
        let forfeits = self.forfeits();
        let forfeited = |player: &String| {
            let own = forfeits.iter().filter(|forfeits| forfeits.player == *player);
            Some(own.map(|forfeits| forfeits.count).sum::<u64>().to_string())
        };
        sheet.add_column("forfeits", all().map(forfeited));
        let is_out = |player| Some(unrated().any(|out| out == player).to_string());
        sheet.add_column("disqualified", all().map(is_out));
        sheet
    }
}

impl TournamentReport {
    pub(super) fn size(&self) -> String {
        let meeting = self.seats.map_or("pairing".to_owned(), |seats| format!("table of {seats}"));
        self.rounds.map_or("exact odds".to_owned(), |rounds| {
            format!("{} for each {meeting}", counted(rounds, "round"))
        })
    }

    /// Each player's score against each other, in the order of the standings.
    pub(in crate::report) fn scores(&self) -> Vec<Vec<Option<f64>>> {
        let places: FxHashMap<&String, usize> =
            self.standings.iter().map(|standing| &standing.player).zip(0..).collect();
        let mut sums = vec![vec![(0.0, 0); places.len()]; places.len()];
        for report in &self.matches {
            for pair in report.pair_results() {
                let players = pair.players.map(|place| places.get(&report.players()[place]));
                let [Some(&a), Some(&b)] = players else { continue };
                for (row, column, score) in [(a, b, pair.score.mean), (b, a, 1.0 - pair.score.mean)]
                {
                    let (sum, meetings) = &mut sums[row][column];
                    (*sum, *meetings) = (*sum + score, *meetings + 1);
                }
            }
        }
        let mean =
            |&(sum, meetings): &(f64, u32)| (meetings > 0).then(|| sum / f64::from(meetings));
        sums.iter().map(|row| row.iter().map(mean).collect()).collect()
    }

    pub(super) fn ratings(&self) -> Table {
        let columns = match (self.method, self.seats) {
            (Method::Exact, _) => 4,
            (_, None) => 5,
            (_, Some(_)) => 6,
        };
        let mut table =
            Table::new(&["", "player", "score", "Elo", "95% interval", "wins"][..columns])
                .with_word_columns([1]);
        for (place, standing) in (1u32..).zip(&self.standings) {
            let [low, rating, high] = [standing.low, standing.elo, standing.high].map(elo::signed);
            let interval = if self.anchor.as_ref() == Some(&standing.player) {
                String::new()
            } else {
                format!("{low} to {high}")
            };
            table.row(
                &[
                    place.to_string(),
                    standing.player.clone(),
                    percent(standing.score),
                    rating,
                    interval,
                    standing.win_ratio.map(percent).unwrap_or_default(),
                ][..columns],
            );
        }
        table.add_column("discs", self.disc_differences(disc_lead));
        table
    }

    fn disc_differences(&self, show: fn(f64) -> String) -> impl Iterator<Item = Option<String>> {
        self.standings.iter().map(move |standing| standing.disc_difference.map(show))
    }

    pub(super) fn cross_table(&self) -> Table {
        let numbers = (1..=self.standings.len()).map(|place| place.to_string());
        let mut table = Table::new([String::new(), "player".to_owned()].into_iter().chain(numbers))
            .with_word_columns([1]);
        for ((place, standing), scores) in (1u32..).zip(&self.standings).zip(self.scores()) {
            let cells = scores
                .into_iter()
                .map(|score| score.map_or("-".to_owned(), |score| percent_digits(score, 1)));
            table.row([place.to_string(), standing.player.clone()].into_iter().chain(cells));
        }
        table
    }

    fn gauntlet_results(&self) -> Table {
        let mut table = Table::new(["against", "win", "lose", "draw", "score"]);
        for report in self.matches.iter().filter_map(MatchOutcome::two_sided) {
            let shares = report.ratio.rows()[2].into_iter().copied().chain(report.score);
            table.row([report.players[1].clone()].into_iter().chain(shares.map(percent)));
        }
        table
    }

    pub(super) fn odds(&self) -> Table {
        let mut table =
            Table::new(["player", "opponent", "win", "lose", "draw"]).with_word_columns([0, 1]);
        for report in self.matches.iter().filter_map(MatchOutcome::two_sided) {
            let (_, fractions) = report.amounts(short_fraction);
            table.row(report.players.iter().chain(fractions.rows()[2]));
        }
        table
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let zero = self.anchor.as_deref().unwrap_or("the mean");
        let origin = ("Elo", format!("{zero} is 0"));
        let mut facts = Vec::from_iter((!self.standings.is_empty()).then_some(origin));
        facts.extend(self.seed.map(|seed| ("seed", seed.to_string())));
        facts.extend(self.shard.as_ref().map(|shard| ("shard", shard.share.to_string())));
        let lopsided =
            |host| format!("every game had {host} in it, so the others are rated by it alone");
        facts.extend(self.gauntlet.iter().map(|host| ("gauntlet", lopsided(host))));
        let repeated = self.matches.iter().filter(|report| report.has_repeats()).count();
        if repeated > 0 {
            let pairings = counted(repeated as u64, "pairing");
            facts.push((
                "note",
                format!("in {pairings} neither player varies, so only distinct games count"),
            ));
        }
        let questions =
            self.matches.iter().filter_map(|report| report.two_sided()?.questions).sum();
        facts.extend(
            self.evidence.and_then(|evidence| Some(("asked", evidence.describe(questions)?))),
        );
        let forfeits = self.forfeits();
        facts.extend(forfeits.iter().map(|forfeits| ("forfeit", forfeits.summary())));
        let reasons = self.disqualified.iter().filter_map(|out| out.reason.lines().next());
        facts.extend(reasons.map(|reason| ("disqualified", reason.to_owned())));
        if self.partial {
            facts
                .push(("partial", format!("interrupted in pairing {}", self.matches.len().max(1))));
        }
        facts
    }
}
