//! An audit's findings with the verdict of its gates, and their layout in JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use tttbench_core::audit::{Cases, Findings};
use tttbench_core::error::ErrorKind;

use crate::commands::measure::Finding;
use crate::commands::rules::RulesOfPlayer;
use crate::commands::{Conclusion, Header};

#[derive(Clone, Debug)]
pub struct AuditReport {
    pub header: Header,
    /// The board that the audit started from, unless that is the start of the game.
    pub start: Option<String>,
    pub findings: Findings,
    pub requirement: Option<Finding>,
    /// Whether `--time-limit` ended it.
    pub timed_out: bool,
    /// How many cases of each kind a reader is shown.
    pub shown: usize,
    /// The test of the rules in the player's file, if that is one of CS50's.
    pub rules: Option<RulesOfPlayer>,
}

impl AuditReport {
    pub fn player(&self) -> &str {
        &self.findings.player.label
    }

    pub fn was_interrupted(&self) -> bool {
        let why = self.findings.cut_short();
        !self.timed_out && why.is_some_and(|why| why.kind() == ErrorKind::Interrupted)
    }

    pub fn conclusion(&self, allow_forfeits: bool) -> Conclusion {
        let was_interrupted = self.was_interrupted();
        let gave_up = self.findings.is_partial() && !was_interrupted && !self.timed_out;
        Conclusion {
            was_interrupted,
            findings: Vec::from_iter(self.requirement.clone()),
            ..Conclusion::of_forfeits(&self.findings.forfeits(), allow_forfeits && !gave_up)
        }
    }
}

impl Serialize for AuditReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (found, grades) = (&self.findings, &self.findings.grades);
        let (whole, comparison) = (found.whole(), found.comparison.as_ref());
        let (delayed_wins, none) = (whole.map(|whole| &whole.delayed_wins), Cases::default());
        let side = |seat| found.sides.iter().find(|side| side.seat == seat);
        let mut totals = json!({
            "mistakes": grades.mistakes.total,
            "delayed_wins": delayed_wins.map_or(0, |cases| cases.total),
        });
        let endless_wins = whole.and_then(|whole| whole.endless_wins.as_ref());
        endless_wins.inspect(|cases| totals["endless_wins"] = cases.total.into());
        found.tactics().inspect(|it| totals["tactical_mistakes"] = it.mistakes.total.into());
        comparison.inspect(|it| totals["differences"] = it.differences.total.into());

        let mut out = out.serialize_map(None)?;
        out.serialize_entry("schema", &self.header.schema)?;
        out.serialize_entry("command", &self.header.command)?;
        out.serialize_entry("game", &self.header.game)?;
        out.serialize_entry("player", self.player())?;
        if_any(&mut out, "start", self.start.as_ref())?;
        out.serialize_entry("method", &found.method())?;
        out.serialize_entry("evidence", &found.evidence())?;
        out.serialize_entry("partial", &found.is_partial())?;
        if_any(&mut out, "timed_out", self.timed_out.then_some(true))?;
        out.serialize_entry("scope", &found.scope())?;
        out.serialize_entry("questions", &found.player.questions)?;
        out.serialize_entry("positions", &grades.positions)?;
        out.serialize_entry("optimal", &found.optimal())?;
        out.serialize_entry("accuracy", &grades.accuracy)?;
        if_any(&mut out, "value", grades.value.as_ref())?;
        out.serialize_entry("exploitability", &whole.map(|whole| &whole.exploitability))?;
        out.serialize_entry("clues", &grades.clues)?;
        if_any(&mut out, "sample", found.sample())?;
        out.serialize_entry("first", &side(0))?;
        out.serialize_entry("second", &side(1))?;
        out.serialize_entry("mistakes", &grades.mistakes)?;
        out.serialize_entry("blunders", &grades.blunders)?;
        out.serialize_entry("delayed_wins", delayed_wins.unwrap_or(&none))?;
        if_any(&mut out, "endless_wins", endless_wins)?;
        if_any(&mut out, "against", found.rival.as_ref().map(|rival| &rival.label))?;
        if_any(&mut out, "differences", comparison.map(|it| &it.differences))?;
        if_any(&mut out, "comparison", comparison)?;
        if_any(&mut out, "rules", self.rules.as_ref())?;
        out.serialize_entry("totals", &totals)?;
        out.serialize_entry("forfeits", &found.forfeits())?;
        if let Some(Finding { verdict, message }) = &self.requirement {
            out.serialize_entry("verdict", verdict)?;
            out.serialize_entry("message", message)?;
        }
        out.end()
    }
}

fn if_any<M: SerializeMap>(
    out: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| out.serialize_entry(key, &value))
}
