//! Accuracy on a board that is too large to solve: in stopping wins by threats, and in making them.

mod attack;

use rayon::prelude::*;

use super::asking::{FIRST_TACTICAL_GAME, SeededQuery};
use crate::any_game::AnyGame;
use crate::audit::case::Case;
use crate::audit::setup::Audit;
use crate::audit::tactics_report::{TacticsReport, Trial};
use crate::error::Result;
use crate::game::{MoveSet, Policy, Start};
use crate::notation::board_text;
use crate::search::mistake::Mistake;
use crate::search::threats::{Problem, Task, ThreatSearch};

/// Far more than a position of a suite takes on the boards that it was made for.
const NODES_TO_POSE: u64 = 400_000;

/// The positions of the game's tactical suite.
pub struct TacticalSample {
    suite: &'static str,
    /// Each position gets a copy, so that none depends on which came before it.
    search: ThreatSearch,
    defences: Vec<Posed>,
    attacks: Vec<Posed>,
}

struct Posed {
    start: Start<AnyGame>,
    problem: Problem,
    /// What a random player scores.
    random: f64,
}

impl TacticalSample {
    fn len(&self) -> usize {
        self.defences.len() + self.attacks.len()
    }

    pub(super) fn report(&self, trials: &[Trial], max_listed: usize) -> Box<TacticsReport> {
        Box::new(TacticsReport::new(self.suite, self.len(), trials, max_listed))
    }
}

impl Audit<'_> {
    /// Up to `size` positions of the game's tactical suite, if it has one.
    pub fn tactics(&self, size: usize, seed: u64) -> Result<Option<Box<TacticalSample>>> {
        let game = self.game;
        let Some((suite, search)) = game.tactical_suite().zip(ThreatSearch::new(game)) else {
            return Ok(None);
        };
        let starts = suite.positions.into_iter().map(|(task, moves)| {
            let mut start = Start::initial(game);
            moves.into_iter().for_each(|mv| start.play(game, mv));
            (task, start)
        });
        let own = starts.filter(|(_, start)| self.sides.has(game.mover(&start.state)));
        let own = Vec::from_iter(own.take(size));
        let pose = |(task, start): (Task, Start<AnyGame>)| {
            self.control.proceed().ok()?;
            let (mut search, state) = (search.clone(), &start.state);
            search.set_up(&game.picture(state), game.mover(state), NODES_TO_POSE);
            let problem = search.problem(task)?;
            let random = problem.right.len() as f64 / game.legal(state).len() as f64;
            Some(Posed { start, problem, random })
        };
        let posed: Vec<_> =
            self.control.install(|| own.into_par_iter().filter_map(pose).collect())?;
        self.control.proceed()?;
        let (defences, attacks) =
            posed.into_iter().partition(|it| it.problem.task == Task::Defence);
        let mut tactics = TacticalSample { suite: suite.name, search, defences, attacks };
        let at_random = |starts: &[&Start<AnyGame>], _| {
            Ok(starts.iter().map(|it| Some(game.legal(&it.state).into())).collect())
        };
        let trials = self.attacks(&tactics, seed, &at_random)?;
        tactics.attacks.iter_mut().zip(trials).for_each(|(it, trial)| it.random = trial.chance);
        self.control.proceed()?;
        Ok(Some(Box::new(tactics)).filter(|it| it.len() > 0))
    }

    /// The trials that were finished before the audit ended.
    pub(super) fn trials(
        &self,
        tactics: &TacticalSample,
        player: &SeededQuery,
    ) -> Result<Vec<Trial>> {
        let ask = |starts: &[&Start<AnyGame>], asked: u64| {
            player.ask_at(starts, FIRST_TACTICAL_GAME + asked)
        };
        let defences = Vec::from_iter(tactics.defences.iter().map(|it| &it.start));
        let answers = tactics.defences.iter().zip(ask(&defences, 0)?);
        let defended = answers.filter_map(|(it, policy)| Some(self.defence(it, &policy?)));
        let ask_on = |starts: &[&_], asked| ask(starts, defences.len() as u64 + asked);
        Ok(defended.chain(self.attacks(tactics, player.seed, &ask_on)?).collect())
    }

    fn defence(&self, posed: &Posed, policy: &Policy) -> Trial {
        let Problem { right, wrong, .. } = &posed.problem;
        let allowed = wrong.iter().filter(|(mv, _)| policy.moves().contains(*mv));
        let allowed = allowed.map(|&(_, length)| length).min();
        let case = self.case(&posed.start, [policy.moves().clone(), (*right).into()]);
        let kinds = [Mistake::MissedBlock, Mistake::AllowedWinByThreats];
        self.trial(posed, policy.chance_of(&(*right).into()), blamed(case, allowed, kinds))
    }

    fn case(&self, at: &Start<AnyGame>, moves: [MoveSet; 2]) -> Case {
        let words = |moves: &Vec<_>| moves.iter().map(|&mv| self.game.move_word(mv)).collect();
        Case { moves: at.history.as_ref().map(words), ..Case::new(self.game, &at.state, moves) }
    }

    fn trial(&self, posed: &Posed, chance: f64, case: Case) -> Trial {
        let (Problem { task, length, .. }, random) = (&posed.problem, posed.random);
        let board = board_text(self.game, &posed.start.state);
        Trial { board, task: *task, length: *length, chance, random, case }
    }
}

/// Names the mistake about a win of this `length`, if there is one. `kinds` are for a win in one,
/// and for a longer one.
fn blamed(case: Case, length: Option<u8>, kinds: [Mistake; 2]) -> Case {
    let kind = length.map(|length| kinds[usize::from(length > 1)]);
    Case { kind, win_in: length.filter(|&length| length > 1), ..case }
}
