//! A judged file of two-sided or ranked games, and the mismatches of a ranked game's record.

use crate::commands::judge::{JudgeReport, JudgedRanking, RankedJudgement, Ranking};
use crate::report::{Document, Report, Table};
use crate::text::count;

impl Report for JudgeReport {
    fn document(&self) -> Document {
        match self {
            Self::Boards(judgement) => judgement.document(),
            Self::Ranked(judgement) => document(judgement),
        }
    }

    fn sheet(&self) -> Table {
        match self {
            Self::Boards(judgement) => judgement.sheet(),
            Self::Ranked(judgement) => table(judgement.games.iter()),
        }
    }
}

fn document(RankedJudgement { games, mismatches, refused, .. }: &RankedJudgement) -> Document {
    let mut document = Document::default();
    if *mismatches > 0 {
        document.table(table(games.iter().filter(|game| game.mismatch)));
    }
    document.fact("games", count(games.len() as u64));
    document.fact("mismatches", count(*mismatches));
    document.facts("refused", refused.summary());
    document
}

fn table<'a>(games: impl Iterator<Item = &'a JudgedRanking>) -> Table {
    let describe = |Ranking { ranks, calls }: &Ranking| format!("ranks {ranks:?}, calls {calls:?}");
    let mut table = Table::new(["line", "expected", "result"]).with_word_columns(1..3);
    for JudgedRanking { line, expected, result, .. } in games {
        let result = result.as_ref().map_or("playing".to_owned(), describe);
        table.row([line.to_string(), describe(expected), result]);
    }
    table
}
