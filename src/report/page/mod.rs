//! Web pages that need no other file. Their templates, styles and scripts are in `../web`.

mod axis;
mod board;
mod charts;
mod explorer;
mod parts;

use askama::Template;

pub use axis::Axis;
pub use charts::{Bar, HeatMap, IntervalChart, IntervalRow, LineChart, Series, StackedBars};
pub use explorer::Explorer;
pub use parts::{CollapsedTable, Figure, Figures, VerdictBanner};

use super::{Block, Document};
use crate::text::printable;

const STYLE: &str = concat!(include_str!("../web/page.css"), include_str!("../web/charts.css"));

#[derive(Default, Template)]
#[template(path = "page.html", config = "src/report/web/askama.toml")]
pub struct Page {
    title: String,
    /// Stands above the title.
    topic: String,
    /// HTML. Only templates write it, so all text in it is escaped.
    parts: Vec<String>,
}

impl Page {
    pub fn new(title: impl Into<String>, topic: impl Into<String>) -> Self {
        Self { title: title.into(), topic: topic.into(), parts: Vec::new() }
    }

    pub fn add(&mut self, part: impl Template) {
        self.parts.push(part.to_string());
    }

    pub fn blocks(&mut self, blocks: impl IntoIterator<Item = Block>) {
        blocks.into_iter().for_each(|block| self.add(parts::DocumentBlock { block }));
    }

    pub fn html(&self) -> String {
        self.to_string().lines().flat_map(|line| [printable(line), "\n".into()]).collect()
    }
}

impl From<Document> for Page {
    fn from(document: Document) -> Self {
        let mut page = Self::new(document.title, "");
        page.blocks(document.blocks);
        page
    }
}
