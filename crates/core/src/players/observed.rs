//! What a program or a Python player is seen to do while it is asked.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU32};
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use super::Reading;
use crate::control::lock;
use crate::message::{Message, message, option, option_with};
use crate::text::printable;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Observation {
    /// The player has read the moves so far.
    History,
    /// It has used random numbers whose outcomes could not be listed.
    Random,
    /// It has drawn random numbers from the operating system.
    Unseeded,
    /// It has given two answers to one question, with the same seed.
    Varies,
    /// Its file drew random numbers while it was imported.
    RandomImport,
    /// The player's code both reads and writes some variable that outlasts a call.
    Variables,
    /// A call has changed the player's state.
    State,
    /// It wants to hear how each game ends.
    Listens,
    /// Some of its state outlasted a game before that was noticed.
    Leaked,
    /// A network's output has changed in a second call, or in a smaller batch.
    TrainingMode,
    /// Its protocol has no way to give it a position.
    WholeGames,
    /// Its code can reach nothing that is not watched: no file, clock, object or random number.
    SelfContained,
    /// A call has added to the table of its search.
    Cache,
    /// Something that it stores lasts from game to game, since that changed no answer in a test.
    KeptCache,
}

/// How a player's state bears on its answers, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Memory {
    /// The player's earlier turns were not seen to matter, and would take long to repeat.
    Unproven,
    /// Its earlier turns were not seen to matter, but are so quick that they are repeated all the
    /// same.
    Quick,
    Matters,
    /// The player keeps its own record of the game, and fails unless its own moves were played.
    OwnGamesOnly,
}

/// The observations of one player, over all of its copies.
pub struct Observed {
    label: String,
    remarks: Arc<Remarks>,
    /// A bit for each [`Observation`].
    seen: AtomicU16,
    /// For each seat, 0 until it has been tested, and then 1 more than its [`Memory`].
    memory: [AtomicU8; 2],
    late_findings: AtomicU32,
}

/// What a run learns about its players that the report should reflect.
#[derive(Debug, Default)]
pub struct Remarks {
    /// Keyed by the player's label and the observation. The note on a player's memory sorts last.
    notes: Mutex<BTreeMap<(String, u8), Message>>,
    /// By the player's label.
    readings: Mutex<BTreeMap<String, Reading>>,
    /// Whether some player calls the first side X.
    pub x_moves_first: AtomicBool,
}

impl Observed {
    pub fn new(label: &str, remarks: &Arc<Remarks>) -> Arc<Self> {
        let (label, remarks) = (label.to_owned(), remarks.clone());
        let (seen, memory, late_findings) = Default::default();
        Arc::new(Self { label, remarks, seen, memory, late_findings })
    }

    pub fn note(&self, observation: Observation) {
        if self.has(observation) {
            return;
        }
        self.seen.fetch_or(1 << observation as u16, Relaxed);
        let text = match observation {
            Observation::Unseeded => {
                message!(
                    "draws random numbers that cannot be seeded, as those of SystemRandom and secrets \
                 are, so no seed repeats this result"
                )
            }
            Observation::Varies => {
                message!(
                    "gave two answers to one question, so no seed repeats this result; it uses the \
                 clock, random numbers that cannot be seeded, or state that cannot be reset, as \
                 inside a library's object"
                )
            }
            Observation::TrainingMode => {
                message!(
                    "gave two outputs for one position, as dropout and batch normalization do during \
                 training, so no seed may repeat this result; in PyTorch, call eval() first"
                )
            }
            Observation::Leaked => {
                message!(
                    "has a cache or a large table that carried over from game to game, and may have \
                 changed some moves before it was noticed and reset; in a file, {} \
                 rules that out",
                    option_with("set", "restart=true")
                )
            }
            Observation::RandomImport => {
                message!(
                    "draws random numbers when it is imported. They follow the seed, so this result is \
                 for one of the players that it can be, and another {} gives another player",
                    option("seed")
                )
            }
            _ => return,
        };
        self.remark(observation as u8, text);
    }

    /// Says in the report what was left out of the player's file.
    pub fn note_loading(&self, text: &str) {
        self.remark(u8::MAX - 1, text);
    }

    pub fn note_reading(&self, reading: Reading) {
        self.remark(u8::MAX - 2, &printable(&reading.sentence));
        lock(&self.remarks.readings).insert(self.label.clone(), reading);
    }

    pub fn has(&self, observation: Observation) -> bool {
        self.seen.load(Relaxed) & 1 << observation as u16 != 0
    }

    pub fn is_unrepeatable(&self) -> bool {
        [Observation::Unseeded, Observation::Varies, Observation::TrainingMode]
            .into_iter()
            .any(|it| self.has(it))
    }

    pub fn is_random(&self) -> bool {
        self.has(Observation::Random) || self.is_unrepeatable()
    }

    pub fn may_keep_state(&self) -> bool {
        self.has(Observation::Variables) || self.has(Observation::State)
    }

    pub fn memory(&self, seat: usize) -> Option<Memory> {
        use Memory::{Matters, OwnGamesOnly, Quick, Unproven};
        let number = self.memory[seat].load(Relaxed).checked_sub(1)?;
        Some([Unproven, Quick, Matters, OwnGamesOnly][usize::from(number)])
    }

    /// A weaker finding never replaces a stronger one.
    pub fn set_memory(&self, seat: usize, memory: Memory) {
        self.memory[seat].fetch_max(1 + memory as u8, Relaxed);
        let text = match self.strongest_memory() {
            Some(Memory::Matters) => {
                "keeps state during a game, so before each question it started afresh and was \
                 taken through its earlier turns of that game"
            }
            Some(Memory::OwnGamesOnly) if self.has(Observation::WholeGames) => {
                "knows only the game that it plays, so it was judged on its own games alone. Those \
                 are no fair comparison with another player's positions"
            }
            Some(Memory::OwnGamesOnly) => {
                "keeps its own record of the game, and fails in positions that its moves did not \
                 lead to, so it was judged on its own games alone. Those are no fair \
                 comparison with another player's positions"
            }
            _ => return,
        };
        self.remark(u8::MAX, text);
    }

    /// Sets the memory on both sides, after questions that were asked without regard to it.
    pub fn find_late(&self, memory: Memory) {
        let is_new = self.memory(0).min(self.memory(1)) < Some(memory);
        (0..2).for_each(|seat| self.set_memory(seat, memory));
        self.late_findings.fetch_add(is_new.into(), Relaxed);
    }

    pub fn late_findings(&self) -> u32 {
        self.late_findings.load(Relaxed)
    }

    /// The most that the player's memory was found to matter on either side.
    pub fn strongest_memory(&self) -> Option<Memory> {
        self.memory(0).max(self.memory(1))
    }

    /// Adds a note to the report, which follows the player's name.
    fn remark(&self, topic: u8, text: impl Into<Message>) {
        let note = message!("{} {}", &printable(&self.label), text);
        lock(&self.remarks.notes).insert((self.label.clone(), topic), note);
    }
}

impl Remarks {
    pub fn notes(&self) -> Vec<Message> {
        lock(&self.notes).values().cloned().collect()
    }

    pub fn reading(&self, label: &str) -> Option<Reading> {
        lock(&self.readings).get(label).cloned()
    }

    pub fn readings(&self) -> BTreeMap<String, Reading> {
        lock(&self.readings).clone()
    }
}
