//! An audit's accuracy in defence and attack, by the length of the threat.

use tttbench_core::audit::TacticsReport;
use tttbench_core::review::Share;
use tttbench_core::search::threats::{MARGIN, Task};
use tttbench_core::text::{counted, percent};

use crate::report::Document;
use crate::report::page::Figure;

pub const LEGEND: &str = "? marks its moves that allow a win by threats, or let its own slip.\n\
                          ! marks those that stop the threats, or win soonest.";

pub fn add_facts(document: &mut Document, tactics: &TacticsReport) {
    for (task, Share { estimate, positions, .. }, _) in tactics.tasks() {
        let (share, all) = (percent(estimate), counted(positions, "position"));
        let claim = match task {
            Task::Defence => format!(
                "it stops the threat in {share} of {all}, as searched to {MARGIN} moves beyond its length"
            ),
            Task::Attack => format!("it wins from {share} of {all} with a win by threats"),
        };
        document.fact(task.name(), claim);
    }
}

pub fn figures(tactics: &TacticsReport) -> impl Iterator<Item = Figure> {
    tactics.tasks().map(|(task, share, _)| {
        let (name, note) = match task {
            Task::Defence => ("Defence", "of the threats are stopped"),
            Task::Attack => ("Attack", "of the wins by threats are won"),
        };
        Figure::new(name, percent(share.estimate), note)
    })
}

pub fn by_length(tactics: &TacticsReport) -> Vec<(String, Share)> {
    let row = |task: Task, [from, to]: [u8; 2]| {
        let to = if from == to { String::new() } else { format!(" to {to}") };
        format!("{}, win in {from}{to}", task.name())
    };
    let tasks = tactics.tasks();
    tasks
        .flat_map(|(task, _, parts)| parts.iter().map(move |it| (row(task, it.of), it.share)))
        .collect()
}
