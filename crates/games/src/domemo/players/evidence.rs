//! What the opponents' calls say about the face-down tiles, and so about one's own hand.
//!
//! An opponent is taken to play in one of three ways: any number; any open number; or mostly the
//! commonest open one. Its calls depend on what it cannot see: its hand and the face-down tiles.

use tttbench_core::game::{MAX_SEATS, Move};

use crate::domemo::{Call, Tiles, View, every_call, hits};

/// How often the third kind of opponent calls any open number rather than a commonest one.
const RANDOM_CALL_RATE: f64 = 0.2;

pub struct Evidence {
    by_opponent: Vec<Vec<PastCall>>,
}

/// A call, with the caller's hand and earlier misses at the time.
struct PastCall {
    number: Move,
    hand: Tiles,
    /// A bit for each number.
    missed: u8,
}

impl Evidence {
    pub fn new(view: &View, calls: &[Call]) -> Self {
        let calls_of = |seat: usize| {
            let (mut hand, mut missed) = (view.hands[seat] + hits(calls, seat), 0);
            let own = calls.iter().filter(|call| usize::from(call.seat) == seat);
            Vec::from_iter(own.map(|&Call { number, hit, .. }| {
                let call = PastCall { number, hand, missed };
                if hit {
                    hand = hand - Tiles::of(number, 1)
                } else {
                    missed |= 1 << number.0
                }
                call
            }))
        };
        let opponents = (0..MAX_SEATS).filter(|&seat| seat != view.seat);
        Self { by_opponent: opponents.map(calls_of).collect() }
    }

    /// How well these face-down tiles explain the calls, up to a constant factor.
    pub fn likelihood(&self, face_down: Tiles) -> f64 {
        self.by_opponent.iter().map(|calls| opponent_likelihood(calls, face_down)).product()
    }
}

/// Each chance is taken relative to the 1/7 of a blind call, so that no product underflows.
fn opponent_likelihood(calls: &[PastCall], face_down: Tiles) -> f64 {
    let (blind, mut any_open, mut mostly_commonest) = (1.0, 1.0, 1.0);
    for call in calls {
        let unseen = call.hand + face_down;
        let open = unseen.numbers_with(|count| count > 0) & !call.missed;
        let has = |numbers: u8, number: Move| numbers >> number.0 & 1 == 1;
        if !has(open, call.number) {
            return blind;
        }
        let chance_among = |numbers: u8| match has(numbers, call.number) {
            true => 7.0 / f64::from(numbers.count_ones()),
            false => 0.0,
        };
        let most = every_call().filter(|&it| has(open, it)).map(|it| unseen.count(it)).max();
        let commonest = open & unseen.numbers_with(|count| Some(count) == most);
        any_open *= chance_among(open);
        mostly_commonest *= RANDOM_CALL_RATE * chance_among(open)
            + (1.0 - RANDOM_CALL_RATE) * chance_among(commonest);
    }
    blind + any_open + mostly_commonest
}
