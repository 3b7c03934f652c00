//! The kinds of mistake, and the two that need no solver.

use serde::Serialize;

use crate::game::{Move, MoveSet, Picture, Verdict};
use crate::notation::Notated;

/// The plainest first. A move is of the first kind that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    MissedWin,
    MissedBlock,
    WinToLoss,
    DrawToLoss,
    WinToDraw,
    /// This and the next are only found where the values before and after are not both known.
    MissedForcedWin,
    AllowedForcedWin,
}

impl Mistake {
    /// The kinds that a sample counts.
    pub const ALL: [Self; 5] =
        [Self::MissedWin, Self::MissedBlock, Self::WinToLoss, Self::DrawToLoss, Self::WinToDraw];

    /// Where the values before and after the move are known, it is a mistake only if they differ.
    pub fn of(
        mv: Move,
        tactic: Option<Tactic>,
        values: Option<(Verdict, Verdict)>,
    ) -> Option<Self> {
        let missed = tactic.filter(|tactic| !tactic.moves.contains(mv)).map(|tactic| tactic.missed);
        match values {
            None => missed,
            Some((before, after)) if before == after => None,
            Some(_) if missed.is_some() => missed,
            Some((Verdict::Win, Verdict::Draw)) => Some(Self::WinToDraw),
            Some((Verdict::Win, _)) => Some(Self::WinToLoss),
            Some(_) => Some(Self::DrawToLoss),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::MissedWin => "missed win in one",
            Self::MissedBlock => "missed block",
            Self::WinToLoss => "win to loss",
            Self::DrawToLoss => "draw to loss",
            Self::WinToDraw => "win to draw",
            Self::MissedForcedWin => "missed forced win",
            Self::AllowedForcedWin => "allowed forced win",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Row,
    Column,
    RisingDiagonal,
    FallingDiagonal,
}

impl Direction {
    pub const ALL: [Self; 4] =
        [Self::Row, Self::Column, Self::RisingDiagonal, Self::FallingDiagonal];

    pub fn name(self) -> &'static str {
        ["row -", "column |", "rising diagonal /", "falling diagonal \\"][self as usize]
    }

    /// A line of one cell has none.
    fn of(line: MoveSet, width: usize) -> Option<Self> {
        let mut cells = line.into_iter().map(|cell| (cell.index() % width, cell.index() / width));
        let ((x, y), (next_x, next_y)) = (cells.next()?, cells.next()?);
        Some(match () {
            () if y == next_y => Self::Row,
            () if x == next_x => Self::Column,
            () if next_x < x => Self::RisingDiagonal,
            () => Self::FallingDiagonal,
        })
    }
}

/// The board's left, right, top and bottom edge, in the order of [`Tactic::edges`].
pub const EDGES: [&str; 4] = ["left", "right", "top", "bottom"];

fn edges_touched(line: MoveSet, picture: &Picture) -> [bool; 4] {
    let (width, height) = (picture.width, picture.height());
    let has = |is_on: &dyn Fn(usize, usize) -> bool| {
        line.into_iter().any(|cell| is_on(cell.index() % width, cell.index() / width))
    };
    [
        has(&|x, _| x == 0),
        has(&|x, _| x + 1 == width),
        has(&|_, y| y == 0),
        has(&|_, y| y + 1 == height),
    ]
}

/// A win in one, or else the one cell on which the opponent threatens to win.
#[derive(Clone, Copy)]
pub struct Tactic {
    /// What it is to play any other move.
    pub missed: Mistake,
    pub moves: MoveSet,
    /// That of the lines at stake, if they all have the same.
    pub direction: Option<Direction>,
    /// Which of the board's edges all of those lines touch.
    pub edges: [bool; 4],
}

impl Tactic {
    pub fn of<G: Notated>(game: &G, state: &G::State) -> Option<Self> {
        let (picture, legal, mover) = (game.picture(state), game.legal(state), game.mover(state));
        let playable = MoveSet::from_iter(legal.into_iter().map(|mv| game.cell(state, mv)));
        let completing = |seat, missed| {
            let held = picture.held(seat);
            let is_ripe = |line: &MoveSet| {
                (*line - held).is_single()
                    && !(*line & playable).is_empty()
                    && !game.is_too_long(*line, held)
            };
            let lines = Vec::from_iter(game.winning_lines().iter().copied().filter(is_ripe));
            let is_wanted =
                |&mv: &Move| lines.iter().any(|line| line.contains(game.cell(state, mv)));
            let direction = Direction::of(*lines.first()?, picture.width);
            let are_alike =
                lines.iter().all(|&line| Direction::of(line, picture.width) == direction);
            let moves = legal.into_iter().filter(is_wanted).collect();
            let edges = std::array::from_fn(|edge| {
                lines.iter().all(|&line| edges_touched(line, &picture)[edge])
            });
            Some(Self { missed, moves, direction: direction.filter(|_| are_alike), edges })
        };
        completing(mover, Mistake::MissedWin).or_else(|| {
            completing(1 - mover, Mistake::MissedBlock).filter(|block| block.moves.is_single())
        })
    }
}
