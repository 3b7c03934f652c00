//! Runs a search in rounds, each with twice the nodes of the one before.
//!
//! A round starts again from the root and soon finds its way back through the table. Between
//! rounds the table grows and threads join, so an easy position pays for neither.

use super::mirrors::Mirrors;
use super::table::TranspositionTable;
use super::worker::{Halted, Round, Worker};
use crate::control::Control;
use crate::error::Result;
use crate::search::solve::Share;

const FIRST_BUDGET: u64 = 1 << 10;
/// The first round that is worth waking other threads for.
const SHARED_BUDGET: u64 = 1 << 13;
const TABLE_BYTES_PER_NODE: u64 = 32;

pub struct ParallelSearch {
    mirrors: Mirrors,
    share: Share,
    table: TranspositionTable,
    nodes: u64,
}

impl ParallelSearch {
    pub fn new(mirrors: Mirrors, share: Share) -> Self {
        Self { mirrors, share, table: TranspositionTable::new(0), nodes: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What the table leaves over. It takes half of the memory, and a quarter more as it grows.
    pub fn spare_memory(&self, control: &Control) -> u64 {
        self.share.memory(control) / 4
    }

    /// Runs `search` on every thread, and returns the first answer.
    pub fn answer<T: Send>(
        &mut self,
        control: &Control,
        search: impl Fn(&mut Worker) -> Result<T, Halted> + Sync,
    ) -> Result<T> {
        let mut budget = FIRST_BUDGET;
        loop {
            control.proceed()?;
            let threads = if budget < SHARED_BUDGET { 1 } else { self.share.threads(control) };
            self.grow_table(self.nodes + budget * threads as u64, control);
            let progress = (self.share == Share::Whole).then(|| control.progress());
            let round = Round::new(&self.table, &self.mirrors, threads, control, progress);
            let work = |index: usize| round.work(index == 0, budget, &search);
            let results = match threads {
                1 => vec![work(0)],
                _ => control.pool()?.broadcast(|thread| work(thread.index())),
            };
            self.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
            if let Some(answer) = results.into_iter().find_map(|(answer, _)| answer) {
                return Ok(answer);
            }
            budget *= 2;
        }
    }

    fn grow_table(&mut self, nodes: u64, control: &Control) {
        let mut bytes = self.share.memory(control) / 2;
        while bytes > nodes * TABLE_BYTES_PER_NODE {
            bytes /= 2;
        }
        if bytes > self.table.bytes() * 3 / 2 {
            self.table.resize(bytes);
        }
    }
}
