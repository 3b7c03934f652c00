//! The solver for m,n,k boards of up to 64 squares.
//!
//! A value is two questions, each an [`Attack`]: can the mover win, and if not, can it keep the
//! other side from winning? A depth-first search answers them, proving draws in the far simpler
//! [`blocking`] game, while a [`ProofNumberSearch`] for each question looks for a win.

mod analysis;
mod attack;
mod blocking;
mod lines;
mod lookahead;
mod parallel;
mod proof;
mod proof_number;
mod squares;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod twins;
mod worker;

use std::sync::Mutex;

use tttbench_core::control::{Control, lock};
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Move, PerfectInfo, Verdict};
use tttbench_core::search::solve::{Aim, Resources, Solution, Solve, Solver};
use tttbench_core::search::threats::TacticalSuite;

use super::{Board, Mnk, State, tactical_suite};
use attack::{Attack, UNLIMITED};
use lines::OpenLines;
use parallel::ParallelSearch;
use proof::Proof;
use proof_number::{ProofNumberSearch, Side};
use symmetry::KeySymmetries;
use worker::Worker;

const MAX_SQUARES: usize = u64::BITS as usize;

impl<B: Board<W>, const W: usize> Solve for Mnk<B, W> {
    fn quick_empties(&self) -> usize {
        25
    }

    fn bulk_empties(&self) -> usize {
        16
    }

    fn nodes_per_millisecond(&self) -> u64 {
        500
    }

    fn tactical_suite(&self) -> Option<TacticalSuite> {
        tactical_suite::on(self.shape())
    }

    fn solver(&self, resources: Resources) -> Result<Box<dyn Solver<Self>>> {
        let (geometry, squares) = (self.geometry(), self.shape().squares());
        if self.shape().is_exact {
            refuse!(
                "the solver assumes that a longer line wins too, so it cannot take {}",
                self.shape()
            );
        } else if squares > MAX_SQUARES {
            refuse!(
                TooLarge: "{} has {squares} squares, and the solver takes at most {MAX_SQUARES}",
                self.shape()
            );
        }
        let symmetries = KeySymmetries(geometry.symmetries.clone());
        Ok(Box::new(MnkSolver { search: ParallelSearch::new(symmetries, resources)? }))
    }
}

struct MnkSolver {
    search: ParallelSearch,
}

/// The lines that each side can still complete.
struct Position {
    mover: OpenLines,
    opponent: OpenLines,
}

impl Position {
    fn new<B: Board<W>, const W: usize>(game: &Mnk<B, W>, state: &State<B>) -> Self {
        let (marks, seat) = (game.marks(state).map(|held| held.0[0]), game.mover(state));
        let all = || game.geometry().lines.iter().map(|line| line.0[0]);
        let lines =
            |seat: usize| OpenLines::new(all(), marks[seat], game.legal(state).squares::<1>().0[0]);
        Self { mover: lines(seat), opponent: lines(1 - seat) }
    }

    fn mover_attacks(&self, moves: u32) -> Attack {
        Attack { attacker: self.mover.clone(), defender: self.opponent.clone(), moves }
    }

    fn mover_defends(&self, moves: u32) -> Attack {
        Attack { attacker: self.opponent.clone(), defender: self.mover.clone(), moves }
    }
}

impl<B: Board<W>, const W: usize> Solver<Mnk<B, W>> for MnkSolver {
    fn solve(
        &mut self,
        game: &Mnk<B, W>,
        state: &State<B>,
        aim: Aim,
        control: &Control,
    ) -> Result<Solution> {
        let position = Position::new(game, state);
        let legal = game.legal(state);
        let (verdict, proof) = self.verdict(&position, control)?;
        let (square, plies) = match (aim, verdict) {
            (Aim::Value, _) => (proof.square, None),
            (Aim::Distance, Verdict::Win) => self.soonest_win(&position, control)?,
            (Aim::Distance, Verdict::Draw) => (proof.square, Some(legal.len() as u32)),
            (Aim::Distance, Verdict::Loss) => self.latest_loss(&position, control)?,
        };
        // Where any move will do, take the most natural defence.
        let plausible = || attack::likeliest_defence(&position.mover_defends(UNLIMITED));
        let square = square.or_else(plausible).map(|square| Move(square as u16));
        Ok(Solution {
            score: verdict as i32 - Verdict::Draw as i32,
            best: square.or(legal.first()).expect("an unfinished game has a move"),
            plies: plies.map(|plies| plies as u16),
        })
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    fn stop_at(&mut self, nodes: u64) {
        self.search.max_nodes = nodes;
    }
}

/// A best move, unless any will do, and the plies until the end.
type Distance = (Option<usize>, Option<u32>);

impl MnkSolver {
    fn verdict(&mut self, position: &Position, control: &Control) -> Result<(Verdict, Proof)> {
        let (attack, defence) =
            (position.mover_attacks(UNLIMITED), position.mover_defends(UNLIMITED));
        let bytes = self.search.spare_memory(control) / 2;
        let search = |mover| ProofNumberSearch::new(mover, bytes);
        let proof_searches = Mutex::new([Side::Attacker, Side::Defender].map(search));
        self.search.answer(control, |worker: &mut Worker| {
            if worker.is_first {
                // The mover is the likelier winner, so its search gets more of the nodes.
                let [for_a_win, for_a_loss] = &mut *lock(&proof_searches);
                match worker.with_part_of_budget(3, |worker| for_a_win.advance(worker, &attack)) {
                    Some(proof) if proof.succeeds => return Ok((Verdict::Win, proof)),
                    _ => {}
                }
                match worker.with_part_of_budget(12, |worker| for_a_loss.advance(worker, &defence))
                {
                    Some(proof) if !proof.succeeds => return Ok((Verdict::Loss, proof)),
                    _ => {}
                }
            }
            let win = worker.attack(attack.clone())?;
            if win.succeeds {
                return Ok((Verdict::Win, win));
            }
            let draw = worker.defend(&defence)?;
            Ok((if draw.succeeds { Verdict::Draw } else { Verdict::Loss }, draw))
        })
    }

    /// Iterative deepening, for a position that is won.
    fn soonest_win(&mut self, position: &Position, control: &Control) -> Result<Distance> {
        let mut moves = 1;
        loop {
            let win = self
                .search
                .answer(control, |worker| worker.attack(position.mover_attacks(moves)))?;
            if win.succeeds {
                return Ok((win.square, Some(2 * moves - 1)));
            }
            moves += 1;
        }
    }

    /// Iterative deepening, for a position that is lost.
    fn latest_loss(&mut self, position: &Position, control: &Control) -> Result<Distance> {
        let (mut moves, mut longest_defence) = (1, None);
        loop {
            let hold = self
                .search
                .answer(control, |worker| worker.defend(&position.mover_defends(moves)))?;
            if !hold.succeeds {
                return Ok((longest_defence, Some(2 * moves)));
            }
            (moves, longest_defence) = (moves + 1, hold.square);
        }
    }
}
