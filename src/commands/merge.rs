//! Joins the shards of one run into the result that the whole run would have given.

use std::path::{Path, PathBuf};

use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::message::{message, option, switch};
use tttbench_core::text::{counted, listed, printable};
use tttbench_runner::arena::{Disqualified, Plan, Played, RunKind, Shard, Tally};

use super::matches::MatchOutcome;
use super::matches::gate::Thresholds;
use super::shard::ShardData;
use super::tournament::Anchor;
use super::tournament::TournamentReport;

/// Shards that come out of order may take 1/`WAITING_PART` of the memory while they wait to be
/// added. Those that do not fit are read again.
const WAITING_PART: u64 = 16;
const MAX_NAMED: usize = 10;

pub enum Merged {
    Match(MatchOutcome),
    Tournament(Box<TournamentReport>),
}

/// The result of the run whose shards are in `paths`, in any order.
pub fn merge(
    paths: &[PathBuf],
    thresholds: &Thresholds,
    anchor: Option<&Anchor>,
    allow_mixed_versions: bool,
    control: &Control,
) -> Result<Merged> {
    let (plan, played) = add_up(paths, allow_mixed_versions, control)?;
    if let Some(anchor) = anchor {
        if plan.command == RunKind::Match {
            refuse!(message!(
                "these are shards of a match, which has no ratings for {} to fix",
                option("anchor")
            ));
        }
        anchor.place(plan.players.iter().map(|player| player.label.as_str()))?;
    }
    if plan.command == RunKind::Match {
        thresholds.suit(&plan)?;
        return Ok(Merged::Match(MatchOutcome::of_run(&plan, played).judged(thresholds)));
    } else if !thresholds.is_empty() {
        refuse!("thresholds are for a match, and these are the shards of a tournament");
    }
    Ok(Merged::Tournament(Box::new(TournamentReport::of_run(&plan, played, anchor))))
}

/// Adds the shards by their index. The sums count only if all turn out to belong to one run.
fn add_up(
    paths: &[PathBuf],
    allow_mixed_versions: bool,
    control: &Control,
) -> Result<(Plan, Played)> {
    let (mut shards, mut tallies) = (Vec::new(), Vec::new());
    let (mut added, mut waiting) = (0, 0);
    for path in paths {
        let mut shard = ShardData::read(path, waiting + bytes(&tallies), control)?;
        let with_this = waiting + bytes(&shard.played.tallies);
        if shard.share.index == added + 1 {
            shard.add_to(&mut tallies);
            added += 1;
        } else if path.is_file() && with_this > control.memory() / WAITING_PART {
            shard.played.tallies = Vec::new();
        } else {
            waiting = with_this;
        }
        shards.push((&**path, shard));
    }
    let plan = require_one_run(&mut shards)?;
    match changed_versions(&shards) {
        Some(changes) if allow_mixed_versions => {
            control.warn(&format!("the result mixes versions: {changes}"))
        }
        Some(changes) => refuse!(message!(
            "{changes}\n  hint: play all shards with one version, or add {} if \
             the moves are the same",
            switch("allow_mixed_versions")
        )),
        None => {}
    }
    for (_, ShardData { plan: own, played, .. }) in &mut shards {
        played.disqualified.iter_mut().for_each(|out| out.relabel(&own.players, &plan.players));
    }
    let disqualified = shards[0].1.played.disqualified.clone();
    for (path, mut shard) in shards {
        let name = path.display();
        require_same_players(&shard.played.disqualified, &disqualified)
            .map_err(|error| error.within(&name))?;
        if shard.share.index <= added {
            continue;
        } else if shard.played.tallies.is_empty() {
            let again = ShardData::read(path, waiting + bytes(&tallies), control)?;
            if (again.share, &again.plan) != (shard.share, &shard.plan) {
                refuse!("{name} changed while it was being merged");
            }
            shard = again;
        } else {
            waiting -= bytes(&shard.played.tallies);
        }
        shard.add_to(&mut tallies);
    }
    Ok((plan, Played { tallies, disqualified, ..Played::default() }))
}

