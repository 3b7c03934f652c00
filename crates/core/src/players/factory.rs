//! Makes the copies of one player that threads need, and keeps those that are idle.

use std::str::FromStr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::timing::Times;
use super::{
    Capabilities, Declared, Explanation, Fault, Forfeit, Memory, Observation, Observed, Player,
    RunningClock, Turn,
};
use crate::control::lock;
use crate::error::{Error, Result};
use crate::game::{Drawn, Game, MoveSet, Policy};
use crate::text::one_of;

/// How often a bot is asked about a position, for an exact result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ask {
    /// The user vouches that the position alone decides.
    Once,
    /// After every order of moves before a proof, unless they are too many.
    #[default]
    AsNeeded,
    /// After every order of moves, however many there are.
    All,
}

impl FromStr for Ask {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let name = |ask| if ask == Self::Once { "once" } else { "all" };
        one_of(typed, "way to ask", &[Self::Once, Self::All], name)
    }
}

type Spawn<G> = Box<dyn Fn() -> Result<Box<dyn Player<G>>> + Send + Sync>;

pub struct PlayerFactory<G: Game> {
    pub label: String,
    pub capabilities: Capabilities,
    pub ask: Ask,
    /// Whether this is the game's `random` player.
    pub is_random: bool,
    /// A hash of the contents of the file that defines the player.
    pub digest: Option<u64>,
    /// Where the time of each move goes, if that is wanted.
    pub times: Option<Arc<Mutex<Times>>>,
    /// The player's clock at the start of a game.
    pub clock: Option<RunningClock>,
    /// What has been found out about a program or a Python player.
    pub observed: Option<Arc<Observed>>,
    /// The same player with observations of its own, which may work out answers ahead of an audit.
    pub twin: Option<Box<Self>>,
    spawn: Spawn<G>,
    /// Players between leases. Reusing them keeps their tables warm and their processes running.
    idle: Mutex<Vec<Box<dyn Player<G>>>>,
}

impl<G: Game> PlayerFactory<G> {
    /// `spawn` is called whenever a lease finds no idle player.
    pub fn new<P: Player<G>>(
        capabilities: Capabilities,
        spawn: impl Fn() -> Result<P> + Send + Sync + 'static,
    ) -> Self {
        let spawn: Spawn<G> = Box::new(move || Ok(Box::new(spawn()?)));
        Self {
            label: String::new(),
            capabilities,
            ask: Ask::default(),
            is_random: false,
            digest: None,
            times: None,
            clock: None,
            observed: None,
            twin: None,
            spawn,
            idle: Mutex::default(),
        }
    }

    /// An exact player that is a function from a view to its equally likely candidates.
    pub fn from_fn(
        candidates: impl Fn(&G, &G::View) -> MoveSet + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::new(Capabilities::PURE, move || Ok(FromFn(candidates.clone())))
    }

    /// A new factory, whose players wrap this one's.
    pub fn map<H: Game, P: Player<H>>(
        self,
        wrap: impl Fn(Box<dyn Player<G>>) -> P + Send + Sync + 'static,
    ) -> PlayerFactory<H> {
        PlayerFactory::new(self.capabilities, move || (self.spawn)().map(&wrap))
    }

    /// Whether the player is watched, and has so far used nothing but the position.
    pub fn is_blind_to_history(&self) -> bool {
        self.capabilities.keeps_state == Declared::Watched
            && !self.needs_earlier_turns()
            && self.observed.as_ref().is_some_and(|it| {
                !(it.has(Observation::State) || it.has(Observation::History) || it.is_random())
            })
    }

    /// Whether the player is blind to history, has changed nothing, and has nowhere to hide state.
    pub fn is_self_contained(&self) -> bool {
        self.observed.as_ref().is_some_and(|it| {
            it.has(Observation::SelfContained)
                && !it.has(Observation::Cache)
                && !it.may_keep_state()
        }) && self.is_blind_to_history()
    }

    /// Whether an answer may have come from what other games or orders of moves left in a cache.
    pub fn may_answer_from_a_cache(&self) -> bool {
        self.observed.as_ref().is_some_and(|it| {
            it.has(Observation::KeptCache)
                || it.has(Observation::Cache) && self.is_blind_to_history()
        })
    }

    /// Whether the player's answers are known to depend on a clock, or on random numbers whose
    /// outcomes cannot be listed.
    pub fn is_unpredictable(&self) -> bool {
        self.capabilities.is_random == Declared::Yes
            || self.observed.as_ref().is_some_and(|it| it.is_random())
    }

    /// Whether the player is a network that has not been seen to vary. Its adapter repeats each
    /// batch for an exact result, so nothing else needs testing.
    pub fn is_steady_network(&self) -> bool {
        self.capabilities.is_network && !self.is_unpredictable()
    }

    /// Whether the player must be given one game at a time.
    pub fn may_keep_state(&self) -> bool {
        match self.capabilities.keeps_state {
            Declared::No => false,
            Declared::Watched => self.observed.as_ref().is_none_or(|it| it.may_keep_state()),
            Declared::Yes | Declared::Unknown => true,
        }
    }

    /// Whether the player's earlier turns of a game were found to change its answers.
    pub fn needs_earlier_turns(&self) -> bool {
        self.observed.as_ref().is_some_and(|it| it.strongest_memory() >= Some(Memory::Matters))
    }

