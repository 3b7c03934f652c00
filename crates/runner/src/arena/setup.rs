//! A game with its players and openings.

use std::any::Any;

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::game::Game;
use tttbench_core::players::PlayerFactory;
use tttbench_core::rng::{Purpose, Stream};

use super::{OpeningSet, Openings, Pairing};

/// Everything that decides a run's games.
pub struct GameSetup<G: Game> {
    pub game: G,
    pub factories: Vec<PlayerFactory<G>>,
    pub openings: Openings<G>,
    pub opening_set: Option<OpeningSet>,
    pub seed: u64,
    /// Whether to ask the players at every move, even where a table of their answers would do.
    pub plain_only: bool,
    pub control: Control,
}

impl<G: Game> GameSetup<G> {
    /// A setup with the default start.
    pub fn new(factories: Vec<PlayerFactory<G>>, game: G, seed: u64, control: &Control) -> Self {
        let (openings, control) = (Openings::Default, control.clone());
        Self { game, factories, openings, opening_set: None, seed, plain_only: false, control }
    }

    /// The default start of one game of a round. A round's games share a deal unless a bot could
    /// remember it.
    pub(super) fn deal(&self, pairing: &Pairing, round: u64, game: usize) -> G::State {
        let deal = Stream::new(self.seed, Purpose::Deal, pairing.number).branch(round);
        let is_shared = !self.is_any_external(&pairing.lineup);
        self.game.start(if is_shared { deal } else { deal.branch(game as u64) }.rng())
    }

    /// `None` for a ranked game, which is not an [`AnyGame`].
    pub(super) fn on_a_board(&self) -> Option<&GameSetup<AnyGame>> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn has_clocks(&self) -> bool {
        self.factories.iter().any(|factory| factory.clock.is_some())
    }

    pub(super) fn is_any_external(&self, lineup: &[usize]) -> bool {
        lineup.iter().any(|&player| self.factories[player].capabilities.needs_testing())
    }
}