fn bytes(tallies: &[Tally]) -> u64 {
    tallies.iter().map(|tally| size_of::<Tally>() as u64 + tally.bytes()).sum()
}

/// Sorts the shards, and returns the plan of the run that they all belong to.
fn require_one_run(shards: &mut [(&Path, ShardData)]) -> Result<Plan> {
    // A shard without times agrees with any, so it must not be the one that all are compared with.
    let timed = shards.iter().find(|(_, shard)| shard.plan.bot_times.is_some());
    let Some((first_path, first)) = timed.or(shards.first()) else {
        refuse!("there are no shards to merge")
    };
    let (plan, count) = (first.plan.clone(), first.share.count);
    let has_disqualified = shards.iter().any(|(_, shard)| !shard.played.disqualified.is_empty());
    for (path, shard) in &*shards {
        let own = shard.share.count;
        let other_count =
            (own != count).then(|| message!("{}, not {count}", counted(own, "shard")));
        if let Some(differences) = shard.plan.differences(&plan, has_disqualified).or(other_count) {
            let (name, first_name) = (path.display(), first_path.display());
            refuse!(message!(
                "{name} is from another run than {first_name}: it has {}",
                differences
            ));
        }
    }
    shards.sort_by_key(|(_, shard)| shard.share.index);
    let repeated = shards.windows(2).find(|pair| pair[0].1.share == pair[1].1.share);
    if let Some([(path, shard), (other, _)]) = repeated {
        refuse!("shard {} is repeated, in {} and {}", shard.share, path.display(), other.display());
    }
    require_all(&Vec::from_iter(shards.iter().map(|(_, shard)| shard.share.index)), count)?;
    // Labels may hold each machine's folders, and the order of the files must not matter.
    Ok(Plan { players: shards[0].1.plan.players.clone(), ..plan })
}

/// The first change to a player between two shards. Each is compared with every earlier version,
/// since a shard that says less of its version agrees with more.
fn changed_versions(shards: &[(&Path, ShardData)]) -> Option<String> {
    let mut distinct = Vec::<(&Path, &Plan)>::new();
    for (path, ShardData { plan, .. }) in shards {
        for (earlier_path, earlier) in &distinct {
            if let Some(changes) = plan.changed_versions(earlier) {
                let (earlier, later) = (earlier_path.display(), path.display());
                return Some(format!("between {earlier} and {later}, {changes}"));
            }
        }
        if distinct.iter().all(|(_, earlier)| earlier.players != plan.players) {
            distinct.push((path, plan));
        }
    }
    None
}

/// Only the first shard holds the games that decide whether a single run disqualifies a player.
fn require_same_players(out: &[Disqualified], out_of_first: &[Disqualified]) -> Result<()> {
    let is_new = |out: &&Disqualified| out_of_first.iter().all(|known| known.player != out.player);
    let Some(Disqualified { reason, .. }) = out.iter().find(is_new) else { return Ok(()) };
    refuse!(message!(
        "this shard is incomplete, since {}; mend that and run it again, or run all with \
         {}",
        &printable(reason.lines().next().unwrap_or_default()),
        switch("allow_forfeits")
    ))
}

fn require_all(sorted_indexes: &[u64], count: u64) -> Result<()> {
    let missing = (1..=count).filter(|index| sorted_indexes.binary_search(index).is_err());
    let mut names =
        Vec::from_iter(missing.take(MAX_NAMED).map(|index| Shard { index, count }.to_string()));
    match count - (sorted_indexes.len() + names.len()) as u64 {
        0 => {}
        more => names.push(format!("{more} more")),
    }
    match names.len() {
        0 => Ok(()),
        1 => refuse!("shard {} is missing", names[0]),
        _ => refuse!("shards {} are missing", listed(names, "and")),
    }
}
