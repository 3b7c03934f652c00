//! Finds the values of a game's moves, as far as a referee can.

use super::annotation::Annotation;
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
