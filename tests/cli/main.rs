//! Tests of the `tttbench` binary, in one executable so that it is linked once.

mod analyze;
mod boards;
#[cfg(unix)]
mod bot_faults;
#[cfg(unix)]
mod bots;
mod engines;
#[cfg(unix)]
mod examples;
mod judge;
mod matches;
mod output;
mod perft;
mod reversi;
mod searching;
mod solve;
mod support;
mod tree;
