//! Joins the shards of one run into the result that the whole run would have given.

use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::io::read_json;
use tttbench_core::message::{Message, message, option, switch};
use tttbench_core::text::{counted, listed, printable, size};
use tttbench_runner::arena::{Disqualified, Plan, Played, RunKind, Shard, Tally};

use super::SCHEMA;
use super::matches::MatchOutcome;
use super::matches::gate::Thresholds;
use super::tournament::Anchor;
use super::tournament::TournamentReport;

/// Shards that come out of order may take 1/`WAITING_PART` of the memory while they wait to be
/// added. Those that do not fit are read again.
const WAITING_PART: u64 = 16;
const MAX_NAMED: usize = 10;

/// What a shard's JSON carries for `merge`. This is a stored form, as its parts are in
/// `arena/stored.rs`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardData {
    #[serde(flatten)]
    pub share: Shard,
    /// The plan of the whole run.
    plan: Plan,
    played: Played,
}

impl ShardData {
    pub fn of(plan: &Plan, played: Played) -> Option<Self> {
        Some(Self { share: plan.shard?, plan: Plan { shard: None, ..plan.clone() }, played })
    }

    /// `held` bytes of the memory are in use. Half of the rest is for the text, and half for its
    /// content.
    fn read(path: &Path, held: u64, control: &Control) -> Result<Self> {
        let most = control.memory().saturating_sub(held) / 2;
        let Some(text) = read_json(path, most)? else {
            let (path, cap, most) = (path.display(), size(control.memory()), size(most));
            refuse!(message!(
                "{path} is larger than {most}, so the shards would not fit in {cap} of memory; {} sets that cap",
                option("memory")
            ));
        };
        Self::parse(&text).map_err(|error| error.within(path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Envelope<'a, S> {
            shard: Option<S>,
            #[serde(borrow, default)]
            schema: Option<&'a RawValue>,
        }
        let parsed = serde_json::from_str::<Envelope<Self>>(text);
        let schema = match &parsed {
            Ok(envelope) => envelope.schema,
            // A later release's shard may look damaged to this one.
            Err(_) => serde_json::from_str::<Envelope<IgnoredAny>>(text).map_or(None, |e| e.schema),
        };
        if let Some(Ok(schema)) = schema.map(|schema| schema.get().parse::<u64>())
            && schema > SCHEMA.into()
        {
            refuse!("the result has schema {schema}, which needs a newer tttbench");
        }
        let how = ["--shard I/N -o FILE.json", "shard=(I, N)", ".shard(I, N)"];
        let hint = message!("a shard's result is written by `{}`", Message::by_front_end(how));
        let shard = match parsed {
            Ok(Envelope { shard: Some(shard), .. }) => shard,
            Ok(_) => refuse!(message!("this is no shard; {}", hint)),
            Err(cause) if cause.is_data() && text.trim_start().starts_with('{') => {
                refuse!("the shard is damaged ({cause})")
            }
            Err(cause) => {
                refuse!(message!("this is not one whole JSON result ({cause}); {}", hint))
            }
        };
        let (plan, played) =
            (Plan { shard: Some(shard.share), ..shard.plan.clone() }, &shard.played);
        plan.validate()?;
        if played.interrupted {
            refuse!("shard {} was interrupted; run it again", shard.share);
        }
        let (rounds, pairings) = (plan.rounds_in_share(), plan.pairings());
        let is_valid = |(pairing, tally): (_, &Tally)| {
            tally.is_valid(pairing)
                && (tally.total() == rounds || !plan.is_playable(pairing, &played.disqualified))
        };
        let tallies = &played.tallies;
        if pairings.len() != tallies.len() || !pairings.iter().zip(tallies).all(is_valid) {
            refuse!("the shard is damaged: its totals are not those of its rounds");
        }
        Ok(shard)
    }

    /// Moves this shard's totals into `sums`, which are those of all earlier shards.
    fn add_to(&mut self, sums: &mut Vec<Tally>) {
        let tallies = std::mem::take(&mut self.played.tallies);
        sums.resize(tallies.len(), Tally::default());
        // As in a single run, a pairing that was cut short has no later rounds.
        let earlier = Plan { shard: Some(self.share), ..self.plan.clone() }.share().start;
        let pairings = sums.iter_mut().zip(tallies);
        pairings.filter(|(sum, _)| sum.total() == earlier).for_each(|(sum, more)| sum.merge(more));
    }
}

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
