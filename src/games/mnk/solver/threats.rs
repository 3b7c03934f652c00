//! Wins by a run of threats, each of which leaves the defender one reply.

use super::duel::Attack;
use super::proof::Proof;
use super::squares::{each, first, only, several};
use super::worker::{Halted, Worker};

impl Worker<'_> {
    /// A win in which every reply is forced, starting on one of `near`.
    ///
    /// Each later threat must build on the one before. That misses some wins, which the full
    /// search then finds, but none in two moves.
    pub(super) fn win_by_threats(
        &mut self,
        duel: &Attack,
        near: u64,
    ) -> Result<Option<Proof>, Halted> {
        let must_block = duel.defence.gaps_of(1);
        if duel.moves < 2 || several(must_block) {
            return Ok(None);
        }
        let fork = match first(must_block) {
            Some(square) => several(duel.attack.partners(square)).then_some(square),
            None => duel.attack.fork(),
        };
        // One more mark on these squares would be a counter-threat.
        let counters = |square| duel.defence.blocked(square).gaps_of(2);
        if let Some(square) = fork {
            return Ok(Some(Proof::success(
                square,
                duel.attack.partners(square) | counters(square),
            )));
        }
        if duel.moves < 3 {
            return Ok(None);
        }
        for square in each(duel.attack.gaps_of(2) & if must_block == 0 { near } else { must_block })
        {
            let Some(reply) = first(duel.attack.partners(square)) else { continue };
            self.visit()?;
            let next = duel.attacked(square).defended(reply);
            if let Some(rest) = self.win_by_threats(&next, next.attack.partners(square))? {
                return Ok(Some(Proof::success(
                    square,
                    rest.zone | only(reply) | counters(square),
                )));
            }
        }
        Ok(None)
    }
}
