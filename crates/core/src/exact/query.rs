//! The one way in which a player is asked about positions outside a game.
//!
//! It takes a player with state through its earlier turns, counts the questions and the forfeits,
//! and gives up on a player that cannot answer. Several threads may share it.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::earlier_turns::{Practice, ask_after, ask_fairly};
use crate::any_game::{AnyGame, AnyKey};
use crate::control::{Control, lock};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, MoveSet, Policy, Start};
use crate::players::{Fault, Forfeit, ForfeitCount, Lease, PlayerFactory, Turn};
use crate::text::counted;

/// A player that forfeits this many questions before it has answered one is asked no more.
pub const HOPELESS: usize = 3;
/// A player whose forfeits have taken this long is asked no more: thousands of timeouts would take
/// hours.
const MAX_WAITING: Duration = Duration::from_secs(60);

pub struct PlayerQuery<'a> {
    pub game: &'a AnyGame,
    pub factory: &'a PlayerFactory<AnyGame>,
    pub control: &'a Control,
    /// Where the player's games begin.
    pub root: Start<AnyGame>,
    is_shared: bool,
    questions: AtomicU64,
    forfeits: Mutex<Forfeits>,
    cut_short: OnceLock<Error>,
    practice: Mutex<()>,
}

#[derive(Default)]
struct Forfeits {
    /// The first in each position, with its rank in the list of forfeits.
    by_position: BTreeMap<AnyKey, (u64, Forfeit)>,
    /// The time that they have cost, with the restarts of the player.
    time: Duration,
}

impl<'a> PlayerQuery<'a> {
    pub fn new(
        game: &'a AnyGame,
        root: Start<AnyGame>,
        factory: &'a PlayerFactory<AnyGame>,
        control: &'a Control,
    ) -> Self {
        let (questions, forfeits, cut_short, practice) = Default::default();
        Self {
            game,
            factory,
            control,
            root,
            is_shared: false,
            questions,
            forfeits,
            cut_short,
            practice,
        }
    }

    /// Lists the forfeits by position and not as they came, so that threads cannot reorder them.
    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// The player's answer, which is empty if it forfeits, and the time that a user's own player
    /// took. `moves` lead there from the root; without them, the turn's history is used.
    pub fn ask(
        &self,
        player: &mut Lease<AnyGame>,
        turn: &Turn<AnyGame>,
        moves: Option<&[Move]>,
    ) -> Result<(Policy, Duration)> {
        self.proceed()?;
        let blame = |error: Error| error.blaming(&self.factory.label);
        if !self.factory.capabilities.needs_testing() {
            let policy = player.policy(turn).map_err(|fault| blame(fault.into_error()))?;
            self.count_question();
            return Ok((policy, Duration::ZERO));
        }
        let began = Instant::now();
        player.get_ready(turn).map_err(blame)?;
        let starting = began.elapsed();
        let answer = match moves {
            Some(moves) => ask_after(player, &self.root, moves, turn),
            None => ask_fairly(player, &self.root, turn),
        };
        let time = began.elapsed() - starting;
        if matches!(&answer, Err(Fault::Forfeit(it)) if it.reason != Forfeit::TIMEOUT) {
            self.practise(player, self.game.mover(&turn.view), |it| it.test_after_forfeit())?;
        }
        let mut forfeits = lock(&self.forfeits);
        let policy = match answer {
            Ok(policy) => policy,
            Err(Fault::Error(error)) => return Err(blame(error)),
            Err(Fault::Forfeit(forfeit)) => {
                let rank = if self.is_shared { 0 } else { self.questions() };
                forfeits.by_position.entry(self.game.key(&turn.view)).or_insert((rank, *forfeit));
                forfeits.time += starting + time;
                MoveSet::EMPTY.into()
            }
        };
        let (asked, failed) =
            (self.questions.fetch_add(1, Relaxed) + 1, forfeits.by_position.len());
        let has_waited_enough = forfeits.time > MAX_WAITING;
        drop(forfeits);
        let give_up = || {
            let after = counted(failed as u64, "forfeit");
            self.require_no_forfeit().map_err(|it| it.within(format!("gave up after {after}")))
        };
        if failed == HOPELESS && asked == HOPELESS as u64 {
            give_up()?;
        } else if has_waited_enough && let Err(error) = give_up() {
            self.cut_short.get_or_init(|| error);
        }
        Ok((policy, time))
    }

