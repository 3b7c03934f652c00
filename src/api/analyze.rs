//! What one player makes of one position.

use serde::Serialize;

use super::Header;
use super::solve::{NamedMove, SolveSpec, Solved, Worth, require_feasible, solve};
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::{Game, Picture, Start, Verdict};
use crate::notation::{Notated, StartSpec, board_text};
use crate::players::{Explanation, Fault, Kind, PlayerSpec, Roster, Turn, enlist};
use crate::rng::{Purpose, Stream, fresh_seed};
use crate::search::Score;
use crate::search::solve::{Share, Solve};

pub struct AnalyzeSpec {
    pub player: PlayerSpec,
    pub start: StartSpec,
    pub seed: Option<u64>,
    /// Whether to solve the position however long that takes.
    pub values: bool,
}

#[derive(Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    pub header: Header,
    pub player: String,
    pub board: String,
    #[serde(skip)]
    pub picture: Picture,
    pub turn: &'static str,
    /// None for a player whose answer depends on the position alone.
    pub seed: Option<u64>,
    pub candidates: Vec<String>,
    /// What the moves' scores are, if the player keeps any.
    pub scores: Option<String>,
    /// The truth for the side to move, where it is known.
    pub value: Option<Verdict>,
    #[serde(skip)]
    pub is_solvable: bool,
    /// Whether every candidate keeps that value.
    pub optimal: Option<bool>,
    pub moves: Vec<MoveAnalysis>,
}

#[derive(Serialize)]
pub struct MoveAnalysis {
    #[serde(rename = "move")]
    pub mv: NamedMove,
    /// How often the player makes this move.
    pub chance: f64,
    pub score: Option<Score>,
    pub truth: Option<Worth>,
    pub best: Option<bool>,
}

pub fn analyze(game: GameSpec, spec: &AnalyzeSpec, control: &Control) -> Result<Analysis> {
    let header = Header::new("analyze", game);
    let (mut analysis, is_quick) = with_open_game!(game, |game| {
        let start = spec.start.read(&game, control)?;
        let solvable = require_solvable(&game, &start.state);
        if spec.values {
            game.solver(Share::Whole)?;
            require_feasible(&game, &start.state, game.legal(&start.state), control)?;
        }
        let asked = ask(&game, &start, header, spec, control)?;
        let is_quick = solvable.is_ok() && is_quick(&game, &start.state);
        Result::<_>::Ok((Analysis { is_solvable: solvable.is_ok(), ..asked }, is_quick))
    })?;
    if is_quick || spec.values {
        let start = StartSpec::Board(analysis.board.clone());
        analysis.add_truth(solve(
            game,
            &SolveSpec { start, all: true, textbook: None, force: true },
            control,
        )?);
    }
    Ok(analysis)
}

fn require_solvable<G: Solve>(game: &G, state: &G::State) -> Result<()> {
    game.solver(Share::Whole)?;
    game.refuse_if_hopeless(state, Share::Whole)
}

/// Whether solving takes only a moment. No clock decides it, so the report never varies.
fn is_quick<G: Solve>(game: &G, state: &G::State) -> bool {
    // A margin takes far longer to prove than a win.
    game.picture(state).empty_squares() <= if G::HAS_MARGIN { 16 } else { 25 }
}

fn ask<G: Roster + Notated>(
    game: &G,
    Start { state, history }: &Start<G>,
    header: Header,
    spec: &AnalyzeSpec,
    control: &Control,
) -> Result<Analysis> {
    let (entrant, picture) = (enlist(game, &spec.player, control)?, game.picture(state));
    if game.legal(state).is_empty() {
        refuse!("the game is over, so there is no move to analyze\n{picture}");
    }
    let seed = spec.seed.unwrap_or_else(fresh_seed);
    let (history, dice) = (history.as_deref(), Stream::new(seed, Purpose::Dice, 0).draw(0));
    let turn = Turn { game, view: *state, control, history, game_id: 0, seed: dice };
    let Explanation { policy, meaning, scores } =
        entrant.lease()?.explain(&turn).map_err(Fault::into_error)?;
    let total: f64 = policy.weighted_moves().map(|(_, weight)| weight as f64).sum();
    let analysis = |mv| MoveAnalysis {
        mv: NamedMove { name: game.move_name(mv), mv },
        chance: policy.weighted_moves().find(|of| of.0 == mv).map_or(0.0, |of| of.1 as f64 / total),
        score: scores.iter().find(|of| of.0 == mv).map(|of| of.1),
        truth: None,
        best: None,
    };
    Ok(Analysis {
        header,
        player: entrant.label.clone(),
        board: board_text(game, state),
        picture,
        turn: game.seat_name(game.mover(state)),
        seed: (entrant.kind != Kind::Exact).then_some(seed),
        candidates: policy.moves().into_iter().map(|mv| game.move_name(mv)).collect(),
        scores: (!meaning.is_empty()).then_some(meaning),
        value: None,
        is_solvable: false,
        optimal: None,
        moves: game.legal(state).into_iter().map(analysis).collect(),
    })
}

impl Analysis {
    fn add_truth(&mut self, solved: Solved) {
        let top = solved.worth;
        let truths = solved.details.into_iter().flat_map(|details| details.moves);
        for (entry, truth) in self.moves.iter_mut().zip(truths) {
            entry.truth = Some(truth.worth);
            entry.best = Some(truth.worth.value == top.value);
        }
        let optimal = self.mistakes().next().is_none();
        (self.value, self.optimal) = (Some(top.value), Some(optimal));
    }

    /// The candidates that are known not to be best.
    pub fn mistakes(&self) -> impl Iterator<Item = &MoveAnalysis> {
        self.moves.iter().filter(|entry| entry.chance > 0.0 && entry.best == Some(false))
    }
}
