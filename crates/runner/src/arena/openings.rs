//! Where each round starts.

use std::fmt;
use std::path::PathBuf;

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::{Game, Policy, Start, Status};
use tttbench_core::io::{Line, List, SecondColumn};
use tttbench_core::notation::game_files::{self, Content, Entries, WrittenGame};
use tttbench_core::notation::{
    GAME_COLUMNS, GameLines, Notated, Notation, StartSpec, board_text, moves_text, read_starts,
};
use tttbench_core::rng::{Purpose, Stream};
use tttbench_core::text::counted;

use super::OpeningSet;

/// If this many random games all end too soon for the first round's opening, the run is refused.
/// Otherwise such openings exist, and later rounds try until they find one.
const MAX_TRIES: u64 = 10_000;
/// The random games from which the number of different openings is estimated.
const SURVEYED: u64 = 20_000;
const LIST: List = List { entry: GAME_COLUMNS, second_column: SecondColumn::Nothing };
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

type Draw<G> = fn(&G, u64, Stream) -> Option<Opening<G>>;

/// Every pairing of a run has the same opening in the same round.
pub enum Openings<G: Game> {
    /// The game's own start, or a fresh deal.
    Default,
    Listed(Vec<Opening<G>>),
    Random {
        plies: u64,
        stream: Stream,
        draw: Draw<G>,
        control: Control,
    },
}

impl<G: Game> Openings<G> {
    /// Calls `read` with the opening of a round, unless that is the default start.
    pub fn with<T>(
        &self,
        game: &G,
        round: u64,
        read: impl FnOnce(&Opening<G>) -> T,
    ) -> Result<Option<T>> {
        Ok(match self {
            Self::Default => None,
            Self::Listed(list) => Some(read(&list[(round % list.len() as u64) as usize])),
            Self::Random { plies, stream, draw, control } => {
                let (tries, mut tried) = (stream.branch(round), 0);
                loop {
                    if let Some(opening) = draw(game, *plies, tries.branch(tried)) {
                        break Some(read(&opening));
                    } else if tried >= MAX_TRIES {
                        control.proceed()?;
                    }
                    tried += 1;
                }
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
            Self::Single(StartSpec::Initial) => (Openings::Default, None),
            Self::Single(start) => {
                let opening = opening(game, start.read(game, control)?)?;
                let board = board_text(game, &opening.start.state);
                (Openings::Listed(vec![opening]), Some(OpeningSet::Single { board }))
            }
            Self::File(path, notation) => {
                let mut list = match game_files::read(path, control)? {
                    Content::Games(entries) => of_games(game, &entries, control)?,
                    Content::Other(lines) => {
                        let lines =
                            GameLines::new(BYTES_PER_MOVE, control).of_list(&LIST, lines)?;
                        let starts =
                            read_starts(game, &lines, *notation, control)?.into_iter().zip(&lines);
                        let openings = starts.map(|(start, line)| {
                            opening(game, start).map_err(|error| error.within(line))
                        });
                        openings.collect::<Result<Vec<_>>>()?
                    }
                };
                if list.is_empty() {
                    refuse!("{}: the file holds no opening", path.display());
                }
                // Sorted first, so that the order of the file's lines does not matter.
                list.sort_by_key(|opening| opening.id);
                list.dedup_by_key(|opening| opening.id);
                let digest =
                    format!("{:016x}", Stream::digest(list.iter().map(|opening| opening.id)));
                let set = OpeningSet::File { count: list.len() as u64, digest };
                list.shuffle(&mut stream.rng());
                (Openings::Listed(list), Some(set))
            }
            &Self::Random { plies } => {
                let mut tries = (0..MAX_TRIES).map(|tried| stream.branch(0).branch(tried));
                if !tries.any(|draws| random(game, plies, draws).is_some()) {
                    let (name, moves) = (game.name(), counted(plies, "move"));
                    refuse!(
                        "random games of {name} are over within {moves}; ask for shorter openings"
                    );
                }
                let openings =
                    Openings::Random { plies, stream, draw: random, control: control.clone() };
                (openings, Some(OpeningSet::Random { plies }))
            }
        })
    }
}

/// Another program's games. If they were played to the end, only their first moves are taken.
fn of_games<G: Notated>(game: &G, entries: &Entries, control: &Control) -> Result<Vec<Opening<G>>> {
    const PLIES_OF_A_WHOLE_GAME: usize = 8;
    let starts = |plies| {
        let start = |(line, written): &(Line, Result<WrittenGame>)| {
            let replayed = written.as_ref().map_err(Error::clone)?.replay(game, plies);
            let (first, mut start) = replayed.map_err(|error| game_files::located(error, line))?;
            start.history.take_if(|_| game.key(&first) != game.key(&game.initial()));
            Ok(start)
        };
        entries.iter().map(start).collect::<Result<Vec<_>>>()
    };
    let mut found = starts(usize::MAX)?;
    if found.iter().any(|start| game.legal(&start.state).is_empty()) {
        control.warn(&format!("the file has whole games, so the openings are their first {PLIES_OF_A_WHOLE_GAME} moves"));
        found = starts(PLIES_OF_A_WHOLE_GAME)?;
    }
    let openings = found.into_iter().zip(entries);
    openings
        .map(|(start, (line, _))| {
            opening(game, start).map_err(|error| game_files::located(error, line))
        })
        .collect()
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

/// Random moves, if they leave the game unfinished.
fn random<G: Notated>(game: &G, plies: u64, draws: Stream) -> Option<Opening<G>> {
    let mut state = game.initial();
    let play = |ply| {
        let mv = Policy::from(game.legal(&state)).pick(draws.draw(ply))?;
        Some(game.play(&mut state, mv))
    };
    let history = (0..plies).map(play).collect();
    let Status::Turn(_) = game.status(&state) else { return None };
    opening(game, Start { state, history }).ok()
}

/// About how many different random openings there are: the Chao1 estimate, from how many of a
/// sample came up once and how many twice.
pub fn variety<G: Notated>(game: &G, plies: u64) -> u64 {
    let mut seen = FxHashMap::<u64, u64>::default();
    for opening in (0..SURVEYED).filter_map(|tried| random(game, plies, Stream(0).branch(tried))) {
        *seen.entry(opening.id).or_default() += 1;
    }
    let [once, twice] = [1, 2].map(|times| seen.values().filter(|&&n| n == times).count() as u64);
    match once == seen.len() as u64 {
        true => u64::MAX,
        false => seen.len() as u64 + once * once / (2 * twice.max(1)),
    }
}
