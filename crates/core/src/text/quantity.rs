//! Numbers as people type them.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{count, plain, quoted};
use crate::error::{Result, refuse};

/// A whole number within `range`, written as `5000`, `5_000` or `5e3`.
pub fn parse_whole(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let number = parse_decimal(text, 0).and_then(|number| u64::try_from(number).ok());
    let Some(number) = number.filter(|number| range.contains(number)) else {
        let (low, high) = (count(*range.start()), count(*range.end()));
        refuse!("{} is not a whole number from {low} to {high}", quoted(text));
    };
    Ok(number)
}

/// A decimal number times `10^places`, if that is whole. No float is involved, so it is exact.
pub fn parse_decimal(text: &str, places: i32) -> Option<i128> {
    let text = plain(text).to_lowercase().replace('_', "");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift =
        i64::from(exponent.parse::<i32>().ok()?) + i64::from(places) - fraction.len() as i64;
    let scale = 10i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    match shift {
        0.. => digits.checked_mul(scale),
        _ => (digits % scale == 0).then_some(digits / scale),
    }
}

/// A number of bytes, such as `512M`, `2 GB` or `1.5GiB`. Every unit is a power of 1,024.
pub fn parse_size(text: &str) -> Result<u64> {
    let lower = plain(text).to_lowercase();
    let bare = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let units = [('k', 10), ('m', 20), ('g', 30), ('t', 40)];
    let with_unit = units.iter().find_map(|&(unit, shift)| Some((bare.strip_suffix(unit)?, shift)));
    let (number, shift) = with_unit.unwrap_or((bare, 0));
    let thousandths = parse_decimal(number, 3).and_then(|units| units.checked_mul(1 << shift));
    match thousandths.and_then(|thousandths| u64::try_from(thousandths / 1000).ok()) {
        Some(bytes @ 1..) => Ok(bytes),
        _ => refuse!("{} is not a size such as 512M or 2G", quoted(text)),
    }
}

/// Whole milliseconds up to a day, such as `300ms`, `1.5s` or `2m`.
pub fn parse_duration(text: &str) -> Result<Duration> {
    const DAY: i128 = 86_400_000;
    let lower = plain(text).to_lowercase();
    let units = [("ms", 1), ("s", 1000), ("m", 60_000), ("min", 60_000), ("h", 3_600_000)];
    let with_unit = units.iter().find_map(|&(unit, ms)| Some((lower.strip_suffix(unit)?, ms)));
    let (number, unit) = with_unit.unwrap_or((&lower, 0));
    match parse_decimal(number, 3).and_then(|thousandths| thousandths.checked_mul(unit.max(1))) {
        Some(0) => Ok(Duration::ZERO),
        Some(micros) if unit > 0 && micros % 1000 == 0 && (0..=DAY).contains(&(micros / 1000)) => {
            Ok(Duration::from_micros(micros as u64))
        }
        _ => refuse!("{} is not a time from 1ms to 24h, such as 300ms or 2s", quoted(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_take_underscores_and_exponents() {
        for text in ["5000", "5_000", "5e3", "0.5E4", " ５０００ ", "+5000", "5000.0"] {
            assert_eq!(parse_whole(text, 1..=10_000).unwrap(), 5000, "{text}");
        }
        assert_eq!(parse_whole("18446744073709551615", 0..=u64::MAX).unwrap(), u64::MAX);
    }

    #[test]
    fn anything_else_is_refused() {
        for text in
            ["0", "-5", "1e30", "1e999999999999", "1.5", "", ".", "e", "nan", ".-5e1", "5,0"]
        {
            assert!(parse_whole(text, 1..=10_000).is_err(), "{text}");
        }
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(parse_decimal("-0.1", 3), Some(-100));
        assert_eq!(parse_decimal("0.0001", 3), None);
    }

    #[test]
    fn times_need_a_unit() {
        for (text, ms) in [("300ms", 300), ("1.5 S", 1500), ("2m", 120_000), ("0", 0)] {
            assert_eq!(parse_duration(text).unwrap(), Duration::from_millis(ms));
        }
        for text in ["300", "-1s", "0.5ms", "1e30s", "25h", "s", "soon"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_take_units() {
        for (text, bytes) in [("100", 100), ("2k", 2048), ("1.5GiB", 3 << 29), ("8 MB", 8 << 20)] {
            assert_eq!(parse_size(text).unwrap(), bytes);
        }
        assert!(parse_size("0").is_err() && parse_size("lots").is_err());
    }
}
