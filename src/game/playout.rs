//! Games between random players.

use super::{Game, MAX_SEATS, Outcome, Policy, Status};
use crate::rng::Stream;

/// How a game ended, without its moves.
pub struct Playout {
    pub outcome: Outcome,
    /// Only a ranked game needs to count them.
    pub moves_by_seat: [u16; MAX_SEATS],
}

/// Plays to the end as random players would in a match with these draws.
#[inline]
pub fn plain_playout<G: Game>(game: &G, mut state: G::State, draws: Stream) -> Playout {
    let (mut ply, mut moves_by_seat) = (0, [0; MAX_SEATS]);
    loop {
        let seat = match game.status(&state) {
            Status::Turn(seat) => seat,
            Status::Over(outcome) => return Playout { outcome, moves_by_seat },
        };
        let mv = Policy::from(game.legal(&game.view(&state, seat))).pick(draws.draw(ply));
        game.play(&mut state, mv.expect("an unfinished game has a move"));
        moves_by_seat[seat] += 1;
        ply += 1;
    }
}
