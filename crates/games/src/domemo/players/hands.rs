//! The hands that a player may hold, given its own hits and misses.

use tttbench_core::game::Move;

use crate::domemo::{Tiles, View};

/// Calls `visit` with each set of tiles that may be left in the hand, and the number of ways in
/// which the starting hand that it implies could have been dealt.
pub fn for_each(view: &View, hits: Tiles, visit: &mut impl FnMut(Tiles, u32)) {
    let open = view.open().iter().map(|number| 1 << number.0).sum();
    Hands { unseen: view.unseen(), hits, visit }.extend(open, view.left, Tiles::NONE, 1);
}

struct Hands<'a, F> {
    unseen: Tiles,
    hits: Tiles,
    visit: &'a mut F,
}

impl<F: FnMut(Tiles, u32)> Hands<'_, F> {
    /// Adds `wanted` tiles to `held`, of the numbers whose bits are `open`. The count of any other
    /// number is known, and so scales the weight of all hands alike.
    fn extend(&mut self, open: u8, wanted: u8, held: Tiles, ways: u32) {
        if open == 0 {
            if wanted == 0 {
                (self.visit)(held, ways);
            }
            return;
        }
        let (number, rest) = (Move(open.trailing_zeros() as u16), open & (open - 1));
        for copies in 0..=self.unseen.count(number).min(wanted) {
            let more = Tiles::of(number, copies);
            self.extend(rest, wanted - copies, held + more, ways * self.ways(number, copies));
        }
    }

    fn ways(&self, number: Move, copies: u8) -> u32 {
        let hits = self.hits.count(number);
        choose((self.unseen.count(number) + hits).into(), (copies + hits).into())
    }
}

fn choose(from: u32, chosen: u32) -> u32 {
    (0..chosen).fold(1, |ways, taken| ways * (from - taken) / (taken + 1))
}
