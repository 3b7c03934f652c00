//! The nodes and time that each search takes to solve one position.

use std::time::{Duration, Instant};

use serde::Serialize;
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::{ErrorKind, Result, refuse};
use tttbench_core::game::Status;
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::search::minimax::Algorithm;
use tttbench_core::search::solve::{Aim, Resources, verdict};
use tttbench_core::search::textbook::Textbook;

use super::Valuation;
use crate::commands::Header;
use crate::task::GameTask;

#[derive(Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub header: Header,
    pub board: String,
    /// The side to move, for which the values are given.
    pub turn: &'static str,
    pub searches: Vec<Trial>,
}

#[derive(Serialize)]
pub struct Trial {
    pub algorithm: &'static str,
    pub table: bool,
    pub narrow: bool,
    pub threads: usize,
    /// False if the time ran out, which leaves no value.
    pub finished: bool,
    #[serde(flatten)]
    pub valuation: Option<Valuation>,
    pub nodes: u64,
    pub seconds: f64,
}

/// Gives each textbook search, and then the game's own solver, some time.
pub struct CompareOptions {
    pub start: StartSpec,
    pub patience: Duration,
}

impl GameTask for CompareOptions {
    type Output = Comparison;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<Comparison> {
        let game = &game;
        let state = self.start.read(game, control)?.state;
        game.solver(Resources::All)?;
        if let Status::Over(_) = game.status(&state) {
            refuse!("the game is over, so there is nothing to search");
        }
        let entries = Vec::from_iter(textbooks(game).map(Some).chain([None]));
        control.progress().begin("searches", Some(entries.len() as u64));
        let searches = entries.into_iter().map(|textbook| {
            let own = Control::new(Some(control.threads()), Some(control.memory()), |_| {});
            let trial =
                own.stopping_after(self.patience, control, || trial(game, &state, textbook, &own))?;
            control.progress().advance(1);
            trial
        });
        Ok(Comparison {
            header: Header::new("solve", game.name()),
            board: board_text(game, &state),
            turn: game.seat_name(game.mover(&state)),
            searches: searches.collect::<Result<_>>()?,
        })
    }
}

/// Each algorithm without and with a table, and alpha-beta with a narrow window as well.
fn textbooks(game: &AnyGame) -> impl Iterator<Item = Textbook> {
    let variants = |algorithm| {
        let options = [(false, false), (false, true), (true, false), (true, true)];
        options.map(|(table, narrow)| Textbook { algorithm, table, narrow })
    };
    let all = Algorithm::ALL.into_iter().flat_map(variants);
    all.filter(|search| {
        !search.narrow || (search.algorithm == Algorithm::AlphaBeta && !game.has_margin())
    })
}

fn trial(
    game: &AnyGame,
    state: &AnyState,
    textbook: Option<Textbook>,
    control: &Control,
) -> Result<Trial> {
    let began = Instant::now();
    let mut solver = textbook.map_or_else(
        || game.solver(Resources::All),
        |search| game.textbook_solver(search, control.memory()),
    )?;
    let valuation = match solver.solve(game, state, Aim::Value, control) {
        Err(error) if error.kind() == ErrorKind::Interrupted => None,
        solution => {
            let score = solution?.score;
            Some(Valuation { value: verdict(score), score: game.has_margin().then_some(score) })
        }
    };
    Ok(Trial {
        algorithm: textbook.map_or("solver", |search| search.algorithm.name()),
        table: textbook.is_none_or(|search| search.table),
        narrow: textbook.is_some_and(|search| search.narrow),
        threads: if textbook.is_some() { 1 } else { control.threads() },
        finished: valuation.is_some(),
        valuation,
        nodes: solver.nodes(),
        seconds: began.elapsed().as_secs_f64(),
    })
}
