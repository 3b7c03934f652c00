//! Reading the games to judge, with the results that are expected of them.

use super::{Games, record};
use crate::arena::record::Heading;
use crate::catalog::GameSpec;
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

/// Games as text, before it is known by whose rules.
pub enum Source<'a> {
    Typed(&'a str),
    Lines(Vec<Line>),
    /// A record's game, and its lines after the heading.
    Record(GameSpec, Vec<Line>),
}

impl<'a> Source<'a> {
    pub fn open(games: &'a Games, control: &Control) -> Result<Self> {
        let path = match games {
            Games::Typed(text) => return Ok(Self::Typed(text)),
            Games::File(path) => path,
        };
        let mut rest = Lines::open(path)?;
        let first = rest.next().transpose()?;
        if let Some(heading) = first.as_ref().filter(|line| line.text.starts_with('{')) {
            let game = Heading::parse(&heading.text).and_then(|heading| heading.plan.game.parse());
            let game = game.map_err(|error| error.within(heading))?;
            return Ok(Self::Record(game, gather(rest.verbatim(), control)?));
        }
        let mut lines = gather(first.map(Ok).into_iter().chain(rest), control)?;
        if let Some(header) = lines.iter().take(2).position(|line| is_header(&line.text)) {
            lines.drain(..=header);
        }
        Ok(Self::Lines(lines))
    }

    /// A record says which game it is of. For the rest it is the one that was `named`.
    pub fn game(&self, named: Option<GameSpec>) -> Result<GameSpec> {
        match (self, named) {
            (Self::Record(game, _), Some(named)) if named != *game => {
                refuse!("the record is of {game}, but --game says {named}")
            }
            (Self::Record(game, _), _) => Ok(*game),
            _ => Ok(named.unwrap_or_default()),
        }
    }

    pub fn cases<G: Notated>(
        &self,
        game: &G,
        notation: Option<Notation>,
        control: &Control,
    ) -> Result<(Notation, Vec<Case<G>>)> {
        let written = match self {
            Self::Typed(text) => vec![(*text, None)],
            Self::Lines(lines) => {
                lines.iter().map(|line| (line.text.as_str(), Some(line))).collect()
            }
            Self::Record(_, lines) => {
                return Ok((Notation::Square, record::cases(game, lines, control)?));
            }
        };
        written_cases(game, written, notation, control)
    }
}

fn written_cases<G: Notated>(
    game: &G,
    written: Vec<Listed>,
    notation: Option<Notation>,
    control: &Control,
) -> Result<(Notation, Vec<Case<G>>)> {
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

fn gather(lines: impl Iterator<Item = Result<Line>>, control: &Control) -> Result<Vec<Line>> {
    /// About what a game and a move take by the time that they are in a report.
    const BYTES_PER_GAME: usize = 600;
    const BYTES_PER_MOVE: usize = 80;
    let mut bytes = 0;
    let afford = |line: Result<Line>| {
        let line = line?;
        let most_moves = line.text.matches(char::is_numeric).count();
        bytes += (BYTES_PER_GAME + line.text.len() + BYTES_PER_MOVE * most_moves) as u64;
        control.proceed()?;
        control.afford(bytes, "the games of the file").map(|()| line)
    };
    lines.map(afford).collect()
}

fn is_header(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    words.any(|word| ["moves", "game", "transcript", "board"].contains(&word))
        && !text.contains(|c: char| c.is_ascii_digit())
}
