//! A player's moves in every position, as a table that plays just like it.

use serde::Serialize;

use super::Header;
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::Result;
use crate::exact::{Evidence, Survey};
use crate::notation::{Notated, board_text};
use crate::players::{PlayerSpec, Roster, enlist, reply};
use crate::search::atlas::Atlas;

#[derive(Serialize)]
pub struct PolicyTable {
    #[serde(flatten)]
    pub header: Header,
    pub player: String,
    pub evidence: Evidence,
    #[serde(skip)]
    pub questions: u64,
    pub positions: Vec<PolicyRow>,
}

#[derive(Serialize)]
pub struct PolicyRow {
    pub board: String,
    pub moves: String,
}

pub fn policy(spec: GameSpec, player: &PlayerSpec, control: &Control) -> Result<PolicyTable> {
    with_open_game!(spec, |game| table(&game, Header::new("policy", spec), player, control))
}

/// Its rows go by move, then by board, so that two versions compare well as text.
fn table<G: Notated + Roster>(
    game: &G,
    header: Header,
    player: &PlayerSpec,
    control: &Control,
) -> Result<PolicyTable> {
    let entrant = enlist(game, player, control)?;
    let atlas = Atlas::of_game(game, control)?;
    let survey = Survey::exactly(game, &atlas, &entrant, control)?;
    // A CSV file has no place to say so.
    survey.evidence().caveat().inspect(|caveat| control.warn(caveat));
    let mut rows = Vec::from_iter(survey.answers().map(|(node, policy)| {
        let state = &atlas.states[node];
        (game.move_number(state), board_text(game, state), reply::write(game, policy))
    }));
    rows.sort_unstable();
    Ok(PolicyTable {
        header,
        player: player.label.clone(),
        evidence: survey.evidence(),
        questions: survey.probe.questions,
        positions: rows.into_iter().map(|(_, board, moves)| PolicyRow { board, moves }).collect(),
    })
}
