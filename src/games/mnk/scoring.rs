//! The scoring rungs of the ladder. The first case that holds gives a position its score.

use When::*;
use Worth::*;

use super::features::Features;

pub const AI5S: Scoring = Scoring(&[(Won, Flat(1))]);
pub const AI6S: Scoring = Scoring(&[(Won, Flat(1)), (Danger, Flat(-1))]);
pub const AI7S: Scoring = Scoring(&[(Centre, Flat(2)), (Won, Flat(1)), (Danger, Flat(-1))]);
#[rustfmt::skip]
pub const AI8: Scoring = Scoring(&[
    (Centre, Flat(3)), (Won, Flat(2)), (Danger, Flat(-1)), (Threat, Flat(1)),
]);
#[rustfmt::skip]
pub const AI9: Scoring = Scoring(&[
    (Centre, Flat(4)), (Won, Flat(3)), (Danger, Flat(-1)), (Fork, Flat(2)), (Threat, Flat(1)),
]);
#[rustfmt::skip]
pub const AI10: Scoring = Scoring(&[
    (Centre, Flat(300)), (Won, Flat(200)), (Danger, Flat(-100)), (Fork, Flat(100)),
    (Otherwise, ThreatsPlusOwn),
]);
#[rustfmt::skip]
pub const AI11: Scoring = Scoring(&[
    (Centre, Flat(300)), (Won, Flat(200)), (Danger, Flat(-100)), (Fork, Flat(100)),
    (Otherwise, Shape),
]);
#[rustfmt::skip]
pub const AI12: Scoring = Scoring(&[
    (Won, Flat(300)), (Danger, Flat(-100)), (Fork, Flat(200)), (Trap, Flat(100)),
    (Otherwise, Shape),
]);
#[rustfmt::skip]
pub const AI13: Scoring = Scoring(&[
    (Won, Flat(300)), (Danger, PerDanger(-100)), (Fork, Flat(200)), (Trap, Flat(100)),
    (Otherwise, Shape),
]);
#[rustfmt::skip]
pub const AI14: Scoring = Scoring(&[
    (Won, Flat(300)), (SafeFork, Flat(200)), (Trap, Flat(100)),
    (Otherwise, ShapeAndPerDanger(-100)),
]);

/// Scores are whole numbers of billionths, so that equal ones tie exactly.
pub const DECIMALS: u32 = 9;
pub const POINT: i64 = 10i64.pow(DECIMALS);

/// Cases in order. A position that meets none scores 0.
#[derive(Clone, Copy)]
pub struct Scoring(&'static [(When, Worth)]);

#[derive(Clone, Copy)]
enum When {
    Centre,
    Won,
    Danger,
    Threat,
    Fork,
    SafeFork,
    Trap,
    Otherwise,
}

#[derive(Clone, Copy)]
enum Worth {
    Flat(i64),
    PerDanger(i64),
    ThreatsPlusOwn,
    Shape,
    ShapeAndPerDanger(i64),
}

/// The weights of a position's shape.
#[derive(Clone, Copy)]
pub struct Weights {
    /// For having exactly one threat.
    pub threat: i64,
    pub own: i64,
    pub opposing: i64,
}

impl Weights {
    pub const STANDARD: Self = Self { threat: 2 * POINT, own: POINT / 2, opposing: -POINT };

    #[inline]
    fn shape(&self, features: &Features) -> i64 {
        self.threat * i64::from(features.threats == 1)
            + self.own * features.own
            + self.opposing * features.opposing
    }
}

impl Scoring {
    #[inline]
    pub fn score(self, features: &Features, weights: &Weights) -> i64 {
        let case = self.0.iter().find(|(when, _)| when.holds(features));
        case.map_or(0, |&(_, worth)| match worth {
            Flat(points) => points * POINT,
            PerDanger(points) => points * POINT * features.danger,
            ThreatsPlusOwn => (features.threats + features.own) * POINT,
            Shape => weights.shape(features),
            ShapeAndPerDanger(points) => weights.shape(features) + points * POINT * features.danger,
        })
    }

    /// Whether the weights matter.
    pub fn uses_shape(self) -> bool {
        self.0.iter().any(|(_, worth)| matches!(worth, Shape | ShapeAndPerDanger(_)))
    }

    /// Whether every case makes sense beyond 3x3.
    pub fn suits_any_board(self) -> bool {
        self.0.iter().all(|case| matches!(case, (Won | Danger, Flat(_))))
    }
}

impl When {
    #[inline]
    fn holds(self, features: &Features) -> bool {
        match self {
            Centre => features.centre,
            Won => features.won,
            Danger => features.danger > 0,
            Threat => features.threats > 0,
            Fork => features.threats > 1,
            SafeFork => features.threats > 1 && features.danger == 0,
            Trap => features.trap,
            Otherwise => true,
        }
    }
}