    /// A network's answers. None of the turns may be a forced pass.
    pub fn ask_batch(
        &self,
        player: &mut Lease<AnyGame>,
        turns: &[Turn<AnyGame>],
    ) -> Result<Vec<Policy>> {
        self.proceed()?;
        let policies =
            player.policies(turns).map_err(|it| it.into_error().blaming(&self.factory.label))?;
        self.questions.fetch_add(turns.len() as u64, Relaxed);
        Ok(policies)
    }

    /// Whether the player can be asked only about positions of its own games on these sides.
    pub fn needs_own_games(&self, seats: impl Iterator<Item = usize>) -> Result<bool> {
        let mut player = self.factory.lease()?;
        for seat in seats {
            self.unless_cut_short(self.practise(&mut player, seat, |it| it.test_beforehand()))?;
        }
        Ok(self.factory.needs_own_games())
    }

    /// Runs a test of the player's memory, on one thread at a time.
    pub(super) fn practise(
        &self,
        player: &mut Lease<AnyGame>,
        seat: usize,
        test: impl FnOnce(&mut Practice) -> Result<()>,
    ) -> Result<()> {
        let Self { game, factory, control, root, .. } = self;
        let turn = Turn::new(*game, root.state.clone(), root.history.as_deref(), control);
        let _alone = lock(&self.practice);
        let tested = Practice::new(player, root, seat, &turn).as_mut().map_or(Ok(()), test);
        tested.map_err(|error| error.blaming(&factory.label))
    }

    /// Counts a question that the player's twin has answered.
    pub(super) fn count_question(&self) {
        self.questions.fetch_add(1, Relaxed);
    }

    /// An error once the job is interrupted, or the player's forfeits have taken too long.
    pub fn proceed(&self) -> Result<()> {
        self.cut_short().map_or_else(|| self.control.proceed(), |why| Err(why.clone()))
    }

    /// Turns an error of [`Self::proceed`] into `None`, so that the answers so far can be used.
    pub fn unless_cut_short<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.kind() == ErrorKind::Interrupted || self.cut_short().is_some() => {
                self.cut_short.get_or_init(|| error);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// Why the questions ended early, if they did.
    pub fn cut_short(&self) -> Option<&Error> {
        self.cut_short.get()
    }

    pub fn questions(&self) -> u64 {
        self.questions.load(Relaxed)
    }

    /// In how many positions the player forfeited, for each reason.
    pub fn forfeits(&self) -> Vec<ForfeitCount> {
        let forfeits = lock(&self.forfeits);
        let mut all = Vec::from_iter(forfeits.by_position.values());
        all.sort_by_key(|(rank, _)| rank);
        let count = |(_, forfeit): &(_, Forfeit)| {
            let (player, Forfeit { reason, detail }) =
                (self.factory.label.clone(), forfeit.clone());
            ForfeitCount { player, reason, count: 1, unit: "position", detail }
        };
        ForfeitCount::sum(all.into_iter().map(count))
    }

    pub fn require_no_forfeit(&self) -> Result<()> {
        let forfeits = lock(&self.forfeits);
        let first = forfeits.by_position.values().min_by_key(|(rank, _)| rank);
        let Some((_, forfeit)) = first else { return Ok(()) };
        Err(Fault::Forfeit(Box::new(forfeit.clone())).into_error().blaming(&self.factory.label))
    }
}
