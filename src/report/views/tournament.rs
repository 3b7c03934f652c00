//! A tournament's ratings and its cross table.

use rustc_hash::FxHashMap;
use tttbench_core::players::in_one_line;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{counted, percent, percent_digits};

use super::elo;
use super::faults::add_faults;
use super::matches::disc_lead;
use crate::commands::TimeLosses;
use crate::commands::matches::CutOff;
use crate::commands::matches::MatchOutcome;
use crate::commands::measure::{Method, short_fraction};
use crate::commands::tournament::{Standing, TournamentReport};
use crate::report::page::{Axis, HeatMap, IntervalChart, IntervalRow, Page};
use crate::report::{Block, Document, Format, Report, Table, or_blank};

impl Report for TournamentReport {
    const FORMATS: &'static [Format] = Format::WITH_PAGE;

    fn page(&self, wording: Wording) -> Page {
        let mut page = Page::new(format!("Tournament on {}", self.header.game), self.size());
        add_faults(&mut page, &self.header.game, &self.forfeits(), &self.disqualified, wording);
        if self.standings.is_empty() {
            page.blocks(self.document(wording).blocks);
            return page;
        }
        page.write(|document| _ = self.add_gauntlet(document));
        page.add(ratings(self));
        let players = self.standings.iter().map(|standing| standing.player.as_str()).collect();
        page.add(HeatMap { players, scores: self.scores() });
        page.blocks([Block::Heading("In numbers".to_owned()), Block::Table(self.ratings())]);
        page.fold("Scores of the row against the column", false, |it| it.table(self.cross_table()));
        if self.method == Method::Exact {
            page.fold("Odds of each pairing, over both sides", false, |it| it.table(self.odds()));
        }
        page.write(|document| self.add_facts(document, wording));
        page
    }

    fn document(&self, wording: Wording) -> Document {
        let size = self.size();
        let mut document = Document::new(format!("Tournament on {}: {size}", self.header.game));
        if self.standings.is_empty() {
            document.text("There are no ratings, since no two players finished a round.");
            self.add_facts(&mut document, wording);
            return document;
        }
        document.table(self.ratings());
        if !self.add_gauntlet(&mut document) {
            document.heading("Scores in percent, of the row against the column");
            document.table(self.cross_table());
        }
        if self.method == Method::Exact {
            document.heading("Odds of each pairing, over both sides");
            document.table(self.odds());
        }
        self.add_facts(&mut document, wording);
        document
    }

    fn brief(&self, wording: Wording) -> Document {
        let mut brief = self.document(wording).opening();
        // Without ratings, the opening is the whole document.
        if !self.standings.is_empty() {
            self.add_facts(&mut brief, wording);
        }
        brief
    }

    /// The ratings, and each player's score against each other.
    fn sheet(&self) -> Table {
        let players = self.standings.iter().map(|standing| standing.player.as_str());
        let mut sheet = Table::new(["player", "elo", "low", "high", "score"]);
        sheet.and(players);
        for (standing, scores) in self.standings.iter().zip(self.scores()) {
            let figures = [standing.elo, standing.low, standing.high, standing.score];
            sheet.row([&standing.player]).and(figures).and(scores.into_iter().map(or_blank));
        }
        sheet.add_column("disc_difference", self.disc_differences(|lead| lead.to_string()));
        let unrated = || self.disqualified.iter().map(|out| &out.player);
        for player in unrated() {
            let blanks = vec![""; sheet.header.len() - 1];
            sheet.row([player]).and(blanks);
        }
        let all = || self.standings.iter().map(|standing| &standing.player).chain(unrated());
        let forfeits = self.forfeits();
        let forfeited = |player: &String| {
            let own = forfeits.iter().filter(|forfeits| forfeits.player == *player);
            Some(own.map(|forfeits| forfeits.count).sum::<u64>().to_string())
        };
        sheet.add_column("forfeits", all().map(forfeited));
        let on_time = |player: &String| {
            Some(TimeLosses::of_player(self.time_losses.as_ref(), player)?.to_string())
        };
        sheet.add_column("time_losses", all().map(on_time));
        let is_out = |player| Some(unrated().any(|out| out == player).to_string());
        sheet.add_column("disqualified", all().map(is_out));
        let reason = |player: &String| {
            let out = self.disqualified.iter().find(|out| out.player == *player)?;
            let first = forfeits.iter().find(|forfeits| forfeits.player == *player);
            let first = first.map(|first| format!(": {}", &*in_one_line(&first.detail)));
            Some(in_one_line(&out.reason).to_string() + &or_blank(first))
        };
        sheet.add_column("reason", all().map(reason));
        sheet
    }
}

