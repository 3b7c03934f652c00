//! Tests that go through the catalog of games.

mod closures;
mod contract;
#[path = "../../tests/toy/drop_three.rs"]
pub mod drop_three;
mod forced_win;
