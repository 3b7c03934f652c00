//! A whole game from its rules alone, which only the tests have. Kalah has no grid, a side may move
//! twice in a row, and its state is no small value that could be copied.

use std::fmt;

use tttbench_core::any_game::AnyGame;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Move, MoveSet, MoveWord, Outcome, PerfectInfo, Picture, Status};
use tttbench_core::notation::Notated;
use tttbench_core::players::{Builtin, BuiltinPlayers, of_any_board_game};
use tttbench_core::rng::Rng;
use tttbench_core::search::Evaluate;
use tttbench_core::search::solve::Solve;
use tttbench_games::{Family, GameFamily, LoadedGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kalah {
    pits: usize,
    seeds: u8,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    /// Each seat's pits in the order of sowing, and then its store.
    seeds: [Vec<u8>; 2],
    mover: usize,
}

impl Game for Kalah {
    type State = State;
    type View = State;
    type Event = Move;

    fn title(&self) -> &'static str {
        "Kalah"
    }
    fn name(&self) -> String {
        self.to_string()
    }
    fn seat_name(&self, seat: usize) -> &'static str {
        ["south", "north"][seat]
    }
    fn all_moves(&self) -> MoveSet {
        (0..self.pits as u16).map(Move).collect()
    }
    fn move_word(&self, pit: Move) -> MoveWord {
        ["p1", "p2", "p3", "p4", "p5", "p6"][pit.index()]
    }
    fn start(&self, _: Rng) -> State {
        self.initial()
    }
    fn view(&self, state: &State, _: usize) -> State {
        state.clone()
    }
    fn status(&self, state: &State) -> Status {
        if state.seeds.iter().all(|own| own[..self.pits].iter().any(|&seeds| seeds > 0)) {
            return Status::Turn(state.mover);
        }
        let [south, north] = state.seeds.each_ref().map(|own| own.iter().sum::<u8>());
        Status::Over(Outcome::won_by((south != north).then_some(usize::from(north > south))))
    }
    fn legal(&self, state: &State) -> MoveSet {
        let Status::Turn(seat) = self.status(state) else { return MoveSet::EMPTY };
        self.all_moves().into_iter().filter(|pit| state.seeds[seat][pit.index()] > 0).collect()
    }
    fn play(&self, State { seeds, mover }: &mut State, pit: Move) -> Move {
        let (store, mut side, mut at) = (self.pits, *mover, pit.index());
        for _ in 0..std::mem::take(&mut seeds[side][at]) {
            let last = if side == *mover { store } else { store - 1 };
            (side, at) = if at < last { (side, at + 1) } else { (1 - side, 0) };
            seeds[side][at] += 1;
        }
        if at < store {
            let opposite = seeds[1 - side][store - 1 - at];
            if side == *mover && seeds[side][at] == 1 && opposite > 0 {
                (seeds[side][at], seeds[1 - side][store - 1 - at]) = (0, 0);
                seeds[side][store] += opposite + 1;
            }
            *mover = 1 - *mover;
        }
        pit
    }
}

impl PerfectInfo for Kalah {
    type Key = State;

    fn initial(&self) -> State {
        let own = [vec![self.seeds; self.pits], vec![0]].concat();
        State { seeds: [own.clone(), own], mover: 0 }
    }
    fn mover(&self, state: &State) -> usize {
        state.mover
    }
    fn key(&self, state: &State) -> State {
        state.clone()
    }
    fn picture(&self, state: &State) -> Picture {
        let line = |seat: usize| format!("{} {:?}", self.seat_name(seat), state.seeds[seat]);
        Picture::of_text(self, vec![line(0), line(1)])
    }
}

impl Notated for Kalah {}
impl Solve for Kalah {}
impl BuiltinPlayers for Kalah {
    fn builtins(&self) -> Vec<Builtin<Self>> {
        of_any_board_game()
    }
}
impl Evaluate for Kalah {
    type Accumulator = ();
}

impl GameFamily for Kalah {
    const FAMILY: Family = Family::new("Kalah", &["kalah"]);

    fn named(_: &str, options: &str) -> Result<Self> {
        match options {
            "" => Ok(Self { pits: 3, seeds: 3 }),
            "full" => Ok(Self { pits: 6, seeds: 4 }),
            _ => refuse!("there are kalah and kalah:full"),
        }
    }
    fn load(self, _: Option<&str>, _: usize) -> Result<LoadedGame> {
        Ok(LoadedGame::Board(AnyGame::new(self)))
    }
}

impl fmt::Display for Kalah {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.pits == 3 { "kalah" } else { "kalah:full" })
    }
}
