//! A player's moves in every position, as a table that plays just like it.

use serde::Serialize;

use super::Header;
use super::build_player::build_player;
use crate::control::Control;
use crate::error::Result;
use crate::exact::{Evidence, Survey};
use crate::games::{BoardGame, GameTask};
use crate::notation::board_text;
use crate::players::{PlayerSpec, reply};
use crate::search::state_graph::StateGraph;

#[derive(Serialize)]
pub struct PolicyReport {
    #[serde(flatten)]
    pub header: Header,
    pub player: String,
    pub evidence: Option<Evidence>,
    #[serde(skip)]
    pub questions: u64,
    pub positions: Vec<PolicyRow>,
}

#[derive(Serialize)]
pub struct PolicyRow {
    pub board: String,
    pub moves: String,
}

pub struct PolicyOptions {
    pub player: PlayerSpec,
}

impl GameTask for PolicyOptions {
    type Output = PolicyReport;

    fn board_game<G: BoardGame>(self, game: G, control: &Control) -> Result<PolicyReport> {
        let game = &game;
        let factory = build_player(game, &self.player, control)?;
        let whole = StateGraph::of_game(game, control)?;
        let survey = Survey::exactly(game, &whole, &factory, control)?;
        // A CSV file has no place to say so.
        survey.evidence().and_then(Evidence::caveat).inspect(|caveat| control.warn(caveat));
        let mut rows = Vec::from_iter(survey.answers().map(|(node, policy)| {
            let state = &whole.states[node];
            (game.move_number(state), board_text(game, state), reply::write(game, policy))
        }));
        // By move, then by board, so that two versions of a table compare well as text.
        rows.sort_unstable();
        let rows = rows.into_iter().map(|(_, board, moves)| PolicyRow { board, moves });
        Ok(PolicyReport {
            header: Header::new("policy", game.name()),
            player: self.player.label.clone(),
            evidence: survey.evidence(),
            questions: survey.probe.questions,
            positions: rows.collect(),
        })
    }
}
