//! The games of a ranked game's record, each replayed from its deal.

use serde::Serialize;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::{Game, Move, Status};
use tttbench_core::io::Line;
use tttbench_core::play::RankedGame;
use tttbench_core::text::{listed, quoted};
use tttbench_runner::arena::record::GameLine;

use super::record;
use crate::commands::Header;
use crate::commands::refused::Refused;

#[derive(Serialize)]
pub struct RankedJudgement {
    #[serde(flatten)]
    pub header: Header,
    pub games: Vec<JudgedRanking>,
    pub mismatches: u64,
    /// The lines that could not be replayed.
    #[serde(skip_serializing_if = "Refused::is_empty")]
    pub refused: Refused,
}

#[derive(Serialize)]
pub struct JudgedRanking {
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

pub fn judge<G: RankedGame>(
    game: &G,
    lines: &[Line],
    control: &Control,
) -> Result<RankedJudgement> {
    let mut refused = Refused::default();
    let games = record::each_game(lines, &mut refused, control, |line, recorded| {
        let result = replay(game, recorded)?;
        let expected = Ranking { ranks: recorded.ranks.to_vec(), calls: recorded.calls.to_vec() };
        let moves = recorded.moves.split_whitespace().map(str::to_owned).collect();
        let mismatch = result.as_ref() != Some(&expected);
        Ok(JudgedRanking { line, moves, result, expected, mismatch })
    })?;
    let mismatches = games.iter().filter(|game| game.mismatch).count() as u64;
    Ok(RankedJudgement { header: Header::new("judge", game.name()), games, mismatches, refused })
}

fn replay<G: RankedGame>(game: &G, recorded: &GameLine) -> Result<Option<Ranking>> {
    let mut state = game.read_deal(recorded.position.as_deref().unwrap_or_default())?;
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
            game.play(&mut state, read_call(game, word)?);
            calls[seat] += 1;
        } else {
            return Ok(None);
        }
    }
}

fn read_call(game: &impl Game, word: &str) -> Result<Move> {
    game.move_named(&game.all_moves(), word).ok_or_else(|| {
        let calls = listed(game.all_moves().into_iter().map(|mv| game.move_name(mv)), "and");
        Error::input(format!("{} is no call: there are {calls}", quoted(word)))
    })
}
