//! A game with its players, and the face that it shows to code that names no game.

use super::plain::Plain;
use super::random::Random;
use super::walk::Walk;
use super::{Detail, OpeningSet, Openings, Pairing, Stage};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{Duel, DuelGames, DuelPurpose};
use crate::game::{Game, Move, Start};
use crate::notation::Notated;
use crate::players::{Entrant, Kind, PlayerSpec, Roster, enlist};
use crate::rng::{Purpose, Stream};

/// Up to this many positions, compiling policies takes a moment and a few megabytes.
const MOST_POSITIONS_TO_COMPILE: f64 = 200_000.0;

/// Everything that decides a run's games.
pub struct Field<G: Game> {
    pub game: G,
    pub entrants: Vec<Entrant<G>>,
    pub openings: Openings<G>,
    pub opening_set: Option<OpeningSet>,
    pub seed: u64,
    /// Whether to ask the players at every move, even where a table of their answers would do.
    pub plain_only: bool,
    pub control: Control,
}

/// What is known of a player in any game.
#[derive(Clone, Copy)]
pub struct Traits {
    pub kind: Kind,
    pub is_random: bool,
    pub digest: Option<u64>,
}

/// How a round starts.
pub enum OpeningText {
    Moves(String),
    Board(String),
}

/// What a [`Field`] tells and does in the same way for every game.
pub trait Seats: Sync {
    fn sides(&self) -> Vec<String>;
    /// The name of every move, by its number.
    fn move_names(&self) -> Vec<String>;
    fn traits(&self, player: usize) -> Traits;
    fn has_outsider(&self, lineup: &[usize]) -> bool;
    fn opening_set(&self) -> Option<OpeningSet>;
    /// Ends the processes, and frees the tables, of the players that are not needed next.
    fn dismiss_all_but(&self, lineup: &[usize]);
}

/// A [`Field`] of any game.
pub trait Venue: Seats {
    /// How one game of a round starts, unless it is from the usual board.
    fn opening_text(
        &self,
        pairing: &Pairing,
        round: u64,
        game: usize,
    ) -> Result<Option<OpeningText>>;
    /// Whether the whole game can be gone through in a moment.
    fn is_small(&self) -> bool;
    /// The fastest way to play a pairing in the detail wanted.
    fn stage(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn Stage + '_>>;
    /// A pairing's true odds.
    fn duel(&self, pairing: &Pairing, purpose: DuelPurpose) -> Result<Duel>;
}

impl<G: Game> Seats for Field<G> {
    fn sides(&self) -> Vec<String> {
        (0..self.game.seats()).map(|seat| self.game.seat_name(seat).to_owned()).collect()
    }

    fn move_names(&self) -> Vec<String> {
        (0..=u8::MAX).map(|number| self.game.move_name(Move(number))).collect()
    }

    fn traits(&self, player: usize) -> Traits {
        let Entrant { kind, is_random, digest, .. } = self.entrants[player];
        Traits { kind, is_random, digest }
    }

    fn has_outsider(&self, lineup: &[usize]) -> bool {
        lineup.iter().any(|&player| self.entrants[player].kind == Kind::External)
    }

    fn opening_set(&self) -> Option<OpeningSet> {
        self.opening_set.clone()
    }

    fn dismiss_all_but(&self, lineup: &[usize]) {
        let others =
            self.entrants.iter().enumerate().filter(|(player, _)| !lineup.contains(player));
        others.for_each(|(_, entrant)| entrant.dismiss());
    }
}

impl<G: Notated> Venue for Field<G> {
    fn opening_text(&self, _: &Pairing, round: u64, _: usize) -> Result<Option<OpeningText>> {
        self.openings.with(&self.game, round, |opening| match opening.start.history {
            Some(_) => OpeningText::Moves(opening.text.clone()),
            None => OpeningText::Board(opening.text.clone()),
        })
    }

    fn is_small(&self) -> bool {
        self.game.most_positions() <= MOST_POSITIONS_TO_COMPILE
    }

    fn stage(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn Stage + '_>> {
        let plain = Plain::new(self, pairing, detail);
        if detail != Detail::Totals {
            return Ok(Box::new(plain));
        } else if let Some(random) = self.random(pairing) {
            return Ok(Box::new(random));
        }
        Ok(match self.compile(pairing, &plain)? {
            Some(walk) => Box::new(walk),
            None => Box::new(plain),
        })
    }

    fn duel(&self, pairing: &Pairing, purpose: DuelPurpose) -> Result<Duel> {
        let initial = Start::initial(&self.game);
        let Some(starts) = self.starts(&initial) else {
            let message = "random openings have no exact odds; list the openings in a file instead";
            return Err(Error::new(ErrorKind::NotExact, message));
        };
        Duel::compute(&self.game, &starts, self.pair(pairing), purpose, &self.control)
    }
}

impl<G: Game> Field<G> {
    /// The usual start of one game of a round. Its games share a deal unless a bot could remember it.
    #[inline]
    pub(super) fn deal(&self, pairing: &Pairing, round: u64, game: usize) -> G::State {
        let deal = Stream::new(self.seed, Purpose::Deal, pairing.number).branch(round);
        let deal = if self.has_outsider(&pairing.lineup) { deal.branch(game as u64) } else { deal };
        self.game.start(deal.dice())
    }
}

impl<G: Roster> Field<G> {
    /// With the usual start. A player that is timed is asked at every move.
    pub fn new(game: G, players: &[PlayerSpec], seed: u64, control: &Control) -> Result<Self> {
        Ok(Self {
            entrants: players
                .iter()
                .map(|spec| enlist(&game, spec, control))
                .collect::<Result<_>>()?,
            game,
            openings: Openings::Usual,
            opening_set: None,
            seed,
            plain_only: players.iter().any(|spec| spec.settings.timings.is_some()),
            control: control.clone(),
        })
    }
}

impl<G: Notated> Field<G> {
    pub(super) fn compile(&self, pairing: &Pairing, plain: &dyn Stage) -> Result<Option<Walk>> {
        let ([a, b], initial) = (self.pair(pairing), Start::initial(&self.game));
        let Some(&[start]) = self.starts(&initial).as_deref() else { return Ok(None) };
        if self.plain_only || [a.kind, b.kind] != [Kind::Exact; 2] || !self.is_small() {
            return Ok(None);
        }
        let graph = |seats| {
            DuelGames::new(&self.game, false, &self.control)
                .graph(start, seats)
                .map(|(graph, _)| graph)
        };
        let draws = Stream::new(self.seed, Purpose::Moves, pairing.number);
        Walk::compile([graph([a, b])?, graph([b, a])?], draws, plain)
    }

    fn random(&self, pairing: &Pairing) -> Option<Random<'_, G>> {
        let initial = Start::initial(&self.game);
        let &[start] = self.starts(&initial)?.as_slice() else { return None };
        if self.plain_only || !self.pair(pairing).iter().all(|entrant| entrant.is_random) {
            return None;
        }
        Random::new(&self.game, start.state, Stream::new(self.seed, Purpose::Moves, pairing.number))
    }

    fn pair(&self, pairing: &Pairing) -> [&Entrant<G>; 2] {
        [0, 1].map(|place| &self.entrants[pairing.lineup[place]])
    }

    /// Every start that a round can have, unless they are drawn at random.
    fn starts<'a>(&'a self, initial: &'a Start<G>) -> Option<Vec<&'a Start<G>>> {
        match &self.openings {
            Openings::Usual => Some(vec![initial]),
            Openings::Listed(list) => Some(list.iter().map(|opening| &opening.start).collect()),
            Openings::Random { .. } => None,
        }
    }
}
