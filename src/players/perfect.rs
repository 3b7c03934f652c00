//! The player that never gives away a game's value.

use super::{Builtin, Entrant, Fault, Kind, Player, Turn};
use crate::game::{MoveSet, Open, Policy};
use crate::search::truth::Truth;

pub fn builtin<G: Open>() -> Builtin<G> {
    let summary =
        "Every move that keeps the game's value; with fastest, the soonest win or latest loss";
    Builtin::new(&["perfect"], summary, |_, options| {
        let fastest = options.switch("fastest", false)?;
        Ok(Entrant::new(Kind::Exact, move || Ok(Perfect { truth: Truth::new(), fastest })))
    })
}

struct Perfect<G: Open> {
    truth: Truth<G>,
    fastest: bool,
}

impl<G: Open> Player<G> for Perfect<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let Turn { game, view, control, .. } = turn;
        let best = self.truth.value(game, view, control)?;
        let mut candidates = MoveSet::EMPTY;
        for mv in game.legal(view) {
            let value =
                self.truth.value(game, &game.after(view, mv), control)?.for_previous_mover();
            if value == best || (!self.fastest && value.verdict == best.verdict) {
                candidates.insert(mv);
            }
        }
        Ok(candidates.into())
    }
}
