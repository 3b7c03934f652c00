//! One game, played a move at a time by people and players.

mod session;

use serde::Serialize;
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::{Move, Status};
use tttbench_core::notation::{Notation, StartSpec};
use tttbench_core::play::{Hint, Scene, Seat};
use tttbench_core::players::Fault;
use tttbench_runner::spec::{PlayerSpec, Settings};

use super::build_player::Ladder;
use crate::catalog::GameSpec;

/// The name of the player at the keyboard.
const HUMAN: &str = "human";

pub struct PlayOptions {
    /// In the order of their seats.
    pub players: Vec<PlayerSpec>,
    pub start: StartSpec,
    /// How typed numbers are read, if `--notation` was given.
    pub notation: Option<Notation>,
    pub seed: u64,
}

/// The moves of a game, finished or not.
#[derive(Serialize)]
pub struct Scoresheet {
    pub seed: u64,
    pub moves: Vec<String>,
    pub is_over: bool,
    /// The first board and the last, if the moves did not begin on the empty one.
    pub boards: Option<[String; 2]>,
}

/// A game in progress. Whatever concerns a move is for the seat whose turn it is.
pub trait AnySession {
    fn seats(&self) -> &[Seat];
    fn status(&self) -> Status;
    /// What the people at the table may see.
    fn scene(&self) -> Scene;
    /// Whether a person at the table must not learn what the other players know.
    fn has_secrets(&self) -> bool;
    fn scoresheet(&self) -> Scoresheet;

    /// The move that needs no person: a player's choice, or a forced pass.
    fn automatic_move(&self) -> Result<Option<Move>, Fault>;
    /// The legal move that a person typed, or why the text is not one.
    fn read(&self, typed: &str) -> Result<Move>;
    fn hint(&self) -> Result<Hint>;

    /// Plays a legal move, and says what happened, as in `plays b2`.
    fn play(&mut self, mv: Move) -> String;
    /// Goes back to the last choice that a person made, and names the moves that are gone.
    fn undo(&mut self) -> Result<Vec<String>>;
    /// Takes the seat out of the game.
    fn forfeit(&mut self, seat: usize);
}

/// The named players. A person joins a lone player. If none is named, a person plays the top of the
/// ladder.
pub fn lineup(
    game: GameSpec,
    named: &[PlayerSpec],
    settings: &Settings,
    control: &Control,
) -> Result<Vec<PlayerSpec>> {
    let mut players = settings.given_to_all(named);
    if players.len() < 2 && !players.iter().any(is_human) {
        players.insert(0, settings.player(HUMAN)?);
    }
    if players.len() < 2
        && let Some(strongest) = game.run(Ladder, control)?.last()
    {
        players.push(settings.player(strongest)?);
    }
    PlayerSpec::number_repeats(&mut players);
    Ok(players)
}

fn is_human(player: &PlayerSpec) -> bool {
    player.name == HUMAN
}
