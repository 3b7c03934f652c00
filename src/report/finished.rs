//! The result of any command, which is written in a format only when that is asked for.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use tttbench_core::text::marks::Wording;

use super::annotations::Annotations;
use super::document::Document;
use super::formats::{Format, text};
use super::view::Report;

#[derive(Clone)]
pub struct Finished {
    report: Arc<dyn AnyReport>,
    annotations: Arc<Annotations>,
    pub wording: Wording,
}

trait AnyReport: Any + Send + Sync {
    fn formats(&self) -> Vec<Format>;
    fn brief(&self, wording: Wording) -> Document;
    fn render(
        &self,
        format: Format,
        annotations: &Annotations,
        is_partial: bool,
        wording: Wording,
    ) -> String;
}

impl<R: Report + Send + Sync + 'static> AnyReport for R {
    fn formats(&self) -> Vec<Format> {
        R::FORMATS.iter().copied().filter(|&format| self.offers(format)).collect()
    }

    fn brief(&self, wording: Wording) -> Document {
        Report::brief(self, wording)
    }

    fn render(
        &self,
        format: Format,
        annotations: &Annotations,
        is_partial: bool,
        wording: Wording,
    ) -> String {
        self.render_with(format, annotations, is_partial, wording)
    }
}

impl Finished {
    pub fn new(
        report: impl Report + Send + Sync + 'static,
        annotations: Annotations,
        wording: Wording,
    ) -> Self {
        Self { report: Arc::new(report), annotations: Arc::new(annotations), wording }
    }

    /// The result itself, if it has this type.
    pub fn get<R: Report + 'static>(&self) -> Option<&R> {
        <dyn Any>::downcast_ref(&*self.report)
    }

    /// The formats that suit this very result, the default first.
    pub fn formats(&self) -> Vec<Format> {
        self.report.formats()
    }

    pub fn render(&self, format: Format) -> String {
        self.render_as(format, false)
    }

    /// As [`Self::render`], for a run that was interrupted.
    pub fn render_partial(&self, format: Format) -> String {
        self.render_as(format, true)
    }

    fn render_as(&self, format: Format, is_partial: bool) -> String {
        let wording = if format.is_for_people() { self.wording } else { Wording::default() };
        self.report.render(format, &self.annotations, is_partial, wording)
    }

    /// The verdict as a short text, with the times and notes if `has_notes`.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn brief(&self, has_notes: bool) -> String {
        let mut brief = self.report.brief(self.wording);
        if has_notes {
            brief = self.annotations.add_to(brief, self.wording);
        }
        text::render(&brief.shortened())
    }

    /// The times and notes as text, if there are any and the format has no place for them.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn notes_left_out_of(&self, format: Format) -> Option<String> {
        let has_place = format.is_for_people() || format == Format::Json;
        (!has_place && !self.annotations.is_empty()).then(|| self.annotations.text())
    }
}

impl fmt::Debug for Finished {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.render(Format::Text))
    }
}
