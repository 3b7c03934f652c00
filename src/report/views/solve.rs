//! What `solve` found: in a position, in a file of them, or by each search side by side.

use tttbench_core::search::solve::verdict;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted};

use crate::commands::solve::comparison::Comparison;
use crate::commands::solve::file::{Mismatch, SolvedFile, SolvedLine};
use crate::commands::solve::{BestLine, Solved, Valuation};
use crate::report::{Diagram, Document, Format, Report, Table, or_blank};

impl Report for Solved {
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Markdown];

    fn document(&self, wording: Wording) -> Document {
        let situation = match self.best {
            Some(_) => format!("{} to move", wording.shown(self.turn)),
            None => "game over".to_owned(),
        };
        let mut document = Document::new(format!("{}, {situation}", self.header.game));
        document.boards([self.diagram(wording)]);
        document.fact(
            "value",
            format!("{} for {}", self.valuation.value.name(), wording.shown(self.turn)),
        );
        document.facts("score", self.valuation.score.map(|score| format!("{score:+}")));
        document.facts("best", self.best.as_ref().map(|best| &best.name));
        let best_line = self.details.as_ref().and_then(|details| details.best_line.as_ref());
        if let Some(BestLine { plies: plies @ 1.., line, repeats }) = best_line {
            let ending = if *repeats { ", and then the position repeats" } else { "" };
            document.fact("plies", format!("{plies}{ending}"));
            document.fact("line", line.join(" "));
        }
        document.fact("nodes", count(self.nodes));
        document
    }
}

impl Solved {
    fn diagram(&self, wording: Wording) -> Diagram {
        let moves = self.details.iter().flat_map(|details| &details.moves);
        Diagram {
            notes: moves.map(|entry| (entry.mv.cell, entry.valuation.brief())).collect(),
            highlights: self.best.iter().map(|best| best.cell).collect(),
            ..Diagram::new(self.picture.clone(), "", wording)
        }
    }
}

impl Valuation {
    /// The score if there is one, and otherwise `win`, `draw` or `loss`.
    pub(super) fn brief(self) -> String {
        self.score.map_or_else(|| self.value.name().to_owned(), |score| format!("{score:+}"))
    }
}

impl Report for Comparison {
    fn document(&self, wording: Wording) -> Document {
        let mut document =
            Document::new(format!("{}, {} to move", self.header.game, wording.shown(self.turn)));
        document.table(self.table(count));
        document
    }

    fn sheet(&self) -> Table {
        self.table(|nodes| nodes.to_string())
    }
}

impl Comparison {
    fn table(&self, show: fn(u64) -> String) -> Table {
        let header = ["search", "table", "value", "threads", "nodes", "seconds"];
        let mut table = Table::new(header).with_word_columns(0..3);
        for trial in &self.searches {
            table.row([
                format!("{}{}", trial.algorithm, if trial.narrow { " (narrow)" } else { "" }),
                (if trial.table { "yes" } else { "no" }).to_owned(),
                trial.valuation.map_or("out of time".to_owned(), |valuation| valuation.brief()),
                trial.threads.to_string(),
                show(trial.nodes),
                format!("{:.6}", trial.seconds),
            ]);
        }
        table
    }
}

impl Report for SolvedFile {
    fn document(&self, _: Wording) -> Document {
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
    // Without scores, the numbers stand for values.
    let show = |score: i32| match solved.valuation.score {
        None if score.abs() <= 1 => verdict(score).name().to_owned(),
        _ => format!("{score:+}"),
    };
    let fault = |mismatch: &Mismatch| {
        let [expected, found] = [mismatch.expected, mismatch.found].map(show);
        match &mismatch.mv {
            Some(mv) if mismatch.listed => format!("{mv} is {found}, not {expected}"),
            Some(mv) => format!("the best is {mv} at {found}, and the file's best is {expected}"),
            None => format!("the game is over at {found}, not {expected}"),
        }
    };
    match solved.wrong_scores.as_slice() {
        [] if solved.checked == 0 => "gives no score".to_owned(),
        [] => "agrees".to_owned(),
        mismatches => {
            format!("MISMATCH: {}", Vec::from_iter(mismatches.iter().map(fault)).join("; "))
        }
    }
}
