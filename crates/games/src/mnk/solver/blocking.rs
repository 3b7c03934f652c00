//! The blocking game, known as Maker-Breaker: the defender's own lines count for nothing.
//!
//! That can only help the attacker, so a defender who holds here holds in the real game too. It is
//! far quicker to solve, since pairings are exact in it and any number of marks outside a proof's
//! zone change nothing. On most drawn boards it settles the whole question.

use tttbench_core::search::Aborted;

use super::analysis::SquareAnalysis;
use super::lines::OpenLines;
use super::lookahead;
use super::proof::Proof;
use super::squares::{each, first, only};
use super::table::Key;
use super::worker::{NodeMoves, Searched, Worker};

/// How many of the defender's heaviest squares are ranked by the position that they lead to.
const RANKED: usize = 6;
const RANKED_WHEN_HARD: usize = 10;
/// What the table holds for this game in place of a number of moves.
pub const BLOCKING: u8 = 0;

fn key(lines: &OpenLines) -> Key {
    Key([lines.cover(), lines.live()])
}

impl Worker<'_> {
    /// Can the attacker, who is to move, complete one of `lines`?
    fn maker(&mut self, mut lines: OpenLines) -> Searched {
        self.visit()?;
        if let Some(square) = first(lines.gaps_of(1)) {
            return Ok(Proof::success(square, 0));
        }
        if let Some(square) = lines.fork() {
            return Ok(Proof::success(square, lines.partners(square)));
        }
        let (paired, analysis) = lines.pair_off();
        let proof = match self.known_proof(&lines) {
            Some(proof) => proof,
            None => self.try_maker_moves(&lines, &analysis)?,
        };
        Ok(if proof.succeeds { proof } else { proof.relying_on(paired) })
    }

    /// The attacker's result, if no line is left or the table has it.
    fn known_proof(&self, lines: &OpenLines) -> Option<Proof> {
        if lines.is_empty() {
            return Some(Proof::failure(0));
        }
        self.probe(key(lines), |entry| entry.moves == BLOCKING)
    }

    fn try_maker_moves(&mut self, lines: &OpenLines, analysis: &SquareAnalysis) -> Searched {
        let nodes_before = self.nodes;
        let choice = NodeMoves {
            key: key(lines),
            candidates: analysis.undominated(),
            ranks: &analysis.weights,
        };
        let (mut proof, untried) =
            self.try_moves(&choice, |worker, square| worker.breaker(lines.marked(square)))?;
        if !proof.succeeds {
            // A dominated square is refuted only as long as a better one stays free.
            for square in each(untried & analysis.live()) {
                let better = analysis.dominating(square) & choice.candidates;
                if better & proof.zone == 0 {
                    proof.zone |= first(better).map_or(0, only);
                }
            }
        }
        self.store(choice.key, BLOCKING, proof, nodes_before);
        Ok(proof)
    }

    /// Can the defender, who is to move, block all of `lines`?
    pub(super) fn breaker(&mut self, mut lines: OpenLines) -> Searched {
        self.visit()?;
        if let Some(square) = first(lines.gaps_of(1)) {
            return Ok(self.maker(lines.blocked(square))?.before_forced(square));
        }
        let (paired, analysis) = lines.pair_off();
        if lines.is_empty() {
            return Ok(Proof::success_by_any_move(paired));
        }
        let candidates = analysis.undominated();
        let ranks = self.rank_blocks(&lines, &analysis, candidates)?;
        let choice = NodeMoves { key: key(&lines), candidates, ranks: &ranks };
        let (proof, _) =
            self.try_moves(&choice, |worker, square| worker.maker(lines.blocked(square)))?;
        Ok(if proof.succeeds { proof.relying_on(paired) } else { proof })
    }

    /// Puts first the blocks that leave the least danger once all pairs are gone. The choice
    /// decides the size of the whole proof, so it is worth many times the cost of a node.
    fn rank_blocks(
        &self,
        lines: &OpenLines,
        analysis: &SquareAnalysis,
        candidates: u64,
    ) -> Result<[u32; 64], Aborted> {
        let mut ranks = analysis.weights;
        let (ranked, depth) = match self.iteration.is_hard {
            true => (RANKED_WHEN_HARD, lookahead::depth_for(analysis)),
            false => (RANKED, 0),
        };
        for square in analysis.heaviest_first(candidates).take(ranked) {
            // A lookahead takes as long as many nodes.
            if depth > 0 {
                self.proceed()?;
            }
            let (rest, left) = lines.blocked_and_paired(square);
            match self.known_proof(&rest) {
                Some(attack) if attack.succeeds => ranks[square] = 0,
                Some(_) => {
                    ranks[square] = u32::MAX;
                    break;
                }
                None => ranks[square] = u32::MAX - 1 - lookahead::danger(&rest, &left, depth),
            }
        }
        Ok(ranks)
    }
}
