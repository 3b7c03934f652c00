//! The rules. A move is its square on the 9x9 grid.

use std::cmp::Ordering;
use std::fmt;

use arrayvec::ArrayVec;
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{
    Game, Move, MoveSet, MoveWord, Outcome, PerfectInfo, Picture, Playout, SmallBoards, Squares,
    Status, square_name,
};
use tttbench_core::rng::{Rng, Stream};
use tttbench_core::text::quoted;

use super::playout;
use super::small::{self, ALL, count, has_line};
use super::state::State;

pub const TITLE: &str = "Ultimate tic-tac-toe";
pub const SIDES: [&str; 2] = ["o", "x"];

/// What happens when no move is left and nobody has a line of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// It is a draw.
    Standard,
    /// The side with more boards wins.
    CodinGame,
}

impl Variant {
    pub(super) fn parse(options: &str) -> Result<Self> {
        match options.trim() {
            "" => Ok(Self::Standard),
            "codingame" => Ok(Self::CodinGame),
            other => refuse!(
                "{} is no variant of {TITLE}: write ultimate or ultimate:codingame",
                quoted(other)
            ),
        }
    }

    /// The winner of a finished game in which the seats have won these boards.
    #[inline(always)]
    pub(super) fn winner(self, won: [u16; 2]) -> Option<usize> {
        let by_count = || match count(won[0]).cmp(&count(won[1])) {
            Ordering::Greater if self == Self::CodinGame => Some(0),
            Ordering::Less if self == Self::CodinGame => Some(1),
            _ => None,
        };
        won.into_iter().position(has_line).or_else(by_count)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["ultimate", "ultimate:codingame"][*self as usize])
    }
}

#[derive(Clone, Copy)]
pub struct Ultimate(pub Variant);

#[inline(always)]
pub fn as_squares(bits: u128) -> Squares<2> {
    Squares([bits as u64, (bits >> 64) as u64])
}

impl Game for Ultimate {
    type State = State;
    type View = State;
    type Event = Move;

    fn title(&self) -> &'static str {
        TITLE
    }

    fn name(&self) -> String {
        self.0.to_string()
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        SIDES[seat]
    }

    fn all_moves(&self) -> MoveSet {
        as_squares(State::START.empty_squares(ALL)).into()
    }

    fn move_word(&self, mv: Move) -> MoveWord {
        square_name(mv, 9)
    }

    fn start(&self, _: Rng) -> State {
        State::START
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        match state.is_over() {
            true => Status::Over(Outcome::won_by(self.0.winner(state.won))),
            false => Status::Turn(state.mover()),
        }
    }

    #[inline]
    fn view(&self, state: &State, _: usize) -> State {
        *state
    }

    #[inline]
    fn legal(&self, state: &State) -> MoveSet {
        as_squares(state.empty_squares(state.playable)).into()
    }

    #[inline]
    fn play(&self, state: &mut State, mv: Move) -> Move {
        let (board, cell) = small::place(mv);
        state.play(board, cell);
        mv
    }

    #[inline]
    fn random_games(&self, start: &State, draws: &[Stream], mut ended: impl FnMut(Playout)) {
        playout::boards_won(start, draws, |won| {
            let outcome = Outcome::won_by(self.0.winner(won));
            ended(Playout { outcome, moves_by_seat: Default::default() });
        });
    }
}

impl PerfectInfo for Ultimate {
    type Key = State;

    fn sides_alternate(&self) -> bool {
        true
    }

    fn initial(&self) -> State {
        State::START
    }

    #[inline]
    fn mover(&self, state: &State) -> usize {
        state.mover()
    }

    #[inline]
    fn key(&self, state: &State) -> State {
        *state
    }

    fn picture(&self, state: &State) -> Picture {
        let holder = |square| {
            let (board, cell) = small::place(Move(square));
            state.marks.iter().position(|own| own[board] >> cell & 1 == 1)
        };
        Picture {
            small_boards: Some(SmallBoards { won: state.won, playable: state.playable }),
            ..Picture::of_grid(9, (0..81).map(holder).collect(), ['o', 'x'])
        }
    }

    #[inline]
    fn move_number(&self, state: &State) -> Option<usize> {
        Some(usize::from(state.plies) + 1)
    }

    fn symmetric_keys(&self, state: &State) -> ArrayVec<State, 8> {
        (0..8).map(|image| state.mirrored(image)).collect()
    }

    fn perft(&self, state: &State, depth: u32) -> u64 {
        let below = |(board, cell)| self.perft(&state.after(board, cell), depth - 1);
        match depth {
            0 => 1,
            1 => state.empties(state.playable).into(),
            _ => state.moves().map(below).sum(),
        }
    }
}
