//! Whose turn it is, and how a game ended.

use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// This seat is to move.
    Turn(usize),
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Each seat's place, from 0. Seats that tie share one.
    pub places: [u8; MAX_SEATS],
    /// The first seat's lead in points, in games that count them; otherwise 0.
    pub margin: i16,
    /// Whether it is a draw only because the game went on for too long.
    pub is_cut_off: bool,
}

/// A result for one side, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    pub const CUT_OFF: Self = Self { places: [0; MAX_SEATS], margin: 0, is_cut_off: true };

    /// The outcome of a two-player game. A `winner` of `None` is a draw.
    #[inline]
    pub fn won_by(winner: Option<usize>) -> Self {
        // Looked up whole, since a value that is stored in parts is slow to load again.
        static BY_WINNER: [Outcome; 3] = [placing(0, 1), placing(1, 0), placing(0, 0)];
        const fn placing(first: u8, second: u8) -> Outcome {
            Outcome { places: [first, second, 0, 0, 0], margin: 0, is_cut_off: false }
        }
        BY_WINNER[winner.unwrap_or(2)]
    }

    /// The seat that won a two-player game.
    #[inline]
    pub fn winner(self) -> Option<usize> {
        (0..2).find(|&seat| self.verdict(seat) == Verdict::Win)
    }

    /// The result for one seat of a two-player game.
    #[inline]
    pub fn verdict(self, seat: usize) -> Verdict {
        match self.places[seat].cmp(&self.places[1 - seat]) {
            std::cmp::Ordering::Less => Verdict::Win,
            std::cmp::Ordering::Equal => Verdict::Draw,
            std::cmp::Ordering::Greater => Verdict::Loss,
        }
    }
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

    pub fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    #[inline]
    pub fn sign(self) -> i32 {
        self as i32 - Self::Draw as i32
    }

    /// The same result for the other side.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[2 - self as usize]
    }
}

/// How a two-player game ends, as results and records write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

impl Winner {
    pub fn seat(self) -> Option<usize> {
        (self != Self::Draw).then_some(self as usize)
    }
}

/// From the verdict for the first seat.
impl From<Verdict> for Winner {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win => Self::First,
            Verdict::Loss => Self::Second,
            Verdict::Draw => Self::Draw,
        }
    }
}
