//! Gives players a run's settings, and their own.

use super::PlayerSpec;
use super::{Assignment, OwnSettings, Settings};
use tttbench_core::error::{Result, refuse};
use tttbench_core::message::{message, option, option_with};
use tttbench_core::text::{did_you_mean, listed, quoted};

impl PlayerSpec {
    /// A check file's settings, then those for all players, then those that name this one.
    #[doc(hidden)]
    pub fn own_settings(&self) -> OwnSettings {
        let (mut own, assignments) = (self.settings.own.clone(), self.settings.assignments.iter());
        let for_all = assignments.clone().filter(|it| it.label.is_none() && self.is_program());
        let named =
            assignments.filter(|it| it.label.as_ref().is_some_and(|label| self.is_called(label)));
        // Each assignment was validated when it was parsed.
        for_all.chain(named).for_each(|it| _ = own.set(&it.key, &it.value));
        own
    }

    /// Refuses a `--set` that is for none of a command's players.
    #[doc(hidden)]
    pub fn require_known_labels<'a>(players: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let players = Vec::from_iter(players);
        for Assignment { label, key, .. } in
            players.iter().take(1).flat_map(|it| it.settings.assignments.iter())
        {
            match label {
                None if !players.iter().any(|player| player.is_program()) => {
                    refuse!(message!(
                        "{} without a label is for programs, and none plays; write LABEL.{key}",
                        option_with("set", key)
                    ))
                }
                Some(label) if !players.iter().any(|player| player.is_called(label)) => {
                    let labels = || players.iter().map(|player| player.label.as_str());
                    let (all, hint) =
                        (listed(labels().map(quoted), "and"), did_you_mean(label, labels()));
                    refuse!(message!(
                        "{} names {}, but the players are {all}{hint}",
                        option("set"),
                        quoted(label)
                    ))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_called(&self, label: &str) -> bool {
        self.label.to_lowercase() == label.to_lowercase()
    }
}

impl PlayerSpec {
    /// Without a `seed` the player keeps its own, and so stays the same player from run to run.
    #[doc(hidden)]
    pub fn seeded(&self, seed: Option<u64>) -> Self {
        let seed = seed.unwrap_or(self.settings.seed);
        Self { settings: Settings { seed, ..self.settings.clone() }, ..self.clone() }
    }
}

impl Settings {
    /// The player that `name` names, under these settings.
    pub fn player(&self, name: &str) -> Result<PlayerSpec> {
        Ok(self.given_to(&name.parse()?))
    }

    /// The same player, under these settings.
    pub fn given_to(&self, player: &PlayerSpec) -> PlayerSpec {
        PlayerSpec { settings: self.clone(), ..player.clone() }
    }

    pub fn given_to_all(&self, players: &[PlayerSpec]) -> Vec<PlayerSpec> {
        players.iter().map(|player| self.given_to(player)).collect()
    }
}
