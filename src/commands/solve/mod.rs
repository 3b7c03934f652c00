//! The value of a position, and of each of its moves.

pub mod comparison;
pub mod file;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Header;
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, MoveSet, PerfectInfo, Picture, Status, Verdict};
use crate::games::{BoardGame, GameTask};
use crate::notation::{Notated, StartSpec, board_text};
use crate::search::solve::{Aim, Resources, Solve, Solver, verdict};
use crate::search::textbook::Textbook;

pub struct SolveOptions {
    pub start: StartSpec,
    /// Whether to add every move's value, the distance and a best line.
    pub all: bool,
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

#[derive(Clone, Copy, Serialize)]
pub struct Valuation {
    pub value: Verdict,
    /// The final margin, in games that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
}

impl Valuation {
    pub fn of<G: Solve>(score: i32) -> Self {
        Self { value: verdict(score), score: G::HAS_MARGIN.then_some(score) }
    }
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct NamedMove {
    pub name: String,
    #[serde(skip)]
    pub cell: Move,
}

impl NamedMove {
    pub fn new<G: PerfectInfo>(game: &G, state: &G::State, mv: Move) -> Self {
        Self { name: game.move_name(mv), cell: game.cell(state, mv) }
    }
}

#[derive(Serialize)]
pub struct Details {
    /// The length of `line`.
    pub plies: usize,
    /// Best play by both sides to the end of the game.
    pub line: Vec<String>,
    pub moves: Vec<MoveValuation>,
}

#[derive(Serialize)]
pub struct MoveValuation {
    #[serde(rename = "move")]
    pub mv: NamedMove,
    #[serde(flatten)]
    pub valuation: Valuation,
}

impl GameTask for SolveOptions {
    type Output = Solved;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<Solved> {
        let state = self.start.read(&game, control)?.state;
        let moves = if self.all { game.legal(&state) } else { MoveSet::EMPTY };
        match self.textbook {
            _ if self.force => Ok(()),
            // That the solver finds a position easy says nothing of another search.
            Some(_) => game.refuse_if_hopeless(&state, Resources::All),
            None => require_feasible(&game, &state, moves, control),
        }
        .map_err(with_force_hint)?;
        // Made in any case, since its limits are those of the command.
        let own = game.solver(Resources::All)?;
        let solver = self.textbook.map_or(Ok(own), |search| search.solver(control.memory()))?;
        SolverSession { game: &game, solver, control }.report(&state, self.all)
    }
}

/// Refuses a position if it, or what one of `moves` leaves, would take the solver far too long.
pub(super) fn require_feasible<G: Solve>(
    game: &G,
    state: &G::State,
    moves: MoveSet,
    control: &Control,
) -> Result<()> {
    let Err(refusal) = game.refuse_if_hopeless(state, Resources::All) else { return Ok(()) };
    for state in [*state].into_iter().chain(moves.into_iter().map(|mv| game.after(state, mv))) {
        let is_large = game.refuse_if_hopeless(&state, Resources::All).is_err();
        if is_large && !game.is_easy(&state, control)? {
            return Err(refusal);
        }
    }
    Ok(())
}

pub(super) fn with_force_hint(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Input => Error::input(format!("{error}, or add --force to try anyway")),
        _ => error,
    }
}

pub(super) struct SolverSession<'a, G: Solve> {
    pub game: &'a G,
    pub solver: Box<dyn Solver<G>>,
    pub control: &'a Control,
}

impl<G: Solve + Notated> SolverSession<'_, G> {
    fn report(mut self, state: &G::State, all: bool) -> Result<Solved> {
        let game = self.game;
        self.control.progress().begin("nodes", None);
        let (score, best) = self.solve(state, if all { Aim::Distance } else { Aim::Value })?;
        let details = all.then(|| self.details(state, score, best)).transpose()?;
        Ok(Solved {
            header: Header::new("solve", game.name()),
            board: board_text(game, state),
            picture: game.picture(state),
            turn: game.seat_name(game.mover(state)),
            valuation: Valuation::of::<G>(score),
            best: best.map(|mv| NamedMove::new(self.game, state, mv)),
            nodes: self.solver.nodes(),
            details,
        })
    }

    /// The mover's score, and a best move unless the game is over.
    pub fn solve(&mut self, state: &G::State, aim: Aim) -> Result<(i32, Option<Move>)> {
        if let Status::Over(outcome) = self.game.status(state) {
            return Ok((G::final_score(outcome, self.game.mover(state)), None));
        }
        let solution = self.solver.solve(self.game, state, aim, self.control)?;
        Ok((solution.score, Some(solution.best)))
    }

    fn details(&mut self, root: &G::State, score: i32, best: Option<Move>) -> Result<Details> {
        let (mut line, mut state, mut next) = (Vec::new(), *root, best);
        while let Some(mv) = next {
            line.push(self.game.move_name(mv));
            self.game.play(&mut state, mv);
            (_, next) = self.solve(&state, Aim::Distance)?;
        }
        Ok(Details { plies: line.len(), line, moves: self.moves(root, score)? })
    }

    /// The worth of each move in a position whose best is `top`.
    fn moves(&mut self, state: &G::State, top: i32) -> Result<Vec<MoveValuation>> {
        let all_lose_alike = top < 0 && !G::HAS_MARGIN;
        let (mut moves, mut by_class) = (Vec::new(), FxHashMap::default());
        for mv in self.game.legal(state) {
            let child = self.game.after(state, mv);
            let class = self.game.canonical_key(&child);
            let score = match by_class.get(&class) {
                Some(&score) => score,
                None if all_lose_alike => top,
                None => -self.solve(&child, Aim::Value)?.0,
            };
            by_class.insert(class, score);
            let mv = NamedMove::new(self.game, state, mv);
            moves.push(MoveValuation { mv, valuation: Valuation::of::<G>(score) });
        }
        Ok(moves)
    }
}
