//! Positions in which a win by threats is to be stopped, or to be carried out.

use serde::Serialize;

use super::{Threat, ThreatSearch};
use crate::game::{Move, Squares};

/// The length of the longest threat in a problem.
pub const LONGEST: u8 = 10;
/// A defence is right if it leaves no win by threats that is up to this much longer than the threat.
pub const MARGIN: u8 = 2;
pub const ROWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Defence,
    Attack,
}

/// Standard positions, each as the moves that lead to it. Once released, a suite never changes.
pub struct TacticalSuite {
    pub name: &'static str,
    pub positions: Vec<(Task, Vec<Move>)>,
}

pub struct Problem {
    pub task: Task,
    /// Of the mover's shortest win by threats, or of the opponent's if the mover passed.
    pub length: u8,
    /// The defences, or the first moves of the shortest wins.
    pub right: Squares,
    /// In a defence: every other move, with the length of the win that it allows.
    pub wrong: Vec<(Move, u8)>,
}

impl Task {
    pub const ALL: [Self; 2] = [Self::Defence, Self::Attack];

    /// The shortest and the longest threat of each row of a report. A long defence takes far more
    /// to prove than a long attack.
    pub fn lengths(self) -> [[u8; 2]; ROWS] {
        match self {
            Self::Defence => [[1, 1], [2, 2], [3, 3], [4, 4], [5, LONGEST]],
            Self::Attack => [[1, 1], [2, 2], [3, 4], [5, 6], [7, LONGEST]],
        }
    }

    pub fn name(self) -> &'static str {
        ["defence", "attack"][self as usize]
    }
}

impl ThreatSearch {
    /// `None` if the position is no such problem, or if the nodes run out.
    pub fn problem(&mut self, task: Task) -> Option<Problem> {
        let (mover, opponent) = (self.mover, 1 - self.mover);
        if task == Task::Attack {
            let length = self.threat(mover, 1..=LONGEST).win()?;
            let right = self.winning_moves(length);
            return (!right.is_empty()).then_some(Problem {
                task,
                length,
                right,
                wrong: Vec::new(),
            });
        } else if self.threat(mover, 1..=1).win().is_some() {
            return None;
        }
        let length = self.after(None, |it| it.threat(opponent, 1..=LONGEST)).win()?;
        let (mut right, mut wrong) = (Squares::EMPTY, Vec::new());
        for mv in self.board.empty_cells() {
            match self.after(Some(mv), |it| it.threat(opponent, length..=length + MARGIN)) {
                Threat::WinsIn(length) => wrong.push((mv, length)),
                threat if threat.rules_out(length + MARGIN) => right.insert(mv),
                Threat::NoneWithin(_) => return None,
            }
        }
        (!right.is_empty()).then_some(Problem { task, length, right, wrong })
    }

    /// The first defence after which no win by threats is found, or else the one that puts off the
    /// loss the longest. Each may take `nodes`, and all together ten times that.
    pub fn most_stubborn_defence(&mut self, longest: u8, nodes: u64) -> Option<(Move, Threat)> {
        let (attacker, last_node) = (1 - self.mover, self.nodes + 10 * nodes);
        let mut best: Option<(Move, Threat)> = None;
        for mv in self.defences() {
            let so_far = best.and_then(|(_, threat)| threat.win()).unwrap_or(1);
            self.allow(nodes);
            let threat = self.after(Some(mv), |it| it.threat(attacker, so_far..=longest));
            if best.is_none() || threat != Threat::WinsIn(so_far) {
                best = Some((mv, threat));
            }
            if threat.win().is_none() || self.nodes > last_node {
                break;
            }
        }
        best
    }
}
