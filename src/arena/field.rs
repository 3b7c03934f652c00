//! A game with its players, and the face that it shows to code that names no game.

use super::plain::Plain;
use super::walk::Walk;
use super::{Detail, Pairing, Stage};
use crate::control::Control;
use crate::error::Result;
use crate::exact::duel_graph;
use crate::game::{Game, Open, Start};
use crate::players::{Entrant, Kind};
use crate::rng::{Purpose, Stream};

/// Up to this many positions, compiling policies takes a moment and a few megabytes.
const MOST_POSITIONS_TO_COMPILE: f64 = 200_000.0;

/// Everything that decides a run's games.
pub struct Field<G: Game> {
    pub game: G,
    pub entrants: Vec<Entrant<G>>,
    pub seed: u64,
    /// Whether to ask the players at every move, even where a table of their answers would do.
    pub plain_only: bool,
    pub control: Control,
}

/// A [`Field`] of any game.
pub trait Venue: Sync {
    fn seat_name(&self, seat: usize) -> &'static str;
    fn label(&self, player: usize) -> &str;
    fn kind(&self, player: usize) -> Kind;
    /// The fastest way to play a pairing in the detail wanted.
    fn stage(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn Stage + '_>>;
}

impl<G: Open> Venue for Field<G> {
    fn seat_name(&self, seat: usize) -> &'static str {
        self.game.seat_name(seat)
    }

    fn label(&self, player: usize) -> &str {
        &self.entrants[player].label
    }

    fn kind(&self, player: usize) -> Kind {
        self.entrants[player].kind
    }

    fn stage(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn Stage + '_>> {
        let plain = Plain::new(self, pairing, detail);
        let walk = if detail == Detail::Totals { self.compile(pairing, &plain)? } else { None };
        Ok(match walk {
            Some(walk) => Box::new(walk),
            None => Box::new(plain),
        })
    }
}

impl<G: Open> Field<G> {
    pub(super) fn compile(&self, pairing: &Pairing, plain: &dyn Stage) -> Result<Option<Walk>> {
        let [a, b] = [0, 1].map(|place| &self.entrants[pairing.lineup[place]]);
        if self.plain_only
            || [a.kind, b.kind] != [Kind::Exact; 2]
            || self.game.most_positions() > MOST_POSITIONS_TO_COMPILE
        {
            return Ok(None);
        }
        let graph =
            |seats| duel_graph(&self.game, &Start::initial(&self.game), seats, &self.control);
        let draws = Stream::new(self.seed, Purpose::Moves, pairing.number);
        Walk::compile([graph([a, b])?, graph([b, a])?], draws, plain)
    }
}
