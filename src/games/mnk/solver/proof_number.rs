//! Proof-number search, which finds wins long before a depth-first search would.
//!
//! It keeps a tree, and always grows it where the fewest open questions stand between it and an
//! answer. It is poor at proving draws, so it gets only a share of the time.

use std::cmp::Reverse;

use super::duel::{Attack, replies};
use super::proof::Proof;
use super::squares::{EVERYWHERE, each, only};
use super::worker::{Halted, Worker};

const NEVER: u32 = u32::MAX / 4;
/// The questions expected in proving that an untried attack wins, and that an untried defence holds.
const FRESH_ATTACK: u32 = 4;
const FRESH_DEFENCE: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Attacker,
    Defender,
}

/// The open questions that must be settled to show that the mover succeeds, and that it fails.
#[derive(Clone, Copy)]
struct Numbers {
    success: u32,
    failure: u32,
}

struct Node {
    /// The move that leads here.
    square: usize,
    numbers: Numbers,
    /// Empty until the node is expanded, and again once it is proved.
    children: Vec<Node>,
}

impl Node {
    fn leaf(square: usize, success: u32, failure: u32) -> Self {
        Self { square, numbers: Numbers { success, failure }, children: Vec::new() }
    }

    /// The mover needs one child that fails, and fails only if all of them succeed.
    fn recount(&mut self) {
        let numbers = || self.children.iter().map(|child| child.numbers);
        let success = numbers().map(|child| child.failure).min().unwrap_or(NEVER);
        let failure = numbers().fold(0, |sum, child| (sum + child.success).min(NEVER - 1));
        self.numbers = Numbers { success, failure: if success == 0 { NEVER } else { failure } };
    }
}

pub struct ProofNumberSearch {
    mover: Side,
    root: Node,
    /// The nodes that the tree may still take.
    room: usize,
    proof: Option<Proof>,
}

impl ProofNumberSearch {
    pub fn new(mover: Side, bytes: u64) -> Self {
        Self {
            mover,
            root: Node::leaf(0, 1, 1),
            room: bytes as usize / (2 * size_of::<Node>()),
            proof: None,
        }
    }

    /// Searches on until there is a proof, the worker halts or the tree is full.
    pub fn advance(&mut self, worker: &mut Worker, duel: &Attack) -> Option<Proof> {
        if self.proof.is_none() {
            let limits = Numbers { success: NEVER, failure: NEVER };
            let mut growth = Growth { worker, room: &mut self.room };
            self.proof = growth.grow(&mut self.root, duel, self.mover, limits).ok().flatten();
        }
        self.proof
    }
}

struct Growth<'a, 'round> {
    worker: &'a mut Worker<'round>,
    room: &'a mut usize,
}

impl Growth<'_, '_> {
    /// Searches below `node` until it is proved, or one of its numbers reaches its limit.
    fn grow(
        &mut self,
        node: &mut Node,
        duel: &Attack,
        mover: Side,
        limits: Numbers,
    ) -> Result<Option<Proof>, Halted> {
        let since = self.worker.nodes;
        let known = match mover {
            Side::Attacker if node.children.is_empty() => self.worker.attack_at_a_glance(duel)?,
            Side::Attacker => None,
            Side::Defender => duel.defence_at_a_glance(),
        };
        if known.is_some() {
            return Ok(known);
        }
        if node.children.is_empty() {
            let children = match mover {
                Side::Attacker => self.attacks(duel),
                Side::Defender => self.defences(duel)?,
            };
            *self.room = self.room.checked_sub(children.len()).ok_or(Halted)?;
            node.children = children;
        }
        loop {
            node.recount();
            node.children.sort_by_key(|child| child.numbers.failure);
            let Numbers { success, failure } = node.numbers;
            if success == 0 || failure == 0 {
                let proof = match node.children.first() {
                    Some(best) if success == 0 => Proof::success(best.square, EVERYWHERE),
                    _ => Proof::failure(EVERYWHERE),
                };
                if mover == Side::Attacker {
                    self.worker.remember(duel.key(), duel.usable_moves(), proof, since);
                }
                return Ok(Some(proof));
            }
            if success >= limits.success || failure >= limits.failure {
                return Ok(None);
            }
            self.grow_best_child(node, duel, mover, limits)?;
        }
    }

    fn grow_best_child(
        &mut self,
        node: &mut Node,
        duel: &Attack,
        mover: Side,
        limits: Numbers,
    ) -> Result<(), Halted> {
        // Staying until the child is clearly worse than the next saves switching to and fro.
        let rival = node.children.get(1).map_or(NEVER, |next| next.numbers.failure);
        let child = &mut node.children[0];
        let limits = Numbers {
            success: limits.failure - node.numbers.failure + child.numbers.success,
            failure: limits.success.min(rival + rival / 2 + 1),
        };
        let proof = match mover {
            Side::Attacker => {
                self.grow(child, &duel.attacked(child.square), Side::Defender, limits)?
            }
            Side::Defender => {
                self.grow(child, &duel.defended(child.square), Side::Attacker, limits)?
            }
        };
        if let Some(proof) = proof {
            let (success, failure) = if proof.succeeds { (0, NEVER) } else { (NEVER, 0) };
            *child = Node::leaf(child.square, success, failure);
        }
        Ok(())
    }

    /// The attacker's moves. The lighter one is, the longer its proof is expected to be.
    fn attacks(&self, duel: &Attack) -> Vec<Node> {
        let survey = duel.survey();
        let mut squares =
            Vec::from_iter(each(self.distinct(duel, replies(&duel.defence, &survey))));
        squares.sort_by_key(|&square| Reverse(survey.weights[square]));
        squares
            .into_iter()
            .zip(1..)
            .map(|(square, place)| Node::leaf(square, 1, FRESH_ATTACK * place))
            .collect()
    }

    /// The defender's moves that do not lose at a glance.
    fn defences(&mut self, duel: &Attack) -> Result<Vec<Node>, Halted> {
        let survey = duel.survey();
        let mut untried = self.distinct(duel, replies(&duel.attack, &survey));
        let mut children = Vec::new();
        while let Some(square) = survey.heaviest(untried) {
            untried &= !only(square);
            match self.worker.attack_at_a_glance(&duel.defended(square))? {
                Some(attack) if attack.succeeds => untried &= attack.zone,
                Some(_) => return Ok(vec![Node::leaf(square, NEVER, 0)]),
                None => children.push(Node::leaf(square, 2, FRESH_DEFENCE)),
            }
        }
        Ok(children)
    }

    /// One of each set of `squares` that mirror each other in this position.
    fn distinct(&self, duel: &Attack, squares: u64) -> u64 {
        let mirrors = self.worker.round.mirrors;
        let keeping = mirrors.keeping(duel.key());
        each(squares).fold(squares, |kept, square| {
            let others = kept & !only(square);
            if keeping.iter().any(|&mirror| mirrors.image(only(square), mirror) & others != 0) {
                others
            } else {
                kept
            }
        })
    }
}
