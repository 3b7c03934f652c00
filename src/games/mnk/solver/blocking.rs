//! The blocking game, known as Maker-Breaker: the defender's own lines count for nothing.
//!
//! That can only help the attacker, so a defender who holds here holds in the real game too. It is
//! far quicker to solve, since pairings are exact in it and any number of marks outside a proof's
//! zone change nothing. On most drawn boards it settles the whole question.

use super::lines::Lines;
use super::proof::Proof;
use super::squares::{each, first, only};
use super::survey::Survey;
use super::table::Key;
use super::worker::{Choice, Searched, Worker};

/// How many of the defender's heaviest squares are ranked by the position that they lead to.
const LOOKAHEAD: usize = 6;
/// What the table holds for this game in place of a number of moves.
pub const BLOCKING: u8 = 0;

fn key(lines: &Lines) -> Key {
    Key([lines.cover(), lines.live()])
}

impl Worker<'_> {
    /// Can the attacker, who is to move, complete one of `lines`?
    fn make(&mut self, mut lines: Lines) -> Searched {
        self.visit()?;
        if let Some(square) = first(lines.gaps_of(1)) {
            return Ok(Proof::success(square, 0));
        }
        if let Some(square) = lines.fork() {
            return Ok(Proof::success(square, lines.partners(square)));
        }
        let (paired, survey) = lines.pair_off();
        let proof = match self.settled(&lines) {
            Some(proof) => proof,
            None => self.try_making(&lines, &survey)?,
        };
        Ok(if proof.succeeds { proof } else { proof.relying_on(paired) })
    }

    /// The attacker's fate, where that takes no search.
    fn settled(&self, lines: &Lines) -> Option<Proof> {
        if lines.is_empty() {
            return Some(Proof::failure(0));
        }
        self.recall(key(lines), |entry| entry.moves == BLOCKING)
    }

    fn try_making(&mut self, lines: &Lines, survey: &Survey) -> Searched {
        let since = self.nodes;
        let choice =
            Choice { key: key(lines), candidates: survey.undominated(), ranks: &survey.weights };
        let (mut proof, untried) =
            self.try_moves(&choice, |worker, square| worker.block(lines.marked(square)))?;
        if !proof.succeeds {
            // A dominated square is refuted only as long as a better one stays free.
            for square in each(untried & survey.live()) {
                let better = survey.dominating(square) & choice.candidates;
                if better & proof.zone == 0 {
                    proof.zone |= first(better).map_or(0, only);
                }
            }
        }
        self.remember(choice.key, BLOCKING, proof, since);
        Ok(proof)
    }

    /// Can the defender, who is to move, block all of `lines`?
    pub(super) fn block(&mut self, mut lines: Lines) -> Searched {
        self.visit()?;
        if let Some(square) = first(lines.gaps_of(1)) {
            return Ok(self.make(lines.blocked(square))?.before_forced(square));
        }
        let (paired, survey) = lines.pair_off();
        if lines.is_empty() {
            return Ok(Proof::success_by_any_move(paired));
        }
        let candidates = survey.undominated();
        let ranks = self.rank_blocks(&lines, &survey, candidates);
        let choice = Choice { key: key(&lines), candidates, ranks: &ranks };
        let (proof, _) =
            self.try_moves(&choice, |worker, square| worker.make(lines.blocked(square)))?;
        Ok(if proof.succeeds { proof.relying_on(paired) } else { proof })
    }

    /// Puts first the blocks that leave the least danger once all pairs are gone. The choice
    /// decides the size of the whole proof, so it is worth many times the cost of a node.
    fn rank_blocks(&self, lines: &Lines, survey: &Survey, mut candidates: u64) -> [u32; 64] {
        let mut ranks = survey.weights;
        for _ in 0..LOOKAHEAD {
            let Some(square) = survey.heaviest(candidates) else { break };
            candidates &= !only(square);
            let mut rest = lines.blocked(square);
            let (_, left) = rest.pair_off();
            match self.settled(&rest) {
                Some(attack) if attack.succeeds => ranks[square] = 0,
                Some(_) => {
                    ranks[square] = u32::MAX;
                    break;
                }
                None => ranks[square] = u32::MAX - 1 - left.danger(),
            }
        }
        ranks
    }
}
