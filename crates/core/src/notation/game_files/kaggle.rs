//! Kaggle's episodes of ConnectX and tic-tac-toe: the JSON of a replay, or of `env.toJSON()`.

use serde::Deserialize;
use serde_json::Value;

use super::{Cause, EarlyEnd, Entries, Rules, WrittenGame, players, require_text};
use crate::error::{Error, Result, refuse};
use crate::game::{Move, square_name};
use crate::io::Line;
use crate::notation::{Claim, Standing};
use crate::text::quoted;

#[derive(Deserialize)]
struct Episode {
    name: String,
    configuration: Value,
    /// The start, and then the state after each turn.
    steps: Vec<[Agent; 2]>,
    #[serde(default)]
    info: Value,
}

#[derive(Deserialize)]
struct Agent {
    #[serde(default)]
    action: Value,
    reward: Option<f64>,
    status: String,
    #[serde(default)]
    observation: Value,
}

/// Whether a file that starts with these lines is JSON with a setting that every episode has.
pub fn begins_one(head: &[String]) -> bool {
    head.first().is_some_and(|line| line.starts_with(['{', '[']))
        && head.iter().any(|line| line.contains("\"episodeSteps\""))
}

/// Episodes one after another, or in an array.
pub fn read(mut lines: Vec<Line>) -> Entries {
    lines.retain(|line| !line.is_comment());
    let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let (mut entries, mut start, mut above) = (Entries::new(), 0, 0);
    while let Some(value) = values.next() {
        let source = &text[start..values.byte_offset().max(start)];
        let blank = text[start..].len() - text[start..].trim_start().len();
        let line = &lines[above + text[start..start + blank].matches('\n').count()];
        let games = match value {
            Ok(Value::Array(episodes)) => episodes.into_iter().map(game).collect(),
            Ok(episode) => vec![game(episode)],
            Err(cause) if cause.is_eof() => vec![Err(Error::input("it is cut off"))],
            Err(_) => vec![Err(Error::input("it is damaged, and no longer JSON"))],
        };
        entries
            .extend(games.into_iter().map(|game| (line.with(""), require_text(source).and(game))));
        (start, above) = (start + source.len(), above + source.matches('\n').count());
    }
    entries
}

fn game(episode: Value) -> Result<WrittenGame> {
    let Episode { name, configuration, steps, info } = serde_json::from_value(episode)
        .map_err(|cause| Error::input(format!("it is no episode of two agents ({cause})")))?;
    let size =
        ["columns", "rows", "inarow"].map(|key| configuration[key].as_u64().map(|it| it as usize));
    let rules = match (&*name, size) {
        ("connectx", [Some(width), Some(height), Some(in_a_row)]) => {
            Rules::ConnectX { width, height, in_a_row }
        }
        ("connectx", _) => refuse!("its configuration lacks columns, rows or inarow"),
        ("tictactoe", _) => Rules::TicTacToe,
        _ => refuse!("it is an episode of {}, and not of connectx or tictactoe", quoted(&name)),
    };
    let [Some(first), Some(last)] = [steps.first(), steps.last()] else {
        refuse!("it has no steps")
    };
    if first[0].observation["board"]
        .as_array()
        .is_some_and(|board| board.iter().any(|mark| mark != 0))
    {
        refuse!("it does not start from the empty board");
    }
    let team =
        |seat: usize| info["TeamNames"][seat].as_str().or(info["Agents"][seat]["Name"].as_str());
    let mut game = WrittenGame { players: players([0, 1].map(team)), ..WrittenGame::new(rules) };
    // The action of the agent that was waiting is only a filler.
    for (before, after) in steps.iter().zip(&steps[1..]) {
        let Some(seat) = before.iter().position(|agent| agent.status == "ACTIVE") else {
            refuse!("no agent is ACTIVE in its step {}", game.moves.len());
        };
        let Agent { action, status, .. } = &after[seat];
        if !["ACTIVE", "INACTIVE", "DONE"].contains(&&**status) {
            let cause = if status == "TIMEOUT" { Cause::Time } else { Cause::Forfeit };
            game.early_end = Some(EarlyEnd { result: Standing::won_by(Some(1 - seat)), cause });
            return Ok(game);
        }
        game.seats.push(seat);
        game.moves.push(match (rules, action.as_u64().and_then(|it| u8::try_from(it).ok())) {
            (Rules::TicTacToe, Some(cell)) => square_name(Move(cell.into()), 3).to_string(),
            (Rules::ConnectX { width, .. }, Some(column)) if usize::from(column) < width => {
                (usize::from(column) + 1).to_string()
            }
            _ => refuse!("its action {} is no move", quoted(&action.to_string())),
        });
    }
    if let [Some(first), Some(second)] =
        last.each_ref().map(|it| it.reward.filter(|_| it.status == "DONE"))
    {
        game.claim = Some(Claim::Standing(super::standing_of_lead(first - second)));
    }
    Ok(game)
}
