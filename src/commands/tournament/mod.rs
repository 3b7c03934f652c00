//! Many players against each other, and their ratings.

mod anchor;

use std::path::Path;

use serde::Serialize;
use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::exact::Evidence;
use tttbench_core::message::{message, option_with};
use tttbench_core::stats::{PairResult, rate};
use tttbench_runner::arena::{Disqualified, MAX_PLAYERS, Pairing, Plan, Played, RunKind};
use tttbench_runner::spec::{PlayerSpec, Settings};

use super::build_player::Ladder;
use super::matches::{Computed, MatchOptions, MatchOutcome, MatchReport};
use super::measure::Method;
use super::player_list::{Purpose, entrants};
use super::shard::ShardData;
use super::{Conclusion, ForfeitCount, Header};
use crate::catalog::GameSpec;
use crate::commands::TimeLosses;
pub use anchor::Anchor;

#[derive(Serialize)]
pub struct TournamentReport {
    #[serde(flatten)]
    pub header: Header,
    pub method: Method,
    /// The weakest evidence among the exact matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    pub seed: Option<u64>,
    /// For each pairing.
    pub rounds: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<usize>,
    pub partial: bool,
    /// The player that met all the others, if they did not meet each other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<String>,
    /// The player whose rating is fixed; without one, the mean is 0.
    pub anchor: Option<String>,
    /// That rating, if the user gave it. Otherwise it is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor_elo: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_losses: Option<Vec<TimeLosses>>,
    /// Best first.
    pub standings: Vec<Standing>,
    pub matches: Vec<MatchOutcome>,
    pub disqualified: Vec<Disqualified>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardData>,
}

#[derive(Serialize)]
pub struct Standing {
    pub player: String,
    pub elo: f64,
    /// The ends of the rating's 95% interval.
    pub low: f64,
    pub high: f64,
    /// The mean of the player's scores against each opponent.
    pub score: f64,
    /// The same mean of its disc differences, in games that have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disc_difference: Option<f64>,
    /// The share of its games that it won, at tables that end in a ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_ratio: Option<f64>,
}

/// The players that are named and those of a list, or the game's ladder if there are none.
pub fn lineup(
    game: GameSpec,
    named: &[PlayerSpec],
    list: Option<&Path>,
    settings: &Settings,
    control: &Control,
) -> Result<Vec<PlayerSpec>> {
    let mut named = named.to_vec();
    if named.is_empty() && list.is_none() {
        named =
            game.run(Ladder, control)?.iter().map(|name| name.parse()).collect::<Result<_>>()?;
    }
    entrants(&named, list, Purpose::Tournament, game, settings, control)
}

/// Everyone against everyone, or `gauntlet` against everyone.
pub fn tournament(
    mut run: MatchOptions,
    gauntlet: Option<PlayerSpec>,
    anchor: Option<&Anchor>,
    control: &Control,
) -> Result<TournamentReport> {
    let kind = if gauntlet.is_some() { RunKind::Gauntlet } else { RunKind::Tournament };
    if let Some(mut host) = gauntlet {
        // The gauntlet player may be one of the listed players, named by its label.
        let is_host = |player: &PlayerSpec| player.label.eq_ignore_ascii_case(&host.label);
        let is_same =
            |&place: &usize| host.label == host.name || host.name == run.players[place].name;
        if let Some(place) = run.players.iter().position(is_host).filter(is_same) {
            host = run.players.remove(place);
        }
        run.players.insert(0, host);
    }
    if !(2..=MAX_PLAYERS).contains(&run.players.len()) {
        let players = run.players.len();
        let mut message =
            message!("a tournament has from 2 to {MAX_PLAYERS} players, not {players}");
        if players == 1 {
            message += message!("; {} reads a list of them", option_with("players", "FILE"));
        }
        refuse!(message);
    }
    PlayerSpec::number_repeats(&mut run.players);
    PlayerSpec::require_known_labels(&run.players)?;
    anchor
        .map(|anchor| anchor.place(run.players.iter().map(|it| it.label.as_str())))
        .transpose()?;
    let mut prepared = run.prepare(kind, control)?;
    if run.exact {
        return Ok(TournamentReport::exact(&prepared.plan, prepared.compute(control)?, anchor));
    }
    let played = prepared.play(control)?;
    Ok(TournamentReport::of_run(&prepared.plan, played, anchor))
}

impl TournamentReport {
    pub fn of_run(plan: &Plan, played: Played, anchor: Option<&Anchor>) -> Self {
        let report = |pairing: &Pairing| {
            let tally = &played.tallies[pairing.number as usize];
            (tally.total() > 0).then(|| MatchOutcome::sampled(plan, pairing, tally))
        };
        Self {
            seed: Some(plan.seed),
            rounds: Some(plan.rounds_in_share()),
            partial: played.interrupted,
            shard: ShardData::of(plan, played.clone()),
            ..Self::new(plan, Method::Sampled, &played.disqualified, anchor, &report)
        }
    }

    fn exact(
        plan: &Plan,
        Computed { odds, disqualified, interrupted }: Computed,
        anchor: Option<&Anchor>,
    ) -> Self {
        let report = |pairing: &Pairing| {
            Some(MatchReport::exact(plan, pairing, odds[pairing.number as usize].as_ref()?).into())
        };
        Self {
            partial: interrupted,
            ..Self::new(plan, Method::Exact, &disqualified, anchor, &report)
        }
    }

