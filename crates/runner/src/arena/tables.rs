//! Who meets whom in a tournament.

use std::ops::Range;

use rand::seq::SliceRandom;
use tttbench_core::rng::Stream;

/// Roughly the number of tables in a tournament that is too large for every combination of players.
const ENOUGH_TABLES: usize = 126;
/// In one ring alone, distant players would be compared only through a long chain.
const FEWEST_RINGS: usize = 3;

/// Every choice of `seats` of the players, if those are few. Otherwise the players stand in a ring,
/// and each run of neighbours is a table, in as many shuffled rings as make enough tables. Either
/// way all players sit equally often.
pub fn tables(players: Range<usize>, seats: usize, shuffles: Stream) -> Vec<Vec<usize>> {
    let count = players.len();
    let choices =
        (0..seats).fold(1, |ways: u64, taken| ways * (count - taken) as u64 / (taken as u64 + 1));
    if choices <= ENOUGH_TABLES.max(count) as u64 {
        return every_choice(players, seats);
    }
    let ring = |number: usize| {
        let mut ring = Vec::from_iter(players.clone());
        ring.shuffle(&mut shuffles.branch(number as u64).rng());
        (0..count).map(move |first| {
            let mut table = Vec::from_iter(ring.iter().copied().cycle().skip(first).take(seats));
            table.sort_unstable();
            table
        })
    };
    (0..ENOUGH_TABLES.div_ceil(count).max(FEWEST_RINGS)).flat_map(ring).collect()
}

pub fn every_choice(players: Range<usize>, seats: usize) -> Vec<Vec<usize>> {
    if seats == 0 {
        return vec![Vec::new()];
    }
    let led_by = |first: usize| {
        let rests = every_choice(first + 1..players.end, seats - 1);
        rests.into_iter().map(move |rest| [vec![first], rest].concat())
    };
    players.clone().flat_map(led_by).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_players_sit_equally_often_and_never_twice_at_a_table() {
        for (players, seats, expected) in
            [(5, 5, 1), (5, 3, 10), (9, 5, 126), (10, 5, 130), (256, 5, 768), (256, 1, 256)]
        {
            let tables = tables(0..players, seats, Stream(1));
            assert_eq!(tables.len(), expected);
            assert!(
                tables.iter().all(|table| table.len() == seats && table.is_sorted_by(|a, b| a < b))
            );
            for player in 0..players {
                let appearances = tables.iter().filter(|table| table.contains(&player)).count();
                assert_eq!(appearances * players, expected * seats);
            }
        }
    }
}