    /// Whether the player was found to fail in positions that its own moves do not lead to.
    pub fn needs_own_games(&self) -> bool {
        self.observed.as_ref().is_some_and(|it| it.strongest_memory() == Some(Memory::OwnGamesOnly))
    }

    /// Whether the player's protocol has no way to give it a position.
    pub fn plays_whole_games(&self) -> bool {
        self.observed.as_ref().is_some_and(|it| it.has(Observation::WholeGames))
    }

    /// Whether the player wants to hear how each game ends.
    pub fn listens(&self) -> bool {
        self.observed.as_ref().is_some_and(|it| it.has(Observation::Listens))
    }

    /// Drops the idle players.
    pub fn dismiss(&self) {
        lock(&self.idle).clear();
    }

    /// A player for the caller alone, until the lease is dropped.
    pub fn lease(&self) -> Result<Lease<'_, G>> {
        let idle = lock(&self.idle).pop();
        let player = idle.map_or_else(|| (self.spawn)().map_err(|e| e.blaming(&self.label)), Ok)?;
        Ok(Lease { factory: self, player: Some(player) })
    }
}

pub struct Lease<'a, G: Game> {
    factory: &'a PlayerFactory<G>,
    player: Option<Box<dyn Player<G>>>,
}

impl<'a, G: Game> Lease<'a, G> {
    pub fn factory(&self) -> &'a PlayerFactory<G> {
        self.factory
    }

    pub fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        match turn.game.forced_pass(&turn.view) {
            Some(pass) => Ok(MoveSet::only(pass).into()),
            None if self.factory.times.is_none() => self.player().policy(turn),
            None => self.timed(turn, |player| player.policy(turn)),
        }
    }

    #[inline(always)]
    pub fn choose(&mut self, turn: &Turn<G>, draw: u32) -> Result<Drawn, Box<Fault>> {
        match turn.game.forced_pass(&turn.view) {
            None if self.factory.times.is_none() => self.player().choose(turn, draw),
            _ => self.choose_from_policy(turn, draw),
        }
    }

    #[cold]
    fn choose_from_policy(&mut self, turn: &Turn<G>, draw: u32) -> Result<Drawn, Box<Fault>> {
        Ok(self.policy(turn)?.drawn(draw))
    }

    /// The player's answer, whose time is charged to `clock`.
    pub fn policy_on_clock(
        &mut self,
        turn: &Turn<G>,
        clock: &mut RunningClock,
    ) -> Result<Policy, Fault> {
        if turn.game.forced_pass(&turn.view).is_some() {
            return self.policy(turn);
        }
        let turn = Turn { clock: Some(clock.read()), ..turn.clone() };
        self.get_ready(&turn)?;
        let began = Instant::now();
        let policy = self.policy(&turn)?;
        match clock.charge(self.player().time_taken().unwrap_or_else(|| began.elapsed())) {
            true => Ok(policy),
            false => Err(Fault::Forfeit(Box::new(Forfeit::on_time()))),
        }
    }

    /// None of the turns may be a forced pass.
    pub fn policies(&mut self, turns: &[Turn<G>]) -> Result<Vec<Policy>, Fault> {
        let began = Instant::now();
        let answers = self.player().policies(turns)?;
        if let Some(times) = &self.factory.times {
            let share = began.elapsed() / turns.len() as u32;
            turns.iter().for_each(|_| lock(times).add(share));
        }
        Ok(answers)
    }

    pub fn values(&mut self, turns: &[Turn<G>]) -> Result<Option<Vec<f64>>, Fault> {
        self.player().values(turns)
    }

    pub fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        self.timed(turn, |player| player.explain(turn))
    }

    pub fn get_ready(&mut self, turn: &Turn<G>) -> Result<()> {
        self.player().get_ready(turn)
    }

    pub fn end_game(&mut self, end: &Turn<G>) -> Result<()> {
        self.player().end_game(end)
    }

    #[inline(never)]
    fn timed<T>(
        &mut self,
        turn: &Turn<G>,
        decide: impl FnOnce(&mut dyn Player<G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Some(times) = &self.factory.times else { return decide(self.player()) };
        self.get_ready(turn)?;
        let began = Instant::now();
        let answer = decide(self.player())?;
        let time = self.player().time_taken().unwrap_or_else(|| began.elapsed());
        lock(times).add(time);
        Ok(answer)
    }

    #[inline]
    pub fn player(&mut self) -> &mut dyn Player<G> {
        self.player.as_deref_mut().expect("a lease holds its player until it is dropped")
    }
}

impl<G: Game> Drop for Lease<'_, G> {
    fn drop(&mut self) {
        lock(&self.factory.idle).extend(self.player.take());
    }
}

struct FromFn<F>(F);

impl<G: Game, F: Fn(&G, &G::View) -> MoveSet + Send + 'static> Player<G> for FromFn<F> {
    #[inline(always)]
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        Ok(self.0(turn.game, &turn.view).into())
    }

    fn choose(&mut self, turn: &Turn<G>, draw: u32) -> Result<Drawn, Box<Fault>> {
        Ok(Drawn::of(&self.0(turn.game, &turn.view), draw))
    }
}
