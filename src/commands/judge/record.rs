//! The games of a record, each expected to end as it was recorded.

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::Game;
use tttbench_core::io::Line;
use tttbench_core::notation::{Claim, Standing, read_board, read_written};
use tttbench_runner::arena::Plan;
use tttbench_runner::arena::record::GameLine;

use super::case::{Case, Forfeited, Recording};
use crate::commands::refused::Refused;

/// Calls `read` with the number and the game of each line that has one.
pub fn each_game<T>(
    lines: &[Line],
    refused: &mut Refused,
    control: &Control,
    read: impl Fn(u64, &GameLine) -> Result<T>,
) -> Result<Vec<T>> {
    let mut games = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        control.proceed()?;
        match GameLine::parse(&line.text) {
            Ok(Ok(recorded)) => {
                let game = line.require_utf_8().and_then(|()| read(line.number, &recorded));
                let game = game.map_err(|error| error.within(line));
                games.extend(refused.sift(line, game));
            }
            Ok(Err(_disqualified)) => {}
            Err(_) if index + 1 == lines.len() && !line.text.trim_end().ends_with('}') => {
                control.warn(&format!("{line}: the last line was cut short, and is left out"));
            }
            Err(error) => games.extend(refused.sift(line, Err(error.within(line)))),
        }
    }
    Ok(games)
}

pub fn replay(game: &AnyGame, plan: &Plan, line: u64, recorded: &GameLine) -> Result<Case> {
    let start = match &recorded.position {
        Some(board) => read_board(game, board)?,
        None => game.initial(),
    };
    let end = read_written(game, &start, &recorded.moves)?;
    let standing = match recorded.forfeits[..] {
        [] => Standing::won_by(recorded.winner()?),
        // A forfeit stops a game before its end.
        _ => Standing::Playing,
    };
    let plies = end.history.as_ref().map_or(0, Vec::len).saturating_sub(recorded.opening_plies);
    let status = game.status_after(&end.state, plies as u64);
    let agrees = standing == status.into();
    let drawn_by_length = (status != game.status(&end.state)).then_some(standing);
    let claim = match game.recorded_score(&end.state) {
        Some(_) if agrees => {
            let squares = game.picture(&end.state).cells.len() as u32;
            Claim::Score(squares.saturating_add_signed(recorded.margin.into()) / 2)
        }
        _ => Claim::Standing(standing),
    };
    let forfeited = recorded.result.filter(|_| !recorded.forfeits.is_empty());
    let label = |seat: usize| Some(plan.players.get(*recorded.seats.get(seat)?)?.label.clone());
    let is_on_time = !recorded.time_losses.is_empty();
    let forfeited = forfeited.map(|winner| Standing::won_by(winner.seat()));
    let recording = Recording {
        start,
        players: label(0).zip(label(1)).map(Into::into),
        opening_plies: recorded.opening_plies,
        forfeited: forfeited.map(|result| Forfeited { result, is_on_time }),
        early_result: forfeited.or(drawn_by_length).filter(|_| agrees),
    };
    Ok(Case { line: Some(line), end, claim: Some(claim), recording: Some(recording) })
}
