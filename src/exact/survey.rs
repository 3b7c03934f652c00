//! One player's answers throughout a game.

use serde::Serialize;

use super::interview::{Interview, Variation, require_no_dice};
use super::own_games::OwnGames;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, MoveSet, Policy};
use crate::notation::Notated;
use crate::players::{Entrant, Kind};
use crate::search::atlas::Atlas;
use crate::search::routes::Routes;

/// How often a player whose answers vary is asked about each position.
const SAMPLES: usize = 12;
/// The weight that each sample shares out among its candidates: a multiple of 1 to 16.
const SAMPLE_WEIGHT: u128 = 720_720;

/// Which positions to ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    All,
    /// Those that can arise in the player's own games.
    Reachable,
}

pub struct Survey<'a, G: Notated> {
    /// The whole game, or the part of it that is asked about.
    pub atlas: &'a Atlas<G>,
    pub interview: Interview<'a, G>,
    pub scope: Scope,
    /// By node, where the player was asked. No moves stand for a forfeit.
    pub policies: Vec<Option<Policy>>,
    /// Whether the policies are only what a few samples showed.
    pub estimated: bool,
}

impl<'a, G: Notated> Survey<'a, G> {
    /// The player's policies, which are estimated everywhere if its answers vary.
    pub fn conduct(
        game: &'a G,
        atlas: &'a Atlas<G>,
        entrant: &'a Entrant<G>,
        scope: Scope,
        control: &'a Control,
    ) -> Result<Self> {
        let mut survey = Self::ask_once(game, atlas, entrant, scope, control)?;
        let variation = survey.find_variation()?;
        if variation.is_some() || entrant.kind == Kind::Sampled {
            survey.estimate(variation)?;
        }
        Ok(survey)
    }

    /// The player's true policy in every position, or why it has none.
    pub fn exactly(
        game: &'a G,
        atlas: &'a Atlas<G>,
        entrant: &'a Entrant<G>,
        control: &'a Control,
    ) -> Result<Self> {
        require_no_dice(entrant)?;
        let mut survey = Self::ask_once(game, atlas, entrant, Scope::All, control)?;
        survey.interview.require_no_forfeit()?;
        let variation = survey.find_variation()?;
        survey.interview.require_no_forfeit()?;
        match variation {
            Some(variation) => Err(survey.interview.variation_error(atlas, &variation)),
            None => Ok(survey),
        }
    }

    /// The nodes that were asked about with their answers, each before those that it leads to.
    pub fn answers(&self) -> impl Iterator<Item = (usize, &Policy)> {
        self.atlas.unfinished().filter_map(|node| Some((node, self.policies[node].as_ref()?)))
    }

    pub(super) fn answer(&mut self, node: usize, history: Option<&[Move]>) -> Result<Policy> {
        if let Some(known) = &self.policies[node] {
            return Ok(known.clone());
        }
        let policy = self.interview.ask(&self.atlas.states[node], history)?;
        self.interview.control.progress().advance(1);
        Ok(self.policies[node].insert(policy).clone())
    }

    fn ask_once(
        game: &'a G,
        atlas: &'a Atlas<G>,
        entrant: &'a Entrant<G>,
        scope: Scope,
        control: &'a Control,
    ) -> Result<Self> {
        let (interview, policies) =
            (Interview::new(game, entrant, control)?, vec![None; atlas.states.len()]);
        let mut survey = Self { atlas, interview, scope, policies, estimated: false };
        control
            .progress()
            .begin("positions", (scope == Scope::All).then(|| atlas.unfinished().count() as u64));
        if scope == Scope::Reachable {
            (0..2).try_for_each(|seat| OwnGames::of(&mut survey, seat).map(drop))?;
            return Ok(survey);
        }
        let routes = (entrant.kind == Kind::External).then(|| Routes::new(&atlas.graph));
        for node in atlas.unfinished() {
            let history = routes.as_ref().and_then(|routes| history(atlas, routes, node, 0));
            survey.answer(node, history.as_deref())?;
        }
        Ok(survey)
    }

    fn find_variation(&mut self) -> Result<Option<Variation>> {
        if self.interview.entrant.kind != Kind::External {
            return Ok(None);
        }
        let answered = self.answers().filter(|(_, policy)| !policy.moves().is_empty());
        let answered = Vec::from_iter(answered.map(|(node, policy)| (node, policy.clone())));
        self.interview.find_variation(self.atlas, self.atlas.opening.as_deref(), &answered)
    }

    /// Replaces every policy by the mean of several answers.
    fn estimate(&mut self, variation: Option<Variation>) -> Result<()> {
        let (atlas, progress) = (self.atlas, self.interview.control.progress());
        let routes = Routes::new(&atlas.graph);
        (self.scope, self.estimated) = (Scope::All, true);
        progress.begin("positions", Some(atlas.unfinished().count() as u64));
        for node in atlas.unfinished() {
            let surprise = variation
                .iter()
                .filter(|seen| seen.node == node)
                .map(|seen| seen.answers[1].clone());
            let mut samples =
                Vec::from_iter(self.policies[node].take().into_iter().chain(surprise));
            let forfeited =
                |samples: &[Policy]| samples.iter().any(|sample| sample.moves().is_empty());
            while samples.len() < SAMPLES && !forfeited(&samples) {
                let history = history(atlas, &routes, node, samples.len());
                samples.push(self.interview.ask(&atlas.states[node], history.as_deref())?);
            }
            self.policies[node] =
                Some(if forfeited(&samples) { MoveSet::EMPTY.into() } else { mean(&samples) });
            progress.advance(1);
        }
        Ok(())
    }
}

/// One way from the start of the game to a node, if the way to the root is known.
fn history<G: Notated>(
    atlas: &Atlas<G>,
    routes: &Routes,
    node: usize,
    variant: usize,
) -> Option<Vec<Move>> {
    Some([atlas.opening.as_deref()?, &routes.to(node, variant)].concat())
}

pub fn mean(samples: &[Policy]) -> Policy {
    Policy::weighted(samples.iter().flat_map(|sample| {
        let total: u128 = sample.weighted_moves().map(|(_, weight)| u128::from(weight)).sum();
        let share = move |weight| (u128::from(weight) * SAMPLE_WEIGHT).div_ceil(total) as u64;
        sample.weighted_moves().map(move |(mv, weight)| (mv, share(weight)))
    }))
}
