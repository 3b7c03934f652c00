//! Asks a player about positions, from any number of threads, and keeps count.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use tttbench_core::any_game::{AnyGame, AnyKey};
use tttbench_core::control::{Control, lock};
use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_core::exact::{HOPELESS, MAX_WAITING, ask_fairly, test_memory};
use tttbench_core::game::{MoveSet, Policy, Start};
use tttbench_core::players::{Fault, Forfeit, Lease, Need, PlayerFactory, Turn};
use tttbench_core::rng::{Purpose, Stream};
use tttbench_core::text::counted;

use super::position::Position;
use crate::commands::ForfeitCount;
use crate::commands::audit::Audit;

pub struct PlayerQuery<'a> {
    pub game: &'a AnyGame,
    pub factory: &'a PlayerFactory<AnyGame>,
    pub control: &'a Control,
    /// Where the player's games begin.
    root: Start<AnyGame>,
    seed: u64,
    questions: AtomicU64,
    /// By position, so that threads cannot change their order.
    forfeits: Mutex<BTreeMap<AnyKey, Forfeit>>,
    waited: Mutex<Duration>,
    cut_short: OnceLock<Error>,
}

impl<'a> PlayerQuery<'a> {
    pub fn new(audit: &Audit<'a>, factory: &'a PlayerFactory<AnyGame>, seed: u64) -> Self {
        let (game, root, control) = (audit.game, audit.root.clone(), audit.control);
        let (questions, forfeits, waited, cut_short) = Default::default();
        Self { game, factory, control, root, seed, questions, forfeits, waited, cut_short }
    }

    /// The player's answer, which is empty if it forfeits. Its random numbers follow from the
    /// game's number and the move's.
    pub fn ask(
        &self,
        player: &mut Lease<AnyGame>,
        at: &Start<AnyGame>,
        game_id: u64,
    ) -> Result<Policy> {
        let Self { game, control, factory, .. } = *self;
        self.cut_short().map_or_else(|| control.proceed(), Err)?;
        let seeds = Stream::new(self.seed, Purpose::Players, game_id);
        let turn = Turn {
            game_id,
            seed: seeds.draw(at.move_number(game) as u64),
            need: Need::Sample,
            ..Turn::new(game, at.state.clone(), at.history.as_deref(), control)
        };

        let began = Instant::now();
        player.get_ready(&turn).map_err(|error| error.blaming(&factory.label))?;
        let (starting, answer) = (began.elapsed(), ask_fairly(player, &self.root, &turn));
        let mut forfeits = lock(&self.forfeits);
        let (policy, wasted) = match answer {
            Err(Fault::Error(error)) => return Err(error.blaming(&factory.label)),
            Err(Fault::Forfeit(forfeit)) => {
                forfeits.entry(game.key(&at.state)).or_insert(*forfeit);
                (MoveSet::EMPTY.into(), began.elapsed())
            }
            Ok(policy) if forfeits.is_empty() => (policy, Duration::ZERO),
            // Restarting the player is part of what a forfeit costs.
            Ok(policy) => (policy, starting),
        };
        self.questions.fetch_add(1, Relaxed);
        let mut waited = lock(&self.waited);
        *waited += wasted;
        if *waited > MAX_WAITING {
            self.cut_short.get_or_init(|| self.giving_up(&forfeits));
        }
        Ok(policy)
    }

    /// Whether the player can be asked only about positions of its own games.
    pub fn needs_own_games(&self, seats: impl Iterator<Item = usize>) -> Result<bool> {
        let Self { game, factory, control, root, .. } = self;
        let turn = Turn::new(*game, root.state.clone(), root.history.as_deref(), control);
        let mut player = factory.lease()?;
        for seat in seats {
            let tested = test_memory(&mut player, root, seat, &turn);
            self.unless_cut_short(tested.map_err(|error| error.blaming(&factory.label)))?;
        }
        Ok(factory.needs_own_games())
    }

    /// An answer for each position, or `None` for those left when the audit was cut short.
    pub fn ask_each(&self, positions: &[Position]) -> Result<Vec<Option<Policy>>> {
        let answers = Vec::from_iter(positions.iter().map(|_| OnceLock::new()));
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let ask_up_to = |end: usize| {
            let take = |index| (index < end && !has_failed.load(Relaxed)).then_some(index + 1);
            let mut player = self.factory.lease()?;
            while let Ok(index) = next.try_update(Relaxed, Relaxed, take) {
                // The sample's games are numbered from 1.
                let answer = self.ask(&mut player, &positions[index].start, index as u64 + 1);
                _ = answers[index].set(answer.inspect_err(|_| has_failed.store(true, Relaxed))?);
                self.control.progress().advance(1);
            }
            Ok(())
        };
        self.control.progress().begin("positions", Some(positions.len() as u64));
        self.unless_cut_short(ask_up_to(HOPELESS.min(positions.len())))?;
        if lock(&self.forfeits).len() == HOPELESS {
            return Err(self.giving_up(&lock(&self.forfeits)));
        }
        let endings = self.control.map_with_players(
            vec![positions.len(); self.control.threads_for_players()],
            ask_up_to,
        )?;
        endings.into_iter().try_for_each(|ending| self.unless_cut_short(ending))?;
        Ok(answers.into_iter().map(OnceLock::into_inner).collect())
    }

    /// Notes an interruption, or that the player's forfeits took too long. Passes on other errors.
    pub fn unless_cut_short(&self, ending: Result<()>) -> Result<()> {
        match ending {
            Err(error) if error.kind() == ErrorKind::Interrupted || self.cut_short().is_some() => {
                self.cut_short.get_or_init(|| error);
                Ok(())
            }
            ending => ending,
        }
    }

    pub fn cut_short(&self) -> Option<Error> {
        self.cut_short.get().cloned()
    }

    pub fn questions(&self) -> u64 {
        self.questions.load(Relaxed)
    }

    pub fn forfeits(&self) -> Vec<ForfeitCount> {
        let count = |forfeit| ForfeitCount::in_position(&self.factory.label, forfeit);
        lock(&self.forfeits).values().map(count).collect()
    }

    fn giving_up(&self, forfeits: &BTreeMap<AnyKey, Forfeit>) -> Error {
        let detail = forfeits.values().next().map_or("", |forfeit| &forfeit.detail);
        let after = counted(forfeits.len() as u64, "forfeit");
        let error = Error::new(ErrorKind::Bot, detail).blaming(&self.factory.label);
        error.within(format!("gave up after {after}"))
    }
}