impl TournamentReport {
    fn size(&self) -> String {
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

    fn ratings(&self) -> Table {
        let columns = match (self.method, self.seats) {
            (Method::Exact, _) => 4,
            (_, None) => 5,
            (_, Some(_)) => 6,
        };
        let header = ["", "player", "score", "Elo", "95% interval", "wins"];
        let mut table = Table::new(&header[..columns]).with_word_columns([1]);
        for (place, standing) in (1u32..).zip(&self.standings) {
            let [low, rating, high] = [standing.low, standing.elo, standing.high].map(elo::signed);
            let is_anchor = self.anchor.as_ref() == Some(&standing.player);
            let interval = if is_anchor { String::new() } else { format!("{low} to {high}") };
            let score = percent(standing.score);
            let wins = or_blank(standing.win_ratio.map(percent));
            let cells = [place.to_string(), standing.player.clone(), score, rating, interval, wins];
            table.row(&cells[..columns]);
        }
        table.add_column("discs", self.disc_differences(disc_lead));
        table
    }

    fn disc_differences(&self, show: fn(f64) -> String) -> impl Iterator<Item = Option<String>> {
        self.standings.iter().map(move |standing| standing.disc_difference.map(show))
    }

    fn cross_table(&self) -> Table {
        let mut table = Table::new(["", "player"]).with_word_columns([1]);
        table.and(1..=self.standings.len());
        let cell = |score: Option<f64>| score.map_or("-".into(), |score| percent_digits(score, 1));
        for ((place, standing), scores) in (1u32..).zip(&self.standings).zip(self.scores()) {
            table.row([place]).and([&standing.player]).and(scores.into_iter().map(cell));
        }
        table
    }

    /// Adds the gauntlet player's results, and returns whether there is such a table.
    fn add_gauntlet(&self, document: &mut Document) -> bool {
        let (Some(host), None) = (&self.gauntlet, self.seats) else { return false };
        let mut table = Table::new(["against", "win", "lose", "draw", "score"]);
        for report in self.matches.iter().filter_map(MatchOutcome::two_sided) {
            let shares = report.ratio.rows()[2].into_iter().copied().chain(report.score);
            table.row([&report.players[1]]).and(shares.map(percent));
        }
        document.heading(format!("Results of {host}"));
        document.table(table);
        true
    }

    fn odds(&self) -> Table {
        let mut table =
            Table::new(["player", "opponent", "win", "lose", "draw"]).with_word_columns([0, 1]);
        for report in self.matches.iter().filter_map(MatchOutcome::two_sided) {
            let (_, fractions) = report.amounts(short_fraction);
            table.row(&report.players).and(fractions.rows()[2]);
        }
        table
    }

    fn origin(&self) -> String {
        format!(
            "{} is {}",
            self.anchor.as_deref().unwrap_or("the mean"),
            self.anchor_elo.unwrap_or(0.0)
        )
    }

    fn add_facts(&self, document: &mut Document, wording: Wording) {
        document.facts("Elo", (!self.standings.is_empty()).then(|| self.origin()));
        document.facts("seed", self.seed);
        document.facts("shard", self.shard.as_ref().map(|shard| shard.share));
        if let Some(host) = &self.gauntlet {
            let why = format!("every game had {host} in it, so the others are rated by it alone");
            document.fact("gauntlet", why);
        }
        let repeated = self.matches.iter().filter(|report| report.has_repeats()).count();
        if repeated > 0 {
            let pairings = counted(repeated as u64, "pairing");
            let note = format!("in {pairings} neither player varies, so only distinct games count");
            document.fact("note", note);
        }
        let questions =
            self.matches.iter().filter_map(|report| report.two_sided()?.questions).sum();
        document.facts("asked", self.evidence.and_then(|evidence| evidence.describe(questions)));
        let cut_off = self.matches.iter().filter_map(|it| it.ending().cut_off);
        let cut_off = cut_off.reduce(|sum, more| CutOff { games: sum.games + more.games, ..sum });
        document.facts("cut off", cut_off.map(|it| it.in_words(wording)));
        document.facts("clock", self.time_losses.iter().flatten().map(TimeLosses::summary));
        document.facts("forfeit", self.forfeits().iter().map(|forfeits| forfeits.summary()));
        let reasons = self.disqualified.iter().map(|out| wording.say(&in_one_line(&out.reason)));
        document.facts("disqualified", reasons);
        let last = self.matches.len().max(1);
        document.facts("partial", self.partial.then(|| format!("interrupted in pairing {last}")));
    }
}

fn ratings(report: &TournamentReport) -> IntervalChart {
    let is_exact = report.method == Method::Exact;
    let row = |&Standing { ref player, low, elo, high, .. }: &Standing| IntervalRow {
        label: player.clone(),
        values: if is_exact { [elo; 3] } else { [low, elo, high] },
        text: elo::signed(elo),
    };
    let rows = Vec::from_iter(report.standings.iter().map(row));
    let basis = if is_exact { "from the exact odds" } else { "with 95% intervals" };
    IntervalChart {
        title: "Ratings",
        note: format!("Elo {basis}; {}.", report.origin()),
        axis: Axis::around(rows.iter().flat_map(|row| row.values), 1.0, elo::signed),
        reference: Some(report.anchor_elo.unwrap_or(0.0)),
        rivals: Vec::new(),
        rows,
    }
}