    fn new(
        plan: &Plan,
        method: Method,
        disqualified: &[Disqualified],
        given: Option<&Anchor>,
        report: &dyn Fn(&Pairing) -> Option<MatchOutcome>,
    ) -> Self {
        let (mut rated, mut evidence, mut matches) = (Vec::new(), Vec::new(), Vec::new());
        for pairing in plan.pairings() {
            let Some(report) = report(&pairing) else { continue };
            for pair in report.pair_results() {
                let players = pair.players.map(|place| pairing.lineup[place]);
                if !players.iter().any(|&player| plan.is_out(player, disqualified)) {
                    let players = players.map(|player| place_of(&mut rated, player));
                    evidence.push(PairResult { players, ..pair });
                }
            }
            matches.push(report);
        }
        let labels = Vec::from_iter(rated.iter().map(|&player| plan.players[player].label.clone()));
        // A player that was disqualified has no rating to fix.
        let given =
            given.and_then(|it| Some((it.place(labels.iter().map(String::as_str)).ok()?, it.elo)));
        let (given, anchor_elo) = given.unzip();
        let anchor = given.or_else(|| rated.iter().position(|&player| plan.players[player].random));
        let shifted = |elos: [f64; 3]| elos.map(|elo| elo + anchor_elo.unwrap_or(0.0));
        let ratings = rate(rated.len(), &evidence, anchor).into_iter().map(shifted).enumerate();
        let on_time =
            Vec::from_iter(matches.iter().filter_map(|it| it.ending().time_losses.clone()));
        let time_losses = (!on_time.is_empty()).then(|| {
            TimeLosses::sum(on_time.into_iter().flatten().map(|it| (it.player, it.count)))
        });
        let mut standings = Vec::from_iter(ratings.map(|(place, [low, elo, high])| Standing {
            player: labels[place].clone(),
            elo,
            low,
            high,
            score: mean_score(place, &evidence),
            disc_difference: disc_difference(place, &labels, &matches),
            win_ratio: win_ratio(&labels[place], &matches),
        }));
        // Equal players stay in the order named, whatever the last digits of the fit say.
        standings.sort_by_key(|standing| (-standing.elo * 1e4).round() as i64);
        Self {
            header: Header::new("tournament", &plan.game),
            method,
            evidence: matches.iter().filter_map(|report| report.two_sided()?.evidence).min(),
            seed: None,
            rounds: None,
            seats: plan.seats,
            partial: false,
            gauntlet: (plan.command == RunKind::Gauntlet).then(|| plan.players[0].label.clone()),
            anchor: anchor.map(|place| labels[place].clone()),
            anchor_elo,
            time_losses,
            standings,
            matches,
            disqualified: disqualified.to_vec(),
            shard: None,
        }
    }

    pub fn forfeits(&self) -> Vec<ForfeitCount> {
        ForfeitCount::sum(self.matches.iter().flat_map(|report| report.ending().forfeits.clone()))
    }

    /// Reports each kind of forfeit once, and each disqualification.
    pub fn conclusion(&self) -> Conclusion {
        let mut complaints = Vec::from_iter(self.forfeits().iter().map(ForfeitCount::complaint));
        let complaint = |out: &Disqualified| message!("disqualified: {}", &out.reason);
        complaints.extend(self.disqualified.iter().map(complaint));
        let has_fault = |report: &MatchOutcome| report.ending().conclusion().has_bot_fault;
        let has_bot_fault = self.matches.iter().any(has_fault) || !self.disqualified.is_empty();
        Conclusion { complaints, has_bot_fault, was_interrupted: self.partial, findings: vec![] }
    }
}

/// A player's place among those that are rated, who are added as they appear.
fn place_of(rated: &mut Vec<usize>, player: usize) -> usize {
    rated.iter().position(|&known| known == player).unwrap_or_else(|| {
        rated.push(player);
        rated.len() - 1
    })
}

fn win_ratio(player: &str, matches: &[MatchOutcome]) -> Option<f64> {
    let (mut wins, mut games) = (0, 0);
    for report in matches {
        if let MatchOutcome::Ranked(table) = report
            && let Some(row) = table.standings.iter().find(|row| row.player == player)
        {
            (wins, games) = (wins + row.ranks[0], games + table.games);
        }
    }
    (games > 0).then(|| wins as f64 / games as f64)
}

/// The mean over the pairings that a player had with other rated players.
fn disc_difference(place: usize, rated: &[String], matches: &[MatchOutcome]) -> Option<f64> {
    let leads = Vec::from_iter(matches.iter().filter_map(|report| {
        let report = report.two_sided()?;
        let side = report.players.iter().position(|player| *player == rated[place])?;
        let lead = report.disc_difference.filter(|_| rated.contains(&report.players[1 - side]))?;
        Some([lead, -lead][side])
    }));
    (!leads.is_empty()).then(|| leads.iter().sum::<f64>() / leads.len() as f64)
}

fn mean_score(place: usize, evidence: &[PairResult]) -> f64 {
    let scores = Vec::from_iter(evidence.iter().filter_map(|pair| {
        let side = pair.players.iter().position(|&player| player == place)?;
        Some([pair.score.mean, 1.0 - pair.score.mean][side])
    }));
    scores.iter().sum::<f64>() / scores.len() as f64
}
