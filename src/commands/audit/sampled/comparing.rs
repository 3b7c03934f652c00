//! Compares a player's answers on a sample with another version's.

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;
use tttbench_core::game::Policy;

use super::player_query::PlayerQuery;
use super::position::Position;
use crate::commands::audit::answer::Answer;
use crate::commands::audit::comparison::{Comparison, REPEATED};

/// How often a new blunder is asked about again, and how many blunders of each kind are retried.
const RETRIES: u64 = 8;
const MAX_RETRIED: usize = 12;

/// The answers, leaving out the positions that have none.
pub fn answers<'a>(
    game: &'a AnyGame,
    positions: &'a [Position],
    policies: &'a [Option<Policy>],
) -> impl Iterator<Item = Answer<'a>> {
    positions.iter().zip(policies).enumerate().filter_map(|(index, (position, policy))| {
        Some(Answer {
            index,
            state: &position.start.state,
            policy: policy.as_ref()?,
            right: position.right_moves(game),
            value: position.value(),
            reachable: None,
            history: position.start.history.as_deref(),
        })
    })
}

impl Comparison {
    /// Tells a new blind spot from a random player's rare slip, by asking again with other seeds.
    pub(super) fn retry_new_blunders(
        &mut self,
        query: &PlayerQuery,
        positions: &[Position],
    ) -> Result<()> {
        // The sample's own questions have the game numbers up to its size.
        let mut game_ids = positions.len() as u64 + 1..;
        for tactics in &mut self.tactics {
            tactics.is_repeated = false;
            // If the player also mended a miss of this kind, only the paired test decides.
            let retried = if tactics.chances.better == 0 { MAX_RETRIED } else { 0 };
            for position in tactics.worse.iter().take(retried).map(|&index| &positions[index]) {
                let (mut player, mut misses) = (query.factory.lease()?, 0.0);
                for game_id in game_ids.by_ref().take(RETRIES as usize) {
                    let policy = query.ask(&mut player, &position.start, game_id)?;
                    misses += f64::from(policy.chance_of(&position.right_moves(query.game)) < 1.0);
                }
                if misses >= REPEATED * RETRIES as f64 {
                    tactics.is_repeated = true;
                    break;
                }
            }
        }
        Ok(())
    }
}
