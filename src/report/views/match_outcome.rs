//! What the reports of two-sided and of ranked matches have in common.

use crate::commands::matches::{Ending, MatchOutcome};
use crate::report::page::Page;
use crate::report::{Document, Format, Report, Table};
use crate::text::counted;

impl Report for MatchOutcome {
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Html];

    fn page(&self) -> Page {
        super::pages::matches::page(self)
    }

    fn document(&self) -> Document {
        match self {
            Self::TwoSided(report) => report.document(),
            Self::Ranked(report) => report.document(),
        }
    }

    fn sheet(&self) -> Table {
        match self {
            Self::TwoSided(report) => report.sheet(),
            Self::Ranked(report) => report.sheet(),
        }
    }
}

impl Ending {
    /// The last lines of the report of a match that had so many `rounds`.
    pub(super) fn facts(&self, rounds: u64) -> Vec<(String, String)> {
        let mut facts =
            Vec::from_iter(self.shard.iter().map(|shard| ("shard", shard.share.to_string())));
        facts.extend(self.forfeits.iter().map(|forfeits| ("forfeit", forfeits.summary())));
        if self.partial {
            let cause = self.disqualified.first().map_or("interrupted", |out| &out.reason);
            facts.push(("partial", format!("ended after {}: {cause}", counted(rounds, "round"))));
        }
        let verdicts =
            self.tests.iter().map(|test| (test.verdict.to_string(), test.message.clone()));
        facts.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(verdicts).collect()
    }
}
