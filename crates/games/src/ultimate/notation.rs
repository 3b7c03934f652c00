//! Reads a board, and says why a move or a board breaks the rules.

use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Game, Move, Picture, SmallBoards, Squares};
use tttbench_core::notation::Notated;
use tttbench_core::text::{counted, listed};

use super::history;
use super::rules::{SIDES, Ultimate, as_squares};
use super::small::{self, ALL, LINES, each, has_line};
use super::state::State;

const NAMES: [&str; 9] = SmallBoards::NAMES;

impl Notated for Ultimate {
    fn state_from_picture(&self, picture: &Picture, _: Option<usize>) -> Result<State> {
        let mut marks = [[0; 9]; 2];
        for (seat, own) in marks.iter_mut().enumerate() {
            picture.held(seat).into_iter().map(small::place).for_each(|(board, cell)| {
                own[board] |= 1 << cell;
            });
        }
        let mut state = State::of(marks);
        check_marks(&state)?;
        let is_over = state.won.into_iter().any(has_line) || state.open() == 0;
        state.playable = match picture.small_boards.map_or(0, |boards| boards.playable) {
            0 | ALL if is_over => 0,
            _ if is_over => refuse!("the game is over, so no board is next"),
            0 if state.plies == 0 => ALL,
            0 => refuse!(
                "it does not say where the next move goes; after the rows, write {}",
                listed(NAMES.into_iter().chain([SmallBoards::ANY]), "or")
            ),
            one if one & state.open() == 0 => {
                let name = NAMES[one.trailing_zeros() as usize];
                refuse!("the board {name} is won or full, so the next move cannot go there")
            }
            boards => boards & state.open(),
        };
        check_moves(&state).map(|()| state)
    }

    fn why_illegal(&self, state: &State, mv: Move) -> String {
        let board = small::place(mv).0;
        if !state.playable.is_power_of_two() {
            return format!("is in the board {}, which is already won", NAMES[board]);
        }
        let next = state.playable.trailing_zeros() as usize;
        let [first, last] = [0, 8].map(|cell| self.move_word(small::square(next, cell)));
        format!("is not in the board {} ({first} to {last}), where this move must go", NAMES[next])
    }

    /// The lines within the boards that make the winning line.
    fn winning_cells(&self, picture: &Picture) -> Squares {
        let in_lines = |cells: u16| {
            LINES.into_iter().filter(|&line| line & cells == line).fold(0, |all, line| all | line)
        };
        let of_seat = |seat: usize| {
            let mut marks = [0; 9];
            picture.held(seat).into_iter().map(small::place).for_each(|(board, cell)| {
                marks[board] |= 1 << cell;
            });
            let won = State::of([marks, [0; 9]]).won[0];
            each(in_lines(won)).fold(0, |all, it| all | small::squares(it, in_lines(marks[it])))
        };
        as_squares(of_seat(0) | of_seat(1)).resized()
    }
}

/// Checks what holds wherever the moves sent the sides.
fn check_marks(state: &State) -> Result<()> {
    let [o, x] = state.marks.map(|own| own.into_iter().map(small::count).sum::<u32>());
    if o != x && o != x + 1 {
        refuse!("it has {o} of o and {x} of x, and they take turns with o first");
    }
    if let Some(board) = each(state.won[0] & state.won[1]).next() {
        refuse!("both o and x have a line in the board {}", NAMES[board]);
    }
    let came_at_once = |cells: u16| each(cells).any(|last| !has_line(cells ^ 1 << last));
    for (seat, own) in state.marks.iter().enumerate() {
        if let Some(board) = each(state.won[seat]).find(|&board| !came_at_once(own[board])) {
            refuse!("{} has played in the board {} after winning it", SIDES[seat], NAMES[board]);
        }
    }
    let (mover, last) = (state.mover(), 1 - state.mover());
    if has_line(state.won[mover]) {
        refuse!("{} has moved after {} won", SIDES[last], SIDES[mover]);
    } else if has_line(state.won[last]) && !came_at_once(state.won[last]) {
        refuse!("{} has lines of boards that no single move completed", SIDES[last]);
    }
    Ok(())
}

/// Checks that the moves can have sent each other where they went.
fn check_moves(state: &State) -> Result<()> {
    let last = SIDES[1 - state.mover()];
    if state.plies == 0 && state.playable != ALL {
        refuse!("the first move may go to any board");
    } else if state.plies > 0 && history::last_moves(state).next().is_none() {
        match state.playable {
            0 => refuse!("no mark of {last} can have ended the game"),
            one if one.is_power_of_two() => {
                let name = NAMES[one.trailing_zeros() as usize];
                refuse!("no mark of {last} can have been the last move and sent play to {name}")
            }
            _ => refuse!("no mark of {last} can have been the last move and left a free choice"),
        }
    }
    let awaited = if state.is_over() { ALL } else { state.playable };
    if let Some((seat, board, sent)) = history::unanswered(state, awaited) {
        let (side, name, times) = (SIDES[seat], NAMES[board], counted(sent.into(), "time"));
        let marks = counted(small::count(state.marks[seat][board]).into(), "mark");
        refuse!("{side} was sent to the board {name} {times}, but has {marks} there");
    } else if history::can_arise(state) == Some(false) {
        refuse!("in no order of its marks does each go to the board that the one before it names");
    }
    Ok(())
}
