//! Forfeits and disqualifications, at the top of a page.

use tttbench_runner::arena::Disqualified;

use tttbench_core::message::Message;
use tttbench_core::text::marks::Wording;

use crate::commands::ForfeitCount;
use crate::commands::forfeited::forfeited_game;
use crate::commands::measure::GateVerdict;
use crate::report::page::{Page, VerdictBanner};
use crate::report::{Document, ShownGame};

/// In a tournament with more, the rest are only named.
const MAX_DRAWN: usize = 20;
pub const FORFEITS: &str = "forfeits";

pub fn add_faults(
    page: &mut Page,
    game: &str,
    forfeits: &[ForfeitCount],
    disqualified: &[Disqualified],
    wording: Wording,
) {
    let banner = |word, title: &str, detail: &Message| VerdictBanner {
        detail: wording.say(detail),
        ..VerdictBanner::worded(GateVerdict::Error, word, title, "")
    };
    disqualified.iter().for_each(|out| page.add(banner("disqualified", &out.player, &out.reason)));
    for (number, forfeits) in forfeits.iter().enumerate() {
        page.add(banner("forfeit", &forfeits.summary(), &forfeits.detail));
        if number < MAX_DRAWN {
            add_forfeited_game(page, game, forfeits, wording);
        }
    }
}

pub fn add_forfeited_game(page: &mut Page, game: &str, forfeits: &ForfeitCount, wording: Wording) {
    if let Some(game) = forfeited_game(game, &forfeits.detail) {
        let title =
            format!("The game of the first forfeit of {} ({})", forfeits.player, forfeits.reason);
        page.fold(&title, false, |it: &mut Document| {
            it.game(ShownGame::new(&game, FORFEITS, wording), |_| {})
        });
    }
}
