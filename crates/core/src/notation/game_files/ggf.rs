//! GGF, the Othello format of the Generic Game Server and of NBoard.

use std::time::Duration;

use super::properties::{Properties, properties};
use super::{Cause, EarlyEnd, Rules, WrittenGame, players, square, standing_of_lead};
use crate::error::{Result, refuse};
use crate::game::Picture;
use crate::notation::Claim;
use crate::text::quoted;

const MARKS: [char; 2] = ['*', 'O'];

/// A side's clock.
#[derive(Clone, Copy)]
pub struct Clock {
    pub start: Duration,
    pub left: Duration,
    pub increment: Duration,
}

impl Clock {
    /// From `15:00/5/2:00`: the main time, the increment, and a grace period, which is ignored.
    fn read(text: &str) -> Option<Self> {
        let mut times = text.split('/').map(duration);
        let start = times.next()?.filter(|start| !start.is_zero())?;
        Some(Self { start, left: start, increment: times.next().flatten().unwrap_or_default() })
    }

    pub fn charge(&mut self, move_time: Duration) {
        self.left = self.left.saturating_sub(move_time).saturating_add(self.increment);
    }
}

/// `1:30`, or `0.25` seconds. Options may follow a comma.
fn duration(text: &str) -> Option<Duration> {
    let mut parts = text.split(',').next()?.split(':').map(|part| part.trim().parse::<f64>().ok());
    let seconds = parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))?;
    Duration::try_from_secs_f64(seconds).ok().filter(|time| time.as_secs() <= u32::MAX.into())
}

/// The time of a move that is written as `F5/evaluation/time`.
pub fn move_time(written: &str) -> Option<Duration> {
    duration(written.split('/').nth(2)?)
}

/// A game, and each seat's clock after its moves.
pub fn parse(text: &str) -> Result<(WrittenGame, [Option<Clock>; 2])> {
    let (properties, _) = properties(text)?;
    let clock = |key| Clock::read(properties.first(key).or(properties.first("TI"))?);
    let mut clocks = ["TB", "TW"].map(clock);
    for (seat, written) in properties.seats().into_iter().zip(properties.moves()) {
        if let Some((clock, time)) = clocks[seat].as_mut().zip(move_time(written)) {
            clock.charge(time);
        }
    }
    Ok((read(&properties)?, clocks))
}

pub(super) fn read(properties: &Properties) -> Result<WrittenGame> {
    let Some(board) = properties.first("BO") else { refuse!("it has no starting board, BO") };
    let (side, marks) = board.split_once(char::is_whitespace).unwrap_or_default();
    let cell = |mark: char| match mark.to_ascii_uppercase() {
        '-' => Some(None),
        'X' => Some(Some(0)),
        mark => MARKS.iter().position(|&own| own == mark).map(Some),
    };
    let cells = marks.chars().filter(|c| !c.is_whitespace()).map(cell).collect::<Option<Vec<_>>>();
    let (side, setup) = match (side.parse::<u8>().map(usize::from), cells.as_deref()) {
        (Ok(side), Some([cells @ .., Some(mover)])) if cells.len() == side * side => {
            (side, (cells.to_vec(), *mover))
        }
        _ => refuse!("its board {} is not a side, the squares and the side to move", quoted(board)),
    };
    if properties.first("TY").is_some_and(|kind| kind.contains('a')) {
        refuse!("it is a game of anti-Othello, in which the fewest discs win");
    }
    // `:r`, `:t` or `:s` follows the result of a game that was resigned, lost on time or agreed.
    let result = properties.first("RE").unwrap_or_default();
    let (lead, how) = result.split_once(':').unwrap_or((result, ""));
    // Edax writes -127 for an unfinished game.
    let is_possible = |lead: f64| {
        properties.margin(lead).is_none_or(|it| it.unsigned_abs() as usize <= side * side)
    };
    let lead = lead.parse::<f64>().ok().filter(|&lead| !how.is_empty() || is_possible(lead));
    let cause = if how == "t" { Cause::Time } else { Cause::Other };
    let moves = properties.moves().map(|mv| square(mv.split('/').next().unwrap_or_default()));
    Ok(WrittenGame {
        setup: Some(setup),
        moves: moves.collect::<Result<_>>()?,
        seats: properties.seats(),
        claim: lead
            .filter(|_| how.is_empty())
            .and_then(|lead| properties.margin(lead))
            .map(Claim::Margin),
        early_end: lead.map(|lead| EarlyEnd { result: standing_of_lead(lead), cause }),
        players: players(["PB", "PW"].map(|key| properties.first(key))),
        ..WrittenGame::new(Rules::Othello { side })
    })
}

/// A move as GGF and NBoard write it.
pub fn word(name: &str) -> String {
    if name == "pass" { "PA".to_owned() } else { name.to_uppercase() }
}

/// `tags` are the properties between the place and the type. The moves include the passes.
pub fn write(tags: &str, start: &Picture, mover: usize, moves: &[String]) -> String {
    let (side, mark) = (start.width, MARKS[mover]);
    let board =
        String::from_iter(start.cells.iter().map(|cell| cell.map_or('-', |seat| MARKS[seat])));
    let played = |(ply, mv): (usize, &String)| format!("{}[{}]", ['B', 'W'][ply % 2], word(mv));
    let moves = String::from_iter((mover..).zip(moves).map(played));
    format!("(;GM[Othello]PC[tttbench]{tags}TY[{side}]BO[{side} {board} {mark}]{moves};)")
}
