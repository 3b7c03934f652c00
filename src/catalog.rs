//! The list of games. Commands reach a game only through here.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::rule_source::OwnRules;
use tttbench_core::game::{MAX_PLIES, MAX_SEATS, unless_rules_fail};
use tttbench_core::message::{Message, message, option, option_with};
use tttbench_core::notation::game_files::Rules;
use tttbench_core::text::{did_you_mean, listed, one_of, plain, quoted};
use tttbench_games::{
    Family, GameFamily, LoadedGame, connect4, domemo, mnk, nim, own, reversi, ultimate,
};
use tttbench_runner::spec::PlayerSpec;

use crate::task::{GameTask, has_no_board};
use crate::user_game::UserGame;

/// Makes an enum of the games, a table of their families, and the calls that go to each.
macro_rules! catalog {
    ($($(#[$only:meta])? $name:ident($family:ty),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Variant { $($(#[$only])? $name($family),)* }

        pub const FAMILIES: &[Family] = &[$($(#[$only])? <$family>::FAMILY,)*];

        impl GameSpec {
            fn named(name: &str, options: &str) -> Option<Result<Self>> {
                $($(#[$only])? if <$family>::FAMILY.names.contains(&name) {
                    return Some(<$family>::named(name, options).map(Variant::$name).map(Self::of));
                })*
                None
            }

            fn parts(&self) -> (&dyn fmt::Display, &'static Family) {
                match &self.variant {
                    $($(#[$only])? Variant::$name(variant) => (variant, &<$family>::FAMILY),)*
                }
            }

            fn load(self, board: Option<&str>, seats: usize) -> Result<LoadedGame> {
                match self.variant {
                    $($(#[$only])? Variant::$name(variant) => variant.load(board, seats),)*
                }
            }
        }
    };
}

// The first name of the first family is the default game.
catalog! {
    Mnk(mnk::Shape),
    Reversi(reversi::Layout),
    ConnectFour(connect4::Shape),
    Ultimate(ultimate::Variant),
    Domemo(domemo::Variant),
    Nim(nim::Variant),
    User(UserGame),
    #[cfg(test)]
    DropThree(crate::tests::drop_three::DropThree),
    #[cfg(test)]
    RulesAlone(crate::tests::by_name::RulesAlone),
}

/// A game by name, such as `ttt` (the default) or `mnk:4,4,3`.
///
/// ```
/// let game: tttbench::GameSpec = "mnk:4".parse()?;
/// assert_eq!(game.to_string(), "mnk:4,4,4");
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSpec {
    variant: Variant,
    /// After how many plies a played game is a draw, unless that is the default.
    max_moves: Option<u64>,
}

impl GameSpec {
    /// A game of your own, for any command. `name` is what reports call it.
    ///
    /// The rules are kept until the program ends, so make the game once and copy it.
    pub fn from_rules(name: &str, rules: impl own::Rules) -> Self {
        let rules = Box::leak(Box::new(Arc::new(own::of_rules(name.to_owned(), rules))));
        UserGame::given(rules, None).into()
    }

    fn of(variant: Variant) -> Self {
        Self { variant, max_moves: None }
    }

    /// A game as the user names it. The path of a Python file starts in `folder`.
    pub(crate) fn in_folder(typed: &str, folder: &Path) -> Result<Self> {
        UserGame::parse(typed, folder)
            .map_or_else(|| Self::built_in(typed), |game| game.map(Self::from))
    }

    /// For a name from a record or a request, which must not be able to run a file.
    pub(crate) fn built_in(typed: &str) -> Result<Self> {
        let text = plain(typed).to_lowercase();
        let (name, options) = text.split_once(':').unwrap_or((&text, ""));
        Self::named(name, options).unwrap_or_else(|| {
            let names = FAMILIES.iter().flat_map(|family| family.names).copied();
            let (known, hint) = (game_forms("and"), did_you_mean(name, names));
            refuse!("unknown game {} (there are {known}){hint}", quoted(typed))
        })
    }

    pub(crate) fn user_game(self) -> Option<UserGame> {
        if let Variant::User(game) = self.variant { Some(game) } else { None }
    }

    pub(crate) fn max_moves(self) -> Option<u64> {
        self.max_moves
    }

    pub(crate) fn with_max_moves(self, max_moves: Option<u64>) -> Result<Self> {
        if max_moves.is_some() && !self.family().has_own_rules {
            refuse!(message!(
                "{} is for games of your own and nim; {self} always ends",
                option("max_moves")
            ));
        }
        Ok(Self { max_moves: max_moves.filter(|&moves| moves != MAX_PLIES), ..self })
    }

    fn load_own(self, rules: OwnRules, worth_listing: u64, control: &Control) -> Result<AnyGame> {
        own::load(rules, self.max_moves.unwrap_or(MAX_PLIES), worth_listing, control)
    }

    pub(crate) fn family(self) -> &'static Family {
        self.parts().1
    }

    /// `None` unless the game is made from rules alone, as a user's is.
    pub(crate) fn own_rules(self) -> Result<Option<OwnRules>> {
        Ok(if let LoadedGame::Own(rules) = self.load(None, MAX_SEATS)? {
            Some(rules)
        } else {
            None
        })
    }

    /// The game, without the work of listing it.
    pub(crate) fn board_game(self) -> Result<AnyGame> {
        match self.load(None, MAX_SEATS)? {
            LoadedGame::Board(game) => Ok(game),
            LoadedGame::Own(rules) => self.load_own(rules, 0, &Control::default()),
            LoadedGame::Ranked(_) => Err(has_no_board(self.family().title)),
        }
    }

    /// Does a task with this game's rules.
    pub(crate) fn run<T: GameTask>(self, task: T, control: &Control) -> Result<T::Output> {
        self.run_on(None, task, control)
    }

    /// The representations that hold this game.
    pub(crate) fn representations(self) -> Vec<Representation> {
        let names = self.family().representations.iter();
        names
            .filter(|&&name| self.load(Some(name), 2).is_ok())
            .map(|&name| Representation(name))
            .collect()
    }

    /// As [`Self::run`], on the representation that `board` names, if any.
    pub(crate) fn run_on<T: GameTask>(
        self,
        board: Option<Representation>,
        task: T,
        control: &Control,
    ) -> Result<T::Output> {
        let board = board.map(|Representation(name)| name);
        if board.is_some_and(|name| !self.family().representations.contains(&name)) {
            let others = FAMILIES.iter().filter(|family| !family.representations.is_empty());
            let others = listed(others.map(|family| family.title), "and");
            refuse!(message!("{} is for {others}; {self} has one board", option("board")))
        }
        match self.load(board, task.seats())? {
            LoadedGame::Board(game) => task.board_game(game, control),
            LoadedGame::Ranked(game) => task.ranked_game(game, control),
            LoadedGame::Own(rules) => {
                let game = self.load_own(rules, task.states_worth_listing(), control)?;
                unless_rules_fail(|| task.board_game(game, control))
            }
        }
    }

    /// The game whose rules another program's file names.
    pub(crate) fn of_rules(rules: Rules) -> Result<Self> {
        match rules {
            Rules::Othello { side } => format!("reversi:{side}").parse(),
            Rules::FiveInARow { width, height, is_exact: true } if width != height => {
                refuse!("exactly five in a row needs a square board")
            }
            Rules::FiveInARow { width, is_exact: true, .. } => {
                format!("gomoku:{width},exact=true").parse()
            }
            Rules::FiveInARow { width, height, .. } => format!("mnk:{width},{height},5").parse(),
            Rules::TicTacToe => "ttt".parse(),
            Rules::ConnectX { width, height, in_a_row } => {
                format!("connect4:{width},{height},{in_a_row}").parse()
            }
        }
    }

    /// The game of a file whose format serves only one.
    pub(crate) fn implied_by(file: &Path) -> Option<Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        let family = FAMILIES.iter().find(|family| family.extensions.contains(&&*extension))?;
        family.names[0].parse().ok()
    }

    /// The game of the first player whose style plays only one.
    pub(crate) fn implied_by_players(players: &[PlayerSpec]) -> Option<Self> {
        let family_of = |style: String| FAMILIES.iter().find(|it| it.styles.contains(&&*style));
        players.iter().map(PlayerSpec::style).find_map(family_of)?.names[0].parse().ok()
    }
}

/// What to tell a user who names no game, if a player is seldom meant for the default one.
pub(crate) fn default_game_warning(players: &[PlayerSpec]) -> Option<Message> {
    players.iter().any(|player| player.style() == "codingame").then(|| {
        let ultimate = option_with("game", "ultimate:codingame");
        message!("no game is named, so this is plain tic-tac-toe; for Ultimate, give {}", ultimate)
    })
}

/// What GTP's `list_games` calls the game of our engine. Quarry has used both names.
#[cfg(feature = "cli")]
pub const GTP_GAMES: [&str; 2] = ["Othello", "Reversi"];

/// Every way to name a game, as a list whose last item is joined by the word `last`.
pub fn game_forms(last: &str) -> String {
    listed(FAMILIES.iter().flat_map(|family| family.forms), last)
}

impl Default for GameSpec {
    fn default() -> Self {
        FAMILIES[0].names[0].parse().expect("the default game needs no options")
    }
}

impl From<UserGame> for GameSpec {
    fn from(game: UserGame) -> Self {
        Self::of(Variant::User(game))
    }
}

impl FromStr for GameSpec {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::in_folder(typed, Path::new(""))
    }
}

impl fmt::Display for GameSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.parts().0.fmt(out)
    }
}

/// One of the ways in which a game can hold its board in memory, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Representation(pub &'static str);

impl FromStr for Representation {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let names = FAMILIES.iter().flat_map(|family| family.representations).copied();
        one_of(typed, "board", &Vec::from_iter(names), |name| name).map(Self)
    }
}
