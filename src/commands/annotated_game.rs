//! A game move by move, with its boards and what each move did to its value, for a page to show.

use std::sync::Arc;

use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::{Move, MoveSet, Picture, PositionText, Squares, Verdict};
use tttbench_core::notation::described_position;
use tttbench_core::notation::{Standing, read_board, read_written};
use tttbench_core::search::annotation::Annotation;
use tttbench_core::search::mistake::Mistake;
use tttbench_core::text::marks::shown;

use crate::catalog::GameSpec;
use crate::task::GameTask;

#[derive(Clone, Debug)]
pub struct AnnotatedGame {
    pub start: Picture,
    pub sides: [&'static str; 2],
    pub first_mover: usize,
    pub plies: Vec<Ply>,
    /// The state of the game in the last position.
    pub standing: Standing,
    pub winning_cells: MoveSet,
    pub counts_discs: bool,
}

#[derive(Clone, Debug)]
pub struct Ply {
    /// Passes are not counted, so a pass has the number of the next move.
    pub number: usize,
    pub seat: usize,
    /// A pass has the index one past the last cell.
    pub cell: Move,
    /// For the mover, before and after the move, where they are known.
    pub values: [Option<Verdict>; 2],
    pub mistake: Option<Mistake>,
    /// The length of the forced win that the mistake missed or allowed, in the winner's moves.
    pub win_in: Option<u8>,
    /// The cells that are proved to avoid the mistake.
    pub better: MoveSet,
    /// Whether the move is part of an opening that the players were given.
    pub is_given: bool,
    /// Each seat's cells after the move.
    held: [Squares; 2],
    text: Option<Arc<PositionText>>,
    /// The seat that is to move next.
    pub next_seat: usize,
    pub is_pass: bool,
}

impl AnnotatedGame {
    /// Only the mistakes of the `judged` seats are marked.
    pub fn new(
        game: &AnyGame,
        start: &AnyState,
        annotations: &[Annotation<AnyGame>],
        judged: &[usize],
    ) -> Self {
        let ply = |it: &Annotation<AnyGame>| {
            let next = game.after(&it.state, it.mv);
            let (seat, after) = (game.mover(&it.state), game.picture(&next));
            let mistake = it.mistake().filter(|_| judged.contains(&seat));
            let better = mistake.map_or(MoveSet::EMPTY, |_| it.better());
            Ply {
                number: it.number,
                seat,
                cell: game.cell(&it.state, it.mv),
                values: [it.before, it.after],
                mistake,
                win_in: mistake.and(it.win_in()),
                better: better.into_iter().map(|mv| game.cell(&it.state, mv)).collect(),
                is_given: it.is_given,
                held: [0, 1].map(|seat| after.held(seat)),
                text: after.text,
                next_seat: game.mover(&next),
                is_pass: Some(it.mv) == game.pass(),
            }
        };
        let end = annotations.last().map_or(start.clone(), |last| game.after(&last.state, last.mv));
        Self {
            start: game.picture(start),
            sides: [0, 1].map(|seat| game.seat_name(seat)),
            first_mover: game.mover(start),
            plies: annotations.iter().map(ply).collect(),
            standing: game.status(&end).into(),
            winning_cells: game.winning_cells(&game.picture(&end)).into(),
            counts_discs: game.has_discs(),
        }
    }

    /// The game up to the forfeit that `detail` describes. `None` for a game without a board.
    pub fn of_forfeit(game: &str, detail: &str) -> Option<Self> {
        game.parse::<GameSpec>().ok()?.run(Forfeited(detail), &Control::default()).ok()?
    }

    pub fn picture_after(&self, ply: &Ply) -> Picture {
        let holder = |cell| ply.held.iter().position(|cells| cells.contains(Move(cell as u16)));
        Picture {
            cells: (0..self.start.cells.len()).map(holder).collect(),
            text: ply.text.clone(),
            ..self.start.clone()
        }
    }

    pub fn end(&self) -> Picture {
        self.plies.last().map_or_else(|| self.start.clone(), |ply| self.picture_after(ply))
    }

    pub fn first_mistake(&self) -> Option<&Ply> {
        self.plies.iter().find(|ply| ply.mistake.is_some())
    }

    /// The index of the ply after which the loser is known to be lost to the end, if the value
    /// before that ply is unknown.
    pub fn lost_after(&self) -> Option<usize> {
        self.last_change().filter(|&last| self.plies[last].values == [None, Some(Verdict::Loss)])
    }

    /// The index of the mistake after which the value of a finished game never changed.
    pub fn deciding_ply(&self) -> Option<usize> {
        let last = self.last_change().filter(|_| self.standing != Standing::Playing)?;
        self.plies[last].values[1].and(self.plies[last].mistake).map(|_| last)
    }

    /// The index of the last ply that changed the value, or may have.
    fn last_change(&self) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.values[0].is_none() || ply.values[0] != ply.values[1])
    }

    /// How many of the first `plies` are not passes.
    pub fn moves_among(&self, plies: usize) -> u64 {
        self.plies.iter().take(plies).filter(|ply| !ply.is_pass).count() as u64
    }

    pub fn moves(&self) -> u64 {
        self.moves_among(self.plies.len())
    }
}

/// A message with its forfeits' positions in the marks that people see. They are stored with `o` as
/// the first side.
pub fn with_shown_positions(game: &str, message: &str) -> String {
    let convert = |line: &str| {
        let (rows, mover, _) = described_position(line)?;
        let is_swapped = AnnotatedGame::of_forfeit(game, line)
            .is_some_and(|it| it.start.as_shown().marks != it.start.marks);
        let words = |rows: &str, mover: &str| format!("{rows} with {mover} to move");
        is_swapped
            .then(|| line.replacen(&words(rows, mover), &words(&shown(rows), &shown(mover)), 1))
    };
    Vec::from_iter(message.split('\n').map(|line| convert(line).unwrap_or(line.to_owned())))
        .join("\n")
}

/// A forfeit's message. Records and shards of every release keep its position only in this text.
struct Forfeited<'a>(&'a str);

impl GameTask for Forfeited<'_> {
    type Output = Option<AnnotatedGame>;

    fn board_game(self, game: AnyGame, _: &Control) -> Result<Self::Output> {
        let Some((rows, mover, moves)) = described_position(self.0) else { return Ok(None) };
        let (start, moves) = match moves {
            Some(moves) => (game.initial(), read_written(&game, &game.initial(), moves)?.history),
            None if game.board_names_mover() => {
                (read_board(&game, &format!("{rows} {mover}"))?, None)
            }
            None => (read_board(&game, rows)?, None),
        };
        let annotations = Annotation::unsolved(&game, &start, &moves.unwrap_or_default());
        Ok(Some(AnnotatedGame::new(&game, &start, &annotations, &[])))
    }
}
