//! Where a report goes, and in which format.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::{OutputFile, require_apart};
use tttbench_core::players::Timings;
use tttbench_core::text::marks::Marks;
use tttbench_core::text::{listed, quoted};
use tttbench_runner::arena::Shard;
use tttbench_runner::engines::files_of;
use tttbench_runner::spec::{PlayerSpec, Settings};

use super::{Exit, Global, console, progress};
use crate::commands::Conclusion;
use crate::commands::annotated_game::with_shown_positions;
use crate::commands::measure::{Finding, GateVerdict};
use crate::report::{Annotated, Format, Report, interrupted_junit};
use crate::task::GameTask;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// text, json or, where they make sense, csv, markdown, html, junit and dot [default: text]
    #[arg(long, value_name = "FORMAT")]
    format: Option<String>,
    /// Write to this file, in the format that its extension implies. May be repeated
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
}

/// Destinations that were checked before the work began.
pub struct Output<'a, R> {
    global: &'a Global,
    format: Format,
    files: Vec<(OutputFile, Format)>,
    timings: Option<Arc<Timings>>,
    report: PhantomData<R>,
}

impl OutputArgs {
    /// Refuses to write over the tables and programs of players that are named in a file.
    pub fn spare(&self, players: &[PlayerSpec]) -> Result<()> {
        players.iter().flat_map(files_of).try_for_each(|kept| self.spare_file(&kept))
    }

    pub fn spare_file(&self, kept: &Path) -> Result<()> {
        self.outputs.iter().try_for_each(|output| require_apart(output, kept))
    }

    /// The folders that a web page may be written to. For a printed page, the current folder.
    pub fn page_folders(&self) -> Vec<&Path> {
        let is_page = |path: &&PathBuf| implied_format(path).is_none_or(|it| it == Format::Html);
        let folders = self.outputs.iter().filter(is_page).filter_map(|path| path.parent());
        let folders = Vec::from_iter(folders);
        if folders.is_empty() { vec![Path::new(".")] } else { folders }
    }

    pub fn names_a_file(&self) -> bool {
        !self.outputs.is_empty()
    }

    /// The files whose extension names no format, unless `--format` does.
    pub fn unknown_extensions(&self) -> impl Iterator<Item = &PathBuf> {
        let is_unknown =
            |path: &&PathBuf| path.extension().is_some() && implied_format(path).is_none();
        self.outputs.iter().filter(is_unknown).filter(|_| self.format.is_none())
    }

    /// For a report that goes to the files, or to standard output if there are none.
    pub fn open<'a, R: Report>(&self, global: &'a Global) -> Result<Output<'a, R>> {
        let output = self.open_beside_stdout::<R>(global)?;
        if self.format.is_some()
            && let Some((_, implied)) = output.files.first()
            && output.files.iter().all(|(_, format)| *format != output.format)
        {
            let (asked, path) = (output.format.name(), self.outputs[0].display());
            refuse!("--format says {asked}, but the name {path} says {}", implied.name());
        }
        Ok(output)
    }

    /// For a report that is printed as well as written.
    pub fn open_beside_stdout<'a, R: Report>(&self, global: &'a Global) -> Result<Output<'a, R>> {
        let format = match &self.format {
            Some(name) => offered(Format::from_name(name.trim()), name, R::FORMATS)?,
            None => R::FORMATS[0],
        };
        let file = |path: &PathBuf| destination(path, format, R::FORMATS);
        Ok(Output {
            global,
            format,
            files: self.outputs.iter().map(file).collect::<Result<_>>()?,
            timings: None,
            report: PhantomData,
        })
    }
}

