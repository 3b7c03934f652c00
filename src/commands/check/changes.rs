//! The positions that show how a player has changed since the baseline.

use tttbench_core::any_game::AnyGame;
use tttbench_core::audit::{Case, Difference, SavedAnswers};
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::exact::Change;
use tttbench_core::message::{Message, message};
use tttbench_core::notation::read_board;
use tttbench_core::text::marks::marked;

use crate::commands::measure::fine_percent;
use crate::task::GameTask;

/// How many of them a failed check shows.
pub const SHOWN: usize = 4;

/// Turns the changed answers of an exact match into boards.
pub struct AsCases<'a>(pub &'a [Change<'a>]);

impl GameTask for AsCases<'_> {
    type Output = Vec<Case>;

    fn board_game(self, game: AnyGame, _: &Control) -> Result<Vec<Case>> {
        let case = |change: &Change| {
            let state = read_board(&game, change.board).ok()?;
            let [now, before] =
                [change.now, change.before].map(|reply| SavedAnswers::read(&game, &state, reply));
            Some(Case::of_difference(&game, &state, &now?, before.as_ref()))
        };
        Ok(self.0.iter().filter_map(case).collect())
    }
}

/// A numbered line for each case, to go with its board.
pub fn in_words(cases: &[Case]) -> Message {
    let line = |(number, case): (usize, &Case)| {
        let Difference { chances, reply, other_reply, best, .. } = case.difference.as_ref()?;
        let place = match &case.moves {
            Some(moves) if !moves.is_empty() => message!("after {}", moves.join(" ")),
            _ => message!("in {}", marked(&case.board)),
        };
        let did = |verb: &str, forfeit: &str, reply: &str| match reply {
            "" => forfeit.to_owned(),
            moves => format!("{verb} {moves}"),
        };
        let now = did("plays", "forfeits", reply);
        let mut what = match other_reply {
            Some(before) => format!("it {}, and now {now}", did("played", "forfeited", before)),
            None => format!("it now {now}"),
        };
        if let Some([now, before]) = chances.filter(|[now, before]| now < before) {
            let [now, before] = [now, before].map(fine_percent);
            what = format!("its chance of a right move fell from {before} to {now}: {what}");
        }
        let best = (!best.is_empty()).then(|| format!("; best is {}", case.best.join(" or ")));
        Some(message!("\n  {number}: {} {what}{}", place, best.unwrap_or_default()))
    };
    Message::join((1..).zip(cases).filter_map(line), "")
}
