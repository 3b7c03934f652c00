//! What a match or a tournament is to play.

use tttbench_core::stats::Sprt;
use tttbench_runner::arena::record::RecordSpec;
use tttbench_runner::arena::{OpeningSpec, Shard};
use tttbench_runner::spec::PlayerSpec;

use crate::catalog::{GameSpec, Representation};

#[derive(Clone, Debug, Default)]
pub struct MatchOptions {
    pub game: GameSpec,
    /// A representation to play on, which also rules out the tuned path.
    pub board: Option<Representation>,
    pub players: Vec<PlayerSpec>,
    /// Whether the players are the game's ladder, since none were named.
    pub is_ladder: bool,
    /// The size of a tournament's tables, in a game that has a choice.
    pub seats: Option<usize>,
    pub exact: bool,
    pub rounds: Option<u64>,
    pub seed: Option<u64>,
    pub openings: OpeningSpec,
    pub sprt: Option<Sprt>,
    /// Lets a sequential test go through listed openings more than once.
    pub reuse_openings: bool,
    pub allow_forfeits: bool,
    pub record: Option<RecordSpec>,
    pub shard: Option<Shard>,
}
