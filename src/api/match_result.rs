//! What a match found.

use serde::Serialize;

use super::Header;
use crate::arena::{Pairing, Tally, Venue};
use crate::catalog::GameSpec;
use crate::game::Verdict;
use crate::stats::{Elo, Interval};

/// The result of a [`Match`](crate::Match), seen from its first-named player.
#[derive(Clone, Debug)]
pub struct MatchResult(pub(crate) MatchReport);

impl MatchResult {
    /// The points for each game, a draw being half of one. `None` if no round was finished.
    pub fn score(&self) -> Option<f64> {
        self.0.score
    }

    pub(crate) fn sampled(
        game: GameSpec,
        venue: &dyn Venue,
        pairing: &Pairing,
        seed: u64,
        tally: &Tally,
        partial: bool,
    ) -> Self {
        let (rounds, samples) = (tally.rounds.total(), tally.samples());
        let count = Sides::from_fn(|seats, verdict| {
            seats.iter().map(|&seat| tally.rounds.games(seat, verdict)).sum()
        });
        let ratio = Sides::from_fn(|seats, verdict| {
            let games: u64 = seats.iter().map(|&seat| tally.rounds.games(seat, verdict)).sum();
            games as f64 / (rounds.max(1) * seats.len() as u64) as f64
        });
        let interval = Interval::of(&samples.by_score());
        Self(MatchReport {
            header: Header::new("match", game),
            players: [0, 1].map(|place| venue.label(pairing.lineup[place]).to_owned()),
            sides: [0, 1].map(|seat| venue.seat_name(seat)),
            method: "sampled",
            seed,
            rounds,
            samples: samples.total(),
            partial,
            count,
            ratio,
            pairs: tally.rounds.by_score(),
            score: interval.map(|interval| interval.mean),
            score_interval: interval.map(|interval| [interval.low, interval.high]),
            elo: interval.map(Elo::from).unwrap_or_default(),
            los: interval.and_then(|interval| interval.superiority),
            forfeits: Vec::new(),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct MatchReport {
    #[serde(flatten)]
    pub header: Header,
    pub players: [String; 2],
    #[serde(skip)]
    pub sides: [&'static str; 2],
    pub method: &'static str,
    pub seed: u64,
    pub rounds: u64,
    /// The rounds that the statistics rest on: repeats between players that never vary count once.
    pub samples: u64,
    pub partial: bool,
    pub count: Sides<u64>,
    pub ratio: Sides<f64>,
    pub pairs: [u64; 5],
    pub score: Option<f64>,
    pub score_interval: Option<[f64; 2]>,
    pub elo: Elo,
    /// The likelihood of superiority.
    pub los: Option<f64>,
    pub forfeits: Vec<()>,
}

/// The games as first mover, as second, and both.
#[derive(Clone, Debug, Serialize)]
pub struct Sides<T> {
    pub first: Split<T>,
    pub second: Split<T>,
    pub total: Split<T>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Split<T> {
    pub win: T,
    pub lose: T,
    pub draw: T,
}

impl<T> Sides<T> {
    fn from_fn(cell: impl Fn(&[usize], Verdict) -> T) -> Self {
        let row = |seats| Split {
            win: cell(seats, Verdict::Win),
            lose: cell(seats, Verdict::Loss),
            draw: cell(seats, Verdict::Draw),
        };
        Self { first: row(&[0]), second: row(&[1]), total: row(&[0, 1]) }
    }

    pub fn rows(&self) -> [[&T; 3]; 3] {
        [&self.first, &self.second, &self.total].map(|row| [&row.win, &row.lose, &row.draw])
    }
}
