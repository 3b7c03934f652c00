//! What an m,n,k position is worth: `ai14`'s score on 3x3, and the open lines elsewhere.

pub mod features;
pub mod scoring;

use arrayvec::ArrayVec;
use rand::Rng as _;
use tttbench_core::game::{Game, MAX_SIDE, Move, Outcome, PerfectInfo, Squares, Status, Verdict};
use tttbench_core::rng::{Rng, below};
use tttbench_core::search::{Evaluate, Score};

use super::{Board, Mnk, Shape, State};
use features::Features;
use scoring::{AI14, POINT, Weights};

/// A win, less the plies that it takes. Open lines never add up to half of it.
const WIN: i32 = 100_000_000;
/// With the standard weights, every score of `ai14` is a whole number of half points.
const UNITS_PER_POINT: i64 = 2;
/// A line's bonus, indexed by the number of marks that it lacks.
const LINE_BONUS: [i32; 4] = [0, 60, 14, 2];
/// The mover's lines weigh more, since it gets to use them first.
const MOVER_WEIGHT: i32 = 3;
const OPPONENT_WEIGHT: i32 = 2;

/// For each seat, the lines that hold its marks and no other.
#[derive(Clone, Copy, Default)]
pub struct LineTotals {
    worth: [i32; 2],
    /// The number of such lines that lack one mark.
    threats: [i32; 2],
}

impl LineTotals {
    fn count_open(&mut self, held: [usize; 2], k: usize, times: i32) {
        for seat in (0..2).filter(|seat| held[1 - seat] == 0) {
            self.count(seat, held[seat], k, times);
        }
    }

    #[inline]
    fn count(&mut self, seat: usize, marks: usize, k: usize, times: i32) {
        if marks > 0 {
            self.worth[seat] += times * (marks as i32 + LINE_BONUS.get(k - marks).unwrap_or(&0));
            self.threats[seat] += times * i32::from(marks + 1 == k);
        }
    }
}

impl<B: Board<W>, const W: usize> Mnk<B, W> {
    /// For the exact rule: the marks in each line that a move changes, paired with -1 for their
    /// counts before the move and with 1 for those after it.
    fn changed_lines(
        &self,
        state: &State<B>,
        seat: usize,
        mv: Move,
    ) -> impl Iterator<Item = ([usize; 2], i32)> {
        let (before, mut after) = (self.marks(state), self.marks(state));
        after[seat].insert(mv);
        self.geometry()
            .lines_near(mv)
            .iter()
            .flat_map(move |line| [(line.held(before), -1), (line.held(after), 1)])
    }
}

impl<B: Board<W>, const W: usize> Evaluate for Mnk<B, W> {
    type Accumulator = LineTotals;

    #[inline]
    fn evaluate(&self, state: &State<B>, lines: LineTotals) -> i32 {
        let (mover, opponent) = (self.mover(state), 1 - self.mover(state));
        if self.shape() == Shape::TIC_TAC_TOE {
            let features = Features::of(self, state, opponent);
            -(AI14.score(&features, &Weights::STANDARD) / (POINT / UNITS_PER_POINT)) as i32
        } else if state.is_won() {
            -(WIN - state.plies() as i32)
        } else if lines.threats[mover] > 0 {
            WIN - (state.plies() as i32 + 1)
        } else {
            MOVER_WEIGHT * lines.worth[mover] - OPPONENT_WEIGHT * lines.worth[opponent]
        }
    }

    /// On 3x3, a point to the winner for each empty square.
    fn early_win_bonus(&self, state: &State<B>) -> i32 {
        let counts = self.shape() == Shape::TIC_TAC_TOE && state.is_won();
        if counts { (state.plies() as i32 - 9) * UNITS_PER_POINT as i32 } else { 0 }
    }

    fn score(&self, value: i32) -> Score {
        match value {
            _ if self.shape() == Shape::TIC_TAC_TOE => {
                Score::Points(f64::from(value) / UNITS_PER_POINT as f64)
            }
            _ if value > WIN / 2 => Score::Proven(Verdict::Win),
            _ if value < -WIN / 2 => Score::Proven(Verdict::Loss),
            _ => Score::Points(value.into()),
        }
    }

    fn default_depth(&self) -> u32 {
        if self.shape() == Shape::TIC_TAC_TOE { 9 } else { 4 }
    }

    fn accumulator(&self, state: &State<B>) -> LineTotals {
        let (marks, mut lines) = (self.marks(state), LineTotals::default());
        for &line in &self.geometry().lines {
            lines.count_open(self.geometry().held(line, marks), self.shape().k, 1);
        }
        lines
    }

    #[inline]
    fn accumulator_after(&self, state: &State<B>, mut lines: LineTotals, mv: Move) -> LineTotals {
        let (marks, seat, k) = (self.marks(state), self.mover(state), self.shape().k);
        if self.shape().is_exact {
            self.changed_lines(state, seat, mv)
                .for_each(|(held, times)| lines.count_open(held, k, times));
            return lines;
        }
        let (own, opposing) = if seat == 0 { (marks[0], marks[1]) } else { (marks[1], marks[0]) };
        let mut untouched = 0;
        for &line in self.geometry().lines_through(mv) {
            if (line & (own | opposing)).is_empty() {
                untouched += 1;
            } else if (line & opposing).is_empty() {
                let before = small_len(line & own);
                lines.count(seat, before, k, -1);
                lines.count(seat, before + 1, k, 1);
            } else if (line & own).is_empty() {
                lines.count(1 - seat, small_len(line & opposing), k, -1);
            }
        }
        lines.count(seat, 1, k, untouched);
        lines
    }

    /// Picks moves differently from a match's random games. Seeded Monte Carlo results depend on
    /// this way of picking.
    #[inline]
    fn rollout(&self, mut state: State<B>, rng: &mut Rng) -> Outcome {
        // A move frees no square and takes only its own, so one list serves the whole game.
        let mut free = ArrayVec::<Move, { MAX_SIDE * MAX_SIDE }>::new();
        free.extend(self.legal(&state));
        loop {
            if let Status::Over(outcome) = self.status(&state) {
                return outcome;
            }
            let place = below(rng.next_u32(), free.len() as u32);
            self.play(&mut state, free.swap_remove(place as usize));
        }
    }

    #[inline]
    fn urgent_move(&self, state: &State<B>) -> Option<Move> {
        let completing = |seat| self.winning_squares(state, seat).first();
        completing(self.mover(state)).or_else(|| completing(1 - self.mover(state)))
    }
}

/// The size of a small set. Iterating over it is quicker than a population count of each word.
#[inline]
fn small_len<const W: usize>(squares: Squares<W>) -> usize {
    squares.into_iter().count()
}
