//! A move list in one notation, checked against the rules.

use super::{Notated, Notation, Size, Step};
use crate::game::{Move, MoveSet, PerfectInfo, Start, Status, square_name};
use crate::text::quoted;

/// Legal moves and the state that they lead to.
pub struct Replay<G: PerfectInfo> {
    /// With every pass, written or not.
    pub moves: Vec<Move>,
    pub state: G::State,
}

impl<G: PerfectInfo> From<Replay<G>> for Start<G> {
    fn from(replay: Replay<G>) -> Self {
        Self { state: replay.state, history: Some(replay.moves) }
    }
}

/// Why a text is no legal game in some notation.
pub struct Failure<G: PerfectInfo> {
    pub reason: String,
    /// The legal moves before the illegal one; `None` if the text is not in the notation at all.
    pub reached: Option<Replay<G>>,
    /// Whether the only fault is that free squares are named after the game's end.
    pub only_overruns: bool,
}

/// Plays `text`, which is plain and in lower case, from `state`.
pub fn replay<G: Notated>(
    game: &G,
    state: &G::State,
    text: &str,
    notation: Notation,
    size: Size,
) -> Result<Replay<G>, Failure<G>> {
    let unreadable = |reason| Failure { reason, reached: None, only_overruns: false };
    let steps = game.steps(text, notation, size).map_err(unreadable)?;
    let mut replay = Replay { moves: Vec::with_capacity(steps.len()), state: *state };
    for (index, step) in steps.iter().enumerate() {
        if let Err(reason) = replay.take(game, step, size) {
            let is_over = matches!(game.status(&replay.state), Status::Over(_));
            let only_overruns = is_over && are_distinct_squares(&steps);
            let number = if steps.len() > 1 { format!("move {}: ", index + 1) } else { "".into() };
            return Err(Failure { reason: number + &reason, reached: Some(replay), only_overruns });
        }
    }
    Ok(replay)
}

fn are_distinct_squares(steps: &[Step]) -> bool {
    let square = |step: &Step| if let Step::Move(square) = step { Some(*square) } else { None };
    steps.iter().filter_map(square).collect::<MoveSet>().len() == steps.len()
}

impl<G: Notated> Replay<G> {
    fn take(&mut self, game: &G, step: &Step, size: Size) -> Result<(), String> {
        let mv = match step {
            Step::Move(square) => *square,
            Step::Pass => G::PASS.ok_or_else(|| format!("{} has no passes", game.name()))?,
            Step::OffBoard(written) => {
                let last = square_name(Move((size.squares() - 1) as u8), size.width);
                return Err(format!("{} is off the board, which ends at {last}", quoted(written)));
            }
        };
        match G::PASS {
            // Some transcripts close with the passes that end the game.
            Some(pass) if mv == pass && game.legal(&self.state).is_empty() => return Ok(()),
            Some(pass) if mv != pass && game.forced_pass(&self.state).is_some() => {
                self.play(game, pass);
            }
            _ => {}
        }
        if !game.legal(&self.state).contains(mv) {
            return Err(format!("{} {}", game.move_name(mv), self.why_illegal(game, mv)));
        }
        self.play(game, mv);
        Ok(())
    }

    fn play(&mut self, game: &G, mv: Move) {
        self.moves.push(game.play(&mut self.state, mv));
    }

    fn why_illegal(&self, game: &G, mv: Move) -> String {
        if let Status::Over(outcome) = game.status(&self.state) {
            let ending = outcome.winner().map(|seat| format!("{} has won", game.seat_name(seat)));
            return format!("comes after the end: {}", ending.as_deref().unwrap_or("it is a draw"));
        }
        match game.picture(&self.state).cells.get(game.cell(&self.state, mv).index()) {
            Some(&Some(seat)) => format!("is already occupied by {}", game.seat_name(seat)),
            _ => game.why_illegal(&self.state, mv),
        }
    }
}
