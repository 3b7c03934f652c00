//! What the reports of two-sided and of ranked matches have in common.

use crate::commands::matches::{Ending, MatchOutcome};
use crate::report::page::Page;
use crate::report::{Document, Format, Report, Table};
use crate::text::counted;

impl Report for MatchOutcome {
    const FORMATS: &'static [Format] = Format::WITH_PAGE;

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
    pub(super) fn add_facts(&self, document: &mut Document, rounds: u64) {
        document.facts("shard", self.shard.as_ref().map(|shard| shard.share));
        document.facts("forfeit", self.forfeits.iter().map(|forfeits| forfeits.summary()));
        if self.partial {
            let cause = self.disqualified.first().map_or("interrupted", |out| &out.reason);
            document.fact("partial", format!("ended after {}: {cause}", counted(rounds, "round")));
        }
        self.tests.iter().for_each(|test| document.fact(test.verdict, &test.message));
    }
}
