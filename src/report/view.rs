//! What each kind of result gives to the formats, and which format takes what.

use serde::Serialize;

use tttbench_core::text::marks::Wording;

use super::annotations::Annotations;
use super::document::{Document, Table};
use super::formats::{
    Drawing, ExportedGame, Format, TestCase, csv, dot, games, json, junit, markdown, text,
};
use super::page::Page;

/// A result that can be shown. Its JSON is its `Serialize` form.
pub trait Report: Serialize {
    /// The formats that make sense for it, the default first.
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv, Format::Markdown];

    /// What a person reads.
    fn document(&self, wording: Wording) -> Document;

    /// What a terminal shows when the report goes to a file: by default, the document's opening.
    fn brief(&self, wording: Wording) -> Document {
        self.document(wording).opening()
    }

    /// What a spreadsheet gets: by default, the document's first table.
    fn sheet(&self) -> Table {
        self.document(Wording::default()).into_first_table()
    }

    /// What a browser gets: by default, the document as it is.
    fn page(&self, wording: Wording) -> Page {
        self.document(wording).into()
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

    #[cfg(any(test, fuzzing))]
    fn render(&self, format: Format) -> String {
        self.render_with(format, &Annotations::default(), false, Wording::default())
    }

    fn render_with(
        &self,
        format: Format,
        annotations: &Annotations,
        is_partial: bool,
        wording: Wording,
    ) -> String {
        match format {
            Format::Text => text::render(&annotations.add_to(self.document(wording), wording)),
            Format::Markdown => {
                markdown::render(&annotations.add_to(self.document(wording), wording))
            }
            Format::Html => {
                let mut page = self.page(wording);
                page.blocks(annotations.add_to(Document::default(), wording).blocks);
                page.html()
            }
            Format::Json => json::joined(json::render(self), &json::render(annotations)),
            Format::Csv => csv::render(&self.sheet()),
            Format::Dot => dot::render(&self.drawing()),
            Format::Junit if is_partial => junit::render_interrupted(self.test_cases()),
            Format::Junit => junit::render(&self.test_cases()),
            Format::Ggf => games::render_ggf(&self.games()),
            Format::Sgf => games::render_sgf(&self.games()),
        }
    }
}
