//! The real game, asked one way at a time: can the attacker win within so many moves?
//!
//! The defender succeeds by a draw or by a line of its own. A mark never harms its owner, so
//! squares on no line are never tried. Here a zone allows for one further mark of the loser.

use super::blocking::BLOCKING;
use super::lines::Lines;
use super::proof::Proof;
use super::squares::{EVERYWHERE, first, only, several};
use super::survey::Survey;
use super::table::{Entry, Key};
use super::worker::{Choice, Halted, Searched, Worker};

/// More moves than any game has.
pub const UNLIMITED: u32 = 64;
/// Up to this many moves, searching them all is quicker than solving the blocking game.
const SHORT: u32 = 8;

#[derive(Clone)]
pub struct Attack {
    pub attack: Lines,
    pub defence: Lines,
    /// The moves that the attacker has left; at least one.
    pub moves: u32,
}

impl Attack {
    pub fn attacked(&self, square: usize) -> Self {
        Self {
            attack: self.attack.marked(square),
            defence: self.defence.blocked(square),
            moves: self.moves - 1,
        }
    }

    pub fn defended(&self, square: usize) -> Self {
        Self {
            attack: self.attack.blocked(square),
            defence: self.defence.marked(square),
            moves: self.moves,
        }
    }

    pub fn survey(&self) -> Survey {
        let mut survey = Survey::of(&self.attack);
        survey.add(&self.defence);
        survey
    }

    /// Each side's marks on its open lines, and with both the free squares on any.
    pub fn key(&self) -> Key {
        let live = self.attack.live() | self.defence.live();
        Key([self.attack.cover() | live, self.defence.cover() | live])
    }

    /// The attacker's moves, less those that would come after the last useful square is taken.
    pub fn usable_moves(&self) -> u8 {
        let live = self.attack.live() | self.defence.live();
        self.moves.min(live.count_ones().div_ceil(2)) as u8
    }

    /// The defender's success, if it completes a line now or has nothing to fear.
    pub fn defence_at_a_glance(&self) -> Option<Proof> {
        match first(self.defence.gaps_of(1)) {
            Some(square) => Some(Proof::success(square, EVERYWHERE)),
            None => self.attack.is_empty().then(|| Proof::success_by_any_move(EVERYWHERE)),
        }
    }
}

impl Worker<'_> {
    /// Can the attacker, who is to move, win?
    pub(super) fn attack(&mut self, mut duel: Attack) -> Searched {
        duel.attack.keep_within(duel.moves);
        duel.defence.keep_within(duel.moves);
        if let Some(proof) = self.attack_at_a_glance(&duel)? {
            return Ok(proof);
        }
        let (survey, since) = (duel.survey(), self.nodes);
        let choice = Choice {
            key: duel.key(),
            candidates: replies(&duel.defence, &survey),
            ranks: &survey.weights,
        };
        let (proof, _) = self.try_moves(&choice, |worker, square| {
            if duel.moves > SHORT {
                let blocking = worker.block(duel.attack.marked(square))?;
                if blocking.succeeds {
                    return Ok(blocking);
                }
            }
            worker.defend(&duel.attacked(square))
        })?;
        let proof = proof.relying_on(EVERYWHERE);
        self.remember(choice.key, duel.usable_moves(), proof, since);
        Ok(proof)
    }

    /// The attacker's fate, if threats or the table decide it.
    pub(super) fn attack_at_a_glance(&mut self, duel: &Attack) -> Result<Option<Proof>, Halted> {
        self.visit()?;
        if let Some(square) = first(duel.attack.gaps_of(1)) {
            return Ok(Some(Proof::success(square, 0)));
        }
        if let Some(proof) = self.win_by_threats(duel, EVERYWHERE)? {
            return Ok(Some(proof));
        }
        if duel.moves <= 2 || duel.attack.is_empty() || several(duel.defence.gaps_of(1)) {
            return Ok(Some(Proof::failure(EVERYWHERE)));
        }
        let moves = duel.usable_moves();
        Ok(self.recall(duel.key(), |entry| decides(entry, moves)))
    }

    /// Can the defender, who is to move, keep the attacker from winning?
    pub(super) fn defend(&mut self, duel: &Attack) -> Searched {
        self.visit()?;
        if let Some(proof) = duel.defence_at_a_glance() {
            return Ok(proof);
        }
        let survey = duel.survey();
        let choice = Choice {
            key: duel.key(),
            candidates: replies(&duel.attack, &survey),
            ranks: &survey.weights,
        };
        let (proof, _) =
            self.try_moves(&choice, |worker, square| worker.attack(duel.defended(square)))?;
        Ok(proof.relying_on(EVERYWHERE))
    }
}

/// The moves worth trying against the `opposing` lines: the block, if one is forced.
pub fn replies(opposing: &Lines, survey: &Survey) -> u64 {
    first(opposing.gaps_of(1)).map_or_else(|| survey.undominated(), only)
}

/// The move that a search would try first for the defender.
pub fn likeliest_defence(duel: &Attack) -> Option<usize> {
    let survey = duel.survey();
    survey.heaviest(replies(&duel.attack, &survey))
}

/// A win holds with more moves, and a failure with fewer.
fn decides(entry: &Entry, moves: u8) -> bool {
    entry.moves != BLOCKING
        && if entry.proof.succeeds { entry.moves <= moves } else { entry.moves >= moves }
}
