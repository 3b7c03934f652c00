//! Where a player is better or worse than another version of it: a rival, or a baseline's answers.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::answer::Answer;
use super::case::{Case, Cases, Change, Difference};
use super::tactics_report::Trial;
use crate::any_game::{AnyGame, AnyState};
use crate::game::{MoveSet, Policy};
use crate::notation::board_text;
use crate::players::reply;
use crate::stats::{Interval, Paired, Z_95};

/// The share of tries in which a player must make a new blunder for it to count as repeated.
pub const REPEATED: f64 = 0.75;

/// What a baseline keeps of a player's answers, by board. Either map may lack a position.
#[derive(Debug, Default)]
pub struct SavedAnswers {
    /// The chance of a right move.
    pub chances: BTreeMap<String, f64>,
    pub replies: BTreeMap<String, String>,
}

/// The other version's answer in a position.
pub struct Other {
    /// A baseline may have kept only the chance.
    policy: Option<Policy>,
    chance: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The chances of a right move in the decisive positions that both answered.
    pub accuracy: Paired,
    /// The same where there is a win in one, and where there is a block.
    pub tactics: [Tactics; 2],
    /// Whether the positions are all that there are, and both versions' answers are exact.
    pub is_exact: bool,
    /// The positions where the versions differ: the worse ones first, led by blunders, and then the
    /// better ones.
    pub differences: Cases,
}

#[derive(Clone, Debug, Default)]
pub struct Tactics {
    pub chances: Paired,
    /// In how many positions the player may miss the win or block, and in how many the other
    /// version may.
    pub misses: [u64; 2],
    /// Whether one of the positions that got worse is missed again and again, and not by a rare slip.
    pub is_repeated: bool,
    /// The indexes of the positions that got worse.
    pub(super) worse: Vec<usize>,
}

impl Other {
    pub(super) fn new(policy: &Policy, right: &MoveSet) -> Self {
        Self { chance: policy.chance_of(right), policy: Some(policy.clone()) }
    }
}

impl SavedAnswers {
    pub(super) fn at(&self, game: &AnyGame, answer: &Answer) -> Option<Other> {
        let board = board_text(game, answer.state);
        let policy = self.replies.get(&board).and_then(|it| Self::read(game, answer.state, it));
        let derived = policy.as_ref().map(|policy| policy.chance_of(&answer.right));
        Some(Other { chance: self.chances.get(&board).copied().or(derived)?, policy })
    }

    /// Parses a saved reply, which is empty for a forfeit. `None` if it is damaged.
    pub fn read(game: &AnyGame, state: &AnyState, text: &str) -> Option<Policy> {
        match text {
            "" => Some(MoveSet::EMPTY.into()),
            _ => reply::parse(game, &game.legal(state), text).ok(),
        }
    }
}

