//! The position in which a player forfeited.

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::message::Message;
use tttbench_core::notation::{described_position, read_board, read_written};
use tttbench_core::review::AnnotatedGame;
use tttbench_core::search::annotation::Annotation;
use tttbench_core::text::marks::Wording;

use crate::catalog::GameSpec;
use crate::task::GameTask;

/// The game up to the forfeit that `detail` describes. `None` for a game without a board.
pub fn forfeited_game(game: &str, detail: &str) -> Option<AnnotatedGame> {
    game.parse::<GameSpec>().ok()?.run(Forfeited(detail), &Control::default()).ok()?
}

/// A message as its reader gets it, with the positions of its forfeits in the reader's marks too.
pub fn with_shown_positions(game: &str, message: &Message, wording: Wording) -> String {
    let convert = |line: &str| {
        let (rows, mover, _) = described_position(line)?;
        let is_swapped = forfeited_game(game, line)
            .is_some_and(|it| it.start.in_marks(wording.marks).marks != it.start.marks);
        let words = |rows: &str, mover: &str| format!("{rows} with {mover} to move");
        is_swapped.then(|| {
            line.replacen(
                &words(rows, mover),
                &words(&wording.shown(rows), &wording.shown(mover)),
                1,
            )
        })
    };
    Vec::from_iter(
        wording.say(message).split('\n').map(|line| convert(line).unwrap_or(line.to_owned())),
    )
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
