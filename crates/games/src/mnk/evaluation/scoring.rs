//! The evaluation functions of the ladder's players. The first case that holds gives the score.

use Condition::*;
use Points::*;

use super::features::Features;

pub const AI5S: Scoring = Scoring(&[(Won, Fixed(1))]);
pub const AI6S: Scoring = Scoring(&[(Won, Fixed(1)), (Danger, Fixed(-1))]);
pub const AI7S: Scoring = Scoring(&[(Centre, Fixed(2)), (Won, Fixed(1)), (Danger, Fixed(-1))]);
#[rustfmt::skip]
pub const AI8: Scoring = Scoring(&[
    (Centre, Fixed(3)), (Won, Fixed(2)), (Danger, Fixed(-1)), (Threat, Fixed(1)),
]);
#[rustfmt::skip]
pub const AI9: Scoring = Scoring(&[
    (Centre, Fixed(4)), (Won, Fixed(3)), (Danger, Fixed(-1)), (Fork, Fixed(2)), (Threat, Fixed(1)),
]);
#[rustfmt::skip]
pub const AI10: Scoring = Scoring(&[
    (Centre, Fixed(300)), (Won, Fixed(200)), (Danger, Fixed(-100)), (Fork, Fixed(100)),
    (Otherwise, ThreatsPlusOwn),
]);
#[rustfmt::skip]
pub const AI11: Scoring = Scoring(&[
    (Centre, Fixed(300)), (Won, Fixed(200)), (Danger, Fixed(-100)), (Fork, Fixed(100)),
    (Otherwise, Shape),
]);
#[rustfmt::skip]
pub const AI12: Scoring = Scoring(&[
    (Won, Fixed(300)), (Danger, Fixed(-100)), (Fork, Fixed(200)), (Trap, Fixed(100)),
    (Otherwise, Shape),
]);
#[rustfmt::skip]
pub const AI13: Scoring = Scoring(&[
    (Won, Fixed(300)), (Danger, PerDanger(-100)), (Fork, Fixed(200)), (Trap, Fixed(100)),
    (Otherwise, Shape),
]);
#[rustfmt::skip]
pub const AI14: Scoring = Scoring(&[
    (Won, Fixed(300)), (SafeFork, Fixed(200)), (Trap, Fixed(100)),
    (Otherwise, ShapeAndPerDanger(-100)),
]);

/// Scores are whole numbers of billionths, so that equal ones tie exactly.
pub const DECIMALS: u32 = 9;
pub const POINT: i64 = 10i64.pow(DECIMALS);

/// Cases in order. A position that meets none scores 0.
#[derive(Clone, Copy)]
pub struct Scoring(&'static [(Condition, Points)]);

#[derive(Clone, Copy)]
enum Condition {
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
enum Points {
    Fixed(i64),
    PerDanger(i64),
    ThreatsPlusOwn,
    Shape,
    ShapeAndPerDanger(i64),
}

/// The weights of a position's shape, which is the tutorial's word for a sum over its open lines.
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
        let case = self.0.iter().find(|(condition, _)| condition.holds(features));
        case.map_or(0, |&(_, worth)| match worth {
            Fixed(points) => points * POINT,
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
        self.0.iter().all(|case| matches!(case, (Won | Danger, Fixed(_))))
    }
}

impl Condition {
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
