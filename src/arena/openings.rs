//! Where each round starts.

use std::fmt;
use std::path::PathBuf;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::{Game, Policy, Start, Status};
use crate::notation::{
    GAME_COLUMNS, GameLines, Notated, Notation, StartSpec, board_text, moves_text, read_starts,
};
use crate::rng::{Purpose, Stream};
use crate::text::{Beside, Lines, List, counted};

/// How many random games may end too soon before an opening of that length is given up on.
const MOST_TRIES: u64 = 10_000;
const LIST: List = List { entry: GAME_COLUMNS, beside: Beside::Nothing };
/// A move as a number, in each notation that fits, and as text.
const BYTES_PER_MOVE: usize = 8;

/// The openings as the user asked for them.
#[derive(Clone, Debug)]
pub enum OpeningSpec {
    Single(StartSpec),
    File(PathBuf, Option<Notation>),
    Random { plies: u64 },
}

impl Default for OpeningSpec {
    fn default() -> Self {
        Self::Single(StartSpec::Initial)
    }
}

/// What identifies a run's openings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum OpeningSet {
    Single { board: String },
    File { count: u64, digest: String },
    Random { plies: u64 },
}

impl fmt::Display for OpeningSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Single { board } => write!(out, "the board {board}"),
            Self::File { count, digest } => {
                write!(out, "{} (content {digest})", counted(*count, "opening"))
            }
            Self::Random { plies } => write!(out, "random openings of {}", counted(*plies, "move")),
        }
    }
}

pub struct Opening<G: Game> {
    pub start: Start<G>,
    /// Equal for openings that reach the same position.
    pub id: u64,
    /// The moves, or the board if they are not known.
    pub text: String,
}

type Draw<G> = fn(&G, u64, Stream) -> Result<Opening<G>>;

/// Every pairing of a run has the same opening in the same round.
pub enum Openings<G: Game> {
    /// The game's own start, or a fresh deal.
    Usual,
    Listed(Vec<Opening<G>>),
    Random {
        plies: u64,
        stream: Stream,
        draw: Draw<G>,
    },
}

impl<G: Game> Openings<G> {
    /// Calls `read` with the opening of a round, unless that is the usual start.
    pub fn with<T>(
        &self,
        game: &G,
        round: u64,
        read: impl FnOnce(&Opening<G>) -> T,
    ) -> Result<Option<T>> {
        Ok(match self {
            Self::Usual => None,
            Self::Listed(list) => Some(read(&list[(round % list.len() as u64) as usize])),
            Self::Random { plies, stream, draw } => {
                Some(read(&draw(game, *plies, stream.branch(round))?))
            }
        })
    }
}

impl OpeningSpec {
    pub fn read<G: Notated>(
        &self,
        game: &G,
        seed: u64,
        control: &Control,
    ) -> Result<(Openings<G>, Option<OpeningSet>)> {
        let stream = Stream::new(seed, Purpose::Opening, 0);
        Ok(match self {
            Self::Single(StartSpec::Initial) => (Openings::Usual, None),
            Self::Single(start) => {
                let opening = opening(game, start.read(game, control)?)?;
                let board = board_text(game, &opening.start.state);
                (Openings::Listed(vec![opening]), Some(OpeningSet::Single { board }))
            }
            Self::File(path, notation) => {
                let lines =
                    GameLines::new(BYTES_PER_MOVE, control).of_list(&LIST, Lines::open(path)?)?;
                let starts = read_starts(game, &lines, *notation, control)?.into_iter().zip(&lines);
                let openings = starts
                    .map(|(start, line)| opening(game, start).map_err(|error| error.within(line)));
                let mut list = openings.collect::<Result<Vec<_>>>()?;
                if list.is_empty() {
                    refuse!("{}: the file holds no opening", path.display());
                }
                // Sorted first, so that the order of the file's lines does not matter.
                list.sort_by_key(|opening| opening.id);
                list.dedup_by_key(|opening| opening.id);
                let digest =
                    format!("{:016x}", Stream::digest(list.iter().map(|opening| opening.id)));
                let set = OpeningSet::File { count: list.len() as u64, digest };
                list.shuffle(&mut stream.dice());
                (Openings::Listed(list), Some(set))
            }
            &Self::Random { plies } => {
                random(game, plies, stream.branch(0))?;
                (
                    Openings::Random { plies, stream, draw: random },
                    Some(OpeningSet::Random { plies }),
                )
            }
        })
    }
}

fn opening<G: Notated>(game: &G, start: Start<G>) -> Result<Opening<G>> {
    let board = board_text(game, &start.state);
    if let Status::Over(_) = game.status(&start.state) {
        refuse!("the game is already over in this opening\n{}", game.picture(&start.state));
    }
    let id = Stream::digest(board.bytes());
    let text =
        start.history.as_ref().map_or(board, |moves| moves_text(game, moves.iter().copied()));
    Ok(Opening { start, id, text })
}

/// Random moves that leave the game unfinished.
fn random<G: Notated>(game: &G, plies: u64, stream: Stream) -> Result<Opening<G>> {
    for draws in (0..MOST_TRIES).map(|attempt| stream.branch(attempt)) {
        let mut state = game.initial();
        let play = |ply| {
            let mv = Policy::from(game.legal(&state)).pick(draws.draw(ply))?;
            Some(game.play(&mut state, mv))
        };
        let history = (0..plies).map(play).collect();
        if let Status::Turn(_) = game.status(&state) {
            return opening(game, Start { state, history });
        }
    }
    refuse!(
        "random games of {} are over within {}; ask for shorter openings",
        game.name(),
        counted(plies, "move")
    )
}
