//! Runs a search in iterations, each with twice the nodes of the one before.
//!
//! An iteration restarts from the root, and the table spares it most of the earlier work. Between
//! iterations the table grows and threads join, so an easy position pays for neither.

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result};
use tttbench_core::search::Aborted;
use tttbench_core::search::solve::Resources;

use super::symmetry::KeySymmetries;
use super::table::TranspositionTable;
use super::worker::{Iteration, Worker};

const FIRST_BUDGET: u64 = 1 << 10;
/// The first iteration that is worth waking other threads for.
const SHARED_BUDGET: u64 = 1 << 13;
/// From an iteration of this size on, over all threads, looking ahead saves more than it costs.
const HARD_BUDGET: u64 = 1 << 22;
const TABLE_BYTES_PER_NODE: u64 = 32;

pub struct ParallelSearch {
    symmetries: KeySymmetries,
    resources: Resources,
    table: TranspositionTable,
    nodes: u64,
    /// No iteration begins after this many nodes.
    pub max_nodes: u64,
}

impl ParallelSearch {
    pub fn new(symmetries: KeySymmetries, resources: Resources) -> Result<Self> {
        Ok(Self {
            symmetries,
            resources,
            table: TranspositionTable::new(0)?,
            nodes: 0,
            max_nodes: u64::MAX,
        })
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The memory left by the table, which takes half, and a quarter more while it is resized.
    pub fn spare_memory(&self, control: &Control) -> u64 {
        self.resources.memory(control) / 4
    }

    /// Runs `search` on every thread, and returns the first answer.
    pub fn answer<T: Send>(
        &mut self,
        control: &Control,
        search: impl Fn(&mut Worker) -> Result<T, Aborted> + Sync,
    ) -> Result<T> {
        let mut budget = FIRST_BUDGET;
        while self.nodes < self.max_nodes {
            control.proceed()?;
            let threads = if budget < SHARED_BUDGET { 1 } else { self.resources.threads(control) };
            self.grow_table(self.nodes + budget * threads as u64, control)?;
            let progress = (self.resources == Resources::All).then(|| control.progress());
            let is_hard = budget * threads as u64 >= HARD_BUDGET;
            let iteration =
                Iteration::new(&self.table, &self.symmetries, is_hard, threads, control, progress);
            let work = |index: usize| iteration.work(index == 0, budget, &search);
            let results = match threads {
                1 => vec![work(0)],
                _ => control.broadcast(work)?,
            };
            self.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
            if let Some(answer) = results.into_iter().find_map(|(answer, _)| answer) {
                return Ok(answer);
            }
            budget *= 2;
        }
        Err(Error::interrupted())
    }

    fn grow_table(&mut self, nodes: u64, control: &Control) -> Result<()> {
        let mut bytes = self.resources.memory(control) / 2;
        while bytes > nodes * TABLE_BYTES_PER_NODE {
            bytes /= 2;
        }
        if bytes > self.table.bytes() * 3 / 2 {
            self.table.resize(bytes)?;
        }
        Ok(())
    }
}
