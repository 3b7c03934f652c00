//! Tests of the `tttbench` binary, in one executable so that it is linked once.
//!
//! A test that is slow, or needs a program besides `python3` and the shell, is marked `#[ignore]`.
//! `.ci/run` runs those on the release build.

mod all_cores;
mod analyze;
mod boards;
#[cfg(unix)]
mod bot_commands;
#[cfg(unix)]
mod bot_faults;
#[cfg(unix)]
mod bot_times;
#[cfg(unix)]
mod bots;
mod check;
#[cfg(unix)]
mod classes;
mod clocks;
#[cfg(unix)]
mod clues;
mod codingame;
mod comparing;
mod completions;
mod connect4;
mod domemo;
#[cfg(unix)]
mod domemo_bots;
mod earlier_turns;
mod engines;
mod exact;
#[cfg(unix)]
mod examples;
mod expert;
mod game_files;
mod gates;
#[cfg(unix)]
mod hostile_text;
#[cfg(unix)]
mod implied_game;
mod judge;
#[cfg(unix)]
mod large_audits;
#[cfg(target_os = "linux")]
mod limits;
mod long_runs;
mod manual;
mod marks;
mod matches;
#[cfg(unix)]
mod not_the_bots_fault;
mod output;
#[cfg(unix)]
mod output_terminal;
mod own_boards;
mod pages;
mod perft;
mod play;
#[cfg(unix)]
mod play_terminal;
#[cfg(unix)]
mod proofs;
#[cfg(unix)]
mod protocols;
#[cfg(unix)]
mod python_files;
mod python_loading;
mod python_state;
mod reversi;
mod review;
#[cfg(unix)]
mod rules;
mod saved_files;
mod searching;
#[cfg(unix)]
mod serve;
mod solve;
mod stored_formats;
#[cfg(unix)]
mod sudden_death;
mod support;
#[cfg(unix)]
mod tactics;
mod tournament;
mod tree;
#[cfg(unix)]
mod ultimate;
mod varying;
#[cfg(unix)]
mod versions;
#[cfg(target_os = "linux")]
mod writes;
