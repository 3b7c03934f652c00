//! The questions of a sampled audit. Each has a game number, which decides its random numbers.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::any_game::AnyGame;
use crate::audit::setup::Audit;
use crate::error::Result;
use crate::exact::{HOPELESS, PlayerQuery};
use crate::game::{Policy, Start};
use crate::players::{Lease, Need, PlayerFactory, Turn};
use crate::rng::{Purpose, Stream};

pub const MAX_SAMPLED: u64 = 1_000_000;
/// Lower game numbers belong to the sample and its retries.
pub const FIRST_TACTICAL_GAME: u64 = 2 * MAX_SAMPLED;
pub const FIRST_TRIAL_GAME: u64 = 3 * MAX_SAMPLED;

pub struct SeededQuery<'a> {
    pub query: PlayerQuery<'a>,
    pub seed: u64,
}

impl<'a> SeededQuery<'a> {
    pub fn new(audit: &Audit<'a>, player: &'a PlayerFactory<AnyGame>, seed: u64) -> Self {
        let query = PlayerQuery::new(audit.game, audit.root.clone(), player, audit.control);
        Self { query: query.shared(), seed }
    }

    /// The player's answer, which is empty if it forfeits.
    pub fn ask(
        &self,
        player: &mut Lease<AnyGame>,
        at: &Start<AnyGame>,
        game_id: u64,
    ) -> Result<Policy> {
        Ok(self.query.ask(player, &self.turn(at, game_id), None)?.0)
    }

    fn turn<'t>(&'t self, at: &'t Start<AnyGame>, game_id: u64) -> Turn<'t, AnyGame> {
        let PlayerQuery { game, control, .. } = self.query;
        let seeds = Stream::new(self.seed, Purpose::Players, game_id);
        Turn {
            game_id,
            seed: seeds.draw(at.move_number(game) as u64),
            need: Need::Sample,
            ..Turn::new(game, at.state.clone(), at.history.as_deref(), control)
        }
    }

    /// As [`Self::ask`], of a player that has just played the earlier turns of this game.
    pub fn ask_in_game(
        &self,
        player: &mut Lease<AnyGame>,
        at: &Start<AnyGame>,
        game_id: u64,
    ) -> Result<Policy> {
        let PlayerQuery { game, control, .. } = self.query;
        let turn = Turn::new(game, at.state.clone(), at.history.as_deref(), control);
        Ok(self.query.ask(player, &Turn { game_id, ..turn }, Some(&[]))?.0)
    }

    /// An answer for each position, or `None` for those left when the audit was cut short. Their
    /// games are numbered from `first_game`.
    pub fn ask_at(
        &self,
        positions: &[&Start<AnyGame>],
        first_game: u64,
    ) -> Result<Vec<Option<Policy>>> {
        let PlayerQuery { factory, control, .. } = self.query;
        let answers = Vec::from_iter(positions.iter().map(|_| OnceLock::new()));
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let size = factory.capabilities.batch_size;
        let ask_up_to = |end: usize| {
            let take = |index| (index < end && !has_failed.load(Relaxed)).then_some(index + size);
            let mut player = factory.lease()?;
            while let Ok(first) = next.try_update(Relaxed, Relaxed, take) {
                let indexes = first..positions.len().min(first + size);
                let turn = |index: usize| self.turn(positions[index], first_game + index as u64);
                let policies = match factory.capabilities.is_network {
                    true => self.query.ask_batch(&mut player, &Vec::from_iter(indexes.map(turn))),
                    false => self.query.ask(&mut player, &turn(first), None).map(|it| vec![it.0]),
                };
                let policies = policies.inspect_err(|_| has_failed.store(true, Relaxed))?;
                control.progress().advance(policies.len() as u64);
                answers[first..].iter().zip(policies).for_each(|(answer, it)| _ = answer.set(it));
            }
            Ok(())
        };
        control.progress().begin("positions", Some(positions.len() as u64));
        // One thread asks first, so that a player that cannot answer is started only once.
        self.query.unless_cut_short(ask_up_to(HOPELESS.min(positions.len())))?;
        let ends = vec![positions.len(); control.threads()];
        for ending in
            control.map_with_players(factory.capabilities.is_thread_safe, ends, ask_up_to)?
        {
            self.query.unless_cut_short(ending)?;
        }
        Ok(answers.into_iter().map(OnceLock::into_inner).collect())
    }
}
