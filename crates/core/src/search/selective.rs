//! The search of `expert`: principal variation search, deepened until its budget is spent. Unlike
//! the minimax family it is selective, and a game tells it which moves are worth a try.

use super::Aborted;
use super::budget::Meter;
use crate::control::Control;
use crate::game::Move;
use crate::rng::Stream;

/// A won game is worth this, less its length.
pub const WON: i32 = 30_000;
/// Values from here up are proven wins: no evaluation is this high.
pub const DECIDED: i32 = WON - 1000;
/// A move's history adds less than this to its priority.
pub const MAX_HISTORY: i32 = 1024;
pub const NODES_BETWEEN_CHECKS: u64 = 64;

/// Moves with their priorities. The highest is tried first.
pub type Moves = Vec<(i32, Move)>;

/// A game, as this search sees it. Values are for the side to move.
pub trait Tree {
    /// A position, or whatever of it the tree does not hold itself.
    type Node: Copy;

    fn key(&self, node: &Self::Node) -> u64;

    /// The value where the depth is used up. Any positions that it looks at are added to `nodes`.
    fn leaf(&mut self, node: &Self::Node, nodes: &mut u64) -> i32;

    /// Adds the moves that are worth a search of this depth, or gives the value if none is needed.
    fn expand(
        &mut self,
        node: &Self::Node,
        depth: i32,
        moves: &mut Moves,
        nodes: &mut u64,
    ) -> Option<i32>;

    /// The value one ply ahead, or a lower bound of at least `beta`, if the tree has a quicker way
    /// to it.
    fn frontier(&mut self, _node: &Self::Node, _beta: i32, _nodes: &mut u64) -> Option<i32> {
        None
    }

    fn play(&mut self, node: &Self::Node, mv: Move) -> Self::Node;

    /// Undoes the last `play`, in a tree that holds the position.
    fn take_back(&mut self) {}

    /// ProbCut: a smaller depth, and how far outside the window its value must be to settle the
    /// node.
    fn probcut(&self, _depth: i32) -> Option<(i32, i32)> {
        None
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    lower: i16,
    upper: i16,
    depth: u8,
    best: u8,
    /// Entries of earlier searches are ignored, so that only the position decides a move.
    generation: u16,
}

/// A move in the tables that order moves. Two moves may share this byte, which costs only time.
fn low_byte(mv: Move) -> u8 {
    mv.0 as u8
}

/// What a search keeps between moves, only to save allocating it.
#[derive(Default)]
pub struct Memory {
    table: Vec<Entry>,
    generation: u16,
    /// The moves of every position on the current path, as a stack.
    moves: Moves,
}

pub struct Search<'a, T> {
    tree: &'a mut T,
    memory: &'a mut Memory,
    /// How much of the table is in use: a power of two.
    entries: usize,
    control: &'a Control,
    meter: Meter,
    pub nodes: u64,
    next_check: u64,
    /// By the ply's parity and the move: how often it has caused a cutoff.
    history: [[i16; 256]; 2],
}

pub struct Choice {
    pub best: Move,
    pub value: i32,
}

impl<'a, T: Tree> Search<'a, T> {
    /// The size of the transposition table follows from the nodes that are `expected`.
    pub fn new(
        tree: &'a mut T,
        memory: &'a mut Memory,
        expected: u64,
        control: &'a Control,
    ) -> Self {
        let entries = (expected / 2).clamp(1 << 8, 1 << 20).next_power_of_two() as usize;
        if memory.generation == u16::MAX {
            *memory = Memory::default();
        }
        memory.table.resize(entries.max(memory.table.len()), Entry::default());
        memory.generation += 1;
        memory.moves.clear();
        Self {
            tree,
            memory,
            entries,
            control,
            meter: Meter::ENDLESS,
            nodes: 0,
            next_check: 0,
            history: [[0; 256]; 2],
        }
    }

    /// The best of `candidates` by the deepest search that fits. The first ply is always searched.
    /// A move that is not proven won or lost gets a bonus of up to `noise`, which the position
    /// decides.
    pub fn choose(
        &mut self,
        root: &T::Node,
        candidates: &[Move],
        noise: i32,
        deepest: i32,
        meter: Meter,
    ) -> Choice {
        let draws = Stream(self.tree.key(root));
        let bonus = |mv: Move| (draws.at(mv.0.into()) % (noise as u64 + 1)) as i32;
        let mut order = Vec::from_iter(candidates.iter().map(|&mv| (0, mv)));
        let mut choice = Choice { best: candidates[0], value: 0 };
        for depth in 1..=deepest {
            let mut best = -2 * WON;
            for (place, (value, mv)) in order.iter_mut().enumerate() {
                let (alpha, mv) = ((best - bonus(*mv)).max(-WON), *mv);
                // At the first ply every value is exact, which orders the moves.
                let is_first = place == 0 || depth == 1;
                let window = [if is_first { -WON } else { alpha }, WON];
                let Ok(found) = self.try_move(root, mv, is_first, depth, window, 0) else {
                    return choice;
                };
                let noisy = if found.abs() < DECIDED { found + bonus(mv) } else { found };
                if noisy > best {
                    (best, choice) = (noisy, Choice { best: mv, value: found });
                    // A move that was best at a greater depth is tried sooner, whatever its value.
                    *value = best + depth * 4 * WON;
                } else if depth == 1 {
                    *value = noisy;
                }
            }
            order.sort_by_key(|&(value, _)| -value);
            self.meter = meter;
            if choice.value.abs() >= DECIDED || meter.is_spent_now(self.nodes) {
                break;
            }
        }
        choice
    }

