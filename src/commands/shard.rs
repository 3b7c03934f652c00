//! One shard's result, as it is stored and read back.

use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::io::read_json;
use tttbench_core::message::{Message, message, option};
use tttbench_core::text::size;
use tttbench_runner::arena::{Plan, Played, Shard, Tally};

use super::SCHEMA;

/// What a shard's JSON carries for `merge`. This is a stored form, as its parts are in
/// `arena/stored.rs`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardData {
    #[serde(flatten)]
    pub share: Shard,
    /// The plan of the whole run.
    pub plan: Plan,
    pub played: Played,
}

impl ShardData {
    pub fn of(plan: &Plan, played: Played) -> Option<Self> {
        Some(Self { share: plan.shard?, plan: Plan { shard: None, ..plan.clone() }, played })
    }

    /// `held` bytes of the memory are in use. Half of the rest is for the text, and half for its
    /// content.
    pub fn read(path: &Path, held: u64, control: &Control) -> Result<Self> {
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
    pub fn add_to(&mut self, sums: &mut Vec<Tally>) {
        let tallies = std::mem::take(&mut self.played.tallies);
        sums.resize(tallies.len(), Tally::default());
        // As in a single run, a pairing that was cut short has no later rounds.
        let earlier = Plan { shard: Some(self.share), ..self.plan.clone() }.share().start;
        let pairings = sums.iter_mut().zip(tallies);
        pairings.filter(|(sum, _)| sum.total() == earlier).for_each(|(sum, more)| sum.merge(more));
    }
}
