//! Where a report goes, and in which format.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use tttbench_core::error::{Result, refuse};
use tttbench_core::io::{OutputFile, require_apart};
use tttbench_core::message::{Message, message};
use tttbench_core::text::{listed, quoted};
use tttbench_runner::engines::files_of;
use tttbench_runner::spec::PlayerSpec;

use super::options::{options, takes};
use crate::report::{Format, Report};

options! {
    pub struct OutputOptions in "Output" {
        /// text, json or, where they make sense, csv, markdown, html, junit and dot [default: text]
        format: Option<String> = takes("FORMAT"),
        /// Write to this file, in the format that its extension implies. May be repeated
        output: Vec<PathBuf> = takes("FILE").short('o').written(),
    }
}

/// Where a report goes. This is checked before the work begins.
pub struct Destinations {
    /// The format of what is printed.
    pub format: Format,
    pub files: Vec<(OutputFile, Format)>,
    /// Whether the report is printed. It is not if it goes to files, but for that of `check`.
    pub is_printed: bool,
}

/// Destinations whose formats suit a report of the type `R`.
pub struct Output<R> {
    pub destinations: Destinations,
    report: PhantomData<R>,
}

impl OutputOptions {
    /// Refuses to write over the tables and programs of players that are named in a file.
    pub fn spare(&self, players: &[PlayerSpec]) -> Result<()> {
        players.iter().flat_map(files_of).try_for_each(|kept| self.spare_file(&kept))
    }

    pub fn spare_file(&self, kept: &Path) -> Result<()> {
        self.output.iter().try_for_each(|output| require_apart(output, kept))
    }

    /// The folders that a web page may be written to. For a printed page, the current folder.
    pub fn page_folders(&self) -> Vec<&Path> {
        let is_page = |path: &&PathBuf| implied_format(path).is_none_or(|it| it == Format::Html);
        let folders = self.output.iter().filter(is_page).filter_map(|path| path.parent());
        let folders = Vec::from_iter(folders);
        if folders.is_empty() { vec![Path::new(".")] } else { folders }
    }

    pub fn names_a_file(&self) -> bool {
        !self.output.is_empty()
    }

    /// The files whose extension names no format, unless `--format` does.
    pub fn unknown_extensions(&self) -> impl Iterator<Item = &PathBuf> {
        let is_unknown =
            |path: &&PathBuf| path.extension().is_some() && implied_format(path).is_none();
        self.output.iter().filter(is_unknown).filter(|_| self.format.is_none())
    }

    /// For a report that goes to the files, or is printed if there are none.
    pub fn open<R: Report>(&self) -> Result<Output<R>> {
        Ok(Output { destinations: self.destinations(R::FORMATS, false)?, report: PhantomData })
    }

    /// For a report that is printed as well as written.
    pub fn open_beside_stdout<R: Report>(&self) -> Result<Output<R>> {
        Ok(Output { destinations: self.destinations(R::FORMATS, true)?, report: PhantomData })
    }

    fn destinations(&self, formats: &[Format], always_prints: bool) -> Result<Destinations> {
        let format = match &self.format {
            Some(name) => offered(Format::from_name(name.trim()), name, formats)?,
            None => formats[0],
        };
        let file = |path: &PathBuf| destination(path, format, formats);
        let files = self.output.iter().map(file).collect::<Result<Vec<_>>>()?;
        let is_printed = always_prints || files.is_empty();
        if self.format.is_some() && !is_printed && files.iter().all(|(_, own)| *own != format) {
            let (asked, path) = (format.name(), self.output[0].display());
            refuse!("--format says {asked}, but the name {path} says {}", files[0].1.name());
        }
        Ok(Destinations { format, files, is_printed })
    }
}

impl Destinations {
    /// The format of each file, and of what is printed.
    pub fn formats(&self) -> impl Iterator<Item = Format> {
        self.files.iter().map(|(_, format)| *format).chain(self.is_printed.then_some(self.format))
    }
}

/// Writes a report in the format that the file's name implies, or else in the first of `formats`.
pub fn save(
    path: &Path,
    formats: &[Format],
    render: &dyn Fn(Format) -> Result<String>,
) -> Result<()> {
    let default = formats.first().copied().unwrap_or(Format::Text);
    let (file, format) = destination(path, default, formats)?;
    file.write(&render(format)?)
}

/// Goes through every write, so that one that fails cancels no other, and names all that failed.
pub fn all_written(writes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures = writes.into_iter().filter_map(Result::err);
    failures
        .reduce(|first, next| first.followed_by(message!("; {}", next.message())))
        .map_or(Ok(()), Err)
}

/// An output file, with the format that its name implies or else `default`.
fn destination(path: &Path, default: Format, formats: &[Format]) -> Result<(OutputFile, Format)> {
    refuse_foreign_extension(path)?;
    let format = implied_format(path).unwrap_or(default);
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
            let judge = ["judge --file RECORD -o FILE", "judge(file=RECORD)", "Judge::of_file"];
            message!("; `{}` writes a record's games so", Message::by_front_end(judge))
        } else {
            Message::default()
        };
        refuse!(message!("this command writes {names}, not {}{}", quoted(name), hint));
    };
    Ok(format)
}
