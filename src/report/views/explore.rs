//! The explorer page.

use crate::commands::explore::Exploration;
use crate::report::page::{Explorer, Page};
use crate::report::{Document, Format, Report};
use crate::text::counted;

impl Report for Exploration {
    const FORMATS: &'static [Format] = &[Format::Html];

    fn document(&self) -> Document {
        Document::new(format!("Explore {}", self.game))
    }

    fn page(&self) -> Page {
        let positions = counted(self.positions.boards.len() as u64, "position");
        let extent = match self.horizon {
            Some(depth) => format!("{positions}, to depth {depth}"),
            None => format!("All {positions}"),
        };
        let mut page = Page::new(self.document().title, extent);
        page.add(Explorer { exploration: self });
        page
    }
}
