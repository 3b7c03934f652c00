//! Dealing the tiles, and a deal as text.

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;

use super::{Domemo, NUMBERS, Setup, Tiles};
use crate::error::{Result, refuse};
use crate::game::{MAX_SEATS, Move};
use crate::rng::Dice;
use crate::text::quoted;

const TILES: usize = 28;

/// Where all the tiles lie, but for those face down, which are the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    pub hands: [Tiles; MAX_SEATS],
    pub face_up: Tiles,
}

impl Domemo {
    pub(super) fn deal(&self, mut dice: Dice) -> Deal {
        let mut pile = ArrayVec::<u8, TILES>::from_iter(Tiles::ALL.numbers());
        pile.shuffle(&mut dice);
        self.lay_out(&pile[self.setup.face_down..])
    }

    /// The hands from the first seat on, then the tiles face up, as in `4566/4677/5577/2566/3467/1357`.
    pub fn deal_text(&self, deal: &Deal) -> String {
        let digits =
            |tiles: &Tiles| String::from_iter(tiles.numbers().map(|n| char::from(b'0' + n)));
        Vec::from_iter(deal.hands[..self.setup.seats].iter().chain([&deal.face_up]).map(digits))
            .join("/")
    }

    pub fn read_deal(&self, text: &str) -> Result<Deal> {
        let Setup { seats, hand, face_down, .. } = self.setup;
        let sizes = std::iter::repeat_n(hand, seats).chain([TILES - face_down - seats * hand]);
        let numbers =
            Vec::from_iter(text.replace('/', "").bytes().map(|digit| digit.wrapping_sub(b'0')));
        if text.split('/').map(str::len).eq(sizes) && numbers.iter().all(|n| NUMBERS.contains(n)) {
            let all = Tiles::from_iter(numbers.iter().copied());
            if NUMBERS.map(Move).all(|number| all.count(number) <= Tiles::ALL.count(number)) {
                return Ok(self.lay_out(&numbers));
            }
        }
        refuse!("{} is no deal for {seats} players", quoted(text))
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
