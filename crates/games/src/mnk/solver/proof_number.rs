//! Proof-number search, which finds wins long before a depth-first search would.
//!
//! It keeps a tree, and always expands the most-proving node, within thresholds as df-pn
//! does. It is poor at proving draws, so it gets only a share of the time.

use std::cmp::Reverse;

use tttbench_core::search::Aborted;

use super::attack::{Attack, replies};
use super::proof::Proof;
use super::squares::{ALL_SQUARES, each, only};
use super::worker::Worker;

const INFINITE: u32 = u32::MAX / 4;
/// The initial proof numbers for showing that a new attack wins, and that a new defence holds.
const INITIAL_ATTACK: u32 = 4;
const INITIAL_DEFENCE: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Attacker,
    Defender,
}

/// The proof and disproof numbers: the leaves to prove for the mover to succeed, and to fail.
#[derive(Clone, Copy)]
struct ProofNumbers {
    success: u32,
    failure: u32,
}

struct Node {
    /// The move that leads here.
    square: usize,
    numbers: ProofNumbers,
    /// Empty until the node is expanded, and again once it is proved.
    children: Vec<Node>,
}

impl Node {
    fn leaf(square: usize, success: u32, failure: u32) -> Self {
        Self { square, numbers: ProofNumbers { success, failure }, children: Vec::new() }
    }

    /// The mover needs one child that fails, and fails only if all of them succeed.
    fn update_numbers(&mut self) {
        let numbers = || self.children.iter().map(|child| child.numbers);
        let success = numbers().map(|child| child.failure).min().unwrap_or(INFINITE);
        let failure = numbers().fold(0, |sum, child| (sum + child.success).min(INFINITE - 1));
        self.numbers =
            ProofNumbers { success, failure: if success == 0 { INFINITE } else { failure } };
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
    pub fn advance(&mut self, worker: &mut Worker, attack: &Attack) -> Option<Proof> {
        if self.proof.is_none() {
            let limits = ProofNumbers { success: INFINITE, failure: INFINITE };
            let mut growth = Expansion { worker, room: &mut self.room };
            self.proof = growth.grow(&mut self.root, attack, self.mover, limits).ok().flatten();
        }
        self.proof
    }
}

struct Expansion<'a, 'iteration> {
    worker: &'a mut Worker<'iteration>,
    room: &'a mut usize,
}

impl Expansion<'_, '_> {
    /// Searches below `node` until it is proved, or one of its numbers reaches its limit.
    fn grow(
        &mut self,
        node: &mut Node,
        attack: &Attack,
        mover: Side,
        limits: ProofNumbers,
    ) -> Result<Option<Proof>, Aborted> {
        let nodes_before = self.worker.nodes;
        let known = match mover {
            Side::Attacker if node.children.is_empty() => self.worker.quick_attack_proof(attack)?,
            Side::Attacker => None,
            Side::Defender => attack.quick_defence_proof(),
        };
        if known.is_some() {
            return Ok(known);
        }
        if node.children.is_empty() {
            let children = match mover {
                Side::Attacker => self.attacks(attack),
                Side::Defender => self.defences(attack)?,
            };
            *self.room = self.room.checked_sub(children.len()).ok_or(Aborted)?;
            node.children = children;
        }
        loop {
            node.update_numbers();
            node.children.sort_by_key(|child| child.numbers.failure);
            let ProofNumbers { success, failure } = node.numbers;
            if success == 0 || failure == 0 {
                let proof = match node.children.first() {
                    Some(best) if success == 0 => Proof::success(best.square, ALL_SQUARES),
                    _ => Proof::failure(ALL_SQUARES),
                };
                if mover == Side::Attacker {
                    self.worker.store(attack.key(), attack.usable_moves(), proof, nodes_before);
                }
                return Ok(Some(proof));
            }
            if success >= limits.success || failure >= limits.failure {
                return Ok(None);
            }
            self.grow_best_child(node, attack, mover, limits)?;
        }
    }

    fn grow_best_child(
        &mut self,
        node: &mut Node,
        attack: &Attack,
        mover: Side,
        limits: ProofNumbers,
    ) -> Result<(), Aborted> {
        // The 1 + epsilon trick: stay until the child is clearly worse than the second best.
        let second_best = node.children.get(1).map_or(INFINITE, |next| next.numbers.failure);
        let child = &mut node.children[0];
        let limits = ProofNumbers {
            success: limits.failure - node.numbers.failure + child.numbers.success,
            failure: limits.success.min(second_best + second_best / 2 + 1),
        };
        let proof = match mover {
            Side::Attacker => {
                self.grow(child, &attack.after_attack(child.square), Side::Defender, limits)?
            }
            Side::Defender => {
                self.grow(child, &attack.after_defence(child.square), Side::Attacker, limits)?
            }
        };
        if let Some(proof) = proof {
            let (success, failure) = if proof.succeeds { (0, INFINITE) } else { (INFINITE, 0) };
            *child = Node::leaf(child.square, success, failure);
        }
        Ok(())
    }

    /// The attacker's moves. The less weight one has, the longer its proof is expected to be.
    fn attacks(&self, attack: &Attack) -> Vec<Node> {
        let analysis = attack.analysis();
        let mut squares =
            Vec::from_iter(each(self.distinct(attack, replies(&attack.defender, &analysis))));
        squares.sort_by_key(|&square| Reverse(analysis.weights[square]));
        let leaf = |(square, place)| Node::leaf(square, 1, INITIAL_ATTACK * place);
        squares.into_iter().zip(1..).map(leaf).collect()
    }

    /// The defender's moves that do not lose at once.
    fn defences(&mut self, attack: &Attack) -> Result<Vec<Node>, Aborted> {
        let analysis = attack.analysis();
        let mut untried = self.distinct(attack, replies(&attack.attacker, &analysis));
        let mut children = Vec::new();
        while let Some(square) = analysis.heaviest(untried) {
            untried &= !only(square);
            match self.worker.quick_attack_proof(&attack.after_defence(square))? {
                Some(proof) if proof.succeeds => untried &= proof.zone,
                Some(_) => return Ok(vec![Node::leaf(square, INFINITE, 0)]),
                None => children.push(Node::leaf(square, 2, INITIAL_DEFENCE)),
            }
        }
        Ok(children)
    }

    /// One of each set of `squares` that mirror each other in this position.
    fn distinct(&self, attack: &Attack, squares: u64) -> u64 {
        let symmetries = self.worker.iteration.symmetries;
        let preserving = symmetries.preserving(attack.key());
        each(squares).fold(squares, |kept, square| {
            let others = kept & !only(square);
            let is_twin =
                |&symmetry: &usize| symmetries.image(only(square), symmetry) & others != 0;
            if preserving.iter().any(is_twin) { others } else { kept }
        })
    }
}
