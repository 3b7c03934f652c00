//! Searching players that hand the end of the game to the solver.

use tttbench_core::error::refuse;
use tttbench_core::game::{Game, Policy};
use tttbench_core::players::{Builtin, Explanation, Fault, Player, Turn};
use tttbench_core::search::solve::Resources;

use crate::reversi::Reversi;
use crate::reversi::solver::{EndgameSolver, MAX_EMPTIES_IN_PLAY};

/// Gives a player the option `endgame=N`: from N empty squares on, it plays every move with the
/// best final margin.
pub fn with_option(Builtin { names, summary, build }: Builtin<Reversi>) -> Builtin<Reversi> {
    Builtin::new(names, summary, move |game, options| {
        let factory = build(game, options)?;
        let empties = options.whole("endgame", 0, 0..=MAX_EMPTIES_IN_PLAY.into())? as u32;
        if empties > 0 && !factory.capabilities.is_pure() {
            refuse!("endgame solves however long that takes, so it cannot keep to ms; give nodes");
        }
        let solver = || EndgameSolver::new(Resources::OneThread);
        let with_endgame = move |earlier| WithEndgame { earlier, empties, solver: solver() };
        Ok(if empties == 0 { factory } else { factory.map(with_endgame) })
    })
}

struct WithEndgame {
    earlier: Box<dyn Player<Reversi>>,
    empties: u32,
    solver: EndgameSolver,
}

impl Player<Reversi> for WithEndgame {
    fn policy(&mut self, turn: &Turn<Reversi>) -> Result<Policy, Fault> {
        let Turn { game, view, control, .. } = turn;
        match game.legal(view) {
            _ if game.empties(view) > self.empties => self.earlier.policy(turn),
            only if only.len() == 1 => Ok(only.into()),
            _ => Ok(self.solver.best_moves(game, view, control)?.into()),
        }
    }

    fn explain(&mut self, turn: &Turn<Reversi>) -> Result<Explanation, Fault> {
        match turn.game.empties(&turn.view) > self.empties {
            true => self.earlier.explain(turn),
            false => self.policy(turn).map(Explanation::from),
        }
    }
}
