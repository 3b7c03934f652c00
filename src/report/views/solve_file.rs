//! A file of solved positions.

use crate::commands::solve::file::{Mismatch, SolvedFile, SolvedLine};
use crate::report::{Document, Report, Table, or_blank};
use crate::text::{count, counted};

impl Report for SolvedFile {
    fn document(&self) -> Document {
        let solved = counted(self.positions.len() as u64, "position");
        let mut document = Document::new(format!("{}, {solved}", self.header.game));
        document.table(self.table(count));
        document.fact("nodes", count(self.nodes));
        document.fact("checked", format!("{} of the file's", counted(self.checked, "score")));
        document.fact("mismatches", count(self.mismatches));
        document.facts("refused", self.refused.summary());
        document.facts("partial", self.partial.then(|| format!("interrupted after {solved}")));
        document
    }

    fn sheet(&self) -> Table {
        self.table(|nodes| nodes.to_string())
    }
}

impl SolvedFile {
    fn table(&self, show_nodes: impl Fn(u64) -> String) -> Table {
        let mut table =
            Table::new(["line", "score", "best", "nodes", "file"]).with_word_columns([2, 4]);
        for solved in &self.positions {
            let (score, best) = (solved.valuation.brief(), or_blank(solved.best.as_ref()));
            let nodes = show_nodes(solved.nodes);
            table.row([solved.line.to_string(), score, best, nodes, agreement(solved)]);
        }
        table
    }
}

fn agreement(solved: &SolvedLine) -> String {
    let fault = |Mismatch { mv, expected, found, listed }: &Mismatch| match listed {
        true => format!("{mv} is {found:+}, not {expected:+}"),
        false => format!("the best is {mv} at {found:+}, and the file's best is {expected:+}"),
    };
    match solved.wrong_scores.as_slice() {
        [] if solved.checked == 0 => "gives no score".to_owned(),
        [] => "agrees".to_owned(),
        mismatches => {
            format!("MISMATCH: {}", Vec::from_iter(mismatches.iter().map(fault)).join("; "))
        }
    }
}