impl Comparison {
    /// `are_estimates` says that the weights of either version are only sampled.
    pub(super) fn of<'a>(
        game: &AnyGame,
        answers: impl Iterator<Item = Answer<'a>>,
        other_at: &dyn Fn(&Answer) -> Option<Other>,
        are_estimates: bool,
        max_listed: usize,
    ) -> Self {
        let (mut comparison, mut found) = (Self::default(), Vec::new());
        for answer in answers {
            let Some(other) = other_at(&answer) else { continue };
            let (chances, kind) = ([answer.chance(), other.chance], answer.blunder_kind(game));
            if answer.is_decisive(game) {
                comparison.add(answer.index, chances, kind);
            }
            let change = Change::of(chances);
            // Samples of two equal players would differ in their weights.
            let differs = other.policy.is_some_and(|other| match are_estimates {
                true => other.moves() != answer.policy.moves(),
                false => other != *answer.policy,
            });
            if differs || change != Change::Neither {
                let is_blunder = kind.is_some() && change == Change::Worse;
                let is_unreachable = answer.reachable == Some(false);
                let rank = (change, is_unreachable, !is_blunder, game.move_number(answer.state));
                found.push((rank, answer));
            }
        }
        found.sort_by_key(|(rank, answer)| (*rank, answer.index));
        let case = |(_, answer): &(_, Answer)| Some(difference(game, answer, other_at(answer)?));
        comparison.differences = Cases {
            listed: found.iter().take(max_listed).filter_map(case).collect(),
            total: found.len() as u64,
            reachable: found.iter().filter(|(_, it)| it.reachable == Some(true)).count() as u64,
        };
        comparison
    }

    /// Takes the accuracy and the differences from a tactical suite instead, if the other version
    /// met it too: in its own trials, or else before it was `saved`.
    pub(super) fn grade_by(
        &mut self,
        trials: &[Trial],
        others: &[Trial],
        saved: Option<&SavedAnswers>,
        max_listed: usize,
    ) {
        let others = BTreeMap::from_iter(others.iter().map(|it| (&it.board, it)));
        let (mut accuracy, mut listed) = (Paired::default(), Vec::new());
        for Trial { board, chance, case, .. } in trials {
            let other = others.get(board);
            let other_chance =
                other.map(|it| &it.chance).or(saved.and_then(|it| it.chances.get(board)));
            let Some(chances) = other_chance.map(|&other| [*chance, other]) else { continue };
            accuracy.add(chances[0], chances[1]);
            // Two attacks may end in different positions.
            let other = other.map(|it| &it.case).filter(|other| other.board == case.board);
            let [own, best] = case.squares.clone();
            let difference = Difference {
                change: Change::of(chances),
                chances: Some(chances),
                reply: case.plays.join(" "),
                other_reply: other.map(|it| it.plays.join(" ")),
                best,
            };
            listed.extend((difference.change != Change::Neither).then(|| Case {
                other: other.map(|it| it.plays.clone()),
                squares: [own, other.map(|it| it.squares[0].clone()).unwrap_or_default()],
                difference: Some(difference),
                ..case.clone()
            }));
        }
        if accuracy.pairs > 0 {
            let total = listed.len() as u64;
            listed.sort_by_key(|it| (it.difference.as_ref().map(|it| it.change), it.win_in));
            listed.truncate(max_listed);
            (self.accuracy, self.differences) = (accuracy, Cases { listed, total, reachable: 0 });
        }
    }

    fn add(&mut self, index: usize, [own, other]: [f64; 2], blunder_kind: Option<usize>) {
        self.accuracy.add(own, other);
        let Some(tactics) = blunder_kind.map(|kind| &mut self.tactics[kind]) else { return };
        tactics.chances.add(own, other);
        tactics.misses[0] += u64::from(own < 1.0);
        tactics.misses[1] += u64::from(other < 1.0);
        if Change::of([own, other]) == Change::Worse {
            tactics.worse.push(index);
            tactics.is_repeated |= other - own >= REPEATED;
        }
    }

    /// The player's accuracy less the other's, with its 95% interval.
    pub fn change(&self) -> Interval {
        self.accuracy.interval(if self.is_exact { 0.0 } else { Z_95 })
    }

    /// The missed wins and blocks of the player, and of the other version.
    pub fn blunders(&self) -> [[u64; 2]; 2] {
        [0, 1].map(|version| [0, 1].map(|kind| self.tactics[kind].misses[version]))
    }

    /// Such as `+2.58 points (95% interval: +0.70 to +4.46)`. `z` is the quantile of that `level`.
    pub fn change_in_words(&self, z: f64, level: u8) -> String {
        let Interval { mean, low, high, .. } = self.accuracy.interval(z);
        let [mean, low, high] = [mean, low, high].map(|share| match share * 100.0 {
            0.0 => "0".to_owned(),
            points if points.abs() < 0.005 => format!("{points:+.1e}"),
            points => format!("{points:+.2}"),
        });
        match self.is_exact {
            true => format!("{mean} points"),
            false => format!("{mean} points ({level}% interval: {low} to {high})"),
        }
    }
}

fn difference(game: &AnyGame, answer: &Answer, other: Other) -> Case {
    let chances = [answer.chance(), other.chance];
    let graded = answer.case(game, answer.right.clone());
    let case = Case::of_difference(game, answer.state, answer.policy, other.policy.as_ref());
    let best = if answer.is_decisive(game) { graded.squares[1].clone() } else { MoveSet::EMPTY };
    let grade = |it| Difference { change: Change::of(chances), chances: Some(chances), best, ..it };
    Case {
        other: case.other,
        squares: case.squares,
        difference: case.difference.map(grade),
        ..graded
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (Paired { pairs, better, worse, .. }, change) = (self.accuracy, self.change());
        let [wins, blocks] = self.blunders()[1];
        let change =
            serde_json::json!({ "estimate": change.mean, "low": change.low, "high": change.high });
        serde_json::json!({
            "positions": pairs,
            "better": better,
            "worse": worse,
            "change": (pairs > 0).then_some(change),
            "other_missed_wins": wins,
            "other_missed_blocks": blocks,
        })
        .serialize(out)
    }
}
