//! Who plays whom, and who sits where.

use rand::seq::SliceRandom;

use crate::game::MAX_SEATS;
use crate::rng::Stream;

#[derive(Clone, Debug, Default)]
pub struct Pairing {
    /// Its place in the run's schedule, which picks its random streams.
    pub number: u64,
    /// Its players, as places among the run's players.
    pub lineup: Vec<usize>,
    /// At a table that ends in a ranking, what shuffles each round's order.
    pub shuffles: Option<Stream>,
    /// Those of its players that are disqualified, and forfeit without being asked.
    pub absent: Vec<usize>,
}

impl Pairing {
    pub fn is_ranked(&self) -> bool {
        self.shuffles.is_some()
    }

    /// Who sits in each seat in each game of a round, as places in the lineup: every rotation of
    /// one order.
    pub fn seatings(&self, round: u64) -> impl Iterator<Item = [u8; MAX_SEATS]> + use<> {
        let (seats, mut order) = (self.lineup.len(), std::array::from_fn(|seat| seat as u8));
        if let Some(shuffles) = self.shuffles {
            order[..seats].shuffle(&mut shuffles.branch(round).rng());
        }
        (0..seats).map(move |_| {
            let seating: [u8; MAX_SEATS] = order;
            order =
                std::array::from_fn(|seat| seating[if seat + 1 < seats { seat + 1 } else { 0 }]);
            seating
        })
    }
}
