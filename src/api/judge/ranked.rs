//! The games of a DOMEMO record, each replayed from its deal.

use serde::Serialize;

use super::record;
use crate::api::Header;
use crate::api::refused::Refused;
use crate::arena::record::GameLine;
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::{Game, Move, Status};
use crate::games::domemo::{Domemo, NUMBERS, Variant};
use crate::text::{Line, quoted};

#[derive(Serialize)]
pub struct RankedJudgement {
    #[serde(flatten)]
    pub header: Header,
    pub games: Vec<RankedGame>,
    pub mismatches: u64,
    /// The lines that could not be replayed.
    #[serde(skip_serializing_if = "Refused::is_empty")]
    pub refused: Refused,
}

#[derive(Serialize)]
pub struct RankedGame {
    pub line: u64,
    pub moves: Vec<String>,
    /// `None` if the calls end before the game does.
    #[serde(rename = "ranking")]
    pub result: Option<Ranking>,
    #[serde(rename = "expected_ranking")]
    pub expected: Ranking,
    pub mismatch: bool,
}

/// For each seat, its rank from 1 and how often it called.
#[derive(PartialEq, Serialize)]
pub struct Ranking {
    pub ranks: Vec<u8>,
    pub calls: Vec<u16>,
}

pub fn judge(
    header: Header,
    variant: Variant,
    lines: &[Line],
    control: &Control,
) -> Result<RankedJudgement> {
    let mut refused = Refused::default();
    let games = record::each_game(lines, &mut refused, control, |line, recorded| {
        let result = replay(&Domemo::new(variant, recorded.seats.len())?, recorded)?;
        let expected = Ranking { ranks: recorded.ranks.to_vec(), calls: recorded.calls.to_vec() };
        let moves = recorded.moves.split_whitespace().map(str::to_owned).collect();
        Ok(RankedGame {
            line,
            moves,
            mismatch: result.as_ref() != Some(&expected),
            result,
            expected,
        })
    })?;
    let mismatches = games.iter().filter(|game| game.mismatch).count() as u64;
    Ok(RankedJudgement { header, games, mismatches, refused })
}

fn replay(game: &Domemo, recorded: &GameLine) -> Result<Option<Ranking>> {
    let mut state = game.dealt(game.read_deal(recorded.position.as_deref().unwrap_or_default())?);
    let (mut words, mut calls) = (recorded.moves.split_whitespace(), vec![0; game.seats()]);
    loop {
        let seat = match (game.status(&state), words.clone().next()) {
            (Status::Turn(seat), _) => seat,
            (Status::Over(_), Some(word)) => {
                refuse!("the call {} comes after the end of the game", quoted(word))
            }
            (Status::Over(outcome), None) => {
                let ranks = outcome.places[..game.seats()].iter().map(|place| place + 1).collect();
                return Ok(Some(Ranking { ranks, calls }));
            }
        };
        // A seat forfeits at the turn after its last call.
        let forfeits = recorded.forfeits.iter().any(|forfeit| forfeit.seat == seat);
        if forfeits && recorded.calls.get(seat) == Some(&calls[seat]) {
            game.forfeit(&mut state, seat);
        } else if let Some(word) = words.next() {
            game.play(&mut state, read_call(word)?);
            calls[seat] += 1;
        } else {
            return Ok(None);
        }
    }
}

fn read_call(word: &str) -> Result<Move> {
    match word.parse() {
        Ok(number) if NUMBERS.contains(&number) => Ok(Move(number)),
        _ => refuse!("{} is no call: the numbers are 1 to 7", quoted(word)),
    }
}
