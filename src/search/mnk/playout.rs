//! Random play on m,n,k boards.

use arrayvec::ArrayVec;
use rand::Rng;

use crate::game::{Game, Move, Open, Outcome, Status};
use crate::games::mnk::{Board, Mnk, State};
use crate::rng::{Dice, below};
use crate::search::Simulate;

impl<B: Board> Simulate for Mnk<B> {
    #[inline]
    fn playout(&self, mut state: State<B>, dice: &mut Dice) -> Outcome {
        // A move frees no square and takes only its own, so one list serves the whole game.
        let mut free = ArrayVec::<Move, 256>::new();
        free.extend(self.legal(&state));
        loop {
            if let Status::Over(outcome) = self.status(&state) {
                return outcome;
            }
            let place = below(dice.next_u32(), free.len() as u32);
            self.play(&mut state, free.swap_remove(place as usize));
        }
    }

    #[inline]
    fn urgent_move(&self, state: &State<B>) -> Option<Move> {
        let completing = |seat| self.winning_squares(state, seat).first();
        completing(self.mover(state)).or_else(|| completing(1 - self.mover(state)))
    }
}
