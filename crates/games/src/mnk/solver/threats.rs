//! Threat-space search: wins by a sequence of threats, each of which leaves the defender one reply.

use tttbench_core::search::Aborted;

use super::attack::Attack;
use super::proof::Proof;
use super::squares::{each, first, only, several};
use super::worker::Worker;

impl Worker<'_> {
    /// A win in which every reply is forced, starting on one of `near`.
    ///
    /// Each later threat must build on the one before. That misses some wins, which the full
    /// search then finds, but none in two moves.
    pub(super) fn win_by_threats(
        &mut self,
        attack: &Attack,
        near: u64,
    ) -> Result<Option<Proof>, Aborted> {
        let must_block = attack.defender.gaps_of(1);
        if attack.moves < 2 || several(must_block) {
            return Ok(None);
        }
        let fork = match first(must_block) {
            Some(square) => several(attack.attacker.partners(square)).then_some(square),
            None => attack.attacker.fork(),
        };
        // One more mark on these squares would be a counter-threat.
        let counters = |square| attack.defender.blocked(square).gaps_of(2);
        if let Some(square) = fork {
            return Ok(Some(Proof::success(
                square,
                attack.attacker.partners(square) | counters(square),
            )));
        }
        if attack.moves < 3 {
            return Ok(None);
        }
        for square in
            each(attack.attacker.gaps_of(2) & if must_block == 0 { near } else { must_block })
        {
            let Some(reply) = first(attack.attacker.partners(square)) else { continue };
            self.visit()?;
            let next = attack.after_attack(square).after_defence(reply);
            if let Some(rest) = self.win_by_threats(&next, next.attacker.partners(square))? {
                return Ok(Some(Proof::success(
                    square,
                    rest.zone | only(reply) | counters(square),
                )));
            }
        }
        Ok(None)
    }
}
