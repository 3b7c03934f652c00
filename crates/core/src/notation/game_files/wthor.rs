//! WTHOR, the binary format of the Fédération Française d'Othello.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use super::{BYTES_PER_MOVE, EarlyEnd, Entries, Rules, WrittenGame, standing_of_lead};
use crate::control::Control;
use crate::error::{Error, Result, refuse};
use crate::io::Line;
use crate::notation::Claim;
use crate::text::{count, counted};

const HEADER_BYTES: u64 = 16;
const GAME_BYTES: u64 = 68;
const SIDE: u8 = 8;
/// Where a game has Black's score, and where its moves begin.
const SCORE: usize = 6;
const MOVES: usize = 8;

/// The header's count of games is not trusted: it is only compared with the games found.
pub fn read(path: &Path, control: &Control) -> Result<Entries> {
    let failure = |cause| Error::file("read", path, cause);
    let mut file = BufReader::new(File::open(path).map_err(failure)?);
    let mut next = |length: u64| {
        let mut bytes = Vec::new();
        file.by_ref().take(length).read_to_end(&mut bytes).map(|_| bytes).map_err(failure)
    };
    let [_, _, _, _, a, b, c, d, _, _, _, _, 0 | SIDE, _, _, _] = next(HEADER_BYTES)?[..] else {
        refuse!("{}: it has no WTHOR header for games on 8x8", path.display());
    };
    let (promised, mut entries) = (u64::from(u32::from_le_bytes([a, b, c, d])), Entries::new());
    for number in 1.. {
        let (bytes, line) = (next(GAME_BYTES)?, Line::of_file(path, number));
        if (bytes.len() as u64) < GAME_BYTES {
            if number <= promised || !bytes.is_empty() {
                let cause = format!(
                    "the file is cut off here; its header promises {}",
                    counted(promised, "game")
                );
                entries.push((line, Err(Error::input(cause))));
            } else if number - 1 > promised {
                control.warn(&format!(
                    "{}: its header counts only {} of its games",
                    path.display(),
                    count(promised)
                ));
            }
            break;
        }
        control.proceed()?;
        control
            .check_memory(number * GAME_BYTES * BYTES_PER_MOVE as u64, "the games of the file")?;
        entries.push((line, game(&bytes)));
    }
    Ok(entries)
}

fn game(bytes: &[u8]) -> Result<WrittenGame> {
    let played =
        bytes.iter().rposition(|&byte| byte != 0).map_or(MOVES, |last| (last + 1).max(MOVES));
    let name = |&byte: &u8| match (byte / 10, byte % 10) {
        (row @ 1..=SIDE, column @ 1..=SIDE) => {
            Ok(format!("{}{row}", char::from(b'a' + column - 1)))
        }
        _ => refuse!("it is damaged: {byte} is no square"),
    };
    let lead = f64::from(bytes[SCORE]) - f64::from(SIDE * SIDE / 2);
    Ok(WrittenGame {
        early_end: Some(EarlyEnd::unexplained(standing_of_lead(lead))),
        moves: bytes[MOVES..played].iter().map(name).collect::<Result<_>>()?,
        claim: Some(Claim::Score(bytes[SCORE].into())),
        ..WrittenGame::new(Rules::Othello { side: SIDE.into() })
    })
}
