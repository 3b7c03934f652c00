//! The depth-first search of the real game: can the attacker win within a given number of moves?
//!
//! The defender succeeds by a draw or by a line of its own. A mark never harms its owner, so
//! squares on no line are never tried. Here a zone allows for one further mark of the loser.

use tttbench_core::search::Aborted;

use super::analysis::SquareAnalysis;
use super::blocking::BLOCKING;
use super::lines::OpenLines;
use super::proof::Proof;
use super::squares::{ALL_SQUARES, first, only, several};
use super::table::{Entry, Key};
use super::worker::{NodeMoves, Searched, Worker};

/// More moves than any game has.
pub const UNLIMITED: u32 = 64;
/// Up to this many moves, searching them all is quicker than solving the blocking game.
const SHORT: u32 = 8;

#[derive(Clone)]
pub struct Attack {
    pub attacker: OpenLines,
    pub defender: OpenLines,
    /// The moves that the attacker has left; at least one.
    pub moves: u32,
}

impl Attack {
    pub fn after_attack(&self, square: usize) -> Self {
        Self {
            attacker: self.attacker.marked(square),
            defender: self.defender.blocked(square),
            moves: self.moves - 1,
        }
    }

    pub fn after_defence(&self, square: usize) -> Self {
        Self {
            attacker: self.attacker.blocked(square),
            defender: self.defender.marked(square),
            moves: self.moves,
        }
    }

    pub fn analysis(&self) -> SquareAnalysis {
        let mut analysis = SquareAnalysis::of(&self.attacker);
        analysis.add(&self.defender);
        analysis
    }

    /// For each side: its marks on its open lines, plus the free squares on either side's.
    pub fn key(&self) -> Key {
        let live = self.attacker.live() | self.defender.live();
        Key([self.attacker.cover() | live, self.defender.cover() | live])
    }

    /// The attacker's moves, less those that would come after the last useful square is taken.
    pub fn usable_moves(&self) -> u8 {
        let live = self.attacker.live() | self.defender.live();
        self.moves.min(live.count_ones().div_ceil(2)) as u8
    }

    /// The defender's success, if it completes a line now or has nothing to fear.
    pub fn quick_defence_proof(&self) -> Option<Proof> {
        match first(self.defender.gaps_of(1)) {
            Some(square) => Some(Proof::success(square, ALL_SQUARES)),
            None => self.attacker.is_empty().then(|| Proof::success_by_any_move(ALL_SQUARES)),
        }
    }
}

impl Worker<'_> {
    /// Can the attacker, who is to move, win?
    pub(super) fn attack(&mut self, mut attack: Attack) -> Searched {
        attack.attacker.keep_within(attack.moves);
        attack.defender.keep_within(attack.moves);
        if let Some(proof) = self.quick_attack_proof(&attack)? {
            return Ok(proof);
        }
        let (analysis, nodes_before) = (attack.analysis(), self.nodes);
        let choice = NodeMoves {
            key: attack.key(),
            candidates: replies(&attack.defender, &analysis),
            ranks: &analysis.weights,
        };
        let (proof, _) = self.try_moves(&choice, |worker, square| {
            if attack.moves > SHORT {
                let blocking = worker.breaker(attack.attacker.marked(square))?;
                if blocking.succeeds {
                    return Ok(blocking);
                }
            }
            worker.defend(&attack.after_attack(square))
        })?;
        let proof = proof.relying_on(ALL_SQUARES);
        self.store(choice.key, attack.usable_moves(), proof, nodes_before);
        Ok(proof)
    }

    /// The attacker's result, if a threat sequence or the table decides it.
    pub(super) fn quick_attack_proof(&mut self, attack: &Attack) -> Result<Option<Proof>, Aborted> {
        self.visit()?;
        if let Some(square) = first(attack.attacker.gaps_of(1)) {
            return Ok(Some(Proof::success(square, 0)));
        }
        if let Some(proof) = self.win_by_threats(attack, ALL_SQUARES)? {
            return Ok(Some(proof));
        }
        if attack.moves <= 2 || attack.attacker.is_empty() || several(attack.defender.gaps_of(1)) {
            return Ok(Some(Proof::failure(ALL_SQUARES)));
        }
        let moves = attack.usable_moves();
        Ok(self.probe(attack.key(), |entry| decides(entry, moves)))
    }

    /// Can the defender, who is to move, keep the attacker from winning?
    pub(super) fn defend(&mut self, attack: &Attack) -> Searched {
        self.visit()?;
        if let Some(proof) = attack.quick_defence_proof() {
            return Ok(proof);
        }
        let analysis = attack.analysis();
        let choice = NodeMoves {
            key: attack.key(),
            candidates: replies(&attack.attacker, &analysis),
            ranks: &analysis.weights,
        };
        let (proof, _) =
            self.try_moves(&choice, |worker, square| worker.attack(attack.after_defence(square)))?;
        Ok(proof.relying_on(ALL_SQUARES))
    }
}

/// The moves worth trying against the `opposing` lines: the block, if one is forced.
pub fn replies(opposing: &OpenLines, analysis: &SquareAnalysis) -> u64 {
    first(opposing.gaps_of(1)).map_or_else(|| analysis.undominated(), only)
}

/// The move that a search would try first for the defender.
pub fn likeliest_defence(attack: &Attack) -> Option<usize> {
    let analysis = attack.analysis();
    analysis.heaviest(replies(&attack.attacker, &analysis))
}

/// A win holds with more moves, and a failure with fewer.
fn decides(entry: &Entry, moves: u8) -> bool {
    entry.moves != BLOCKING
        && if entry.proof.succeeds { entry.moves <= moves } else { entry.moves >= moves }
}
