//! The player plays out a won position against the most stubborn defence.

use rayon::prelude::*;

use super::{Posed, TacticalSample, blamed};
use crate::any_game::AnyGame;
use crate::audit::setup::Audit;
use crate::audit::tactics_report::Trial;
use crate::error::Result;
use crate::game::{Move, MoveSet, Policy, Start, Status, Verdict};
use crate::rng::{Purpose, Stream};
use crate::search::mistake::Mistake;
use crate::search::threats::{LONGEST, Threat, ThreatSearch};

/// The player may win by quiet moves too, but has failed after more turns than this in a row
/// without a win by threats.
const QUIET_TURNS: u8 = 3;
/// The defender's search: how far, and with how many nodes for a move.
const HORIZON: u8 = 2 * LONGEST;
const NODES: u64 = 20_000;
/// What `expert` gets for choosing among the moves that stop all threats.
const MILLISECONDS: u64 = 1;

/// Asks about some positions, after that many earlier questions. An answer is `None` if the audit
/// has ended.
pub type Ask<'a> = dyn Fn(&[&Start<AnyGame>], u64) -> Result<Vec<Option<Policy>>> + 'a;

struct Attack<'a> {
    posed: &'a Posed,
    now: Start<AnyGame>,
    /// The last position in which the player had a proved win, its length, and the move made there.
    last_win: (Start<AnyGame>, u8, MoveSet),
    quiet_turns: u8,
    picks: Stream,
    has_won: Option<bool>,
}

impl Audit<'_> {
    /// Plays all attacks side by side, a move at a time, so that a network gets whole batches.
    pub(super) fn attacks(
        &self,
        tactics: &TacticalSample,
        seed: u64,
        ask: &Ask,
    ) -> Result<Vec<Trial>> {
        let mut attacks =
            Vec::from_iter((0..).zip(&tactics.attacks).map(|(number, posed)| Attack {
                posed,
                now: posed.start.clone(),
                last_win: (posed.start.clone(), posed.problem.length, MoveSet::EMPTY),
                quiet_turns: 0,
                picks: Stream::new(seed, Purpose::Sample, number).branch(4),
                has_won: None,
            }));
        let mut asked = 0;
        loop {
            let open = Vec::from_iter(attacks.iter_mut().filter(|it| it.has_won.is_none()));
            let answers = ask(&Vec::from_iter(open.iter().map(|it| &it.now)), asked)?;
            let Some(answers) = answers.into_iter().collect::<Option<Vec<_>>>() else { break };
            if answers.is_empty() || self.control.is_stopped() {
                break;
            }
            asked += answers.len() as u64;
            let play = |(attack, answer): (&mut Attack, Policy)| {
                attack.has_won = self.play_on(attack, &answer, tactics.search.clone());
            };
            self.control.install(|| open.into_par_iter().zip(answers).for_each(play))?;
        }
        let trial = |attack: &Attack| self.ending(attack, tactics.search.clone());
        self.control.install(|| attacks.par_iter().filter_map(trial).collect())
    }

    /// Makes the player's move and the defence. Says whether the player has won, once that is known.
    fn play_on(&self, it: &mut Attack, answer: &Policy, mut search: ThreatSearch) -> Option<bool> {
        let (game, attacker) = (self.game, self.game.mover(&it.now.state));
        let Some(mv) = answer.pick(it.picks.draw(it.now.move_number(game) as u64)) else {
            it.last_win.2 = MoveSet::EMPTY;
            return Some(false);
        };
        if it.quiet_turns == 0 {
            it.last_win.2 = MoveSet::only(mv);
        }
        it.now.play(game, mv);
        if let Status::Over(outcome) = game.status(&it.now.state) {
            return Some(outcome.winner() == Some(attacker));
        }
        search.set_up(&game.picture(&it.now.state), 1 - attacker, NODES);
        if search.threat(1 - attacker, 1..=LONGEST).win().is_some() {
            return Some(false);
        }
        let (reply, threat) = self.reply(&it.now, &mut search)?;
        it.now.play(game, reply);
        match threat.win() {
            Some(length) => {
                (it.last_win, it.quiet_turns) = ((it.now.clone(), length, MoveSet::EMPTY), 0)
            }
            None => it.quiet_turns += 1,
        }
        (it.quiet_turns > QUIET_TURNS || game.legal(&it.now.state).is_empty()).then_some(false)
    }

    /// The most stubborn defence, with the attacker's threat after it.
    fn reply(&self, at: &Start<AnyGame>, search: &mut ThreatSearch) -> Option<(Move, Threat)> {
        let (game, stubborn) = (self.game, search.most_stubborn_defence(HORIZON, NODES)?);
        if stubborn.1.win().is_some() {
            return Some(stubborn);
        }
        let advice = game.expert_advice(&at.state, MILLISECONDS, self.control);
        let advised = advice.and_then(|moves| moves.first()).map(|mv| {
            search.allow(NODES);
            (mv, search.after(Some(mv), |it| it.threat(1 - game.mover(&at.state), 1..=HORIZON)))
        });
        advised.filter(|(_, threat)| threat.win().is_none()).or(Some(stubborn))
    }

    fn ending(&self, attack: &Attack, mut search: ThreatSearch) -> Option<Trial> {
        let (has_won, (at, length, played)) = (attack.has_won?, &attack.last_win);
        search.set_up(&self.game.picture(&at.state), self.game.mover(&at.state), 10 * NODES);
        let mut case = self.case(at, [played.clone(), search.winning_moves(*length).into()]);
        case.value = Some(Verdict::Win);
        let missed = (!has_won && !played.is_empty()).then_some(*length);
        let case = blamed(case, missed, [Mistake::MissedWin, Mistake::MissedWinByThreats]);
        Some(self.trial(attack.posed, has_won.into(), case))
    }
}
