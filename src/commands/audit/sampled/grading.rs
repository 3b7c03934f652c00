//! From a player's answers on a sample to its accuracy and its mistakes.

use std::collections::BTreeMap;

use serde::Serialize;
use tttbench_core::game::{MoveSet, Policy};
use tttbench_core::search::mistake::{Direction, Mistake};

use super::position::Position;
use super::{Sample, SampleSource};
use crate::commands::audit::accuracy::Tally;
use crate::commands::audit::{Audit, AuditReport, Case, Cases, Share};

const PHASES: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct SampleReport {
    #[serde(flatten)]
    pub source: SampleSource,
    pub seed: u64,
    /// The first and the last move number in the sample.
    pub moves: Option<[usize; 2]>,
    /// The player's accuracy in each part of that range, and on each side.
    pub phases: Vec<Part<[usize; 2]>>,
    pub sides: Vec<Part<&'static str>>,
    /// How often the player makes each kind of mistake, in the positions that allow it.
    pub kinds: Vec<Part<Mistake>>,
    /// How often the player misses a win in one or a block, by the direction of its line.
    pub directions: Vec<Part<Direction>>,
    /// How much of the best margin a move gives away on average, in games that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discs_lost: Option<f64>,
    #[serde(skip)]
    pub reference_players: Vec<ReferencePlayer>,
}

/// How one of the ladder's players does on the same positions.
#[derive(Clone, Debug)]
pub struct ReferencePlayer {
    pub player: String,
    pub accuracy: Option<Share>,
    pub sample: SampleReport,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part<T> {
    pub of: T,
    #[serde(flatten)]
    pub share: Share,
}

/// What a baseline keeps of the answers behind an accuracy.
#[derive(Clone, Debug)]
pub struct Grades {
    /// By board, the chance of a right move.
    pub chances: BTreeMap<String, f64>,
}

pub type Answered<'a> = (&'a Position, &'a Policy);

/// An answer that may be a mistake.
struct Wrong<'a> {
    position: &'a Position,
    policy: &'a Policy,
    /// The chance of a right move.
    chance: f64,
    /// `None` for a forfeit.
    kind: Option<Mistake>,
    /// Its place among the mistakes of its kind.
    turn: usize,
}

impl Wrong<'_> {
    /// Whether the mistake takes a search to see.
    fn is_deep(&self) -> bool {
        self.kind.is_some_and(|kind| kind > Mistake::MissedBlock)
    }
}

fn answered<'a>(positions: &'a [Position], answers: &'a [Option<Policy>]) -> Vec<Answered<'a>> {
    positions.iter().zip(answers).filter_map(|(it, answer)| Some((it, answer.as_ref()?))).collect()
}

