//! Records, as `--resume` and `judge` read them.

use std::path::Path;

use tttbench_runner::arena::OpeningSpec;
use tttbench_runner::arena::record::{Existing, RecordSpec};

use super::{CONTROL, Scratch, Target, game, show};
use crate::commands::judge::{Games, judge};
use crate::commands::matches::gate::Thresholds;
use crate::commands::matches::{MatchOptions, run_match};
use crate::report::{Format, Report};

/// A record of each game.
pub const RECORDS: Target = Target { name: "records", samples: records, read };

const GAMES: [&str; 3] = ["ttt", "reversi:4", "domemo"];

fn records() -> Vec<Vec<u8>> {
    let (scratch, mut records) = (Scratch::new(), Vec::new());
    for name in GAMES {
        let path = scratch.file(&records.len().to_string(), "");
        resume(name, &path).unwrap();
        records.push(std::fs::read(path).unwrap());
    }
    records
}

/// The result, as JSON.
fn resume(name: &str, path: &Path) -> Option<String> {
    let run = MatchOptions {
        game: game(name),
        players: vec!["random".parse().unwrap(); 2],
        rounds: Some(2),
        seed: Some(1),
        openings: if name == "ttt" { OpeningSpec::Random { plies: 1 } } else { Default::default() },
        record: Some(RecordSpec {
            path: path.into(),
            existing: Existing::Resume,
            allow_mixed_versions: false,
        }),
        ..MatchOptions::default()
    };
    let report = run_match(&run, &Thresholds::default(), &CONTROL).inspect(show);
    report.ok().map(|report| report.render(Format::Json))
}

fn read(input: &[u8]) -> bool {
    let scratch = Scratch::new();
    let path = scratch.file("record", input);
    let is_judged = judge(None, &Games::File(path.clone()), None, &CONTROL).inspect(show).is_ok();
    for name in GAMES {
        if let Some(result) = resume(name, &path) {
            assert_eq!(resume(name, &path), Some(result));
            return is_judged;
        }
        assert_eq!(std::fs::read(&path).unwrap(), input, "a refused record is left alone");
    }
    false
}
