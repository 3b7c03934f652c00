//! Reading the games to judge, with the results that are expected of them.

use std::path::Path;

use super::Games;
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::Start;
use crate::notation::{Claim, Listed, Notated, Notation, located, read_listed, split_claim};
use crate::text::{Line, Lines};

/// A game to judge.
pub struct Case<G: Notated> {
    pub line: Option<u64>,
    pub end: Start<G>,
    pub claim: Option<Claim>,
}

pub fn read<G: Notated>(
    game: &G,
    games: &Games,
    notation: Option<Notation>,
    control: &Control,
) -> Result<(Notation, Vec<Case<G>>)> {
    let lines;
    let written: Vec<Listed> = match games {
        Games::Typed(text) => vec![(text, None)],
        Games::File(path) => {
            lines = lines_of(path, control)?;
            lines.iter().map(|line| (line.text.as_str(), Some(line))).collect()
        }
    };
    let split =
        |&(text, line): &Listed| split_claim(game, text).map_err(|error| located(error, line));
    let parts = written.iter().map(split).collect::<Result<Vec<_>>>()?;
    let listed = parts.iter().zip(&written).map(|((text, _), &(_, line))| (text.as_str(), line));
    let (notation, ends) = read_listed(game, &Vec::from_iter(listed), notation, control)?;
    let cases = ends.into_iter().zip(parts).zip(written).map(|((end, (_, claim)), (_, line))| {
        Case { line: line.map(|line| line.number), end, claim }
    });
    Ok((notation, cases.collect()))
}

/// A file's lines, less the header of a table.
fn lines_of(path: &Path, control: &Control) -> Result<Vec<Line>> {
    /// What a game takes by the time that it is in a report, and what each byte of it adds.
    const COST: (u64, u64) = (1000, 100);
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for line in Lines::open(path)? {
        let line = line?;
        bytes += COST.0 + COST.1 * line.text.len() as u64;
        control.proceed()?;
        control.afford(bytes, "the games of the file")?;
        lines.push(line);
    }
    if let Some(header) = lines.iter().take(2).position(|line| is_header(&line.text)) {
        lines.drain(..=header);
    }
    if lines.is_empty() {
        refuse!("{} holds no game", path.display());
    }
    Ok(lines)
}

fn is_header(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    words.any(|word| ["moves", "game", "transcript", "board"].contains(&word))
        && !text.contains(|c: char| c.is_ascii_digit())
}
