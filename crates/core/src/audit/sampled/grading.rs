//! From a player's answers on a sample to its accuracy and its mistakes.

use std::collections::BTreeMap;

use super::position::{Sample, SampledPosition};
use crate::audit::answer::Answer;
use crate::audit::case::{Case, Cases};
use crate::audit::findings::Grades;
use crate::audit::sample_report::SampleReport;
use crate::audit::setup::Audit;
use crate::game::{MoveSet, Policy};
use crate::review::{Part, Share, Tally};
use crate::search::mistake::{Direction, Mistake};

const PHASES: usize = 3;

/// An answer that may be a mistake.
struct Wrong<'a> {
    answer: &'a Answer<'a>,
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

impl Audit<'_> {
    pub(super) fn graded(&self, sample: &Sample, answers: &[Answer]) -> (SampleReport, Grades) {
        let (game, positions) = (self.game, &sample.positions);
        let is_solved = sample.is_solved();
        let number = |position: &SampledPosition| position.start.move_number(game);
        let range = positions.iter().map(number).min().zip(positions.iter().map(number).max());
        // How often the player plays one of the moves that `wanted` gives, where that gives any.
        let share = |wanted: &dyn Fn(&SampledPosition, &Answer) -> Option<MoveSet>| {
            let mut tally = Tally::default();
            for answer in answers {
                if let Some(moves) = wanted(&positions[answer.index], answer) {
                    tally.add(answer.policy, &moves, &game.legal(answer.state));
                }
            }
            tally.sampled()
        };
        let accuracy = |is_counted: &dyn Fn(&SampledPosition) -> bool| {
            share(&|it, answer| (is_solved && is_counted(it)).then(|| answer.right.clone()))
        };
        // A forfeit is no move, so it says nothing of what the player overlooks.
        let erring = |is_counted: &dyn Fn(&SampledPosition, Mistake) -> bool| -> Option<Share> {
            share(&|it, answer| {
                let is_wrong = |&mv: &_| it.mistake(mv).is_some_and(|kind| is_counted(it, kind));
                let wrong =
                    MoveSet::from_iter(game.legal(answer.state).into_iter().filter(is_wrong));
                (!wrong.is_empty() && !answer.policy.moves().is_empty()).then_some(wrong)
            })
        };
        let side = |position: &SampledPosition| game.seat_name(game.mover(&position.start.state));
        let margins = answers.iter().map(|it| margin_lost(&positions[it.index], it.policy));
        let report = SampleReport {
            source: sample.source.clone(),
            seed: sample.seed,
            is_solved,
            moves: range.map(Into::into),
            phases: Part::all(range.into_iter().flat_map(phases), |[from, to]| {
                accuracy(&|position| (from..=to).contains(&number(position)))
            }),
            sides: Part::all([0, 1].map(|seat| game.seat_name(seat)), |name| {
                accuracy(&|it| side(it) == name)
            }),
            kinds: Part::all(Mistake::ALL, |wanted| erring(&|_, kind| kind == wanted)),
            directions: Part::all(Direction::ALL, |wanted| {
                erring(&|position, kind| {
                    position
                        .tactic
                        .is_some_and(|it| it.missed == kind && it.direction == Some(wanted))
                })
            }),
            discs_lost: (game.has_margin() && !answers.is_empty())
                .then(|| margins.sum::<f64>() / answers.len() as f64),
            tactics: None,
            reference_players: sample.reference_players.clone(),
        };
        let (all, mistakes) = (answers.iter().cloned(), self.mistakes(positions, answers));
        (report, Grades::of(self, all, answers.len() as u64, accuracy(&|_| true), mistakes))
    }

    /// The plainest first: forfeits, then missed wins and blocks alternately, then the mistakes
    /// with the least left to work out.
    fn mistakes(&self, positions: &[SampledPosition], answers: &[Answer]) -> Cases {
        let mut wrong =
            Vec::from_iter(answers.iter().filter(|it| it.chance() < 1.0).map(|answer| {
                let kinds =
                    answer.policy.moves().iter().map(|mv| positions[answer.index].mistake(mv));
                Wrong { answer, kind: kinds.flatten().min(), turn: 0 }
            }));
        // A missed win is plainest on an empty board, and a deeper mistake near the end.
        let clutter = |it: &Wrong| {
            let number = positions[it.answer.index].start.move_number(self.game) as isize;
            if it.is_deep() { -number } else { number }
        };
        wrong.sort_by(|a, b| {
            let by_chance = a.answer.chance().total_cmp(&b.answer.chance());
            by_chance.then_with(|| clutter(a).cmp(&clutter(b)))
        });
        let mut seen = BTreeMap::new();
        for it in &mut wrong {
            it.turn = *seen.entry(it.kind).and_modify(|count| *count += 1).or_insert(0);
        }
        wrong.sort_by_key(|it| (it.is_deep(), it.turn, it.kind));
        let case = |&Wrong { answer, kind, .. }: &Wrong| {
            let mut case = Case { kind, ..answer.case(self.game, answer.right.clone()) };
            // A slower win is right too, but the board should point at the one that was missed.
            if let Some(missed) =
                positions[answer.index].tactic.filter(|it| Some(it.missed) == kind)
            {
                let cells = missed.moves.into_iter().map(|mv| self.game.cell(answer.state, mv));
                (case.direction, case.squares[1]) = (missed.direction, cells.collect());
            }
            case
        };
        let listed = wrong.iter().take(self.listing.max_cases).map(case).collect();
        Cases { listed, total: wrong.len() as u64, reachable: 0 }
    }
}

/// Equal parts of a range of move numbers.
pub fn phases((first, last): (usize, usize)) -> impl Iterator<Item = [usize; 2]> {
    let start = move |phase| first + (last + 1 - first) * phase / PHASES;
    (0..PHASES).map(move |phase| [start(phase), start(phase + 1) - 1])
}

/// A forfeit loses as much as the worst move.
fn margin_lost(position: &SampledPosition, policy: &Policy) -> f64 {
    let best = position.best_score().unwrap_or(0);
    let losses = position.scores.iter().map(|&(mv, score)| (mv, f64::from(best - score)));
    match policy.moves().is_empty() {
        true => losses.map(|(_, loss)| loss).fold(0.0, f64::max),
        false => losses.map(|(mv, loss)| loss * policy.chance_of(&MoveSet::only(mv))).sum(),
    }
}
