//! What each move of a game did to its value.

use super::mistake::{Mistake, Tactic};
use super::referee::{Effort, Referee};
use super::solve::Solve;
use super::tactics::prove_tactics;
use crate::error::Result;
use crate::game::{Move, MoveSet, Verdict};
use crate::notation::Notated;

/// The effort of a first attempt. It solves most positions, with no thread to watch the clock.
/// Positions before an unsolved one get no more than this, since they are seldom easier.
const GLANCE: Effort = Effort::Work(5);
/// The effort for each alternative to a mistake, if `GLANCE` found no better move.
const SECOND_LOOK: Effort = Effort::Work(200);

/// Values are for the mover, and `None` where they were not found.
pub struct Annotation<G: Solve> {
    pub state: G::State,
    pub mv: Move,
    /// From 1. Passes are not counted, so a pass has the number of the next move.
    pub number: usize,
    /// Whether the same side moves next.
    keeps_turn: bool,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
    /// Every move that keeps the value.
    pub best: Option<MoveSet>,
    pub tactic: Option<Tactic>,
    pub forced_win: Option<ForcedWin>,
    /// Where `best` is unknown: some moves that are proved to avoid the mistake.
    pub proved_better: MoveSet,
    /// Whether the move is part of an opening that the players were given.
    pub is_given: bool,
}

/// A short win that a move passed over or allowed.
#[derive(Clone, Copy)]
pub struct ForcedWin {
    pub kind: Mistake,
    /// The length of the win, in the winner's moves.
    pub moves: u8,
}

impl<G: Solve + Notated> Annotation<G> {
    /// The moves of a game, with only what needs no solver.
    pub fn unsolved(game: &G, start: &G::State, moves: &[Move]) -> Vec<Self> {
        let (mut next, mut next_number) = (start.clone(), game.move_number(start).unwrap_or(1));
        let annotation = |&mv: &Move| {
            let (state, number) = (next.clone(), next_number);
            next_number += usize::from(Some(mv) != game.pass());
            game.play(&mut next, mv);
            Self {
                keeps_turn: game.keeps_turn(&state, &next),
                mv,
                number,
                before: None,
                after: None,
                best: None,
                tactic: Tactic::of(game, &state),
                forced_win: None,
                proved_better: MoveSet::EMPTY,
                is_given: false,
                state,
            }
        };
        moves.iter().map(annotation).collect()
    }

    /// The value of the next position, for the side that made this move.
    pub fn for_mover(&self, next: Verdict) -> Verdict {
        if self.keeps_turn { next } else { next.opposite() }
    }

    /// What is wrong with the move, whoever chose it.
    pub fn flaw(&self) -> Option<Mistake> {
        let by_value = Mistake::of(self.mv, self.tactic, self.before.zip(self.after));
        by_value.or(self.forced_win.map(|win| win.kind))
    }

    /// What the player did wrong.
    pub fn mistake(&self) -> Option<Mistake> {
        self.flaw().filter(|_| !self.is_given)
    }

    /// The length of the forced win, if the mistake is to miss or allow one.
    pub fn win_in(&self) -> Option<u8> {
        self.forced_win.filter(|win| self.mistake() == Some(win.kind)).map(|win| win.moves)
    }

    /// The moves to show in place of a mistake. For a missed win in one, those that win at once.
    pub fn better(&self) -> MoveSet {
        match (self.mistake(), self.tactic) {
            (None, _) => MoveSet::EMPTY,
            (Some(kind), Some(tactic)) if kind == tactic.missed => tactic.moves.into(),
            _ => self.best.as_ref().unwrap_or(&self.proved_better).clone(),
        }
    }
}

/// Which moves should come with all the best ones, which costs a search for each legal move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alternatives {
    OfEveryMove,
    OfMistakes,
}

/// Works from the end, where solving is quick and fills the table for the earlier positions. Each
/// move gets `effort`. A search for short forced wins then fills some of the gaps.
pub fn annotate<G: Solve + Notated>(
    referee: &mut Referee<G>,
    (start, moves): (&G::State, &[Move]),
    mut effort: Effort,
    alternatives: Alternatives,
) -> Result<Vec<Annotation<G>>> {
    let game = referee.game;
    let mut annotations = Annotation::unsolved(game, start, moves);
    let end = annotations.last().map_or(start.clone(), |last| game.after(&last.state, last.mv));
    let mut next_value = match game.legal(&end).is_empty() {
        true => referee.verdict(&end),
        false => referee.within(effort, |referee| referee.verdict(&end))?,
    };
    for it in annotations.iter_mut().rev() {
        let state = it.state.clone();
        let after = next_value.map(|value| it.for_mover(value));
        effort = if after.is_some() { effort } else { GLANCE };
        let may_be_mistake = |before| after.is_none_or(|after| after < before);
        let is_wanted =
            |before| alternatives == Alternatives::OfEveryMove || may_be_mistake(before);
        let examine = |referee: &mut Referee<G>| {
            let is_best = after == Some(Verdict::Win) || game.legal(&state).is_single();
            let before = after.filter(|_| is_best).or_else(|| referee.verdict(&state));
            let wanted = before.filter(|&before| is_wanted(before));
            (before, wanted.and_then(|before| referee.best_moves(&state, before)))
        };
        let (before, best) = match referee.within(GLANCE, examine)? {
            (Some(before), best) if best.is_some() || !is_wanted(before) => (Some(before), best),
            _ => referee.within(effort, examine)?,
        };
        (it.before, it.after, it.best) = (before, after, best);
        next_value = before;
        if after.is_some() && before > after && it.best.is_none() {
            it.proved_better = some_best_moves(referee, &state, before)?;
        }
    }
    prove_tactics(game, &mut annotations, referee.job)?;
    Ok(annotations)
}

/// Some best moves of a position that was solved, though not all of its children were. The solver's
/// table usually still holds the move that proved the value.
fn some_best_moves<G: Solve + Notated>(
    referee: &mut Referee<G>,
    state: &G::State,
    value: Option<Verdict>,
) -> Result<MoveSet> {
    let mut best = MoveSet::EMPTY;
    for effort in [GLANCE, SECOND_LOOK] {
        for mv in referee.game.legal(state) {
            if referee.within(effort, |referee| referee.verdict_after(state, mv))? == value {
                best.insert(mv);
            }
        }
        if !best.is_empty() {
            break;
        }
    }
    Ok(best)
}