    /// Searches a move: the first with the whole window, and any other with a null window first.
    #[inline]
    fn try_move(
        &mut self,
        node: &T::Node,
        mv: Move,
        is_first: bool,
        depth: i32,
        [alpha, beta]: [i32; 2],
        ply: usize,
    ) -> Result<i32, Aborted> {
        self.nodes += 1;
        let child = self.tree.play(node, mv);
        let value = (|| {
            if depth <= 1 {
                return Ok(-self.tree.leaf(&child, &mut self.nodes));
            }
            if !is_first {
                let value = -self.value(&child, depth - 1, [-alpha - 1, -alpha], ply + 1)?;
                if value <= alpha || value >= beta {
                    return Ok(value);
                }
            }
            Ok(-self.value(&child, depth - 1, [-beta, -alpha], ply + 1)?)
        })();
        self.tree.take_back();
        value
    }

    /// Fail-soft: a value outside the window is a bound.
    fn value(
        &mut self,
        node: &T::Node,
        depth: i32,
        [alpha, beta]: [i32; 2],
        ply: usize,
    ) -> Result<i32, Aborted> {
        if depth <= 0 {
            return Ok(self.tree.leaf(node, &mut self.nodes));
        } else if depth == 1
            && let Some(value) = self.tree.frontier(node, beta, &mut self.nodes)
        {
            return Ok(value);
        } else if self.nodes >= self.next_check {
            self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
            if self.meter.is_spent_now(self.nodes) || self.control.is_stopped() {
                return Err(Aborted);
            }
        }
        let (key, generation) = (self.tree.key(node), self.memory.generation);
        let slot = key as usize & (self.entries - 1);
        let known =
            Some(self.memory.table[slot]).filter(|it| it.key == key && it.generation == generation);
        match known.filter(|entry| i32::from(entry.depth) >= depth) {
            Some(entry) if i32::from(entry.lower) >= beta || entry.lower == entry.upper => {
                return Ok(entry.lower.into());
            }
            Some(entry) if i32::from(entry.upper) <= alpha => return Ok(entry.upper.into()),
            _ => {}
        }
        if alpha + 1 == beta
            && let Some(bound) = self.probcut(node, depth, beta, ply)?
        {
            return Ok(bound);
        }

        let first = self.memory.moves.len();
        if let Some(value) = self.tree.expand(node, depth, &mut self.memory.moves, &mut self.nodes)
        {
            return Ok(value);
        }
        let end = self.memory.moves.len();
        for (priority, mv) in &mut self.memory.moves[first..] {
            let is_hash_move = known.is_some_and(|entry| entry.best == low_byte(*mv));
            *priority = if is_hash_move {
                i32::MAX
            } else {
                *priority + i32::from(self.history[ply % 2][usize::from(low_byte(*mv))])
            };
        }
        // A forced move costs no depth.
        let child_depth = depth + i32::from(end - first == 1);
        let mut best = Choice { best: Move(0), value: -WON };
        for next in first..end {
            let untried = &mut self.memory.moves[next..end];
            untried.swap(0, best_place(untried, |it| it.0, i32::MIN, |own, best| own >= best));
            let mv = untried[0].1;
            let value = self.try_move(
                node,
                mv,
                next == first,
                child_depth,
                [alpha.max(best.value), beta],
                ply,
            )?;
            if value > best.value {
                best = Choice { best: mv, value };
            }
            if value >= beta {
                let history = &mut self.history[ply % 2][usize::from(low_byte(mv))];
                *history += ((MAX_HISTORY - i32::from(*history)) * depth.min(8) / 32) as i16;
                break;
            }
        }
        self.memory.moves.truncate(first);
        self.memory.table[slot] = Entry {
            key,
            lower: if best.value > alpha { best.value } else { -WON } as i16,
            upper: if best.value < beta { best.value } else { WON } as i16,
            depth: depth as u8,
            best: known
                .filter(|_| best.value <= alpha)
                .map_or(low_byte(best.best), |entry| entry.best),
            generation,
        };
        Ok(best.value)
    }

    /// The bound that a shallow search makes likely, in a null window just below `beta`.
    #[inline]
    fn probcut(
        &mut self,
        node: &T::Node,
        depth: i32,
        beta: i32,
        ply: usize,
    ) -> Result<Option<i32>, Aborted> {
        let Some((shallow, margin)) = self.tree.probcut(depth) else { return Ok(None) };
        let (estimate, [low, high]) =
            (self.tree.leaf(node, &mut self.nodes), [beta - margin, beta + margin]);
        let mut reaches = |bound: i32| match shallow {
            0 => Ok(estimate >= bound),
            _ => self.value(node, shallow, [bound - 1, bound], ply).map(|value| value >= bound),
        };
        Ok(match estimate >= beta {
            true => reaches(high)?.then_some(beta),
            false => (!reaches(low)?).then_some(beta - 1),
        })
    }
}

/// The index of the item with the best key, found without branches, which would be mispredicted.
/// `replaces` compares a key with the best so far, at first `worst`, and so also decides ties.
#[inline(always)]
pub fn best_place<T>(
    items: &[T],
    key: impl Fn(&T) -> i32,
    worst: i32,
    replaces: impl Fn(i32, i32) -> bool,
) -> usize {
    let mut best = (worst, 0);
    for (place, key) in items.iter().map(key).enumerate() {
        best = std::hint::select_unpredictable(replaces(key, best.0), (key, place), best);
    }
    best.1
}
