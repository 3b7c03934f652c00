//! From a game's name to its rules. Commands reach a game only through here.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::arena::{Field, OpeningSpec, Venue};
use crate::control::Control;
use crate::error::{Error, Result, refuse};
use crate::game::MAX_SEATS;
use crate::games::domemo::{Domemo, Variant};
use crate::games::mnk::{BoardKind, Shape};
use crate::games::reversi::Layout;
use crate::notation::StartSpec;
use crate::players::{PlayerSpec, Roster, enlist};
use crate::text::{did_you_mean, plain, quoted};

/// A game by name, such as `ttt` (the default) or `mnk:4,4,3`.
///
/// ```
/// let game: tttbench::GameSpec = "mnk:4".parse()?;
/// assert_eq!(game.to_string(), "mnk:4,4,4");
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSpec(pub(crate) Rules);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Mnk(Shape),
    Reversi(Layout),
    Domemo(Variant),
}

impl GameSpec {
    /// Whether results have a disc difference.
    pub(crate) fn counts_discs(self) -> bool {
        matches!(self.0, Rules::Reversi(_))
    }

    /// The game of a file whose format serves only one.
    pub(crate) fn implied_by(file: &Path) -> Option<Self> {
        let is_obf = file.extension()?.eq_ignore_ascii_case("obf");
        is_obf.then_some(Self(Rules::Reversi(Layout::new(8))))
    }
}

impl GameSpec {
    /// Whether it ranks a table of players, whose number varies, rather than having two sides.
    pub(crate) fn is_ranked(self) -> bool {
        matches!(self.0, Rules::Domemo(_))
    }
}

impl Default for GameSpec {
    fn default() -> Self {
        Self(Rules::Mnk(Shape::TIC_TAC_TOE))
    }
}

impl FromStr for GameSpec {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = plain(typed).to_lowercase();
        match text.split_once(':').unwrap_or((&text, "")) {
            ("ttt" | "tictactoe" | "tic-tac-toe", "") => Ok(Self::default()),
            ("mnk", numbers) => Ok(Self(Rules::Mnk(Shape::parse(numbers)?))),
            ("reversi" | "othello", size) => Ok(Self(Rules::Reversi(Layout::parse(size)?))),
            ("domemo", options) => Ok(Self(Rules::Domemo(Variant::parse(options)?))),
            (name, _) => {
                let names = ["ttt", "tictactoe", "mnk", "reversi", "othello", "domemo"];
                let hint = did_you_mean(name, names);
                refuse!(
                    "unknown game {} (there are ttt, mnk:W,H,K, mnk:N, reversi and domemo){hint}",
                    quoted(typed)
                )
            }
        }
    }
}

impl fmt::Display for GameSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Rules::Mnk(shape) => shape.fmt(out),
            Rules::Reversi(layout) => layout.fmt(out),
            Rules::Domemo(variant) => variant.fmt(out),
        }
    }
}

/// Evaluates `$body`, a `Result`, with `$game` bound to the rules that `$spec` names. They must
/// have two seats and nothing hidden.
macro_rules! with_open_game {
    ($spec:expr, |$game:ident| $body:expr) => {{
        use $crate::games::mnk::{Bits, Mnk};
        match $spec.0 {
            $crate::catalog::Rules::Mnk(shape) if shape.squares() <= 64 => {
                let $game = Mnk::<Bits<1>>::new(shape);
                $body
            }
            $crate::catalog::Rules::Mnk(shape) => {
                let $game = Mnk::<Bits<4>>::new(shape);
                $body
            }
            $crate::catalog::Rules::Reversi(layout) => {
                let $game = $crate::games::reversi::Reversi::new(layout);
                $body
            }
            $crate::catalog::Rules::Domemo(_) => Err($crate::catalog::not_open().into()),
        }
    }};
}
pub(crate) use with_open_game;

/// As `with_open_game`, for every game. One whose number of players varies gets `$seats`.
macro_rules! with_game {
    ($spec:expr, $seats:expr, |$game:ident| $body:expr) => {
        match $spec.0 {
            $crate::catalog::Rules::Domemo(variant) => {
                let $game = $crate::games::domemo::Domemo::new(variant, $seats)?;
                $body
            }
            _ => $crate::catalog::with_open_game!($spec, |$game| $body),
        }
    };
}
pub(crate) use with_game;

/// The refusal of whatever needs a board that both players see.
pub fn not_open() -> Error {
    Error::input(
        "DOMEMO has a random deal and hidden hands, so it has no positions to list, search, solve \
         or audit, and no exact odds; `match`, `tournament`, `check`, `judge`, `play`, `players` \
         and `bot` work with it",
    )
}

/// As [`with_open_game`], on the board representation that `$board` names if it names one. Each
/// use compiles its body twice more.
macro_rules! with_board {
    ($spec:expr, $board:expr, |$game:ident| $body:expr) => {{
        use $crate::catalog::Rules;
        use $crate::games::mnk::{BoardKind, Flat, Grid, Mnk};
        match ($spec.0, $board) {
            (Rules::Mnk(shape), Some(BoardKind::Grid)) => {
                let $game = Mnk::<Grid>::new(shape);
                $body
            }
            (Rules::Mnk(shape), Some(BoardKind::Flat)) => {
                let $game = Mnk::<Flat>::new(shape);
                $body
            }
            (Rules::Mnk(_), _) | (_, None) => {
                $crate::catalog::with_open_game!($spec, |$game| $body)
            }
            _ => $crate::error::refuse!("--board is for m,n,k games; {} has one board", $spec),
        }
    }};
}
pub(crate) use with_board;

/// Seats the players at the game, with tables of `seats` if it has a choice. On a `board` that is
/// named, they are asked at every move.
pub fn venue(
    game: GameSpec,
    board: Option<BoardKind>,
    players: &[PlayerSpec],
    seats: usize,
    openings: &OpeningSpec,
    seed: u64,
    control: &Control,
) -> Result<Box<dyn Venue>> {
    if let (Rules::Domemo(variant), None) = (game.0, board) {
        if !matches!(openings, OpeningSpec::Single(StartSpec::Initial)) {
            refuse!("DOMEMO has no openings or starting positions: the seed deals every round");
        }
        return Ok(Box::new(Field::new(Domemo::new(variant, seats)?, players, seed, control)?));
    }
    with_board!(game, board, |game| {
        let mut field = Field::new(game, players, seed, control)?;
        (field.openings, field.opening_set) = openings.read(&field.game, seed, control)?;
        field.plain_only |= board.is_some();
        Ok(Box::new(field))
    })
}

/// Says what is wrong with a player, if anything is, without starting it.
pub fn vet(game: GameSpec, player: &PlayerSpec, control: &Control) -> Result<()> {
    with_game!(game, MAX_SEATS, |game| enlist(&game, player, control).map(drop))
}

pub fn ladder(game: GameSpec) -> Result<Vec<String>> {
    with_game!(game, MAX_SEATS, |game| Ok(game.ladder()))
}
