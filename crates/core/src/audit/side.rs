//! Whether a player can be beaten on one side, and how.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{MoveWord, Verdict};
use crate::message::{Message, message, option_with};
use crate::review::{AnnotatedGame, ReviewedMove};
use crate::stats::Fraction;
use crate::text::marks::marked;

#[derive(Clone, Debug)]
pub struct SideReport {
    pub seat: usize,
    pub name: &'static str,
    /// What perfect play gets on this side, if that is known.
    pub value: Option<Verdict>,
    /// A game that the player loses. It ends early where the player forfeits.
    pub losing_line: Option<Vec<MoveWord>>,
    pub proof: LossProof,
}

/// How losses were looked for.
#[derive(Clone, Debug)]
pub enum LossProof {
    AllGames(Box<WorstLoss>),
    Search(LossSearchReport),
}

/// The worst that an opponent can do, over all games of the player.
#[derive(Clone, Debug)]
pub struct WorstLoss {
    /// The highest chance of losing that an opponent can force, unless that takes equations.
    pub chance: Option<Fraction>,
    /// Whether the answers behind it are exact and complete.
    pub is_certain: bool,
    /// What keeps it from being a proof, if anything does.
    pub caveat: Option<&'static str>,
    /// The losing line, move by move.
    pub game: Option<AnnotatedGame>,
}

/// What trial games against the player found.
#[derive(Clone, Debug)]
pub struct LossSearchReport {
    /// The losing line comes first.
    pub games: Vec<LostGame>,
    /// How many questions were asked on this side, and how many before the first loss.
    pub questions: u64,
    pub questions_to_beat: Option<u64>,
    /// Why the player could not be asked, such as a table that lacks a position.
    pub error: Option<String>,
}

#[derive(Clone, Debug)]
pub struct LostGame {
    /// Whether the player was winning it, on a side that loses by force.
    pub is_thrown: bool,
    pub moves: Vec<MoveWord>,
    /// The chance that the player follows this game, if it was replayed.
    pub chance: Option<f64>,
    pub replays: u32,
    /// Whether the chance is an estimate, because the player uses random numbers of its own.
    pub varies: bool,
    pub first_mistake: Option<ReviewedMove>,
    /// Whether the solver valued every move before `first_mistake`, or every move if there is none.
    pub is_solved: bool,
    /// Whether the audit ended before the moves were valued.
    pub was_interrupted: bool,
    /// The move after which the game is known to be lost, if the position before is not solved.
    pub lost_after: Option<ReviewedMove>,
    /// The mistake after which the game is known to be lost to the end.
    pub losing_move: Option<ReviewedMove>,
    pub game: AnnotatedGame,
}

impl SideReport {
    pub fn worst_loss(&self) -> Option<&WorstLoss> {
        if let LossProof::AllGames(worst) = &self.proof { Some(worst) } else { None }
    }

    pub fn search(&self) -> Option<&LossSearchReport> {
        if let LossProof::Search(search) = &self.proof { Some(search) } else { None }
    }

    /// Can be true only in an exact audit that was finished.
    pub fn never_loses(&self) -> bool {
        self.worst_loss().is_some_and(|worst| {
            worst.is_certain && worst.chance.as_ref().is_some_and(Fraction::is_zero)
        })
    }

    pub fn caveat(&self) -> Option<&'static str> {
        self.worst_loss()?.caveat
    }

    pub fn loses_by_force(&self) -> bool {
        self.value == Some(Verdict::Loss)
    }

    /// Whether the search for a loss asked no question.
    pub fn is_untried(&self) -> bool {
        self.search().is_some_and(|search| search.questions == 0)
    }

    pub fn ends_in_forfeit(&self) -> bool {
        self.lost_games().next().is_some_and(AnnotatedGame::is_unfinished)
    }

    /// Where the side loses by force: a game that the player was winning, and lost.
    pub fn thrown_line(&self) -> Option<&Vec<MoveWord>> {
        Some(&self.search()?.games.iter().find(|game| game.is_thrown)?.moves)
    }

    /// The games that the player was shown to lose.
    pub fn lost_games(&self) -> impl Iterator<Item = &AnnotatedGame> {
        let found = self.search().into_iter().flat_map(|it| &it.games).map(|it| &it.game);
        self.worst_loss().into_iter().flat_map(|it| &it.game).chain(found)
    }

    /// If this side loses by force, a note that the loss is not the player's fault.
    pub fn excuse(&self) -> Option<Message> {
        let (name, other) = (marked(self.name), ["second", "first"][self.seat]);
        (self.loses_by_force() && !self.ends_in_forfeit()).then(|| {
            message!(
                "{} loses even with perfect play; {} leaves it out",
                name,
                option_with("side", other)
            )
        })
    }
}

impl Serialize for SideReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut out = out.serialize_map(None)?;
        out.serialize_entry("never_loses", &self.never_loses())?;
        out.serialize_entry("worst_loss", &self.worst_loss().map(|worst| &worst.chance))?;
        out.serialize_entry("losing_line", &self.losing_line)?;
        if let Some(search) = self.search() {
            let loss = search.games.first();
            out.serialize_entry("value", &self.value)?;
            out.serialize_entry("line_chance", &loss.and_then(|game| game.chance))?;
            out.serialize_entry("first_mistake", &loss.map(|game| &game.first_mistake))?;
            out.serialize_entry("losing_move", &loss.map(|game| &game.losing_move))?;
            out.serialize_entry("lost_after", &loss.map(|game| &game.lost_after))?;
            out.serialize_entry("thrown_line", &self.thrown_line())?;
            out.serialize_entry("questions", &search.questions)?;
            out.serialize_entry("questions_to_beat", &search.questions_to_beat)?;
            search.error.iter().try_for_each(|error| out.serialize_entry("search_error", error))?;
        }
        out.end()
    }
}
