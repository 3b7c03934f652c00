//! The kinds of mistake, and the two that need no solver.

use serde::Serialize;

use crate::game::{Move, Squares, Verdict};
use crate::notation::Notated;

/// Ordered from the most obvious. A move gets the first kind that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    MissedWin,
    MissedBlock,
    WinToLoss,
    DrawToLoss,
    WinToDraw,
    /// This and the rest are only found where the values before and after are not both known.
    MissedForcedWin,
    AllowedForcedWin,
    /// As the two before, where only wins by threats were ruled out.
    MissedWinByThreats,
    AllowedWinByThreats,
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
            Self::MissedWinByThreats => "missed win by threats",
            Self::AllowedWinByThreats => "allowed win by threats",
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

    /// `None` for a line of one cell.
    pub fn of(line: Squares, width: usize) -> Option<Self> {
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

/// A win in one, or else the one cell on which the opponent threatens to win.
#[derive(Clone, Copy)]
pub struct Tactic {
    /// The mistake that any other move would be.
    pub missed: Mistake,
    /// A game with winning lines has a grid, and no more moves than squares.
    pub moves: Squares,
    /// The direction of the lines at stake, if they all have the same one.
    pub direction: Option<Direction>,
}

impl Tactic {
    pub fn of<G: Notated>(game: &G, state: &G::State) -> Option<Self> {
        Self::with_lines(game, state).map(|(tactic, _)| tactic)
    }

    /// As [`Self::of`], with the lines at stake, as indices into the game's winning lines.
    pub fn with_lines<G: Notated>(game: &G, state: &G::State) -> Option<(Self, Vec<usize>)> {
        game.winning_lines().first()?;
        let mover = game.mover(state);
        Self::completing(game, state, mover).or_else(|| {
            let block = Self::completing(game, state, 1 - mover);
            block.filter(|(block, _)| block.moves.is_single())
        })
    }

    /// The legal moves whose squares would complete a line of `seat`, and those lines.
    pub fn completing<G: Notated>(
        game: &G,
        state: &G::State,
        seat: usize,
    ) -> Option<(Self, Vec<usize>)> {
        let candidates = Vec::from_iter(
            game.may_complete_a_line(state, seat).iter().map(|mv| (mv, game.cell(state, mv))),
        );
        let playable = Squares::from_iter(candidates.iter().map(|&(_, cell)| cell));
        let picture = (!playable.is_empty()).then(|| game.picture(state))?;
        let (all, held) = (game.winning_lines(), picture.held(seat));
        let mut ripe = Vec::new();
        for (number, &line) in all.iter().enumerate() {
            if !(line & playable).is_empty()
                && (line - held).is_single()
                && !game.is_too_long(line, held)
            {
                ripe.push(number);
            }
        }
        let lines = || ripe.iter().map(|&line| all[line]);
        let direction = Direction::of(lines().next()?, picture.width);
        let are_alike = lines().all(|line| Direction::of(line, picture.width) == direction);
        let wanted = candidates.iter().filter(|(_, cell)| lines().any(|line| line.contains(*cell)));
        let moves = wanted.map(|&(mv, _)| mv).collect();
        let missed =
            if seat == game.mover(state) { Mistake::MissedWin } else { Mistake::MissedBlock };
        Some((Self { missed, moves, direction: direction.filter(|_| are_alike) }, ripe))
    }
}
