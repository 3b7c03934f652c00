//! The game that a player is being asked about. Most questions share their first moves with the
//! one before, so only the others are played.

use std::cell::OnceCell;

use crate::any_game::{AnyGame, AnyKey, AnyState};
use crate::game::{Move, Start};

pub struct Line<'a> {
    game: &'a AnyGame,
    /// The opening, and then the moves from the root.
    moves: Vec<Move>,
    /// How long the opening is. `None` if the root is a bare board.
    opening: Option<usize>,
    /// The root, and the position after each move from there.
    steps: Vec<Step>,
}

struct Step {
    state: AnyState,
    mover: usize,
    key: OnceCell<AnyKey>,
}

impl Step {
    fn new(game: &AnyGame, state: AnyState) -> Self {
        Self { mover: game.mover(&state), state, key: OnceCell::new() }
    }
}

impl<'a> Line<'a> {
    pub fn new(game: &'a AnyGame, Start { state, history }: Start<AnyGame>) -> Self {
        let (opening, steps) = (history.as_ref().map(Vec::len), vec![Step::new(game, state)]);
        Self { game, moves: history.unwrap_or_default(), opening, steps }
    }

    /// Makes the line begin with these moves from the root, and returns how many they are.
    pub fn follow(&mut self, history: &[Move]) -> usize {
        let opening = self.opening.unwrap_or(0);
        let shared = self.moves[opening..].iter().zip(history).take_while(|(a, b)| a == b).count();
        if shared < history.len() {
            self.moves.truncate(opening + shared);
            self.steps.truncate(1 + shared);
            for (ply, &mv) in history.iter().enumerate().skip(shared) {
                self.steps.push(Step::new(self.game, self.game.after(self.state(ply), mv)));
                self.moves.push(mv);
            }
        }
        history.len()
    }

    /// The moves from the root that come before this ply.
    pub fn history(&self, ply: usize) -> &[Move] {
        &self.moves[self.opening.unwrap_or(0)..][..ply]
    }

    /// The history that a player is given, which includes the opening.
    pub fn told(&self, ply: usize) -> Option<&[Move]> {
        self.opening.map(|opening| &self.moves[..opening + ply])
    }

    pub fn state(&self, ply: usize) -> &AnyState {
        &self.steps[ply].state
    }

    pub fn mover(&self, ply: usize) -> usize {
        self.steps[ply].mover
    }

    pub fn key(&self, ply: usize) -> &AnyKey {
        self.steps[ply].key.get_or_init(|| self.game.key(self.state(ply)))
    }

    /// The ply of the same side's turn before this one.
    pub fn turn_before(&self, ply: usize) -> Option<usize> {
        (0..ply).rfind(|&earlier| self.mover(earlier) == self.mover(ply))
    }
}
