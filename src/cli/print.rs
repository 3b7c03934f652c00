//! Delivers a command's answer to the terminal and to its files.

use std::io::{self, IsTerminal};

use tttbench_core::error::Result;
use tttbench_core::text::{listed, printable};

use super::console;
use crate::report::Format;
use crate::requests::answer::Answer;
use crate::requests::exit::Exit;
use crate::requests::output::{Destinations, all_written};

pub fn deliver(answer: Answer, is_quiet: bool) -> Result<Exit> {
    let Answer { report, destinations: to, exit, .. } = &answer;
    // What a bot did wrong can be long, and bad input must not scroll out of sight.
    let (before, after): (&[_], &[_]) =
        if *exit == Exit::BadInput { (&[], &answer.complaints) } else { (&answer.complaints, &[]) };
    console::complain(before, *exit == Exit::BotFault);
    answer.require_formats()?;
    let notes = to.formats().find_map(|format| report.notes_left_out_of(format));
    if let Some(notes) = &notes {
        console::note(notes.trim_end());
    }
    let mut writes = answer.write_files(&mut |note| console::warn(&note));
    if *exit == Exit::Interrupted {
        if !to.files.iter().any(|(file, _)| file.is_stream()) {
            writes.push(console::print(&report.render_partial(to.format)));
        }
        if to.files.is_empty() && to.format == Format::Csv {
            console::warn("interrupted; the result is partial");
        }
    } else {
        // If a file fails, the report is printed, so that the work is not lost.
        let has_failed = writes.iter().any(Result::is_err);
        if to.is_printed || has_failed {
            writes.push(console::print(&report.render(to.format)));
        }
        let mut brief = String::new();
        if !is_quiet && !has_failed && is_saved_from_terminal(to) {
            if !to.is_printed {
                brief = report.brief(notes.is_none());
            }
            let paths = to.files.iter().map(|(file, _)| file.path().display());
            let paths = listed(paths, "and");
            writes.push(console::print(&format!("{brief}\nwrote {}\n", printable(&paths))));
        }
        // The report that gives the verdicts may not be on the screen.
        if !to.is_printed || to.format == Format::Csv {
            for finding in &answer.missed {
                let is_shown = brief.contains(&report.wording.say(&finding.message));
                if !(is_shown && io::stderr().is_terminal()) {
                    console::tell_verdict(finding, report.wording);
                }
            }
        }
    }
    console::complain(&answer.warnings, false);
    console::complain(after, true);
    all_written(writes.into_iter().chain(answer.error.clone().map(Err)))
        .map(|()| *exit)
        .map_err(|error| report.wording.error(error))
}

/// Whether a person is watching while the report goes to files. A stream may be the terminal itself.
fn is_saved_from_terminal(to: &Destinations) -> bool {
    let has_stream = to.files.iter().any(|(file, _)| file.is_stream());
    io::stdout().is_terminal() && !to.files.is_empty() && !has_stream
}
