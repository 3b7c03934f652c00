//! The players of DOMEMO.

mod evidence;
mod hands;
#[cfg(test)]
mod tests;

use tttbench_core::game::{Move, MoveSet, Policy};
use tttbench_core::message::{Message, message, option_with};
use tttbench_core::players::{
    Builtin, BuiltinPlayers, Capabilities, Fault, Player, PlayerFactory, Turn, random,
};
use tttbench_core::text::quoted;

use super::{Call, Domemo, Tiles, View, every_call, hits};
use evidence::Evidence;

const NAMES: [&str; 5] = ["random", "commonest", "possible", "likeliest", "bayes"];

/// Chances this close, relative to the larger, are a tie.
const TIE: f64 = 1e-12;

impl BuiltinPlayers for Domemo {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        vec![
            random("Any number from 1 to 7"),
            Builtin::new(
                &["commonest"],
                "Of the numbers that it may hold, the one with the most copies unseen",
                |_, _| Ok(PlayerFactory::from_fn(|_, view| highest(commonest(view)))),
            ),
            Builtin::new(&["possible"], "Any number that it may hold", |_, _| {
                Ok(PlayerFactory::from_fn(|_, view: &View| view.open()))
            }),
            Builtin::new(
                &["likeliest"],
                "The number that it most likely holds, given its own hits and misses",
                |_, _| Ok(HandInference { uses_opponents_calls: false }.factory()),
            ),
            Builtin::new(
                &["bayes"],
                "As likeliest, and reads its hand from the opponents' calls too",
                |_, _| Ok(HandInference { uses_opponents_calls: true }.factory()),
            ),
        ]
    }

    fn ladder(&self) -> Vec<String> {
        NAMES.map(String::from).into()
    }
}

pub fn wrong_game_hint(player: &str, game: &str, _: &[String]) -> Option<Message> {
    let hint = || {
        message!("{} plays DOMEMO ({}), not {game}", quoted(player), option_with("game", "domemo"))
    };
    NAMES.contains(&player).then(hint)
}

/// The call that `bayes` would make, as a hint. Like the person, `bayes` cannot see its own hand.
pub fn advice(turn: &Turn<Domemo>) -> Result<Policy, Fault> {
    HandInference { uses_opponents_calls: true }.policy(turn)
}

fn commonest(view: &View) -> MoveSet {
    let unseen = view.unseen();
    view.open().best_by(|number| unseen.count(number))
}

fn highest(numbers: MoveSet) -> MoveSet {
    numbers.into_iter().last().into_iter().collect()
}

/// A player that weighs every hand that it may hold.
#[derive(Clone, Copy)]
struct HandInference {
    uses_opponents_calls: bool,
}

impl Player<Domemo> for HandInference {
    fn policy(&mut self, turn: &Turn<Domemo>) -> Result<Policy, Fault> {
        let (view, calls) = (&turn.view, turn.history.unwrap_or_default());
        let chances = self.chances(view, calls);
        let best = chances.into_iter().fold(0.0, f64::max);
        let is_best = |number: &Move| chances[number.index()] >= best * (1.0 - TIE);
        Ok(highest(every_call().filter(is_best).collect()).into())
    }
}

impl HandInference {
    fn factory(self) -> PlayerFactory<Domemo> {
        PlayerFactory::new(Capabilities::PURE, move || Ok(self))
    }

    /// For each number, the weight of the hands that still hold it.
    fn chances(&self, view: &View, calls: &[Call]) -> [f64; 8] {
        let evidence = self.uses_opponents_calls.then(|| Evidence::new(view, calls));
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
