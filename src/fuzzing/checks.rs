//! Check files and baselines.

use std::collections::HashSet;
use std::path::PathBuf;

use tttbench_runner::spec::Settings;

use super::{CONTROL, Scratch, Target, may_name_a_path, samples, show};
use crate::commands::check::CheckOptions;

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
    let report = run(scratch.file("checks", QUICK_CHECKS), None).run(&CONTROL).unwrap();
    samples(&[QUICK_CHECKS, EVERY_KEY, &report.baseline.unwrap().to_json()])
}

fn run(file: PathBuf, baseline: Option<PathBuf>) -> CheckOptions {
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
        let run = run(scratch.file("checks", QUICK_CHECKS), Some(path));
        return run.run(&CONTROL).inspect(show).is_ok();
    } else if may_name_a_path(input) {
        return false;
    }
    scratch.file("openings", "a1\nb2\n");
    let Ok(names) = run(path, None).names(&CONTROL) else { return false };
    assert_eq!(HashSet::<&String>::from_iter(&names).len(), names.len());
    true
}