impl<R: Report> Output<'_, R> {
    /// Adds the players' times to the report, if the settings keep them.
    pub fn timed(self, settings: &Settings) -> Self {
        Self { timings: settings.timings.clone(), ..self }
    }

    /// Warns, before the work begins, if `merge` could not read this shard's output.
    pub fn suit_shard(&self, shard: Option<Shard>) {
        let has_json = match &self.files[..] {
            [] => self.format == Format::Json,
            files => files.iter().any(|(_, format)| *format == Format::Json),
        };
        if shard.is_some() && !has_json && self.global.is_chatty() {
            console::warn("`merge` reads only JSON; add -o FILE.json to keep this shard for it");
        }
    }

    /// Whether the report may be wanted in one of these formats.
    pub fn may_want(&self, wanted: &[Format]) -> bool {
        let mut formats = self.files.iter().map(|(_, format)| format).chain([&self.format]);
        self.global.caller.is_some() || formats.any(|format| wanted.contains(format))
    }

    /// Does a task with the game, and delivers its result.
    pub fn run(&self, task: impl GameTask<Output = R>) -> Result<Exit> {
        let global = self.global;
        let report = progress::watch(global, |control| global.game().run(task, control))?;
        self.deliver(&report).map(|()| Exit::Done)
    }

    /// Delivers a result, tells what went wrong, and gives the exit code.
    pub fn conclude(&self, report: &R, conclusion: Conclusion) -> Result<Exit> {
        let Conclusion { complaints, has_bot_fault, was_interrupted, findings } = conclusion;
        let game = self.global.game().to_string();
        let shown = complaints.iter().map(|complaint| with_shown_positions(&game, complaint));
        self.global.complain(&Vec::from_iter(shown), has_bot_fault);
        if was_interrupted {
            return self.keep_partial(report);
        }
        self.deliver(report)?;
        // The report that gives the verdicts may not be on the screen.
        if self.global.caller.is_none() && (!self.files.is_empty() || self.format == Format::Csv) {
            let missed = findings.iter().filter(|finding| finding.verdict != GateVerdict::Pass);
            missed.for_each(console::tell_verdict);
        }
        Ok(Exit::of(has_bot_fault, Finding::worst(&findings)))
    }

    /// Prints the result of an interrupted run, and writes it beside each file that was asked for.
    pub fn keep_partial(&self, report: &R) -> Result<Exit> {
        let render = |format| match format {
            Format::Junit => Marks::Ox.during(|| interrupted_junit(report.test_cases())),
            _ => self.render(report, format),
        };
        let mut writes = Vec::new();
        for (file, format) in &self.files {
            let file = file.for_partial_result();
            writes.push(file.write(&render(*format)).inspect(|()| {
                let note =
                    format!("interrupted; the partial result is in {}", file.path().display());
                self.global.complain(&[note], false);
            }));
        }
        if self.global.caller.is_some() {
            writes.push(self.print(report));
        } else if !self.files.iter().any(|(file, _)| file.is_stream()) {
            writes.push(console::print(&render(self.format)));
        }
        if self.files.is_empty() && self.format == Format::Csv {
            self.global.complain(&["interrupted; the result is partial".to_owned()], false);
        }
        all_written(writes).map(|()| Exit::Interrupted)
    }

    /// Writes the files, or prints if there are none. If a file fails, the report is printed, so
    /// that the work is not lost.
    pub fn deliver(&self, report: &R) -> Result<()> {
        let mut formats = self.files.iter().map(|(_, format)| *format).chain([self.format]);
        if let Some(format) = formats.find(|&format| !report.offers(format)) {
            refuse!(
                "these games cannot be written as {}; ggf is for Othello, and sgf for that and Gomoku",
                format.name()
            );
        }
        let written = self.write_files(report);
        let is_printed = self.files.is_empty() || written.is_err() || self.global.caller.is_some();
        all_written([written, if is_printed { self.print(report) } else { Ok(()) }])
    }

    pub fn print(&self, report: &R) -> Result<()> {
        let Some(caller) = &self.global.caller else {
            return console::print(&self.render(report, self.format));
        };
        caller.keep(
            R::FORMATS
                .iter()
                .filter(|&&format| report.offers(format))
                .map(|&format| (format, self.render(report, format)))
                .collect(),
        );
        Ok(())
    }

    pub fn write_files(&self, report: &R) -> Result<()> {
        let files = self.files.iter();
        all_written(files.map(|(file, format)| file.write(&self.render(report, *format))))
    }

    /// Times and notes for which the format has no place go to standard error.
    fn render(&self, report: &R, format: Format) -> String {
        let timing = self.timings.as_ref().map(|timings| timings.summary());
        let notes = self.global.remarks.notes();
        self.global.marks().during(|| {
            if timing.is_none() && notes.is_empty() {
                return report.render(format);
            } else if Annotated::<R>::FORMATS.contains(&format) {
                return Annotated { report: Some(report), timing, notes }.render(format);
            } else if self.global.caller.is_none() {
                console::note(
                    Annotated::<R> { report: None, timing, notes }.render(Format::Text).trim_end(),
                );
            }
            report.render(format)
        })
    }
}

/// Goes through every write, so that one that fails cancels no other, and names all that failed.
pub fn all_written(writes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures = writes.into_iter().filter_map(Result::err);
    failures.reduce(|first, next| Error::input(format!("{first}; {next}"))).map_or(Ok(()), Err)
}

/// An output file, with the format that its name implies or else the default, `usual`.
pub fn destination(path: &Path, usual: Format, formats: &[Format]) -> Result<(OutputFile, Format)> {
    refuse_foreign_extension(path)?;
    let format = implied_format(path).unwrap_or(usual);
    let format =
        offered(Some(format), format.name(), formats).map_err(|e| e.within(path.display()))?;
    Ok((OutputFile::new(path)?, format))
}

/// Text saved under another format's extension would look damaged to the program that opens it.
fn refuse_foreign_extension(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let nearest = match &*extension {
        "xlsx" | "xls" | "ods" => "a .csv file opens in a spreadsheet",
        "pdf" | "docx" | "png" | "jpg" | "svg" => "an .html page can be printed or pictured",
        _ => return Ok(()),
    };
    refuse!("tttbench writes no .{extension} files; {nearest}")
}

fn implied_format(path: &Path) -> Option<Format> {
    Format::from_extension(path.extension()?.to_str()?)
}

fn offered(format: Option<Format>, name: &str, formats: &[Format]) -> Result<Format> {
    let Some(format) = format.filter(|format| formats.contains(format)) else {
        let names = listed(formats.iter().map(|format| format.name()), "or");
        let is_for_games = matches!(format, Some(Format::Ggf | Format::Sgf));
        let hint = if is_for_games {
            "; `judge --file RECORD -o FILE` writes a record's games so"
        } else {
            ""
        };
        refuse!("this command writes {names}, not {}{hint}", quoted(name));
    };
    Ok(format)
}
