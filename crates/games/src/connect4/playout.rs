//! Random games in loops made for them. They play the very games that asking a random player at
//! every ply would.

use tttbench_core::game::{Game, Outcome, PerfectInfo, plain_playout};
use tttbench_core::rng::{Stream, below};
use tttbench_core::vector::Vectors;

use super::{Bits, ConnectFour, Layout, State};

/// Games played side by side: several registers' worth, to hide each step's latency.
const LANES: usize = 32;

impl ConnectFour {
    /// How a random game with each stream ends.
    #[inline]
    pub(super) fn random_outcomes(
        &self,
        start: &State,
        streams: &[Stream],
        mut ended: impl FnMut(Outcome),
    ) {
        let Some(layout) = self.narrow.as_ref().filter(|_| start.open != 0) else {
            return streams.iter().for_each(|&it| ended(plain_playout(self, *start, it).outcome));
        };
        let (first, mover) = (self.random_game(start), self.mover(start));
        let outcome = |plies: u64| {
            Outcome::won_by((plies != 0).then(|| mover ^ usize::from(plies.is_multiple_of(2))))
        };
        let (empties, has_vectors) = (self.empties(start) as u64, self.vectors > Vectors::Portable);
        let (blocks, rest) = if has_vectors { streams.as_chunks() } else { (&[][..], streams) };
        for block in blocks {
            let wins = layout.compiled(
                self.vectors,
                #[inline(always)]
                |layout| play_many(layout, first, empties, block),
            );
            wins.into_iter().for_each(|plies| ended(outcome(plies)));
        }
        for &draws in rest {
            ended(outcome(layout.compiled(
                self.vectors,
                #[inline(always)]
                |layout| play_one(layout, first, empties, draws),
            )));
        }
    }

    #[inline]
    fn random_game(&self, start: &State) -> RandomGame {
        let (own, stones) = start.bits();
        let mut game = RandomGame { own, stones, columns: 0, choices: 0 };
        for column in self.legal(start) {
            game.columns |= u64::from(column.0) << (4 * game.choices);
            game.choices += 1;
        }
        game
    }
}

#[derive(Clone, Copy)]
struct RandomGame {
    own: u64,
    stones: u64,
    /// The open columns in order, in four bits each. No board of 64 bits has over 12.
    columns: u64,
    choices: u64,
}

impl RandomGame {
    /// Plays the column that `draw` picks, without a branch. Says whether that makes a line.
    #[inline(always)]
    fn play(&mut self, layout: &Layout<u64>, draw: u32) -> bool {
        let place = 4 * u64::from(below(draw, self.choices as u32)) % 64;
        let column = self.columns >> place & 15;
        let stone = layout.playable(self.stones) & layout.column(column as u32);
        let is_full = stone << 1 & layout.cells == 0;
        let moved_down = (u64::MAX << place).when(is_full);
        self.columns = self.columns & !moved_down | self.columns >> 4 & moved_down;
        self.choices -= u64::from(is_full);
        let movers = self.own | stone;
        self.stones |= stone;
        self.own = movers ^ self.stones;
        layout.has_line(movers)
    }
}

/// After how many plies one game is won; 0 for a draw.
#[inline(always)]
fn play_one(layout: &Layout<u64>, mut game: RandomGame, empties: u64, draws: Stream) -> u64 {
    for pair in 0..empties.div_ceil(2) {
        let ply = 2 * pair;
        if game.play(layout, draws.draw(ply)) {
            return ply + 1;
        } else if ply + 1 < empties && game.play(layout, draws.draw(ply + 1)) {
            return ply + 2;
        }
    }
    0
}

/// As `play_one`, for several games. The compiler gives each a vector lane, so a game that is won
/// goes on until all are.
#[inline(always)]
fn play_many(
    layout: &Layout<u64>,
    first: RandomGame,
    empties: u64,
    draws: &[Stream; LANES],
) -> [u64; LANES] {
    let (mut own, mut stones) = ([first.own; LANES], [first.stones; LANES]);
    let (mut columns, mut choices) = ([first.columns; LANES], [first.choices; LANES]);
    let (mut wins, mut outputs) = ([0; LANES], [0; LANES]);
    for ply in 0..empties {
        for lane in 0..LANES {
            outputs[lane] =
                if ply % 2 == 0 { draws[lane].at(ply / 2) } else { outputs[lane] >> 32 };
        }
        let mut goes_on = false;
        for lane in 0..LANES {
            let mut game = RandomGame {
                own: own[lane],
                stones: stones[lane],
                columns: columns[lane],
                choices: choices[lane],
            };
            let has_line = game.play(layout, outputs[lane] as u32);
            (own[lane], stones[lane]) = (game.own, game.stones);
            (columns[lane], choices[lane]) = (game.columns, game.choices);
            wins[lane] |= (ply + 1).when(has_line & (wins[lane] == 0));
            goes_on |= wins[lane] == 0;
        }
        if !goes_on {
            break;
        }
    }
    wins
}
