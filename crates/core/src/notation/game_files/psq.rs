//! The games that Piskvork saves, and that Gomocup's archive holds.

use super::{Cause, EarlyEnd, Entries, WrittenGame, five_in_a_row, players, require_text};
use crate::error::{Result, refuse};
use crate::game::{Move, square_name};
use crate::io::Line;
use crate::notation::{Claim, Standing};
use crate::text::quoted;

/// Piskvork's codes for a game that the side to move has lost by a fault.
const TIMED_OUT: &str = "15";
const FAILED: &str = "-2";

/// What follows the word that starts a game, as in `Piskvorky 15x15, 11:11, 0`.
pub fn heading(line: &str) -> Option<&str> {
    line.trim_start_matches(['"', ' ']).strip_prefix("Piskvorky ")
}

pub fn read(mut lines: Vec<Line>) -> Entries {
    lines.retain(|line| !line.is_comment() && !cells(line).is_empty());
    let start = lines.iter().position(|line| heading(&line.text).is_some()).unwrap_or(0);
    let games = lines[start..].chunk_by(|_, next| heading(&next.text).is_none());
    games.map(|lines| (lines[0].with(""), game(lines))).collect()
}

fn cells(line: &Line) -> Vec<&str> {
    let cells = line.text.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// The heading, a line for each move, and then perhaps two names, a code, and Gomocup's result.
fn game(lines: &[Line]) -> Result<WrittenGame> {
    lines.iter().try_for_each(|line| require_text(&line.text))?;
    let rows = Vec::from_iter(lines.iter().map(cells));
    let (size, starter) = match rows[0][..] {
        [title, _, starter @ ("0" | "1")] => (heading(title).unwrap_or_default(), starter),
        _ => refuse!("its first line is not such as `Piskvorky 15x15, 11:11, 0`"),
    };
    let (width, height) = super::board_size(size, 'x')?;
    let point = |row: &Vec<&str>| match row[..] {
        [x, y] | [x, y, _] => x.parse::<usize>().ok().zip(y.parse::<usize>().ok()),
        _ => None,
    };
    let points = Vec::from_iter(rows[1..].iter().map_while(point));
    let name = |&(x, y): &(usize, usize)| match (1..=width).contains(&x)
        && (1..=height).contains(&y)
    {
        true => Ok(square_name(Move(((y - 1) * width + x - 1) as u16), width).to_string()),
        false => refuse!("its move {x},{y} is off the board, whose columns and rows count from 1"),
    };
    let is_code = |row: &Vec<&str>| matches!(row[..], [code] if code.parse::<i32>().is_ok());
    let mut rest = &rows[1 + points.len()..];
    let mut names = [None; 2];
    if let [first, second, after @ ..] = rest
        && [first, second].iter().all(|row| row[0].parse::<i32>().is_err())
    {
        let at = lines.len() - rest.len();
        names = [at, at + 1].map(|at| Some(lines[at].text.trim_matches([',', ';', '"', ' '])));
        rest = after;
    }
    let code = rest.first().filter(|row| is_code(row)).map(|row| row[0]);
    rest = &rest[usize::from(code.is_some())..];
    let (winner, tournament) = match rest {
        [] => (None, String::new()),
        [row] if code.is_some() && ["0", "1", "2"].contains(&row[0]) => {
            (Some(row[0]), row[1..].concat())
        }
        [row, ..] => refuse!("{} is not a move such as 8,8,120", quoted(&row.join(","))),
    };
    // The players are listed in a fixed order, and the heading says which of them began.
    let starter = usize::from(starter == "1");
    let waiting = Standing::won_by(Some(1 - points.len() % 2));
    // Gomocup's 1 and 2 are places in a pairing, not colours. An unfinished game was lost by the
    // side that failed to move.
    let result = winner.map(|winner| if winner == "0" { Standing::Draw } else { waiting });
    let cause = match code {
        Some(TIMED_OUT) => Some(Cause::Time),
        Some(FAILED) => Some(Cause::Forfeit),
        _ => None,
    };
    Ok(WrittenGame {
        moves: points.iter().map(name).collect::<Result<_>>()?,
        players: players([names[starter], names[1 - starter]]),
        claim: result.filter(|&result| result == Standing::Draw).map(Claim::Standing),
        early_end: cause
            .map(|cause| EarlyEnd { result: waiting, cause })
            .or(result.map(EarlyEnd::unexplained)),
        ..WrittenGame::new(five_in_a_row(width, height, &tournament)?)
    })
}
