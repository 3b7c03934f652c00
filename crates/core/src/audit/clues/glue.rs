//! Signs that the code between tttbench and an AI hands over the board or the move wrongly.

use super::counts::Misses;
use crate::any_game::AnyGame;
use crate::audit::answer::Answer;
use crate::game::{Move, MoveSet, Picture};
use crate::search::mistake::Tactic;

/// More positions would only take longer.
const MAX_POSITIONS: u64 = 20_000;
/// A player follows a rule if it surely breaks it in less than this share of the positions.
const MAX_EXCEPTIONS: f64 = 0.3;

#[derive(Clone, Debug)]
pub enum Glue {
    /// With the player's misses as its moves are, and as they would be after the correction.
    Move(Correction, [Misses; 2]),
    /// An upside-down board shows a column as full once it has one stone.
    OnlyEmptyColumns,
    /// Where both sides can complete a line, it completes the opponent's.
    SwappedSides,
}

#[derive(Clone, Copy, Debug)]
pub enum Correction {
    UpsideDown,
    Mirrored,
    Transposed,
    /// Adds to the number of the square, or with gravity of the column.
    Number(isize),
    RowAndColumn(isize),
}

const CORRECTIONS: [Correction; 7] = {
    use Correction::*;
    [UpsideDown, Mirrored, Transposed, Number(1), Number(-1), RowAndColumn(1), RowAndColumn(-1)]
};

pub struct GlueCounts {
    /// With gravity, a move is a column, so the moves form a single row.
    width: usize,
    height: usize,
    as_played: Misses,
    corrected: [Misses; CORRECTIONS.len()],
    /// How often the player plays in a column that has a stone, where some other is empty.
    started_columns: Misses,
    /// By seat, how often it leaves the opponent's line open where both sides can complete one.
    threats_ignored: [Misses; 2],
}

impl GlueCounts {
    pub fn new(board: &Picture) -> Self {
        let height = if board.has_gravity || !board.has_grid() { 1 } else { board.height() };
        let (as_played, corrected, started_columns, threats_ignored) = Default::default();
        Self { width: board.width, height, as_played, corrected, started_columns, threats_ignored }
    }

    pub fn add(&mut self, game: &AnyGame, answer: &Answer) {
        if self.as_played.positions == MAX_POSITIONS || !game.has_grid() {
            return;
        }
        let (legal, board) = (game.legal(answer.state), game.picture(answer.state));
        let misses = |wanted: &MoveSet| Misses::of(answer.policy, wanted, &legal);
        let as_played = misses(&answer.right);
        self.as_played += as_played;
        for (index, correction) in CORRECTIONS.into_iter().enumerate() {
            let is_right = |&mv: &Move| {
                correction
                    .apply(mv, self.width, self.height)
                    .is_some_and(|it| answer.right.contains(it))
            };
            let missed = misses(&legal.iter().filter(is_right).collect()).missed;
            self.corrected[index] += Misses { missed, ..as_played };
        }

        let is_lowest =
            |&mv: &Move| game.cell(answer.state, mv).index() + board.width >= board.cells.len();
        let empty_columns = MoveSet::from_iter(legal.iter().filter(is_lowest));
        if board.has_gravity && !empty_columns.is_empty() && empty_columns != legal {
            self.started_columns += misses(&empty_columns);
        }
        let seat = game.mover(answer.state);
        let completing = |seat| Some(Tactic::completing(game, answer.state, seat)?.0.moves);
        if let Some(wins) = completing(seat)
            && let Some(threats) = completing(1 - seat).filter(|&it| (it & wins).is_empty())
        {
            self.threats_ignored[seat] += misses(&threats.into());
        }
    }

    pub fn glue(&self) -> Option<Glue> {
        let beats_chance = |it: &Misses| it.interval().high < it.chance_rate() / 2.0;
        let is_rule = |it: &Misses| it.interval().high < MAX_EXCEPTIONS && beats_chance(it);
        let corrections = CORRECTIONS.into_iter().zip(self.corrected);
        let (correction, best) = corrections.min_by(|a, b| a.1.missed.total_cmp(&b.1.missed))?;
        // A player that only assumes its side is wrong on one of them, and gets another clue.
        let is_swapped = self.threats_ignored.iter().all(|it| it.rate() < MAX_EXCEPTIONS)
            && is_rule(&self.threats_ignored.into_iter().sum());
        if beats_chance(&best) && best.interval().high < self.as_played.interval().low / 2.0 {
            Some(Glue::Move(correction, [self.as_played, best]))
        } else if is_rule(&self.started_columns) {
            Some(Glue::OnlyEmptyColumns)
        } else {
            is_swapped.then_some(Glue::SwappedSides)
        }
    }
}

impl Correction {
    /// `None` if the move would leave the board.
    pub(super) fn apply(self, mv: Move, width: usize, height: usize) -> Option<Move> {
        let (row, column) = (mv.index() / width, mv.index() % width);
        let [row, column] = match self {
            Self::UpsideDown => [height.checked_sub(row + 1)?, column],
            Self::Mirrored => [row, width - 1 - column],
            Self::Transposed => [column, row],
            Self::Number(step) => {
                mv.index().checked_add_signed(step).map(|it| [it / width, it % width])?
            }
            Self::RowAndColumn(step) => {
                [row.checked_add_signed(step)?, column.checked_add_signed(step)?]
            }
        };
        (row < height && column < width).then_some(Move((row * width + column) as u16))
    }
}
