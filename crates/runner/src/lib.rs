//! Runs players: their processes and protocols, the rounds of a match, and records and shards.

pub mod arena;
pub mod engines;
pub mod spec;
