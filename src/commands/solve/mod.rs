//! The value of a position, and of each of its moves.

pub mod comparison;
pub mod file;
pub(super) mod listing;
mod session;
mod valuation;

use serde::Serialize;
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result, refuse};
use tttbench_core::game::{MoveSet, Picture};
use tttbench_core::message::{message, switch};
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::search::solve::{Aim, Resources};
use tttbench_core::search::textbook::Textbook;

use super::Header;
use crate::task::GameTask;
pub(super) use session::{Detail, SolverSession};
pub use valuation::{BestLine, MoveValuation, NamedMove, Valuation};

pub struct SolveOptions {
    pub start: StartSpec,
    /// Whether to add every move's value, the distance and a best line.
    pub all: bool,
    /// Whether to find only values, and no score or distance.
    pub weak: bool,
    /// The search to use in place of the game's own solver.
    pub textbook: Option<Textbook>,
    /// Whether to take on a position that would take days.
    pub force: bool,
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    pub header: Header,
    pub board: String,
    #[serde(skip)]
    pub picture: Picture,
    /// The side to move, for which all values are given.
    pub turn: &'static str,
    #[serde(flatten)]
    pub valuation: Valuation,
    /// None if the game is over.
    pub best: Option<NamedMove>,
    pub nodes: u64,
    #[serde(flatten)]
    pub details: Option<Details>,
}

#[derive(Serialize)]
pub struct Details {
    #[serde(flatten)]
    pub best_line: Option<BestLine>,
    pub moves: Vec<MoveValuation>,
}

impl GameTask for SolveOptions {
    type Output = Solved;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<Solved> {
        let detail = detail(&game, self.weak)?;
        let state = self.start.read(&game, control)?.state;
        let moves = if self.all { game.legal(&state) } else { MoveSet::EMPTY };
        match self.textbook {
            _ if self.force => Ok(()),
            // A position that is easy for the game's solver may be hopeless for a textbook search.
            Some(_) => game.refuse_if_hopeless(&state, Resources::All),
            None => require_feasible(&game, &state, moves, control),
        }
        .map_err(with_force_hint)?;
        // The game's solver is made even if unused, since its limits apply to the whole command.
        let own = game.solver(Resources::All)?;
        let solver = self
            .textbook
            .map_or(Ok(own), |search| game.textbook_solver(search, control.memory()))?;
        let mut session = SolverSession { game: &game, solver, detail, control };

        control.progress().begin("nodes", None);
        let has_line = self.all && !self.weak;
        let (score, best) =
            session.solve(&state, if has_line { Aim::Distance } else { Aim::Value })?;
        let best_line = has_line.then(|| session.line(&state, best)).transpose()?;
        let moves = self.all.then(|| session.moves(&state, score)).transpose()?;
        Ok(Solved {
            header: Header::new("solve", game.name()),
            board: board_text(&game, &state),
            picture: game.picture(&state),
            turn: game.seat_name(game.mover(&state)),
            valuation: session.valuation(score),
            best: best.map(|mv| NamedMove::new(&game, &state, mv)),
            nodes: session.solver.nodes(),
            details: moves.map(|moves| Details { best_line, moves }),
        })
    }
}

fn detail(game: &AnyGame, weak: bool) -> Result<Detail> {
    if weak && game.has_margin() {
        refuse!(message!(
            "{} saves nothing in {}, whose solver finds the value by the margin",
            switch("weak"),
            game.title()
        ));
    }
    Ok(if weak { Detail::Value } else { Detail::Score })
}

/// Refuses a position if it, or what one of `moves` leaves, would take the solver far too long.
pub(super) fn require_feasible(
    game: &AnyGame,
    state: &AnyState,
    moves: MoveSet,
    control: &Control,
) -> Result<()> {
    let Err(refusal) = game.refuse_if_hopeless(state, Resources::All) else { return Ok(()) };
    for state in
        [state.clone()].into_iter().chain(moves.into_iter().map(|mv| game.after(state, mv)))
    {
        let is_large = game.refuse_if_hopeless(&state, Resources::All).is_err();
        if is_large && !game.is_easy(&state, control)? {
            return Err(refusal);
        }
    }
    Ok(())
}

pub(super) fn with_force_hint(error: Error) -> Error {
    match error.kind() {
        ErrorKind::TooLarge => {
            error.followed_by(message!(", or add {} to try anyway", switch("force")))
        }
        _ => error,
    }
}
