//! Delivers a command's answer to the terminal and to its files.

use tttbench_core::error::Result;

use super::console;
use crate::report::Format;
use crate::requests::answer::Answer;
use crate::requests::exit::Exit;
use crate::requests::output::all_written;

pub fn deliver(answer: Answer) -> Result<Exit> {
    let Answer { report, destinations: to, exit, .. } = &answer;
    // What a bot did wrong can be long, and bad input must not scroll out of sight.
    let (before, after): (&[_], &[_]) =
        if *exit == Exit::BadInput { (&[], &answer.complaints) } else { (&answer.complaints, &[]) };
    console::complain(before, *exit == Exit::BotFault);
    answer.require_formats()?;
    if let Some(notes) = to.formats().find_map(|format| report.notes_left_out_of(format)) {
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
        if to.is_printed || writes.iter().any(Result::is_err) {
            writes.push(console::print(&report.render(to.format)));
        }
        // The report that gives the verdicts may not be on the screen.
        if !to.is_printed || to.format == Format::Csv {
            answer.missed.iter().for_each(|finding| console::tell_verdict(finding, report.wording));
        }
    }
    console::complain(&answer.warnings, false);
    console::complain(after, true);
    all_written(writes.into_iter().chain(answer.error.clone().map(Err)))
        .map(|()| *exit)
        .map_err(|error| report.wording.error(error))
}
