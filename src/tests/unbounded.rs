//! Two games that only the tests have: one whose positions repeat, and one with 300 moves.

use std::fmt;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::Result;
use tttbench_core::game::{
    Game, Move, MoveSet, MoveWord, Outcome, PerfectInfo, Picture, Status, intern, square_name,
};
use tttbench_core::notation::Notated;
use tttbench_core::players::{Builtin, BuiltinPlayers, of_any_board_game};
use tttbench_core::rng::Rng;
use tttbench_core::search::Evaluate;
use tttbench_core::search::solve::Solve;
use tttbench_games::{Family, GameFamily, LoadedGame};

const HEAP: u16 = 300;
const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbounded {
    /// Tic-tac-toe in which a side's fourth mark removes its oldest.
    Vanishing,
    /// Whoever takes the last object of a heap loses. The first move takes any number, and a later
    /// one leaves at most one.
    Heap,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    /// Each seat's squares, the oldest first.
    marks: [Vec<u16>; 2],
    taken: u16,
    mover: usize,
}

impl Game for Unbounded {
    type State = State;
    type View = State;
    type Event = Move;

    fn title(&self) -> &'static str {
        ["vanishing", "heap"][*self as usize]
    }
    fn name(&self) -> String {
        self.to_string()
    }
    fn seat_name(&self, seat: usize) -> &'static str {
        ["red", "blue"][seat]
    }
    fn all_moves(&self) -> MoveSet {
        self.legal(&self.initial())
    }
    fn move_word(&self, mv: Move) -> MoveWord {
        match self {
            Self::Vanishing => square_name(mv, 3),
            Self::Heap => intern(&format!("take_{}", mv.0)),
        }
    }
    fn start(&self, _: Rng) -> State {
        self.initial()
    }
    fn view(&self, state: &State, _: usize) -> State {
        state.clone()
    }
    fn status(&self, State { marks, taken, mover }: &State) -> Status {
        match LINES.contains(&marks[1 - mover].iter().map(|square| 1 << square).sum()) {
            true => Status::Over(Outcome::won_by(Some(1 - mover))),
            false if *taken == HEAP => Status::Over(Outcome::won_by(Some(*mover))),
            false => Status::Turn(*mover),
        }
    }
    fn legal(&self, state: &State) -> MoveSet {
        let is_free = |square: &u16| !state.marks.iter().any(|held| held.contains(square));
        match (self.status(state), self) {
            (Status::Over(_), _) => MoveSet::EMPTY,
            (_, Self::Vanishing) => (0..9).filter(is_free).map(Move).collect(),
            _ if state.taken == 0 => (1..=HEAP).map(Move).collect(),
            _ => ((HEAP - state.taken - 1).max(1)..=HEAP - state.taken).map(Move).collect(),
        }
    }
    fn play(&self, State { marks, taken, mover }: &mut State, mv: Move) -> Move {
        match self {
            Self::Vanishing => marks[*mover].push(mv.0),
            Self::Heap => *taken += mv.0,
        }
        if marks[*mover].len() > 3 {
            marks[*mover].remove(0);
        }
        *mover = 1 - *mover;
        mv
    }
}

impl PerfectInfo for Unbounded {
    type Key = State;

    fn initial(&self) -> State {
        State::default()
    }
    fn mover(&self, state: &State) -> usize {
        state.mover
    }
    fn key(&self, state: &State) -> State {
        state.clone()
    }
    fn picture(&self, state: &State) -> Picture {
        let line = match self {
            Self::Vanishing => format!("{:?}", state.marks),
            Self::Heap => format!("{} left", HEAP - state.taken),
        };
        Picture::of_text(self, vec![line])
    }
}

impl Notated for Unbounded {}
impl Solve for Unbounded {}
impl BuiltinPlayers for Unbounded {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        of_any_board_game()
    }
}
impl Evaluate for Unbounded {
    type Accumulator = ();
}

impl GameFamily for Unbounded {
    const FAMILY: Family =
        // The contract's plain searches follow every line to its end.
        Family { samples: &[], ..Family::new("Unbounded", &["vanishing", "heap"]) };

    fn named(name: &str, _: &str) -> Result<Self> {
        Ok(if name == "heap" { Self::Heap } else { Self::Vanishing })
    }
    fn load(self, _: Option<&str>, _: usize) -> Result<LoadedGame> {
        Ok(LoadedGame::Board(AnyGame::new(self)))
    }
}

impl fmt::Display for Unbounded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.title())
    }
}
