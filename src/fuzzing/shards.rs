//! Shards' results, as `merge` reads them.

use serde_json::{Value, json};
use tttbench_runner::arena::Shard;

use super::{CONTROL, Scratch, Target, game, show};
use crate::commands::matches::gate::Thresholds;
use crate::commands::matches::{MatchOptions, run_match};
use crate::commands::merge::{Merged, merge};
use crate::commands::tournament::tournament;
use crate::report::{Format, Report};

/// The only shard of a match or of a tournament.
pub const SHARDS: Target = Target { name: "shards", samples: shards, read };

fn shards() -> Vec<Vec<u8>> {
    let run = |name, players: &[&str]| MatchOptions {
        game: game(name),
        players: players.iter().map(|player| player.parse().unwrap()).collect(),
        rounds: Some(2),
        seed: Some(1),
        shard: Some(Shard { index: 1, count: 1 }),
        ..MatchOptions::default()
    };
    let matches = [run("mnk:3,1,2", &["ai1", "ai1"]), run("domemo", &["random"; 2])]
        .map(|run| run_match(&run, &Thresholds::default(), &CONTROL).unwrap().render(Format::Json));
    let tournaments = [run("reversi:4", &["random"; 3]), run("domemo", &["random"; 3])]
        .map(|run| tournament(run, None, None, &CONTROL).unwrap().render(Format::Json));
    // Mutations are wasted on the rest of a result, which is not read.
    let shard_alone = |result: String| {
        json!({ "shard": result.parse::<Value>().unwrap()["shard"] }).to_string().into_bytes()
    };
    let mut shards = Vec::from_iter(matches.into_iter().chain(tournaments).map(shard_alone));
    shards.push(with_faults(&shards[2]));
    shards
}

fn with_faults(shard: &[u8]) -> Vec<u8> {
    let mut result: Value = serde_json::from_slice(shard).unwrap();
    let played = &mut result["shard"]["played"];
    played["disqualified"] = json!([{ "player": "random#3", "reason": "gone" }]);
    played["tallies"][0]["forfeits"] =
        json!([{ "player": 1, "reason": "crash", "count": 1, "detail": "it crashed" }]);
    result.to_string().into_bytes()
}

fn read(input: &[u8]) -> bool {
    let scratch = Scratch::new();
    match merge(&[scratch.file("shard", input)], &Default::default(), None, false, &CONTROL) {
        Ok(Merged::Match(outcome)) => show(&outcome),
        Ok(Merged::Tournament(report)) => show(&*report),
        Err(_) => return false,
    }
    true
}
