//! What matches ask of a game beyond its rules.

use super::compiled::CompiledRunner;
use super::{GameSetup, Openings, Pairing, RoundRunner};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{ExactMatch, ExactPurpose, MatchGames};
use crate::game::{Game, Start};
use crate::notation::Notated;
use crate::players::{Kind, PlayerFactory};
use crate::rng::{Purpose, Stream};

/// Up to this many positions, compiling policies takes a moment and a few megabytes.
const MOST_POSITIONS_TO_COMPILE: f64 = 200_000.0;

/// A game with a deal writes it down. A board game has the rest.
pub trait MatchGame: Game {
    fn deal_text(&self, _start: &Self::State) -> Option<String> {
        None
    }

    /// Whether the whole game can be gone through in a moment.
    fn is_small(&self) -> bool {
        false
    }

    /// A pairing's policies as tables, if they fit. `plain` plays the same rounds.
    fn compile(
        _: &GameSetup<Self>,
        _: &Pairing,
        _plain: &dyn RoundRunner,
    ) -> Result<Option<CompiledRunner>> {
        Ok(None)
    }

    fn exact_match(_: &GameSetup<Self>, _: &Pairing, _: ExactPurpose) -> Result<ExactMatch> {
        Err(Error::new(ErrorKind::NotExact, format!("{} has no exact odds", Self::TITLE)))
    }
}

impl<G: Notated> MatchGame for G {
    fn is_small(&self) -> bool {
        self.most_positions() <= MOST_POSITIONS_TO_COMPILE
    }

    fn compile(
        setup: &GameSetup<G>,
        pairing: &Pairing,
        plain: &dyn RoundRunner,
    ) -> Result<Option<CompiledRunner>> {
        let ([a, b], initial) = (pair(setup, pairing), Start::initial(&setup.game));
        let Some(&[start]) = starts(setup, &initial).as_deref() else { return Ok(None) };
        if [a.kind, b.kind] != [Kind::Exact; 2] || !setup.game.is_small() {
            return Ok(None);
        }
        let mut games = MatchGames::new(&setup.game, false, &setup.control);
        let graphs = [games.graph(start, [a, b])?.0, games.graph(start, [b, a])?.0];
        let moves = Stream::new(setup.seed, Purpose::Moves, pairing.number);
        CompiledRunner::compile(graphs, moves, plain)
    }

    fn exact_match(
        setup: &GameSetup<G>,
        pairing: &Pairing,
        purpose: ExactPurpose,
    ) -> Result<ExactMatch> {
        let initial = Start::initial(&setup.game);
        let Some(starts) = starts(setup, &initial) else {
            let message = "random openings have no exact odds; list the openings in a file instead";
            return Err(Error::new(ErrorKind::NotExact, message));
        };
        ExactMatch::compute(&setup.game, &starts, pair(setup, pairing), purpose, &setup.control)
    }
}

fn pair<'a, G: Game>(setup: &'a GameSetup<G>, pairing: &Pairing) -> [&'a PlayerFactory<G>; 2] {
    [0, 1].map(|place| &setup.factories[pairing.lineup[place]])
}

/// Every start that a round can have, unless they are drawn at random.
fn starts<'a, G: Game>(
    setup: &'a GameSetup<G>,
    initial: &'a Start<G>,
) -> Option<Vec<&'a Start<G>>> {
    match &setup.openings {
        Openings::Usual => Some(vec![initial]),
        Openings::Listed(list) => Some(list.iter().map(|opening| &opening.start).collect()),
        Openings::Random { .. } => None,
    }
}
