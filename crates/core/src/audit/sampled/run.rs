//! The steps of a sampled audit, in order.

use super::asking::SeededQuery;
use super::losses::MAX_LOSS_SEARCHES;
use super::position::Sample;
use crate::any_game::AnyGame;
use crate::audit::answer::Answer;
use crate::audit::comparison::{Comparison, Other};
use crate::audit::findings::{Coverage, Findings, Inquiry};
use crate::audit::sample_report::{ReferencePlayer, SampleSource};
use crate::audit::setup::Audit;
use crate::error::Result;
use crate::exact::{Method, until_asked_fairly};
use crate::players::PlayerFactory;
use crate::search::referee::QUICK_TABLE_BYTES;

/// Roughly the memory of a sampled position and its answers, not counting its moves.
const BYTES_PER_POSITION: usize = 500;

impl Audit<'_> {
    /// Roughly the memory that an audit of a sample of this size takes.
    pub fn sample_bytes(&self, size: u64, threads: usize) -> u64 {
        size * (BYTES_PER_POSITION + 10 * self.game.all_moves().len()) as u64
            + QUICK_TABLE_BYTES * threads.max(MAX_LOSS_SEARCHES) as u64
    }

    /// Grades the answers on `sample`, and searches for a loss with at most `questions` more. A
    /// player that needs its own games gets as many positions from those instead.
    pub fn of_sample(
        &self,
        sample: &Sample,
        player: &PlayerFactory<AnyGame>,
        rival: Option<&PlayerFactory<AnyGame>>,
        questions: u64,
    ) -> Result<Findings> {
        let players = Vec::from_iter(rival.into_iter().chain([player]));
        until_asked_fairly(&players, || self.try_sample(sample, player, rival, questions))
    }

    fn try_sample(
        &self,
        sample: &Sample,
        player: &PlayerFactory<AnyGame>,
        rival: Option<&PlayerFactory<AnyGame>>,
        questions: u64,
    ) -> Result<Findings> {
        let (game, seed, max_cases) = (self.game, sample.seed, self.listing.max_cases);
        let practice = SeededQuery::new(self, player, seed);
        let (own, size) = (SeededQuery::new(self, player, seed), sample.positions.len());
        let (mut policies, mut sides) = (None, None);
        let own_games = if player.plays_whole_games() {
            let games = self.whole_games(&own, size, questions)?;
            (policies, sides) = (Some(games.policies), Some(games.sides));
            Some(Sample::new(SampleSource::Played, seed, games.positions))
        } else if practice.query.needs_own_games(self.sides.seats())? {
            let positions = self.drawn_positions(size, seed, Some(&practice))?;
            Some(Sample::new(SampleSource::Drawn, seed, positions))
        } else {
            None
        };
        let sample = own_games.as_ref().unwrap_or(sample);

        let policies = policies.map_or_else(|| sample.ask(&own), Ok)?;
        let answers = sample.answers(game, &policies);
        let (mut report, mut grades) = self.graded(sample, &answers);
        if player.capabilities.is_network {
            let value = self.value_head(player, Some(&sample.positions), seed)?;
            grades.add_network(game, answers.iter().cloned(), value);
        }
        if self.listing.with_snapshot {
            grades.keep(game, answers.iter().cloned(), sample.tactics.is_none());
        }
        let compare = |other_at: &dyn Fn(&Answer) -> Option<Other>| {
            Comparison::of(game, answers.iter().cloned(), other_at, false, max_cases)
        };
        let mut comparison = self.baseline.map(|saved| compare(&|it| saved.at(game, it)));
        if let Some(comparison) = &mut comparison {
            own.query.unless_cut_short(own.retry_new_blunders(comparison, &sample.positions))?;
        }
        let sides = sides.map_or_else(|| self.search_for_losses(&own, questions), Ok)?;
        let rival = rival.map(|rival| SeededQuery::new(self, rival, seed));
        if let Some(rival) = &rival {
            let others = sample.ask(rival)?;
            comparison =
                Some(compare(&|it| Some(Other::new(others[it.index].as_ref()?, &it.right))));
        }
        if let Some(tactics) = &sample.tactics {
            let trials = self.trials(tactics, &own)?;
            let others = rival.as_ref().map(|rival| self.trials(tactics, rival)).transpose()?;
            if let Some(comparison) = &mut comparison {
                let saved = self.baseline.filter(|_| others.is_none());
                comparison.grade_by(&trials, &others.unwrap_or_default(), saved, max_cases);
            }
            if self.listing.with_snapshot {
                grades.chances = trials.iter().map(|it| (it.board.clone(), it.chance)).collect();
            }
            grades.blunders.add(&trials, self.listing.max_blunders);
            let graded = tactics.report(&trials, max_cases);
            (grades.accuracy, report.tactics) = (graded.accuracy, Some(graded));
        }
        let inquiry = |asked: &SeededQuery| Inquiry::new(&asked.query, Method::Sampled, None);
        let (player, rival) = (inquiry(&own), rival.as_ref().map(inquiry));
        Ok(Findings {
            coverage: Coverage::Sample(report),
            player,
            rival,
            sides,
            grades,
            comparison,
        })
    }

    /// Has `player` answer the sample too, for reports to show beside the audited one.
    pub fn add_reference_player(
        &self,
        sample: &mut Sample,
        player: &PlayerFactory<AnyGame>,
    ) -> Result<()> {
        let query = SeededQuery::new(self, player, sample.seed);
        let policies = sample.ask(&query)?;
        let (mut report, grades) = self.graded(sample, &sample.answers(self.game, &policies));
        if let Some(tactics) = &sample.tactics {
            report.tactics = Some(tactics.report(&self.trials(tactics, &query)?, 0));
        }
        self.control.proceed()?;
        let accuracy = report.tactics.as_ref().map_or(grades.accuracy, |it| it.accuracy);
        let player = player.label.clone();
        sample.reference_players.push(ReferencePlayer { player, accuracy, sample: report });
        Ok(())
    }
}
