//! The running totals of a table whose games end in a ranking.

use tttbench_core::game::{MAX_MOVES_PER_SEAT, MAX_SEATS};

use super::Round;

/// Counts of rounds, indexed by how many of a round's games went a given way.
type Histogram = [u64; MAX_SEATS + 1];

/// One for each player of the lineup, or none before the first round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranks(pub Vec<Placings>);

/// How one player did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placings {
    pub rounds_by_wins: Histogram,
    /// For each rival in the lineup, rounds by the number of games in which this player finished
    /// ahead of that rival.
    pub rounds_ahead_of: [Histogram; MAX_SEATS],
    pub games_by_place: [u64; MAX_SEATS],
    pub wins_by_seat: [u64; MAX_SEATS],
    pub moves: u64,
}

impl Ranks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rounds(&self) -> u64 {
        let rounds = self.0.first().into_iter().flat_map(|player| player.rounds_by_wins);
        rounds.fold(0, u64::saturating_add)
    }

    pub fn add(&mut self, round: &Round) {
        let seats = round.games.len();
        self.0.resize(seats, Placings::default());
        let (mut wins, mut ahead) = ([0; MAX_SEATS], [[0; MAX_SEATS]; MAX_SEATS]);
        for game in &round.games {
            let seated =
                || game.seating[..seats].iter().map(|&at| usize::from(at)).zip(game.outcome.places);
            for (seat, (player, place)) in seated().enumerate() {
                let placings = &mut self.0[player];
                placings.games_by_place[usize::from(place)] += 1;
                placings.wins_by_seat[seat] += u64::from(place == 0);
                placings.moves += u64::from(game.moves_by_seat[seat]);
                wins[player] += usize::from(place == 0);
                seated().for_each(|(rival, its)| ahead[player][rival] += usize::from(place < its));
            }
        }
        for (player, placings) in self.0.iter_mut().enumerate() {
            placings.rounds_by_wins[wins[player]] += 1;
            for (rounds, games) in placings.rounds_ahead_of.iter_mut().zip(ahead[player]) {
                rounds[games] += 1;
            }
        }
    }

    pub fn merge(&mut self, later: &Self) {
        self.0.resize(self.0.len().max(later.0.len()), Placings::default());
        self.0.iter_mut().zip(&later.0).for_each(|(sum, more)| sum.merge(more));
    }

    /// Whether totals from a file could have come from a table of `seats`.
    pub fn is_valid(&self, seats: usize) -> bool {
        let rounds = self.rounds();
        let sums_to = |counts: &[u64], used: usize, total: u64| {
            let sum = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
            [sum(&counts[..used]), sum(counts)] == [u128::from(total); 2]
        };
        let games = rounds * seats as u64;
        let is_valid = |player: &Placings| {
            let mut histograms = player.rounds_ahead_of.iter().chain([&player.rounds_by_wins]);
            histograms.all(|histogram| sums_to(histogram, seats + 1, rounds))
                && sums_to(&player.games_by_place, seats, games)
                && sums_to(&player.wins_by_seat, seats, player.games_by_place[0])
                && player.moves <= games * u64::from(MAX_MOVES_PER_SEAT)
        };
        let players = if rounds == 0 { 0 } else { seats };
        self.0.len() == players && self.0.iter().all(is_valid)
    }
}

impl Placings {
    fn merge(&mut self, more: &Self) {
        let add = |sums: &mut [u64], more: &[u64]| {
            sums.iter_mut().zip(more).for_each(|(sum, n)| *sum += n)
        };
        add(&mut self.rounds_by_wins, &more.rounds_by_wins);
        add(self.rounds_ahead_of.as_flattened_mut(), more.rounds_ahead_of.as_flattened());
        add(&mut self.games_by_place, &more.games_by_place);
        add(&mut self.wins_by_seat, &more.wins_by_seat);
        self.moves += more.moves;
    }
}
