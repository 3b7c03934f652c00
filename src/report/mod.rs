//! Results in, text out.
//!
//! A view turns one kind of result into a [`Document`], and a format turns any document into text.
//! All escaping is done by the formats.

mod annotated;
mod coordinates;
mod diagram;
mod document;
mod formats;
mod page;
mod style;
mod views;

use serde::Serialize;

pub use annotated::Annotated;
pub use coordinates::Coordinates;
pub use diagram::Diagram;
pub use document::{Block, Document, ShownGame, Table};
pub use formats::{Drawing, ExportedGame, Format, TestCase, Vertex, interrupted_junit};
pub use style::Style;
pub use views::feedback;

use document::or_blank;
use page::Page;

/// A result that can be shown. Its JSON is its `Serialize` form.
pub trait Report: Serialize {
    /// The formats that make sense for it, the default first.
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv, Format::Markdown];

    /// What a person reads.
    fn document(&self) -> Document;

    /// What a spreadsheet gets: by default, the document's first table.
    fn sheet(&self) -> Table {
        self.document().into_first_table()
    }

    /// What a browser gets: by default, the document as it is.
    fn page(&self) -> Page {
        self.document().into()
    }

    /// What Graphviz gets, from a report that offers that format.
    fn drawing(&self) -> Drawing {
        Drawing::default()
    }

    /// What JUnit gets, from a report that offers that format.
    fn test_cases(&self) -> Vec<TestCase<'_>> {
        Vec::new()
    }

    /// What GGF and SGF get, from a report that offers them.
    fn games(&self) -> Vec<ExportedGame<'_>> {
        Vec::new()
    }

    /// Whether one of its formats suits this very result.
    fn offers(&self, _format: Format) -> bool {
        true
    }

    fn render(&self, format: Format) -> String {
        formats::render(self, format)
    }
}
