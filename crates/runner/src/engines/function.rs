//! The player that calls a function of the program that embeds tttbench.

use std::sync::Arc;
use std::time::Duration;

use tttbench_core::any_game::ToPosition;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::{Game, Policy};
use tttbench_core::notation::RequestFields;
use tttbench_core::players::{Fault, Forfeit, Observed, Player, PlayerFactory, Seeds, Turn, reply};

use super::bot::Request;
use super::python::{EXCEPTION, GameNumbers, Twister, seconds};
use crate::spec::{Answerer, Function, PlayerSpec};

pub fn factory<G: RequestFields>(
    game: &G,
    function: &dyn Function,
    to_position: Option<ToPosition<G>>,
    spec: &PlayerSpec,
) -> Result<PlayerFactory<G>> {
    let observed = Observed::new(&spec.label, &spec.settings.remarks);
    let answerer = function
        .start(&game.name(), observed.clone())
        .map_err(|error| error.within(&spec.label))?;
    let (move_time, games) = (spec.settings.move_time, GameNumbers::default());
    let is_time_given = spec.settings.given.move_time;
    let player = FunctionPlayer { answerer, to_position, move_time, is_time_given, games };
    let mut factory = PlayerFactory::new(function.capabilities(), move || {
        Ok(FunctionPlayer { answerer: player.answerer.clone().for_new_player()?, ..player.clone() })
    });
    factory.observed = Some(observed);
    Ok(factory)
}

#[derive(Clone)]
struct FunctionPlayer<G: Game> {
    answerer: Arc<dyn Answerer>,
    to_position: Option<ToPosition<G>>,
    move_time: Duration,
    is_time_given: bool,
    games: GameNumbers,
}

impl<G: RequestFields> Player<G> for FunctionPlayer<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        let game = self.games.of(turn);
        if let Some(seconds) = seconds(self.is_time_given.then_some(self.move_time), turn.clock) {
            self.answerer.set_times(seconds)?;
        }
        if let Some(open) = &self.to_position {
            return self.answerer.on_board(open(turn), turn.seed, turn.need, game)?.ok_or_else(
                || {
                    let (reason, detail) =
                        (EXCEPTION.to_owned(), "it failed in practice".to_owned());
                    Fault::Forfeit(Box::new(Forfeit { reason, detail: detail.into() }))
                },
            );
        }
        let request = Request::new(
            &turn.game.name_in_requests(),
            turn,
            turn.clock.map_or(self.move_time, |clock| clock.share()),
            turn.clock,
        )
        .line();
        let words = self.answerer.on_request(&request, turn.need, game)?;
        let policy = reply::parse(turn.game, &turn.game.legal(&turn.view), &words);
        Ok(policy.map_err(|fault| Error::input(fault.to_string()))?)
    }

    fn get_ready(&mut self, turn: &Turn<G>) -> Result<()> {
        // Begins the game early only to keep that work off the clock. Otherwise the first answer
        // begins it.
        turn.clock.map_or(Ok(()), |_| self.answerer.begin_game(self.games.peek(turn)))
    }

    fn expect_seeds(&mut self, seeds: Seeds) {
        Twister::expect(seeds);
    }

    fn end_game(&mut self, end: &Turn<G>) -> Result<()> {
        let game = self.games.of(end);
        self.to_position.iter().try_for_each(|open| self.answerer.end_game(open(end), game))
    }
}
