//! A game with its players and openings.

use std::any::Any;

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_core::exact::{ExactMatch, ExactPurpose};
use tttbench_core::game::Game;
use tttbench_core::play::MatchGame;
use tttbench_core::players::{Capabilities, Declared, PlayerFactory};
use tttbench_core::rng::{Purpose, Stream};

use super::openings::Opening;
use super::plain::PlainRunner;
use super::random::RandomRunner;
use super::stepped::SteppedRunner;
use super::{Detail, OpeningSet, Openings, Pairing, RoundRunner};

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

/// What is known of a player in any game.
#[derive(Clone, Copy)]
pub struct PlayerInfo {
    pub capabilities: Capabilities,
    pub is_random: bool,
    pub digest: Option<u64>,
}

/// How a round starts.
pub enum OpeningText {
    Moves(String),
    Board(String),
}

/// A [`GameSetup`] for code that is not compiled for each game.
pub trait MatchSetup: Sync {
    fn sides(&self) -> Vec<String>;
    /// The name of every move, by its number. An unused number has an empty name.
    fn move_names(&self) -> Vec<String>;
    fn player_info(&self, player: usize) -> PlayerInfo;
    fn has_external(&self, lineup: &[usize]) -> bool;
    fn is_thread_safe(&self, lineup: &[usize]) -> bool {
        lineup.iter().all(|&player| self.player_info(player).capabilities.is_thread_safe)
    }
    fn opening_set(&self) -> Option<OpeningSet>;
    /// Ends the processes, and frees the tables, of the players that are not needed next.
    fn dismiss_all_but(&self, lineup: &[usize]);

    /// How one game of a round starts, unless it is from the default board.
    fn opening(&self, pairing: &Pairing, round: u64, game: usize) -> Result<Option<OpeningText>>;
    /// Whether the game is small enough to list all its positions in a moment.
    fn is_small(&self) -> bool;
    /// The fastest way to play a pairing in the detail wanted.
    fn runner(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn RoundRunner + '_>>;
    /// A pairing's true odds.
    fn exact_match(&self, pairing: &Pairing, purpose: ExactPurpose) -> Result<ExactMatch>;
}

impl<G: MatchGame> MatchSetup for GameSetup<G> {
    fn sides(&self) -> Vec<String> {
        (0..self.game.seats()).map(|seat| self.game.seat_name(seat).to_owned()).collect()
    }

    fn move_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for mv in self.game.all_moves() {
            names.resize(mv.index(), String::new());
            names.push(self.game.move_name(mv));
        }
        names
    }

    fn player_info(&self, player: usize) -> PlayerInfo {
        let PlayerFactory { mut capabilities, is_random, digest, .. } = self.factories[player];
        if capabilities.is_pure() && self.factories[player].clock.is_some() {
            capabilities.is_random = Declared::Yes;
        }
        PlayerInfo { capabilities, is_random, digest }
    }

    fn has_external(&self, lineup: &[usize]) -> bool {
        self.is_any_external(lineup)
    }

    fn opening_set(&self) -> Option<OpeningSet> {
        self.opening_set.clone()
    }

    fn dismiss_all_but(&self, lineup: &[usize]) {
        let others =
            self.factories.iter().enumerate().filter(|(player, _)| !lineup.contains(player));
        others.for_each(|(_, factory)| factory.dismiss());
    }

    fn opening(&self, pairing: &Pairing, round: u64, game: usize) -> Result<Option<OpeningText>> {
        let text = |opening: &Opening<G>| match opening.start.history {
            Some(_) => OpeningText::Moves(opening.text.clone()),
            None => OpeningText::Board(opening.text.clone()),
        };
        let deal = || self.game.deal_text(&self.deal(pairing, round, game)).map(OpeningText::Board);
        Ok(self.openings.with(&self.game, round, text)?.or_else(deal))
    }

    fn is_small(&self) -> bool {
        self.on_a_board().is_some_and(GameSetup::can_compile)
    }

    fn runner(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn RoundRunner + '_>> {
        if let Some(stepped) = SteppedRunner::new(self, pairing, detail) {
            return Ok(Box::new(stepped));
        }
        let plain = PlainRunner::new(self, pairing, detail);
        Ok(if detail != Detail::Totals || self.plain_only {
            Box::new(plain)
        } else if let Some(board) = self.on_a_board()
            && let Some(compiled) = board.compile(pairing, &plain)?
        {
            Box::new(compiled)
        } else if let Some(random) = RandomRunner::new(self, pairing) {
            Box::new(random)
        } else {
            Box::new(plain)
        })
    }

    fn exact_match(&self, pairing: &Pairing, purpose: ExactPurpose) -> Result<ExactMatch> {
        let refusal = || format!("{} has no exact odds", self.game.title());
        let board = self.on_a_board().ok_or_else(|| Error::new(ErrorKind::NotExact, refusal()))?;
        board.odds(pairing, purpose)
    }
}

impl GameSetup<AnyGame> {
    /// Boxing the setup here makes its runners compile in this crate, which is fully optimised.
    pub fn boxed(self) -> Box<dyn MatchSetup> {
        Box::new(self)
    }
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
    fn on_a_board(&self) -> Option<&GameSetup<AnyGame>> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn has_clocks(&self) -> bool {
        self.factories.iter().any(|factory| factory.clock.is_some())
    }

    pub(super) fn is_any_external(&self, lineup: &[usize]) -> bool {
        lineup.iter().any(|&player| self.factories[player].capabilities.needs_testing())
    }
}
