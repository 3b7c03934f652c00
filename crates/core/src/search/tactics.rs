//! Values and mistakes that short forced wins prove, for the moves that no solver reached.

use super::annotation::{Annotation, ForcedWin};
use super::forced_win::{WinSearch, Wins};
use super::mistake::Mistake;
use super::solve::Solve;
use crate::control::Control;
use crate::error::Result;
use crate::game::{MoveSet, Verdict};
use crate::notation::Notated;

/// Works from the end, since a position that is lost after every move proves the one before it won.
pub fn prove_tactics<G: Solve + Notated>(
    game: &G,
    annotations: &mut [Annotation<G>],
    job: &Control,
) -> Result<()> {
    let mut search = WinSearch::new(game);
    if let Some(last) = annotations.last_mut().filter(|last| last.after.is_none()) {
        let end = game.after(&last.state, last.mv);
        last.after =
            search.threat(&end, game.mover(&end)).win().map(|_| last.for_mover(Verdict::Win));
    }
    for index in (0..annotations.len()).rev() {
        let [it, later @ ..] = &mut annotations[index..] else { continue };
        it.after = it
            .after
            .or(later.first().and_then(|reply| reply.before).map(|next| it.for_mover(next)));
        if it.before.is_none() || it.before != it.after && it.best.is_none() {
            job.proceed()?;
            examine(game, &mut search, it, later.first());
        }
    }
    // Every move keeps a lost position lost, which gives the values of later ones.
    let mut value = None;
    for it in annotations {
        if it.before.is_none() && value.is_some() {
            // The moves in `proved_better` were only proved to stop one win, and not to keep this
            // value.
            (it.before, it.forced_win, it.proved_better) = (value, None, MoveSet::EMPTY);
        }
        it.after = it.after.or(it.before.filter(|&before| before == Verdict::Loss));
        value = it.after.map(|after| it.for_mover(after));
    }
    Ok(())
}

fn examine<G: Solve + Notated>(
    game: &G,
    search: &mut WinSearch<G>,
    it: &mut Annotation<G>,
    reply: Option<&Annotation<G>>,
) {
    let (mover, next) = (game.mover(&it.state), game.after(&it.state, it.mv));
    let is_only_move = game.legal(&it.state).is_single();
    if it.after == Some(Verdict::Win) || it.after.is_some() && is_only_move {
        it.before = it.after;
    } else if let own = search.threat(&it.state, mover)
        && let Some(moves) = own.win()
    {
        it.before = Some(Verdict::Win);
        if is_only_move {
            it.after = it.before;
        } else if it.after.is_none() {
            // If the mover has a win again after a reply that is not a known mistake, this move may
            // just have begun a longer win.
            let may_still_win = reply.is_some_and(|reply| {
                reply.after.map(|after| it.for_mover(after)) == Some(Verdict::Win)
                    && reply.mistake().is_none()
            });
            let left = search.threat(&next, mover);
            it.after = left.win().and(it.before);
            let is_missed = |&&wins: &&Wins| !may_still_win && left.rules_out(wins, moves - 1);
            let kinds = [Mistake::MissedForcedWin, Mistake::MissedWinByThreats];
            let missed = own.kinds().iter().find(is_missed);
            it.forced_win = missed.map(|&wins| ForcedWin { kind: kinds[wins as usize], moves });
        }
        if it.mistake().is_some() {
            it.proved_better = &it.proved_better | search.winning_moves(&it.state, moves);
        }
    } else if it.before.is_none() && it.after == Some(Verdict::Loss) {
        let allowed = search.threat(&next, 1 - mover);
        let mut open = search
            .threats_after(&it.state)
            .filter(|(mv, left)| *mv != it.mv && left.win().is_none());
        let Some(first) = open.next() else { return it.before = Some(Verdict::Loss) };
        let Some(moves) = allowed.win() else { return };
        let open = Vec::from_iter(std::iter::once(first).chain(open));
        let kinds = [Mistake::AllowedForcedWin, Mistake::AllowedWinByThreats];
        for &wins in allowed.kinds() {
            let defences = open.iter().filter(|(_, left)| left.rules_out(wins, moves));
            it.proved_better = defences.map(|&(mv, _)| mv).collect();
            if !it.proved_better.is_empty() {
                return it.forced_win = Some(ForcedWin { kind: kinds[wins as usize], moves });
            }
        }
    }
}
