//! Plays a plan from its first pairing to its last.

use std::ops::ControlFlow::{self, Break, Continue};

use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_core::message::message;
use tttbench_core::text::printable;

use super::record::{Record, Replayed};
use super::{
    Batch, Detail, Disqualified, MatchSetup, Pairing, Plan, Round, RunKind, Tally, Trace, schedule,
};

/// A player that forfeits this many games before it has finished one is disqualified.
const MAX_FIRST_FORFEITS: u8 = 3;
/// A sequential test gives up once each distinct round has been repeated about this often.
const MAX_REPEATS: u64 = 200;
/// Up to this many rounds, playing is quicker than compiling the policies, which a tournament would
/// do for each pairing.
const FEW_ROUNDS: u64 = 64;

/// What a run has played.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// One for each pairing of the schedule.
    pub tallies: Vec<Tally>,
    pub disqualified: Vec<Disqualified>,
    pub interrupted: bool,
    /// The path of the sequential test, if there is one.
    pub trace: Trace,
}

impl Disqualified {
    /// In a tournament, a bot's failure disqualifies only that bot. Other errors are returned.
    pub fn for_error(error: Error, plan: &Plan) -> Result<Self> {
        let cannot_play = error.kind() == ErrorKind::Bot || error.is_unreadable();
        match error.player() {
            Some(player) if cannot_play && plan.command != RunKind::Match => {
                Ok(Self { player: player.to_owned(), reason: error.message().clone() })
            }
            _ => Err(error),
        }
    }
}

/// Plays the plan, after taking from the record whatever it already holds.
pub fn play(
    setup: &dyn MatchSetup,
    plan: &Plan,
    record: Option<Record>,
    control: &Control,
) -> Result<Played> {
    let (pairings, share) = (plan.pairings(), plan.share());
    let played = Played { tallies: vec![Tally::default(); pairings.len()], ..Played::default() };
    let mut session =
        Session { setup, plan, record, played, first_forfeits: vec![Some(0); plan.players.len()] };
    control.progress().begin("rounds", Some((share.end - share.start) * pairings.len() as u64));
    for pairing in pairings {
        session.finish_pairing(pairing, control)?;
    }
    // A bot may write its files as it ends.
    setup.dismiss_all_but(&[]);
    if let Some(record) = session.record {
        record.finish(session.played.interrupted)?;
    }
    Ok(session.played)
}

struct Session<'a> {
    setup: &'a dyn MatchSetup,
    plan: &'a Plan,
    record: Option<Record>,
    played: Played,
    /// For each player, the games that it has forfeited, until it finishes one.
    first_forfeits: Vec<Option<u8>>,
}

impl Session<'_> {
    /// Plays a pairing, and resumes it after a disqualification if it is still playable.
    fn finish_pairing(&mut self, mut pairing: Pairing, control: &Control) -> Result<()> {
        while !self.played.interrupted && self.plan.is_playable(&pairing, &self.played.disqualified)
        {
            let already_out = self.played.disqualified.len();
            let is_out = |&player: &usize| self.plan.is_out(player, &self.played.disqualified);
            pairing.absent = pairing.lineup.iter().copied().filter(is_out).collect();
            pairing.absent.iter().for_each(|&player| self.first_forfeits[player] = None);
            self.setup.dismiss_all_but(&pairing.lineup);
            match self.play_pairing(&pairing, control) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    self.played.interrupted = true
                }
                Err(error) => {
                    let out = Disqualified::for_error(error, self.plan)?;
                    if let Some(record) = &mut self.record {
                        record.write_disqualified(&out)?;
                    }
                    self.played.disqualified.push(out);
                }
            }
            if self.played.disqualified.len() == already_out {
                break;
            }
        }
        Ok(())
    }

    fn play_pairing(&mut self, pairing: &Pairing, control: &Control) -> Result<()> {
        let mut rounds = self.plan.share();
        rounds.start += self.played.tallies[pairing.number as usize].total();
        let mut round = Round::default();
        while let (false, Some(record)) = (rounds.is_empty(), &mut self.record) {
            control.proceed()?;
            match record.replay(pairing, rounds.start, &mut round)? {
                Replayed::End => break,
                Replayed::Round => rounds.start += 1,
                Replayed::Disqualified(out) => {
                    self.played.disqualified.push(out);
                    return Ok(());
                }
            }
            control.progress().advance(1);
            if self.take_round(pairing, &round).is_break() {
                return Ok(());
            }
        }
        let has_external = self.setup.has_external(&pairing.lineup);
        let is_short = self.plan.command != RunKind::Match && self.plan.rounds <= FEW_ROUNDS;
        let by_round =
            has_external || is_short || self.record.is_some() || self.plan.sprt.is_some();
        let runner =
            self.setup.runner(pairing, if by_round { Detail::Games } else { Detail::Totals })?;
        let is_thread_safe = self.setup.is_thread_safe(&pairing.lineup);
        schedule::run(&*runner, rounds, is_thread_safe, control, &mut |batch| {
            self.take_batch(pairing, batch)
        })
    }

    fn take_batch(&mut self, pairing: &Pairing, batch: Batch) -> Result<ControlFlow<()>> {
        if batch.rounds.is_empty() {
            self.played.tallies[pairing.number as usize].merge(batch.tally);
            return Ok(Continue(()));
        }
        let last = batch.rounds.iter().position(|round| self.take_round(pairing, round).is_break());
        if let Some(record) = &mut self.record {
            let taken = last.map_or(batch.rounds.len(), |last| last + 1);
            record.write_rounds(self.setup, pairing, &batch.rounds[..taken])?;
        }
        Ok(if last.is_some() { Break(()) } else { Continue(()) })
    }

    /// Counts a round, and says whether the pairing should go on.
    fn take_round(&mut self, pairing: &Pairing, round: &Round) -> ControlFlow<()> {
        let tally = &mut self.played.tallies[pairing.number as usize];
        tally.add(round);
        let is_settled = self.plan.sprt.is_some_and(|test| {
            let samples = tally.samples();
            let llr = test.llr(&samples.by_score());
            self.played.trace.note(tally.rounds.total(), llr);
            test.decision(llr).is_some() || tally.rounds.total() > samples.total() * MAX_REPEATS
        });
        let already_out = self.played.disqualified.len();
        if !self.plan.allow_forfeits {
            self.watch_first_games(pairing, round);
        }
        let has_disqualified = self.played.disqualified.len() > already_out;
        if is_settled || has_disqualified { Break(()) } else { Continue(()) }
    }

    fn watch_first_games(&mut self, pairing: &Pairing, round: &Round) {
        for game in &round.games {
            for (seat, &place) in game.seating[..pairing.lineup.len()].iter().enumerate() {
                let player = pairing.lineup[usize::from(place)];
                let forfeit = game
                    .forfeits
                    .iter()
                    .find(|forfeit| forfeit.0 == seat && !forfeit.1.is_on_time());
                let count = &mut self.first_forfeits[player];
                *count = count.filter(|_| forfeit.is_some()).map(|count| count + 1);
                if let (Some(MAX_FIRST_FORFEITS), Some((_, forfeit))) = (*count, forfeit) {
                    let player = self.plan.players[player].label.clone();
                    let (name, why) = (printable(&player), &forfeit.reason);
                    let reason = message!("{name} forfeited its first three games ({why})");
                    self.played.disqualified.push(Disqualified { player, reason });
                }
            }
        }
    }
}
