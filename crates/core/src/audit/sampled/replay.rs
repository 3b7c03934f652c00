//! A game that the player may lose, played again to see that it does.

use crate::any_game::{AnyGame, AnyState};
use crate::error::Result;
use crate::game::{Move, MoveSet, Policy, Start};

/// A move is given up if the player does not repeat it within this many tries. A long game of a
/// player that is seen to vary has some rare move, so such a player gets more.
const MAX_TRIES: u32 = 8;
const MAX_TRIES_IF_IT_VARIES: u32 = 40;

pub struct Line {
    /// The moves from the root. They end early if the player forfeits.
    pub moves: Vec<Move>,
    turns: Vec<Turn>,
}

/// One of the player's turns.
struct Turn {
    at: Start<AnyGame>,
    /// None for a forfeit.
    mv: Option<Move>,
    /// How often the player was asked again here, and the sum of the chances that it gave `mv`.
    asked: u32,
    chances: f64,
    first_answer: Option<Policy>,
    varies: bool,
}

/// Asks the player, unless the questions have run out. The flag says that a new game begins.
pub type Ask<'a> = dyn FnMut(&Start<AnyGame>, bool) -> Result<Option<Policy>> + 'a;

impl Line {
    pub fn new(game: &AnyGame, root: &Start<AnyGame>, seat: usize, moves: Vec<Move>) -> Self {
        let (mut at, mut turns) = (root.clone(), Vec::new());
        for mv in moves.iter().copied().map(Some).chain([None]) {
            let has_choice =
                !game.legal(&at.state).is_empty() && game.forced_pass(&at.state).is_none();
            if game.mover(&at.state) == seat && has_choice {
                let at = at.clone();
                turns.push(Turn {
                    at,
                    mv,
                    asked: 0,
                    chances: 0.0,
                    first_answer: None,
                    varies: false,
                });
            }
            mv.into_iter().for_each(|mv| at.play(game, mv));
        }
        Self { moves, turns }
    }

    /// How many questions one replay takes.
    pub fn cost(&self) -> u64 {
        self.turns.len() as u64
    }

    pub fn replay(&mut self, ask: &mut Ask) -> Result<()> {
        (0..).zip(&mut self.turns).try_for_each(|(index, turn)| turn.ask(ask, index == 0))
    }

    /// Replays the line, and asks again wherever the player chose another move, perhaps at random.
    /// Returns a position in which the player did not follow the line, if there is one.
    pub fn confirm(&mut self, ask: &mut Ask) -> Result<Option<AnyState>> {
        self.replay(ask)?;
        for turn in &mut self.turns {
            for tries in 1..MAX_TRIES_IF_IT_VARIES {
                if turn.chances == 0.0 && (tries < MAX_TRIES || turn.varies) {
                    turn.ask(ask, true)?;
                }
            }
            if turn.chances == 0.0 {
                return Ok(Some(turn.at.state.clone()));
            }
        }
        Ok(None)
    }

    /// How often every move was asked about again.
    pub fn replays(&self) -> u32 {
        self.turns.iter().map(|turn| turn.asked).min().unwrap_or(1)
    }

    pub fn varies(&self) -> bool {
        self.turns.iter().any(|turn| turn.varies)
    }

    /// The chance that the player follows the line. Rounding never makes it 0.
    pub fn chance(&self) -> f64 {
        let chances = self.turns.iter().map(|turn| turn.chances / f64::from(turn.asked));
        chances.product::<f64>().max(f64::MIN_POSITIVE)
    }
}

impl Turn {
    fn ask(&mut self, ask: &mut Ask, is_new_game: bool) -> Result<()> {
        let Some(policy) = ask(&self.at, is_new_game)? else { return Ok(()) };
        self.asked += 1;
        self.chances += match self.mv {
            Some(mv) => policy.chance_of(&MoveSet::only(mv)),
            None => policy.moves().is_empty().into(),
        };
        self.varies |= *self.first_answer.get_or_insert_with(|| policy.clone()) != policy;
        Ok(())
    }
}
