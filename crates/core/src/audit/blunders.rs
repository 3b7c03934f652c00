//! Missed wins and blocks in one: the mistakes that need no search to avoid.

use serde::Serialize;

use super::answer::Answer;
use super::case::{Case, Cases};
use super::tactics_report::Trial;
use crate::any_game::AnyGame;
use crate::search::mistake::Mistake;
use crate::search::threats::Task;
use crate::text::{counted, listed};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Blunders {
    /// How many of the decisive positions have a win in one or a block.
    pub positions: u64,
    /// In how many of them the player may miss the win. A forfeit counts as a miss.
    pub missed_wins: u64,
    pub missed_blocks: u64,
    /// The positions with a miss, if `no-blunders` is required.
    #[serde(skip)]
    pub cases: Option<Cases>,
}

impl Blunders {
    /// With `max_listed`, the misses are listed as well as counted.
    pub(super) fn of<'a>(
        game: &AnyGame,
        answers: impl Iterator<Item = Answer<'a>>,
        max_listed: Option<usize>,
    ) -> Self {
        let (mut positions, mut counts, mut misses) = (0, [0; 2], Vec::new());
        for answer in answers {
            let Some(kind) = answer.blunder_kind(game) else { continue };
            positions += 1;
            if answer.chance() < 1.0 {
                counts[kind] += 1;
                misses.extend(max_listed.map(|_| (answer, kind)));
            }
        }
        misses.sort_by_key(|(it, _)| (it.reachable == Some(false), game.move_number(it.state)));
        let case = |(answer, kind): &(Answer, usize)| Case {
            kind: (!answer.policy.moves().is_empty()).then_some(Mistake::ALL[*kind]),
            ..answer.case(game, answer.right.clone())
        };
        let cases = max_listed.map(|max| Cases {
            listed: misses.iter().take(max).map(case).collect(),
            total: misses.len() as u64,
            reachable: misses.iter().filter(|(it, _)| it.reachable == Some(true)).count() as u64,
        });
        Self { positions, missed_wins: counts[0], missed_blocks: counts[1], cases }
    }

    /// Adds the wins in one and the blocks of a tactical suite.
    pub(super) fn add(&mut self, trials: &[Trial], max_listed: Option<usize>) {
        for Trial { task, length, chance, case, .. } in trials {
            // A long attack can fail at its last move.
            if *length > 1 && case.kind != Some(Mistake::MissedWin) {
                continue;
            }
            self.positions += 1;
            if *chance < 1.0 {
                match task {
                    Task::Attack => self.missed_wins += 1,
                    Task::Defence => self.missed_blocks += 1,
                }
                if let Some((cases, max)) = self.cases.as_mut().zip(max_listed) {
                    cases.total += 1;
                    cases.listed.extend((cases.listed.len() < max).then(|| case.clone()));
                }
            }
        }
    }

    pub fn counts(&self) -> [u64; 2] {
        [self.missed_wins, self.missed_blocks]
    }

    /// Counts of missed wins and blocks, such as `1 win in one and 2 blocks`, or `none`.
    pub fn in_words([wins, blocks]: [u64; 2]) -> String {
        let wins = (wins > 0).then(|| counted(wins, "win") + " in one");
        let kinds =
            Vec::from_iter(wins.into_iter().chain((blocks > 0).then(|| counted(blocks, "block"))));
        if kinds.is_empty() { "none".to_owned() } else { listed(kinds, "and") }
    }
}
