//! What a Python player is told beside the position, in a process of its own or in the package.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tttbench_core::game::Game;
use tttbench_core::players::{TimeLeft, Turn};

/// Gives each game that a player is asked about a number that no other game has. A turn's own
/// `game_id` comes again in the next pairing, and stays the same when a person takes a move back.
#[derive(Clone, Default)]
pub struct GameNumbers {
    number: u64,
    /// The `game_id`, and the fewest events that a later turn of that game can have.
    current: Option<(u64, usize)>,
}

impl GameNumbers {
    /// As [`Self::of`], without counting the turn: getting ready may be done more than once for one
    /// turn.
    pub fn peek<G: Game>(&mut self, turn: &Turn<G>) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let goes_on = |(id, fewest)| {
            id == turn.game_id && turn.history.is_none_or(|events| events.len() >= fewest)
        };
        if !self.current.is_some_and(goes_on) {
            (self.number, self.current) = (NEXT.fetch_add(1, Relaxed), Some((turn.game_id, 0)));
        }
        self.number
    }

    pub fn of<G: Game>(&mut self, turn: &Turn<G>) -> u64 {
        let number = self.peek(turn);
        self.current = Some((turn.game_id, turn.history.map_or(0, <[_]>::len) + 1));
        number
    }
}

/// The seconds that a player should take for this move, and how many more it may take.
pub fn seconds(move_time: Option<Duration>, clock: Option<TimeLeft>) -> Option<[f64; 2]> {
    let shortest = |by_clock: Option<Duration>| by_clock.into_iter().chain(move_time).min();
    let advice = shortest(clock.map(|clock| clock.share()))?;
    let limit = shortest(clock.map(|clock| Duration::from_millis(clock.ms.into())))?;
    Some([advice, limit.saturating_sub(advice)].map(|time| time.as_secs_f64()))
}
