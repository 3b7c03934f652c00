//! The `KEY=VALUE` options of a built-in player.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Result, refuse};
use crate::text::{did_you_mean, listed, parse_decimal, parse_whole, quoted};

/// The options given to a player. Reading one also declares it, so the list that `players` prints
/// and the hints for a mistyped key cannot fall out of step with the code.
#[derive(Clone, Debug, Default)]
pub struct Options {
    given: Vec<(String, String)>,
    declared: Vec<(&'static str, String)>,
}

impl Options {
    /// Reads `key=value,key=value`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut options = Self::default();
        for option in text.split(',').map(str::trim).filter(|option| !option.is_empty()) {
            let Some((key, value)) = option.split_once('=') else {
                refuse!(
                    "the option {} needs a value: write KEY=VALUE; `tttbench players` lists the keys",
                    quoted(option)
                );
            };
            if options.given.iter().any(|(earlier, _)| earlier == key.trim()) {
                refuse!("the option {} is given twice", quoted(key.trim()));
            }
            options.given.push((key.trim().to_owned(), value.trim().to_owned()));
        }
        Ok(options)
    }

    /// Declares an option, shown with `default`, and parses its value if one was given.
    pub fn read<T>(
        &mut self,
        key: &'static str,
        default: impl Display,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.declared.push((key, default.to_string()));
        let given = self.given.iter().find(|(name, _)| name == key);
        given.map(|(_, value)| parse(value).map_err(|error| error.within(key))).transpose()
    }

    pub fn whole(
        &mut self,
        key: &'static str,
        default: u64,
        range: RangeInclusive<u64>,
    ) -> Result<u64> {
        Ok(self.read(key, default, |text| parse_whole(text, range))?.unwrap_or(default))
    }

    pub fn switch(&mut self, key: &'static str, default: bool) -> Result<bool> {
        let parse = |text: &str| match text {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => refuse!("{} is neither true nor false", quoted(text)),
        };
        Ok(self.read(key, default, parse)?.unwrap_or(default))
    }

    /// A decimal number as a whole number of units of `10^-places`.
    pub fn decimal(&mut self, key: &'static str, default: i64, places: u32) -> Result<i64> {
        const LARGEST: i128 = 1_000_000;
        let unit = 10i128.pow(places);
        let parse = |text: &str| match parse_decimal(text, places as i32) {
            Some(units) if (-LARGEST * unit..=LARGEST * unit).contains(&units) => Ok(units as i64),
            _ => refuse!(
                "{} is not a number from -1e6 to 1e6 with at most {places} decimals",
                quoted(text)
            ),
        };
        Ok(self.read(key, default as f64 / unit as f64, parse)?.unwrap_or(default))
    }

    /// The options that were read, with their defaults.
    pub fn declared(&self) -> &[(&'static str, String)] {
        &self.declared
    }

    /// Refuses an option that was given and never read.
    pub fn finish(&self) -> Result<()> {
        let keys = || self.declared.iter().map(|(key, _)| *key);
        match self.given.iter().find(|(given, _)| keys().all(|key| key != given)) {
            None => Ok(()),
            Some((given, _)) if self.declared.is_empty() => {
                refuse!("unknown option {}; this player has none", quoted(given))
            }
            Some((given, _)) => {
                let (known, hint) = (listed(keys(), "and"), did_you_mean(given, keys()));
                refuse!("unknown option {} (it has {known}){hint}", quoted(given))
            }
        }
    }
}
