//! The stages in which a survey tests whether the position alone decides a bot's move.

use super::histories::{FEW, HistoryGraph, count_histories, most_histories};
use super::own_games::OwnGames;
use super::repeat_budget::RepeatBudget;
use super::{Claim, Scope, Survey};
use crate::error::Result;
use crate::game::Move;
use crate::notation::Notated;

impl<G: Notated> Survey<'_, G> {
    pub(super) fn ask_and_verify(&mut self, claim: Claim) -> Result<()> {
        // The bot's own games come first, so that even a survey that is cut short has its losses.
        let by_position = self.ask_in_own_games()?;
        let losses = [0, 1].map(|seat| by_position[seat].shortest_loss(seat));
        let [first, second] = [0, 1].map(|seat| count_histories(&by_position[seat].graph, seat));
        let (histories, ask) = (first.saturating_add(second), self.probe.factory.ask);
        let (most, is_audit) =
            (most_histories(ask, true), matches!(claim, Claim::WorstCase | Claim::Optimal));
        let is_few = histories <= most_histories(ask, losses.contains(&None));
        if is_few && is_audit {
            self.ask_after_own_histories(most, Some(histories))?;
        }
        for (seat, line) in losses.iter().enumerate() {
            self.ask_along(line.as_deref().unwrap_or_default(), seat)?;
        }

        self.probe.budget.begin_stage(RepeatBudget::FOR_A_CHECK);
        if self.scope == Scope::All {
            self.ask_everywhere()?;
        }
        self.spot_check(&by_position)?;

        let mut is_dependent = self.probe.depends_on_history()?;
        let claims_every_history = match claim {
            Claim::Nothing => false,
            Claim::WorstCase => is_dependent && self.scope == Scope::All,
            Claim::Optimal => is_dependent || self.has_no_mistake(),
            Claim::Table => !is_dependent && self.probe.forfeits.is_empty(),
        };
        if is_dependent && !is_few && histories <= most && is_audit {
            self.ask_after_own_histories(most, None)?;
        }
        let mut is_covered = self.is_exhaustive;
        if claims_every_history && self.probe.log.variation.is_none() {
            let is_complete = self.ask_after_any_history(most)?;
            is_dependent = self.probe.depends_on_history()?;
            if claim != Claim::WorstCase {
                (self.is_exhaustive, is_covered) = (is_complete, is_complete);
            }
        }

        self.estimated = self.probe.log.variation.is_some() || is_dependent && !is_covered;
        if self.estimated && is_audit {
            // An answer that came only once may lead to a loss.
            self.ask_after_own_histories(FEW, None)?;
        }
        Ok(())
    }

    /// Asks after every history of its own games, but gives up after `most` new questions.
    fn ask_after_own_histories(&mut self, most: u64, expected: Option<u64>) -> Result<()> {
        self.probe.control.progress().begin("move orders", expected);
        let mut left = most;
        let games =
            [OwnGames::by_history(self, 0, &mut left)?, OwnGames::by_history(self, 1, &mut left)?];
        (self.games_by_history, self.is_exhaustive) = (Some(games), left > 0);
        Ok(())
    }

    /// Asks after every history of the game, and says whether there were few enough.
    fn ask_after_any_history(&mut self, most: u64) -> Result<bool> {
        let (graph, probe) = (&self.whole.graph, &mut self.probe);
        let histories = count_histories(graph, 0).saturating_add(count_histories(graph, 1));
        if histories > most {
            return Ok(false);
        }
        let (game, root) = (probe.game, probe.start.state);
        probe.control.progress().begin("move orders", Some(histories));
        for seat in 0..2 {
            HistoryGraph::unfold(game, &root, &mut |state, history| {
                if game.mover(state) == seat {
                    probe
                        .known_after(state, history)
                        .map_or_else(|| probe.ask_after(history), Ok)?;
                    probe.control.progress().advance(1);
                }
                Ok(Some(game.legal(state).into()))
            })?;
        }
        Ok(true)
    }

    /// Makes sure that the bot was asked after just the moves of a game that will be shown.
    fn ask_along(&mut self, line: &[Move], seat: usize) -> Result<()> {
        for history in (0..line.len()).map(|ply| &line[..ply]) {
            let (state, probe) = (self.probe.state_after(history), &mut self.probe);
            if probe.game.mover(&state) == seat && probe.known_after(&state, history).is_none() {
                probe.ask_after(history)?;
            }
        }
        Ok(())
    }

    fn spot_check(&mut self, by_position: &[OwnGames; 2]) -> Result<()> {
        let (probe, games) =
            (&mut self.probe, self.games_by_history.as_ref().unwrap_or(by_position));
        let graphs = [0, 1].map(|seat| (&games[seat].graph, seat));
        probe.control.progress().begin("spot checks", None);
        probe.change_process()?;
        probe.replay_random_games(&graphs)?;
        for (graph, seat) in graphs {
            probe.revisit(graph, &[seat], !self.is_exhaustive)?;
        }
        match self.scope {
            Scope::All => probe.revisit(&self.whole.graph, &[0, 1], false),
            Scope::Reachable => Ok(()),
        }
    }

    fn has_no_mistake(&self) -> bool {
        let (graph, verdicts) = (&self.whole.graph, self.whole.graph.verdicts());
        self.answers().all(|(node, policy)| {
            let mut played =
                graph.edges(node).iter().filter(|edge| policy.moves().contains(edge.mv));
            !policy.moves().is_empty() && played.all(|edge| verdicts[edge.child] == verdicts[node])
        })
    }
}
