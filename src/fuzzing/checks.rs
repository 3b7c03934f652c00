//! Check files and baselines.

use std::collections::HashSet;
use std::path::PathBuf;

use tttbench_core::error::Result;
use tttbench_runner::spec::Settings;

use super::{CONTROL, Scratch, Target, may_name_a_path, samples, show};
use crate::commands::check::{CheckOptions, CheckReport, keys};
use crate::requests::check_file;

/// A check file is only read, since it may name a program. A baseline is compared with real checks.
pub const CHECKS: Target = Target { name: "checks", samples: files, read };

const QUICK_CHECKS: &str = r#"game = "mnk:3,1,2"
[[check]]
player = "random"
[[check]]
player = "random"
against = "ai1"
[[check]]
player = "random"
against = "random"
random_openings = 1
rounds = 20
"#;

const EVERY_KEY: &str = r#"game = "ttt"
seed = 7
[players]
mine = 'cmd:python3 bot.py'
[[check]]
name = "unbeaten"
player = "mine"
require = "never-loses"
[[check]]
player = "mine"
against = "ai2"
min_score = "95%"
max_lose = 0
sprt = [0, 10.5]
alpha = 0.01
beta = 0.1
rounds = 1e3
openings = "openings"
[[check]]
game = "domemo"
player = "bayes"
against = ["possible", "random"]
min_win = 0.4
"#;

fn files() -> Vec<Vec<u8>> {
    let scratch = Scratch::new();
    let report = run(&scratch, None).unwrap();
    samples(&[QUICK_CHECKS, EVERY_KEY, &report.baseline.unwrap().to_json()])
}

fn run(scratch: &Scratch, baseline: Option<PathBuf>) -> Result<CheckReport> {
    let options = options(scratch.file("checks", QUICK_CHECKS), baseline);
    options.run(&check_file::read(&options, &CONTROL)?, &CONTROL)
}

fn options(file: PathBuf, baseline: Option<PathBuf>) -> CheckOptions {
    CheckOptions {
        file: file.clone(),
        game: None,
        seed: None,
        settings: Settings::default(),
        allow_forfeits: false,
        baseline,
        save_baseline: Some(file.with_extension("unused")),
    }
}

fn read(input: &[u8]) -> bool {
    let scratch = Scratch::new();
    let path = scratch.file("input", input);
    if input.starts_with(b"{") {
        return run(&scratch, Some(path)).inspect(show).is_ok();
    } else if may_name_a_path(input) {
        return false;
    }
    scratch.file("openings", "a1\nb2\n");
    let Ok(checks) = check_file::read(&options(path, None), &CONTROL) else { return false };
    assert_eq!(HashSet::<_>::from_iter(checks.iter().map(|it| &it.name)).len(), checks.len());
    keys(&checks, &CONTROL).is_ok()
}
