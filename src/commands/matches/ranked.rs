//! What a match found in a game that ranks a table of players.

use serde::Serialize;
use tttbench_core::stats::{Interval, PairResult};
use tttbench_runner::arena::{Pairing, Placings, Plan, Tally};

use super::Ending;
use crate::commands::Header;
use crate::commands::measure::Method;

#[derive(Clone, Debug, Serialize)]
pub struct RankedReport {
    #[serde(flatten)]
    pub header: Header,
    pub players: Vec<String>,
    #[serde(skip)]
    pub sides: Vec<String>,
    pub method: Method,
    pub seed: u64,
    pub rounds: u64,
    pub games: u64,
    /// In the order named.
    pub standings: Vec<RankedStanding>,
    pub wins_by_seat: Vec<u64>,
    #[serde(flatten)]
    pub ending: Ending,
}

/// The shares and means are `None` if no round was finished.
#[derive(Clone, Debug, Serialize)]
pub struct RankedStanding {
    pub player: String,
    pub win_ratio: Option<f64>,
    pub win_interval: Option<[f64; 2]>,
    pub mean_rank: Option<f64>,
    pub mean_calls: Option<f64>,
    /// Games by the rank in which they ended, the best first.
    pub ranks: Vec<u64>,
    pub wins_by_seat: Vec<u64>,
    #[serde(skip)]
    pub wins: Option<Interval>,
    /// This player's share of games finished ahead of each player of the table.
    #[serde(skip)]
    pub ahead_of: Vec<Option<Interval>>,
}

impl RankedReport {
    pub fn new(plan: &Plan, pairing: &Pairing, tally: &Tally) -> Self {
        let (seats, rounds) = (pairing.lineup.len(), tally.total());
        let players =
            Vec::from_iter(pairing.lineup.iter().map(|&at| plan.players[at].label.clone()));
        let standings = Vec::from_iter(players.iter().enumerate().map(|(place, player)| {
            let placings = tally.ranks.0.get(place).copied().unwrap_or_default();
            RankedStanding::new(player, &placings, seats)
        }));
        let wins_from = |seat: usize| standings.iter().map(|row| row.wins_by_seat[seat]).sum();
        Self {
            header: Header::new("match", &plan.game),
            players,
            sides: plan.sides.clone(),
            method: Method::Sampled,
            seed: plan.seed,
            rounds,
            games: rounds * seats as u64,
            wins_by_seat: (0..seats).map(wins_from).collect(),
            standings,
            ending: Ending::new(plan, pairing, tally),
        }
    }

    /// Each game as a result between every two of its players, won by the one that finished first.
    pub fn pair_results(&self) -> Vec<PairResult> {
        let seats = self.players.len();
        // Those results are not independent. When equal players finish in a random order, the sum
        // of one player's varies (seats + 1) / 3 times as much as if they were.
        let widening = ((seats + 1) as f64 / 3.0).sqrt();
        let evidence = |players @ [one, other]: [usize; 2]| {
            let score = self.standings[one].ahead_of[other]?;
            let [low, high] = [score.low, score.high]
                .map(|end| (score.mean + (end - score.mean) * widening).clamp(0.0, 1.0));
            let score = Interval { low, high, ..score };
            Some(PairResult { players, rounds: self.games as f64 / 2.0, score })
        };
        let pairs = (0..seats).flat_map(|one| (one + 1..seats).map(move |other| [one, other]));
        pairs.filter_map(evidence).collect()
    }
}

impl RankedStanding {
    fn new(player: &str, placings: &Placings, seats: usize) -> Self {
        let ranks = placings.games_by_place[..seats].to_vec();
        let games: u64 = ranks.iter().sum();
        let mean = |total: u64| (games > 0).then(|| total as f64 / games as f64);
        let wins = Interval::of(&placings.rounds_by_wins[..=seats]);
        let ahead_of = placings.rounds_ahead_of[..seats].iter();
        Self {
            player: player.to_owned(),
            win_ratio: mean(ranks[0]),
            win_interval: wins.map(|wins| [wins.low, wins.high]),
            mean_rank: mean(ranks.iter().zip(1..).map(|(games, rank)| games * rank).sum()),
            mean_calls: mean(placings.moves),
            ranks,
            wins_by_seat: placings.wins_by_seat[..seats].to_vec(),
            wins,
            ahead_of: ahead_of.map(|rounds| Interval::of(&rounds[..=seats])).collect(),
        }
    }
}
