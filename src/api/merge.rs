//! Joins the shards of one run into the result that the whole run would have given.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::SCHEMA;
use crate::arena::{Disqualified, Plan, Played, Shard, Tally};
use crate::error::{Result, refuse};
use crate::text::{listed, printable, read_whole};

const LARGEST_FILE: u64 = 256 << 20;
const MOST_NAMED: usize = 10;

/// What a shard's JSON carries for `merge`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardData {
    #[serde(flatten)]
    pub share: Shard,
    /// Of the whole run.
    plan: Plan,
    played: Played,
}

impl ShardData {
    pub fn of(plan: &Plan, played: Played) -> Option<Self> {
        Some(Self { share: plan.shard?, plan: Plan { shard: None, ..plan.clone() }, played })
    }

    fn read(path: &Path) -> Result<Self> {
        let text = read_whole(path, LARGEST_FILE)?;
        Self::parse(&text).map_err(|error| error.within(path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Envelope {
            shard: Option<ShardData>,
        }
        #[derive(Deserialize)]
        struct Versioned {
            schema: u64,
        }
        if let Ok(Versioned { schema }) = serde_json::from_str(text)
            && schema > SCHEMA.into()
        {
            refuse!("the result has schema {schema}, which needs a newer tttbench");
        }
        let hint = "a shard's result is written by `--shard I/N -o FILE.json`";
        let shard = match serde_json::from_str(text) {
            Ok(Envelope { shard: Some(shard) }) => shard,
            Ok(_) => refuse!("this is no shard; {hint}"),
            Err(cause) if cause.is_data() && text.trim_start().starts_with('{') => {
                refuse!("the shard is damaged ({cause})")
            }
            Err(cause) => refuse!("this is not one whole JSON result ({cause}); {hint}"),
        };
        let (plan, played) =
            (Plan { shard: Some(shard.share), ..shard.plan.clone() }, &shard.played);
        plan.validate()?;
        if played.interrupted {
            refuse!("shard {} was interrupted; run it again", shard.share);
        }
        let (rounds, pairings) = (plan.share().end - plan.share().start, plan.pairings());
        let is_sound = |(pairing, tally): (_, &Tally)| {
            tally.is_sound(pairing)
                && (tally.total() == rounds || !plan.stands(pairing, &played.disqualified))
        };
        if pairings.len() != played.tallies.len()
            || !pairings.iter().zip(&played.tallies).all(is_sound)
        {
            refuse!("the shard is damaged: its totals are not those of its rounds");
        }
        Ok(shard)
    }
}

/// The plan and the totals of the run whose shards are in `paths`, in any order.
pub fn merge(paths: &[PathBuf]) -> Result<(Plan, Played)> {
    let shards = paths.iter().map(|path| Ok((path.display(), ShardData::read(path)?)));
    let mut shards = shards.collect::<Result<Vec<_>>>()?;
    let Some((first_name, first)) = shards.first() else { refuse!("there are no shards to merge") };
    let (plan, count) = (first.plan.clone(), first.share.count);
    for (name, shard) in &shards {
        let other_count = || {
            (shard.share.count != count)
                .then(|| format!("{} shards, not {count}", shard.share.count))
        };
        if let Some(differences) = shard.plan.differences(&plan).or_else(other_count) {
            refuse!("{name} is from another run than {first_name}: it has {differences}");
        }
    }
    shards.sort_by_key(|(_, shard)| shard.share.index);
    if let Some([(name, shard), (other, _)]) =
        shards.windows(2).find(|pair| pair[0].1.share == pair[1].1.share)
    {
        refuse!("shard {} is repeated, in {name} and {other}", shard.share);
    }
    require_all(&Vec::from_iter(shards.iter().map(|(_, shard)| shard.share.index)), count)?;
    let disqualified = shards[0].1.played.disqualified.clone();
    let mut tallies = vec![Tally::default(); plan.pairings().len()];
    for (name, ShardData { share, played, .. }) in shards {
        require_same_players(&played.disqualified, &disqualified).map_err(|e| e.within(name))?;
        // As in a single run, a pairing that was cut short has no later rounds.
        let earlier = Plan { shard: Some(share), ..plan.clone() }.share().start;
        let pairings = tallies.iter_mut().zip(played.tallies);
        pairings.filter(|(sum, _)| sum.total() == earlier).for_each(|(sum, more)| sum.merge(more));
    }
    Ok((plan, Played { tallies, disqualified, ..Played::default() }))
}

/// Only the first shard holds the games that decide whether a single run takes a player out.
fn require_same_players(out: &[Disqualified], out_of_first: &[Disqualified]) -> Result<()> {
    let is_new = |out: &&Disqualified| out_of_first.iter().all(|known| known.player != out.player);
    let Some(Disqualified { reason, .. }) = out.iter().find(is_new) else { return Ok(()) };
    refuse!(
        "this shard is incomplete, since {}; mend that and run it again, or run all with \
         --allow-forfeits",
        printable(reason.lines().next().unwrap_or_default())
    )
}

fn require_all(sorted_indexes: &[u64], count: u64) -> Result<()> {
    let missing = (1..=count).filter(|index| sorted_indexes.binary_search(index).is_err());
    let mut names =
        Vec::from_iter(missing.take(MOST_NAMED).map(|index| Shard { index, count }.to_string()));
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
