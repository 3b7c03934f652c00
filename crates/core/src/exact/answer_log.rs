//! Everything that a user's own player has answered, and where its answers conflict.

use std::collections::hash_map::Entry;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::any_game::AnyKey;
use crate::game::{Move, MoveSet, Policy};
use crate::rng::Stream;

/// The weight that each answer shares out among its candidates in a mean: a multiple of 1 to 16.
const ANSWER_WEIGHT: u128 = 720_720;
/// Enough to tell randomness from a dependence on the order of moves.
const MAX_ORDER_CONFLICTS: usize = 100;
const BYTES_PER_POSITION: usize = 320;
const BYTES_PER_HISTORY: usize = 40;

/// A history is the moves from the position in which play began.
pub struct AnswerLog {
    by_position: FxHashMap<AnyKey, Answers>,
    /// The first answer after each history, as an index into its position's `counted`.
    by_history: FxHashMap<u64, usize>,
    /// The other answers after a history, for the few that had any.
    other_answers: FxHashMap<u64, Vec<usize>>,
    /// The first time that one history got two answers.
    pub variation: Option<Conflict>,
    /// Where two histories of one position got different answers.
    pub order_conflicts: Vec<Conflict>,
}

/// The answers given in one position.
pub struct Answers {
    /// The different answers in the order in which they came, and how often each did.
    counted: Vec<(Policy, u64)>,
    first_history: Vec<Move>,
    /// The quickest answer's time, which noise disturbs least.
    pub time: Duration,
}

/// Two answers in one position, and the history before each.
#[derive(Clone)]
pub struct Conflict {
    pub histories: [Vec<Move>; 2],
    pub answers: [Policy; 2],
}

impl AnswerLog {
    pub fn new() -> Self {
        let (by_position, by_history, other_answers, order_conflicts) = Default::default();
        Self { by_position, by_history, other_answers, variation: None, order_conflicts }
    }

    pub fn record(&mut self, key: &AnyKey, history: &[Move], policy: &Policy, time: Duration) {
        let fresh = || Answers { counted: Vec::new(), first_history: history.to_vec(), time };
        let answers = match self.by_position.get_mut(key) {
            Some(answers) => answers,
            None => self.by_position.entry(key.clone()).or_insert_with(fresh),
        };
        let place = answers.counted.iter().position(|(known, _)| known == policy);
        let place = place.unwrap_or_else(|| {
            answers.counted.push((policy.clone(), 0));
            answers.counted.len() - 1
        });
        answers.counted[place].1 += 1;
        answers.time = answers.time.min(time);

        let conflict = |earlier_history: &[Move], earlier: usize| Conflict {
            histories: [earlier_history.to_vec(), history.to_vec()],
            answers: [answers.counted[earlier].0.clone(), policy.clone()],
        };
        match self.by_history.entry(digest(history)) {
            Entry::Vacant(unasked) => {
                unasked.insert(place);
                let is_new_answer = place > 0 && answers.counted[place].1 == 1;
                if is_new_answer && self.order_conflicts.len() < MAX_ORDER_CONFLICTS {
                    self.order_conflicts.push(conflict(&answers.first_history, 0));
                }
            }
            Entry::Occupied(asked) if *asked.get() != place => {
                self.variation.get_or_insert_with(|| conflict(history, *asked.get()));
                let other_answers = self.other_answers.entry(*asked.key()).or_default();
                other_answers.extend((!other_answers.contains(&place)).then_some(place));
            }
            Entry::Occupied(_) => {}
        }
    }

    pub fn at(&self, key: &AnyKey) -> Option<&Answers> {
        self.by_position.get(key)
    }

    /// The answer after exactly this history, or the mean if there were several.
    pub fn after(&self, key: &AnyKey, history: &[Move]) -> Option<Policy> {
        let (id, counted) = (digest(history), &self.at(key)?.counted);
        let first = self.by_history.get(&id)?;
        Some(match self.other_answers.get(&id) {
            None => counted[*first].0.clone(),
            Some(others) => mean(others.iter().chain([first]).map(|&place| (&counted[place].0, 1))),
        })
    }

    pub fn bytes(&self) -> u64 {
        let positions = self.by_position.len() * BYTES_PER_POSITION;
        (positions + self.by_history.len() * BYTES_PER_HISTORY) as u64
    }
}

impl Answers {
    pub fn first(&self) -> &Policy {
        &self.counted[0].0
    }

    pub fn count(&self) -> u64 {
        self.counted.iter().map(|(_, count)| count).sum()
    }

    pub fn always_forfeits(&self) -> bool {
        matches!(&self.counted[..], [(only, 2..)] if only.moves().is_empty())
    }

    pub fn has_forfeit(&self) -> bool {
        self.counted.iter().any(|(policy, _)| policy.moves().is_empty())
    }

    pub fn mean(&self) -> Policy {
        match &self.counted[..] {
            [(only, _)] => only.clone(),
            several => mean(several.iter().map(|(policy, count)| (policy, *count))),
        }
    }
}

/// The mean of `answers`, each weighted by its count. Any forfeit makes the mean a forfeit.
pub fn mean<'a>(answers: impl Iterator<Item = (&'a Policy, u64)> + Clone) -> Policy {
    if answers.clone().any(|(policy, _)| policy.moves().is_empty()) {
        return MoveSet::EMPTY.into();
    }
    Policy::weighted(answers.flat_map(|(policy, count)| {
        let total: u128 = policy.weighted_moves().map(|(_, weight)| u128::from(weight)).sum();
        let share = move |weight| (u128::from(weight) * ANSWER_WEIGHT).div_ceil(total) as u64;
        policy.weighted_moves().map(move |(mv, weight)| (mv, share(weight) * count))
    }))
}

fn digest(history: &[Move]) -> u64 {
    Stream::digest(history.iter().map(|mv| mv.id() + 1))
}
