//! A game as a file gives it, and what the formats have in common.

use super::rules::Rules;
use crate::error::{Result, refuse};
use crate::game::{MAX_SIDE, Start};
use crate::io::Line;
use crate::message::{message, option};
use crate::notation::{Claim, Notated, Standing, read_written};
use crate::text::quoted;

/// Roughly the memory that a move takes once it is in a report.
pub const BYTES_PER_MOVE: usize = 80;

/// The result of a game that was stopped before the board decided it.
#[derive(Clone, Copy)]
pub struct EarlyEnd {
    pub result: Standing,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Time,
    Forfeit,
    /// A resignation or an adjudication, or the file does not say.
    Other,
}

impl EarlyEnd {
    pub(super) fn unexplained(result: Standing) -> Self {
        Self { result, cause: Cause::Other }
    }
}

/// A game as its file has it.
pub struct WrittenGame {
    pub rules: Rules,
    /// The seat that holds each cell and the seat to move, if the file gives a starting board.
    pub setup: Option<(Vec<Option<usize>>, usize)>,
    /// The moves, in the notation of our output.
    pub moves: Vec<String>,
    /// The seat of each move, if the file names it.
    pub(super) seats: Vec<usize>,
    /// Whether the file lacks the mark that ends a game, and may have been cut off.
    pub(super) lacks_end: bool,
    pub claim: Option<Claim>,
    /// What stands in place of the claim if the moves leave the game unfinished. None if the file
    /// gives no result, or says that the game was played out.
    pub early_end: Option<EarlyEnd>,
    /// How many of the first moves the file marks as a given opening.
    pub opening_plies: usize,
    pub players: Option<[String; 2]>,
}

/// Each game, or what is wrong with it, and the line on which it begins.
pub type Entries = Vec<(Line, Result<WrittenGame>)>;

impl WrittenGame {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            setup: None,
            moves: Vec::new(),
            seats: Vec::new(),
            lacks_end: false,
            claim: None,
            early_end: None,
            opening_plies: 0,
            players: None,
        }
    }

    /// The starting state, and the position after the first `plies` moves, with its history from
    /// that start.
    pub fn replay<G: Notated>(&self, game: &G, plies: usize) -> Result<(G::State, Start<G>)> {
        if game.file_rules().map(Rules::without_overline_rule)
            != Some(self.rules.without_overline_rule())
        {
            let rules = match self.rules {
                Rules::Othello { side } => format!("Othello on {side}x{side}"),
                Rules::FiveInARow { width, height, .. } => format!("Gomoku on {width}x{height}"),
                Rules::TicTacToe => "tic-tac-toe".to_owned(),
                Rules::ConnectX { width, height, in_a_row } => {
                    format!("ConnectX with {in_a_row} in a row on {width}x{height}")
                }
            };
            refuse!(message!(
                "it is a game of {rules}, and not of {}; {} names the game",
                game.name(),
                option("game")
            ));
        }
        let start = match &self.setup {
            Some((cells, mover)) => {
                game.state_from_cells(cells, game.board_names_mover().then_some(*mover))?
            }
            None => game.initial(),
        };
        let moves = self.moves[..plies.min(self.moves.len())].join(" ");
        let end = read_written(game, &start, &moves)?;
        let seats = (game.mover(&start)..).zip(end.history.iter().flatten());
        let seats = seats.filter(|(_, mv)| Some(**mv) != game.pass()).map(|(ply, _)| ply % 2);
        let written = self.moves.iter().zip(&self.seats).filter(|(word, _)| *word != "pass");
        if let Some(((word, &seat), _)) = written.zip(seats).find(|((_, seat), due)| *seat != due) {
            let [given, due] = [seat, 1 - seat].map(|seat| ["Black", "White"][seat]);
            refuse!("it gives {word} to {given}, but it is {due}'s turn");
        }
        let is_over = game.legal(&end.state).is_empty();
        if self.lacks_end && self.claim.is_some() && plies >= self.moves.len() && !is_over {
            refuse!("it is cut off before its last move");
        }
        Ok((start, end))
    }
}

/// Refuses text in which decoding has replaced bytes, since different names could become one.
pub fn require_text(text: &str) -> Result<()> {
    match text.contains(char::REPLACEMENT_CHARACTER) {
        true => refuse!("it has bytes that cannot be decoded; save the file as UTF-8"),
        false => Ok(()),
    }
}

pub fn standing_of_lead(lead: f64) -> Standing {
    Standing::won_by((lead != 0.0).then_some(usize::from(lead < 0.0)))
}

/// The width and the height, from one number or from two with `separator` between them.
pub fn board_size(size: &str, separator: char) -> Result<(usize, usize)> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (width, height) = size.split_once(separator).unwrap_or((size, size));
    let Some(sides) = side(width).zip(side(height)) else {
        refuse!("its board has the size {}, and the largest is {MAX_SIDE}", quoted(size));
    };
    Ok(sides)
}

/// Gomoku under the rule with this name, or with this number of Gomocup's.
pub fn five_in_a_row(width: usize, height: usize, rule: &str) -> Result<Rules> {
    let rule = rule.to_lowercase();
    let is = |name: &str, numbers: &[&str]| rule.contains(name) || numbers.contains(&&*rule);
    if is("renju", &["4"]) {
        refuse!("it is a game of Renju, which has other rules");
    } else if is("caro", &["8", "9"]) {
        refuse!("it is a game of Caro, which has other rules");
    }
    Ok(Rules::FiveInARow { width, height, is_exact: is("standard", &["1"]) || is("exact", &[]) })
}

/// Both players' names, or `None` if either is missing.
pub fn players(names: [Option<&str>; 2]) -> Option<[String; 2]> {
    let [first, second] =
        names.map(|name| name.map(str::trim).filter(|name| !["", "?"].contains(name)));
    Some([first?.to_owned(), second?.to_owned()])
}

/// A square such as `F5`, or a pass.
pub fn square(word: &str) -> Result<String> {
    let word = word.trim().to_lowercase();
    let is_square =
        word.starts_with(|c: char| c.is_ascii_lowercase()) && word[1..].parse::<u8>().is_ok();
    match &*word {
        "" | "pa" | "ps" | "pass" | "--" | "@@" => Ok("pass".to_owned()),
        _ if is_square => Ok(word),
        _ => refuse!("{} is not a square such as f5", quoted(&word)),
    }
}
