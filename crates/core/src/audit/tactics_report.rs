//! What a player's trials on a tactical suite add up to.

use serde::Serialize;

use super::case::{Case, Cases};
use crate::review::{Part, Share, Tally};
use crate::search::threats::Task;

/// How a player did on one position.
pub struct Trial {
    pub board: String,
    pub task: Task,
    pub length: u8,
    /// Of a right defence, or of winning the attack; and the same for a random player.
    pub chance: f64,
    pub random: f64,
    /// In an attack, the last position in which the player had a proved win.
    pub case: Case,
}

#[derive(Clone, Debug, Serialize)]
pub struct TacticsReport {
    pub suite: &'static str,
    /// Unknown if the audit ended early, since the attacks come last.
    #[serde(skip)]
    pub accuracy: Option<Share>,
    pub defence: Option<Share>,
    pub attack: Option<Share>,
    pub defence_by_length: Vec<Part<[u8; 2]>>,
    pub attack_by_length: Vec<Part<[u8; 2]>>,
    /// The shortest threats first.
    pub mistakes: Cases,
}

impl TacticsReport {
    pub(super) fn new(
        suite: &'static str,
        size: usize,
        trials: &[Trial],
        max_listed: usize,
    ) -> Self {
        let share = |is_counted: &dyn Fn(&Trial) -> bool| {
            let mut tally = Tally::default();
            trials
                .iter()
                .filter(|it| is_counted(it))
                .for_each(|it| tally.count(it.chance, it.random));
            tally.sampled()
        };
        let [defence, attack] = Task::ALL.map(|task| share(&|it| it.task == task));
        let [defence_by_length, attack_by_length] = Task::ALL.map(|task| {
            Part::all(task.lengths(), |[from, to]| {
                share(&|it| it.task == task && (from..=to).contains(&it.length))
            })
        });
        let mut wrong = Vec::from_iter(trials.iter().filter(|it| it.chance < 1.0));
        wrong
            .sort_by_key(|Trial { case, .. }| (case.kind.is_some(), case.win_in, case.move_number));
        let listed = wrong.iter().take(max_listed).map(|it| it.case.clone()).collect();
        Self {
            suite,
            accuracy: share(&|_| trials.len() == size),
            defence,
            attack,
            defence_by_length,
            attack_by_length,
            mistakes: Cases { listed, total: wrong.len() as u64, reachable: 0 },
        }
    }

    pub fn positions(&self) -> u64 {
        self.tasks().map(|(_, share, _)| share.positions).sum()
    }

    /// Each task with its accuracy, over all and by length.
    pub fn tasks(&self) -> impl Iterator<Item = (Task, Share, &[Part<[u8; 2]>])> {
        let parts =
            [(self.defence, &self.defence_by_length), (self.attack, &self.attack_by_length)];
        let tasks = Task::ALL.into_iter().zip(parts);
        tasks.filter_map(|(task, (share, by_length))| Some((task, share?, &by_length[..])))
    }
}
