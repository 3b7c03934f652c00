//! SGF, for Othello and Gomoku.

use super::properties::Properties;
use super::{Cause, EarlyEnd, Rules, WrittenGame, board_size, five_in_a_row, players, square};
use crate::error::{Result, refuse};
use crate::game::Picture;
use crate::notation::{Claim, Standing};
use crate::text::quoted;

const OTHELLO: &str = "2";
const GOMOKU: &str = "4";

pub(super) fn read(properties: &Properties) -> Result<WrittenGame> {
    let game = properties.first("GM").unwrap_or_default();
    let size = properties.first("SZ").unwrap_or(if game == OTHELLO { "8" } else { "15" });
    let (width, height) = board_size(size, ':')?;
    let rules = match game {
        OTHELLO if width == height => Rules::Othello { side: width },
        GOMOKU => five_in_a_row(width, height, properties.first("RU").unwrap_or_default())?,
        _ => refuse!("its GM is {}; that of Othello is 2, and that of Gomoku 4", quoted(game)),
    };

    let first_mover =
        properties.0.iter().map(|(key, _)| &**key).find(|key| ["B", "W"].contains(key));
    let mover = usize::from(properties.first("PL").or(first_mover) == Some("W"));
    let (claim, early_end) = result(properties, game == OTHELLO);
    // c-gomoku-cli marks the moves of the opening that it gave the players.
    let is_given =
        |(key, values): &&(String, Vec<String>)| key == "C" && values == &["opening move"];
    Ok(WrittenGame {
        setup: setup(properties, width, height)?.map(|cells| (cells, mover)),
        moves: properties
            .moves()
            .map(|it| point_name(it, width.max(height)))
            .collect::<Result<_>>()?,
        seats: properties.seats(),
        claim,
        early_end,
        opening_plies: properties.0.iter().filter(is_given).count().min(properties.moves().count()),
        players: players(["PB", "PW"].map(|key| properties.first(key))),
        ..WrittenGame::new(rules)
    })
}

/// The board that `AB`, `AW` and `AE` make, if there are any.
fn setup(
    properties: &Properties,
    width: usize,
    height: usize,
) -> Result<Option<Vec<Option<usize>>>> {
    let corner = |point: &str| {
        let name = point_name(point, width.max(height))?;
        let (x, row) = (usize::from(name.as_bytes()[0] - b'a'), name[1..].parse().unwrap_or(0));
        match x < width && (1..=height).contains(&row) {
            true => Ok((x, row - 1)),
            false => refuse!("its stone on {} is off the board", quoted(point)),
        }
    };
    let (mut cells, mut has_moved) = (None, false);
    for (key, values) in &properties.0 {
        has_moved |= key == "B" || key == "W";
        let holder = match &**key {
            "AB" => Some(0),
            "AW" => Some(1),
            "AE" => None,
            _ => continue,
        };
        for value in values.iter().filter(|value| !value.trim().is_empty()) {
            if has_moved {
                refuse!("its {key} changes the board after the first move, so it is not one game");
            }
            // Two points are the corners of a rectangle.
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let ((left, top), (right, bottom)) = (corner(from)?, corner(to)?);
            let cells = cells.get_or_insert_with(|| vec![None; width * height]);
            for y in top.min(bottom)..=top.max(bottom) {
                cells[y * width..][left.min(right)..=left.max(right)].fill(holder);
            }
        }
    }
    Ok(cells)
}

/// A point is two letters. Edax writes a letter and a number. `tt` is a pass where the board's longer
/// `side` does not reach it.
fn point_name(point: &str, side: usize) -> Result<String> {
    match *point.trim().to_lowercase().as_bytes() {
        [b't', b't'] if side < 20 => square(""),
        // On a small board, `pa` and `ps` are passes too.
        [column @ b'a'..=b't', row @ b'a'..=b't'] if column < b'p' || side > 15 => {
            Ok(format!("{}{}", char::from(column), row - b'a' + 1))
        }
        _ => square(point),
    }
}

/// What `RE` says of the last board, and what it means if that board is unfinished.
fn result(properties: &Properties, has_margin: bool) -> (Option<Claim>, Option<EarlyEnd>) {
    let text = properties.first("RE").unwrap_or_default().to_lowercase();
    let (result, how) = match text.split_once('+') {
        Some(("b", how)) => (Standing::First, how),
        Some(("w", how)) => (Standing::Second, how),
        None if text == "0" || text == "draw" => (Standing::Draw, ""),
        _ => return (None, None),
    };
    let claim = match how.parse::<f64>() {
        Ok(lead) if has_margin => properties
            .margin(if result == Standing::First { lead } else { -lead })
            .map(Claim::Margin),
        // A win by resignation, on time or by forfeit says nothing about the board.
        parsed => (parsed.is_ok() || how.is_empty()).then_some(Claim::Standing(result)),
    };
    // c-gomoku-cli writes `B+1` for any win, and says in `TE` how it came about.
    let reason = properties.first("TE").unwrap_or_default();
    let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    let cause = match () {
        () if says(&["five connection", "fullfilled board"]) => None,
        () if how.starts_with('t') || says(&["time"]) => Some(Cause::Time),
        () if how.starts_with('f') || says(&["illegal", "crash"]) => Some(Cause::Forfeit),
        () => Some(Cause::Other),
    };
    (claim, cause.map(|cause| EarlyEnd { result, cause }))
}

/// `tags` are further properties of the root.
pub fn write(rules: Rules, tags: &str, start: &Picture, mover: usize, moves: &[String]) -> String {
    let (width, height) = (start.width, start.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let letters =
        |x: usize, y: usize| String::from_iter([x, y].map(|at| char::from(b'a' + at as u8)));
    let mut text = match rules {
        Rules::Othello { .. } => format!("(;FF[4]GM[{OTHELLO}]"),
        Rules::FiveInARow { is_exact: true, .. } => format!("(;FF[4]GM[{GOMOKU}]RU[Standard]"),
        _ => format!("(;FF[4]GM[{GOMOKU}]"),
    };
    text += &format!("CA[UTF-8]SZ[{size}]{tags}");
    for (seat, key) in
        ["AB", "AW"].into_iter().enumerate().filter(|&(seat, _)| start.pieces(seat) > 0)
    {
        let points = start
            .held(seat)
            .into_iter()
            .map(|cell| format!("[{}]", letters(cell.index() % width, cell.index() / width)));
        text += &(key.to_owned() + &String::from_iter(points));
    }
    text += &format!("PL[{}]", ['B', 'W'][mover]);
    for (ply, name) in (mover..).zip(moves) {
        let point = name[1..]
            .parse()
            .map(|row: usize| letters(usize::from(name.as_bytes()[0] - b'a'), row - 1));
        text += &format!(";{}[{}]", ['B', 'W'][ply % 2], point.unwrap_or_default());
    }
    text + ")"
}
