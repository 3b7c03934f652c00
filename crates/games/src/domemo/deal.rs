//! Dealing the tiles, and a deal as text.

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;
use tttbench_core::error::{Result, refuse};
use tttbench_core::play::{MatchGame, RankedGame};
use tttbench_core::rng::Rng;
use tttbench_core::text::quoted;

use super::tiles::Deal;
use super::{Domemo, NUMBERS, Setup, State, Tiles, every_call};

const TILES: usize = 28;

impl Domemo {
    pub(super) fn deal(&self, mut rng: Rng) -> Deal {
        let mut pile = ArrayVec::<u8, TILES>::from_iter(Tiles::ALL.numbers());
        pile.shuffle(&mut rng);
        self.lay_out(&pile[self.setup.face_down..])
    }

    fn lay_out(&self, numbers: &[u8]) -> Deal {
        let (held, face_up) = numbers.split_at(self.setup.seats * self.setup.hand);
        let mut deal = Deal { face_up: face_up.iter().copied().collect(), ..Deal::default() };
        for (tiles, numbers) in deal.hands.iter_mut().zip(held.chunks(self.setup.hand)) {
            *tiles = numbers.iter().copied().collect();
        }
        deal
    }
}

impl MatchGame for Domemo {
    /// The hands from the first seat on, then the tiles face up, as in
    /// `4566/4677/5577/2566/3467/1357`.
    fn deal_text(&self, State { tiles: deal, .. }: &State) -> Option<String> {
        let digits =
            |tiles: &Tiles| String::from_iter(tiles.numbers().map(|n| char::from(b'0' + n)));
        let heaps = deal.hands[..self.setup.seats].iter().chain([&deal.face_up]);
        Some(Vec::from_iter(heaps.map(digits)).join("/"))
    }
}

impl RankedGame for Domemo {
    fn read_deal(&self, text: &str) -> Result<State> {
        let Setup { seats, hand, face_down, .. } = self.setup;
        let sizes = std::iter::repeat_n(hand, seats).chain([TILES - face_down - seats * hand]);
        let numbers =
            Vec::from_iter(text.replace('/', "").bytes().map(|digit| digit.wrapping_sub(b'0')));
        if text.split('/').map(str::len).eq(sizes) && numbers.iter().all(|n| NUMBERS.contains(n)) {
            let all = Tiles::from_iter(numbers.iter().copied());
            if every_call().all(|number| all.count(number) <= Tiles::ALL.count(number)) {
                return Ok(self.dealt(self.lay_out(&numbers)));
            }
        }
        refuse!("{} is no deal for {seats} players", quoted(text))
    }
}
