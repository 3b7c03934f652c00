//! The hands that a player may hold, given its own hits and misses.

use tttbench_core::game::{Move, MoveSet};

use crate::domemo::{Tiles, View};

/// Calls `visit` with each set of tiles that may be left in the hand, and the number of ways in
/// which the starting hand that it implies could have been dealt.
pub fn for_each(view: &View, hits: Tiles, visit: &mut impl FnMut(Tiles, u32)) {
    Hands { unseen: view.unseen(), hits, visit }.extend(view.open(), view.left, Tiles::NONE, 1);
}

struct Hands<'a, F> {
    unseen: Tiles,
    hits: Tiles,
    visit: &'a mut F,
}

impl<F: FnMut(Tiles, u32)> Hands<'_, F> {
    /// Adds `wanted` tiles of the `open` numbers to `held`. The count of any other number is known,
    /// and so scales the weight of all hands alike.
    fn extend(&mut self, open: MoveSet, wanted: u8, held: Tiles, ways: u32) {
        let Some(number) = open.first() else {
            if wanted == 0 {
                (self.visit)(held, ways);
            }
            return;
        };
        for copies in 0..=self.unseen.count(number).min(wanted) {
            let (rest, more) = (&open - MoveSet::only(number), Tiles::of(number, copies));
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
