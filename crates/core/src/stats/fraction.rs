//! Exact chances.

use std::fmt;
use std::iter::Sum;

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::{One, ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use super::Interval;
use crate::error::{Error, Result, refuse};
use crate::text::{parse_decimal, plain, quoted};

/// A fraction from 0 up, in lowest terms. In JSON it is text such as `"95/96"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fraction(Ratio<BigUint>);

impl Fraction {
    /// The denominator must not be 0.
    pub fn new(numerator: impl Into<BigUint>, denominator: impl Into<BigUint>) -> Self {
        Self(Ratio::new(numerator.into(), denominator.into()))
    }

    /// A share from 0 to 1 as people type it: `0.95`, `95%` or `19/20`.
    pub fn parse_share(typed: &str) -> Result<Self> {
        const PLACES: i32 = 24;
        let text = plain(typed);
        let (number, places) = text.strip_suffix('%').map_or((&*text, PLACES), |n| (n, PLACES - 2));
        let units = parse_decimal(number, places).and_then(|units| u128::try_from(units).ok());
        let share = units.map(|units| Self::new(units, 10u128.pow(PLACES as u32)));
        match share.or_else(|| text.to_string().try_into().ok()) {
            Some(share) if share.0 <= Ratio::one() => Ok(share),
            Some(share) if share <= Self::new(100u8, 1u8) && !text.contains(['%', '/']) => {
                refuse!("{} is not from 0 to 1; for a percentage write \"{text}%\"", quoted(typed))
            }
            _ => refuse!("{} is not a share from 0 to 1, such as 0.95 or 95%", quoted(typed)),
        }
    }

    pub fn mean<'a>(
        fractions: impl IntoIterator<Item = &'a Self, IntoIter: ExactSizeIterator>,
    ) -> Self {
        let fractions = fractions.into_iter();
        let count = BigUint::from(fractions.len().max(1));
        Self(fractions.sum::<Self>().0 / count)
    }

    /// 1 minus this fraction, which must be at most 1.
    pub fn complement(&self) -> Self {
        Self(Ratio::one() - &self.0)
    }

    /// This fraction minus `other`, which must be no larger.
    pub fn minus(&self, other: &Self) -> Self {
        Self(&self.0 - &other.0)
    }

    pub fn is_whole(&self) -> bool {
        self.0.is_integer()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Gives 0 or 1 only if the fraction is exactly that, however near it comes.
    pub fn to_f64(&self) -> f64 {
        match self.0.to_f64().unwrap_or(f64::MAX) {
            0.0 if !self.is_zero() => f64::MIN_POSITIVE,
            1.0 if !self.is_whole() => 1f64.next_down(),
            near => near,
        }
    }
}

impl<'a> Sum<&'a Self> for Fraction {
    fn sum<I: Iterator<Item = &'a Self>>(fractions: I) -> Self {
        Self(fractions.map(|fraction| &fraction.0).sum())
    }
}

impl From<&Fraction> for Interval {
    fn from(exact: &Fraction) -> Self {
        let mean = exact.to_f64();
        Self { mean, low: mean, high: mean, superiority: None }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl From<Fraction> for String {
    fn from(fraction: Fraction) -> Self {
        fraction.to_string()
    }
}

impl TryFrom<String> for Fraction {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let Ok(ratio) = text.parse() else { refuse!("{} is not a fraction", quoted(&text)) };
        Ok(Self(ratio))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_read_exactly() {
        for text in ["0.95", "95%", "95 %", "９５％", "19/20", "9.5e-1"] {
            assert_eq!(Fraction::parse_share(text).unwrap().to_string(), "19/20", "{text}");
        }
        for text in ["50", "101%", "-0.1", "1/0", "", "nan"] {
            assert!(Fraction::parse_share(text).is_err(), "{text}");
        }
    }
}