impl Audit<'_> {
    pub(super) fn graded(&self, sample: &Sample, answers: &[Option<Policy>]) -> AuditReport {
        let positions = &sample.positions;
        let (game, all) = (self.game, &answered(positions, answers));
        let is_solved = positions.iter().all(|position| position.value().is_some());
        let number = |position: &Position| position.start.move_number(game);
        let range = positions.iter().map(number).min().zip(positions.iter().map(number).max());
        let accuracy = |is_counted: &dyn Fn(&Position) -> bool| {
            let right = |(it, _): Answered| is_counted(it).then(|| it.right_moves(game));
            self.share(all, &right).filter(|_| is_solved)
        };
        // A forfeit is no move, so it says nothing of what the player overlooks.
        let erring = |is_counted: &dyn Fn(&Position, Mistake) -> bool| {
            self.share(all, &|(it, policy)| {
                let is_wrong = |&mv: &_| it.mistake(mv).is_some_and(|kind| is_counted(it, kind));
                let wrong =
                    MoveSet::from_iter(game.legal(&it.start.state).into_iter().filter(is_wrong));
                (!wrong.is_empty() && !policy.moves().is_empty()).then_some(wrong)
            })
        };
        let side = |position: &Position| game.seat_name(game.mover(&position.start.state));
        let sample = SampleReport {
            source: sample.source.clone(),
            seed: sample.sampling.seed,
            moves: range.map(Into::into),
            phases: parts(range.into_iter().flat_map(phases), |[from, to]| {
                accuracy(&|position| (from..=to).contains(&number(position)))
            }),
            sides: parts([0, 1].map(|seat| game.seat_name(seat)), |name| {
                accuracy(&|it| side(it) == name)
            }),
            kinds: parts(Mistake::ALL, |wanted| erring(&|_, kind| kind == wanted)),
            directions: parts(Direction::ALL, |wanted| {
                erring(&|position, kind| {
                    position
                        .tactic
                        .is_some_and(|it| it.missed == kind && it.direction == Some(wanted))
                })
            }),
            discs_lost: (game.has_margin() && !all.is_empty())
                .then(|| all.iter().copied().map(margin_lost).sum::<f64>() / all.len() as f64),
            reference_players: sample.reference_players.clone(),
        };
        let mistakes = self.mistakes(all);
        AuditReport {
            positions: all.len() as u64,
            optimal: is_solved.then(|| all.len() as u64 - mistakes.total),
            accuracy: accuracy(&|_| true),
            sample: Some(sample),
            mistakes,
            ..self.blank_report()
        }
    }

    /// How often the player plays one of the moves that `wanted` gives, where that gives any.
    fn share(
        &self,
        all: &[Answered],
        wanted: &dyn Fn(Answered) -> Option<MoveSet>,
    ) -> Option<Share> {
        let mut tally = Tally::default();
        for &(position, policy) in all {
            if let Some(moves) = wanted((position, policy)) {
                tally.add(policy, &moves, &self.game.legal(&position.start.state));
            }
        }
        tally.sampled()
    }

    /// The plainest first: forfeits, then missed wins and blocks alternately, then the mistakes
    /// with the least left to work out.
    fn mistakes(&self, all: &[Answered]) -> Cases {
        let mut wrong = Vec::from_iter(all.iter().filter_map(|&(position, policy)| {
            let chance = policy.chance_of(&position.right_moves(self.game));
            let kind = policy.moves().into_iter().filter_map(|mv| position.mistake(mv)).min();
            (chance < 1.0).then_some(Wrong { position, policy, chance, kind, turn: 0 })
        }));
        // A missed win is plainest on an empty board, and a deeper mistake near the end.
        let clutter = |it: &Wrong| {
            let number = it.position.start.move_number(self.game) as isize;
            if it.is_deep() { -number } else { number }
        };
        wrong.sort_by(|a, b| {
            a.chance.total_cmp(&b.chance).then_with(|| clutter(a).cmp(&clutter(b)))
        });
        let mut seen = BTreeMap::new();
        for it in &mut wrong {
            it.turn = *seen.entry(it.kind).and_modify(|count| *count += 1).or_insert(0);
        }
        wrong.sort_by_key(|it| (it.is_deep(), it.turn, it.kind));
        self.listed(wrong.into_iter().map(|Wrong { position, policy, kind, .. }| {
            move || {
                let missed = position.tactic.filter(|it| Some(it.missed) == kind);
                let case = self.case(position, policy, position.right_moves(self.game));
                // A slower win is right too, but the board should point at the one that was missed.
                let cell = |mv| self.game.cell(&position.start.state, mv);
                let better = missed
                    .map_or(case.squares[1].clone(), |it| it.moves.into_iter().map(cell).collect());
                let direction = missed.and_then(|it| it.direction);
                Case { kind, direction, squares: [case.squares[0].clone(), better], ..case }
            }
        }))
    }

    fn listed(&self, mut cases: impl Iterator<Item = impl FnOnce() -> Case>) -> Cases {
        let listed =
            Vec::from_iter(cases.by_ref().take(self.options.max_listed()).map(|make| make()));
        Cases { total: (listed.len() + cases.count()) as u64, listed, reachable: 0 }
    }

    fn case(&self, position: &Position, policy: &Policy, held_against: MoveSet) -> Case {
        let names = |moves: &Vec<_>| moves.iter().map(|&mv| self.game.move_word(mv)).collect();
        Case {
            value: position.value(),
            moves: position.start.history.as_ref().map(names),
            ..Case::new(self.game, &position.start.state, [policy.moves().clone(), held_against])
        }
    }
}

fn parts<T: Copy>(
    all: impl IntoIterator<Item = T>,
    share: impl Fn(T) -> Option<Share>,
) -> Vec<Part<T>> {
    all.into_iter().filter_map(|of| Some(Part { of, share: share(of)? })).collect()
}

/// Equal parts of a range of move numbers.
fn phases((first, last): (usize, usize)) -> impl Iterator<Item = [usize; 2]> {
    let start = move |phase| first + (last + 1 - first) * phase / PHASES;
    (0..PHASES).map(move |phase| [start(phase), start(phase + 1) - 1])
}

/// A forfeit loses as much as the worst move.
fn margin_lost((position, policy): Answered) -> f64 {
    let best = position.best_score().unwrap_or(0);
    let losses = position.scores.iter().map(|&(mv, score)| (mv, f64::from(best - score)));
    match policy.moves().is_empty() {
        true => losses.map(|(_, loss)| loss).fold(0.0, f64::max),
        false => losses.map(|(mv, loss)| loss * policy.chance_of(&MoveSet::only(mv))).sum(),
    }
}
