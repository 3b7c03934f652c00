//! Asks again where a player has begun to blunder since its baseline.

use super::asking::SeededQuery;
use super::position::SampledPosition;
use crate::audit::comparison::{Comparison, REPEATED};
use crate::error::Result;

/// How often a new blunder is asked about again, and how many blunders of each kind are retried.
const RETRIES: u64 = 8;
const MAX_RETRIED: usize = 12;

impl SeededQuery<'_> {
    /// Tells a new blind spot from a random player's rare slip, by asking again with other seeds.
    pub fn retry_new_blunders(
        &self,
        comparison: &mut Comparison,
        positions: &[SampledPosition],
    ) -> Result<()> {
        let mut game_ids = positions.len() as u64 + 1..;
        for tactics in &mut comparison.tactics {
            tactics.is_repeated = false;
            // If the player also mended a miss of this kind, only the paired test decides.
            let retried = if tactics.chances.better == 0 { MAX_RETRIED } else { 0 };
            for position in tactics.worse.iter().take(retried).map(|&index| &positions[index]) {
                let (mut player, mut misses) = (self.query.factory.lease()?, 0.0);
                let right = position.right_moves(self.query.game);
                for game_id in game_ids.by_ref().take(RETRIES as usize) {
                    let policy = self.ask(&mut player, &position.start, game_id)?;
                    misses += f64::from(policy.chance_of(&right) < 1.0);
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
