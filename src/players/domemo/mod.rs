//! The players of DOMEMO.

mod evidence;
mod hands;
mod request;
#[cfg(test)]
mod tests;

use super::{Builtin, Entrant, Fault, Kind, Player, Roster, Turn};
use crate::game::{Game, Move, MoveSet, Policy};
use crate::games::domemo::{Call, Domemo, NUMBERS, Tiles, View, hits};
use evidence::Evidence;

pub const NAMES: [&str; 5] = ["random", "commonest", "possible", "likeliest", "bayes"];

/// Chances this close, relative to the larger, are a tie.
const TIE: f64 = 1e-12;

impl Roster for Domemo {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        vec![
            Builtin::new(&["random"], "Any number from 1 to 7", |_, _| {
                Ok(Entrant::from_fn(Self::legal))
            }),
            Builtin::new(
                &["commonest"],
                "Of the numbers that it may hold, the one with the most copies unseen",
                |_, _| Ok(Entrant::from_fn(|_, view| highest(commonest(view)))),
            ),
            Builtin::new(&["possible"], "Any number that it may hold", |_, _| {
                Ok(Entrant::from_fn(|_, view: &View| view.open()))
            }),
            Builtin::new(
                &["likeliest"],
                "The number that it most likely holds, given its own hits and misses",
                |_, _| Ok(Entrant::new(Kind::Exact, || Ok(Deducer { listens: false }))),
            ),
            Builtin::new(
                &["bayes"],
                "As likeliest, and reads its hand from the opponents' calls too",
                |_, _| Ok(Entrant::new(Kind::Exact, || Ok(Deducer { listens: true }))),
            ),
        ]
    }

    fn ladder(&self) -> Vec<String> {
        NAMES.map(String::from).into()
    }
}

fn commonest(view: &View) -> MoveSet {
    let unseen = view.unseen();
    view.open().best_by(|number| unseen.count(number))
}

fn highest(numbers: MoveSet) -> MoveSet {
    numbers.into_iter().last().into_iter().collect()
}

/// Weighs every hand that it may hold.
struct Deducer {
    /// Whether the opponents' calls count as evidence.
    listens: bool,
}

impl Player<Domemo> for Deducer {
    fn policy(&mut self, turn: &Turn<Domemo>) -> Result<Policy, Fault> {
        let (view, calls) = (&turn.view, turn.history.unwrap_or_default());
        let chances = self.chances(view, calls);
        let best = chances.into_iter().fold(0.0, f64::max);
        let is_best = |number: &Move| chances[number.index()] >= best * (1.0 - TIE);
        Ok(highest(NUMBERS.map(Move).filter(is_best).collect()).into())
    }
}

impl Deducer {
    /// For each number, the weight of the hands that still hold it.
    fn chances(&self, view: &View, calls: &[Call]) -> [f64; 8] {
        let evidence = self.listens.then(|| Evidence::new(view, calls));
        let (mut chances, unseen) = ([0.0; 8], view.unseen());
        hands::for_each(view, hits(calls, view.seat), &mut |held: Tiles, ways| {
            let fit = evidence.as_ref().map_or(1.0, |evidence| evidence.likelihood(unseen - held));
            for number in held.kinds() {
                chances[number.index()] += f64::from(ways) * fit;
            }
        });
        chances
    }
}
