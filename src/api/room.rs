//! Finds out, before a run begins, whether the games that it must remember fit in memory.

use super::Run;
use crate::arena::{Batch, Detail, OpeningSet, Pairing, Plan, Venue, bytes_for_openings, variety};
use crate::catalog::with_open_game;
use crate::control::Control;
use crate::error::Result;
use crate::players::Kind;

/// Players that draw their moves nearly always show it within this many rounds.
const TRIAL_ROUNDS: u64 = 8;

/// A pairing whose games never vary remembers each opening's, to count it once.
pub fn require_room(run: &Run, plan: &Plan, venue: &dyn Venue, control: &Control) -> Result<()> {
    let pairings = plan.pairings();
    let bytes_for = |openings: u64| {
        let in_shard = plan.shard.map_or(0, |_| plan.share().end - plan.share().start);
        bytes_for_openings(openings.min(plan.rounds), openings.min(in_shard))
    };
    let fits = |openings| bytes_for(openings) * pairings.len() as u64 <= control.memory();
    let openings = match plan.openings {
        Some(OpeningSet::File { count, .. }) if !fits(count) => count,
        Some(OpeningSet::Random { plies }) if !fits(plan.rounds) => {
            with_open_game!(run.game, |game| Result::Ok(variety(&game, plies)))?
        }
        _ => return Ok(()),
    };
    if fits(openings) {
        return Ok(());
    }
    let mut bytes = 0;
    for pairing in &pairings {
        if !varies(venue, pairing)? {
            bytes += bytes_for(openings);
        }
        let what = "the games from so many openings, which are kept to notice repeats,";
        control.afford(bytes, what)?;
    }
    Ok(())
}

/// Whether a pairing is seen to vary. A user's own player is not asked.
fn varies(venue: &dyn Venue, pairing: &Pairing) -> Result<bool> {
    let traits = || pairing.lineup.iter().map(|&player| venue.traits(player));
    if traits().any(|player| player.kind == Kind::External) {
        return Ok(traits().any(|player| player.is_random));
    }
    venue.dismiss_all_but(&pairing.lineup);
    let (stage, mut batch) = (venue.stage(pairing, Detail::Games)?, Batch::default());
    for round in 0..TRIAL_ROUNDS {
        stage.play(round..round + 1, &mut batch)?;
        if batch.tally.bytes() == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}
