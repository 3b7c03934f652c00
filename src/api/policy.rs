//! A player's moves in every position, as a table that plays just like it.

use serde::Serialize;

use super::Header;
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::Result;
use crate::exact::Survey;
use crate::notation::{Notated, board_text};
use crate::players::{PlayerSpec, Roster, enlist, reply};
use crate::search::atlas::Atlas;

#[derive(Serialize)]
pub struct PolicyTable {
    #[serde(flatten)]
    pub header: Header,
    pub player: String,
    pub positions: Vec<PolicyRow>,
}

#[derive(Serialize)]
pub struct PolicyRow {
    pub board: String,
    pub moves: String,
}

pub fn policy(spec: GameSpec, player: &PlayerSpec, control: &Control) -> Result<PolicyTable> {
    let positions = with_open_game!(spec, |game| rows(&game, player, control))?;
    Ok(PolicyTable { header: Header::new("policy", spec), player: player.label.clone(), positions })
}

/// By move, then by board, so that two versions of a table compare well as text.
fn rows<G: Notated + Roster>(
    game: &G,
    player: &PlayerSpec,
    control: &Control,
) -> Result<Vec<PolicyRow>> {
    let entrant = enlist(game, player)?;
    let atlas = Atlas::of_game(game, control)?;
    let survey = Survey::exactly(game, &atlas, &entrant, control)?;
    let mut rows = Vec::from_iter(survey.answers().map(|(node, policy)| {
        let state = &atlas.states[node];
        (game.move_number(state), board_text(game, state), reply::write(game, policy))
    }));
    rows.sort_unstable();
    Ok(rows.into_iter().map(|(_, board, moves)| PolicyRow { board, moves }).collect())
}
