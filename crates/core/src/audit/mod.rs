//! Can a player be beaten, how, and where does it err?
//!
//! An [`Audit`] asks about every position of a game that can be listed, or else about a [`Sample`].
//! Both ways turn the player's replies into `Answer`s, which are graded alike into [`Findings`].

mod answer;
mod blunders;
mod case;
mod clues;
mod comparison;
mod dataset;
mod exhaustive;
mod findings;
mod sample_report;
mod sampled;
mod setup;
mod side;
mod tactics_report;
mod value_head;

pub use blunders::Blunders;
pub use case::{Case, Cases, Change, Difference};
pub use clues::Clue;
pub use comparison::{Comparison, SavedAnswers, Tactics};
pub use dataset::solved_positions;
pub use findings::{Coverage, Findings, Grades, Inquiry, WholeGame};
pub use sample_report::{SampleReport, SampleSource};
pub use sampled::{MAX_SAMPLED, Sample, SampledPosition};
pub use setup::{Audit, Listing};
pub use side::{LossProof, LossSearchReport, LostGame, SideReport, WorstLoss};
pub use tactics_report::TacticsReport;
pub use value_head::{Prediction, ValueGrades, ValueMeasure, ValueReport};
