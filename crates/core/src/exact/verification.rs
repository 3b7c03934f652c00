//! Testing whether the position alone decides a bot's move: asking it again, to find randomness,
//! memory or a dependence on the order of moves. Whatever differs shows in the probe's log.

use super::histories::{HistoryGraph, MAX_WITHOUT_A_PROOF, count_histories, max_histories};
use super::own_games::OwnGames;
use super::probe::PolicyProbe;
use super::repeat_budget::RepeatBudget;
use super::{Claim, Scope, Survey};
use crate::error::{ErrorKind, Result};
use crate::game::{MAX_PLIES, Move, Status};
use crate::rng::{Stream, by_weight};
use crate::search::graph::{Graph, Routes};

impl Survey<'_> {
    pub(super) fn ask_and_verify(&mut self, claim: Claim) -> Result<()> {
        let is_audit = matches!(claim, Claim::WorstCase | Claim::Optimal);
        let max = max_histories(self.probe.factory.ask, true);

        // The bot's own games come first, so that even a survey that is cut short has its losses.
        let by_position = self.ask_in_own_games()?;
        let losses = [0, 1].map(|seat| by_position[seat].shortest_loss(seat));
        let [first, second] = [0, 1].map(|seat| count_histories(&by_position[seat].graph, seat));
        let histories = first.saturating_add(second);
        let is_unbeaten = self.sides.seats().any(|seat| losses[seat].is_none());
        let is_few = histories <= max_histories(self.probe.factory.ask, is_unbeaten);
        let was_blind = self.probe.is_blind_to_history();
        if is_audit && is_few && !was_blind {
            self.ask_after_own_histories(max, Some(histories))?;
        }
        for (seat, line) in losses.iter().enumerate() {
            self.ask_along(line.as_deref().unwrap_or_default(), seat)?;
        }

        self.probe.budget.begin_stage(RepeatBudget::FOR_A_CHECK);
        if self.probe.factory.needs_own_games() {
            self.scope = Scope::Reachable;
        }
        if self.scope == Scope::All {
            self.ask_everywhere()?;
        }
        self.spot_check(&by_position)?;
        if is_audit && is_few && was_blind && !self.probe.is_blind_to_history() {
            self.ask_after_own_histories(max, Some(histories))?;
        }

        // Once the order of moves is seen to matter, no answer stands for another history.
        let is_dependent = self.probe.depends_on_history()?;
        if is_audit && is_dependent && self.games_by_history.is_none() && histories <= max {
            self.probe.budget.begin_stage(RepeatBudget::FOR_A_PROOF);
            self.ask_after_own_histories(max, None)?;
        }
        let needs_any_history = match claim {
            _ if self.probe.factory.needs_own_games() => false,
            Claim::Nothing => false,
            Claim::WorstCase => is_dependent && self.scope == Scope::All,
            Claim::Optimal => is_dependent || self.has_no_mistake(),
            Claim::Table => !is_dependent && self.probe.query.require_no_forfeit().is_ok(),
        };
        if self.probe.is_blind_to_history() {
            self.is_exhaustive = true;
        } else if needs_any_history && self.probe.log.variation.is_none() {
            let is_complete = self.ask_after_any_history(max)?;
            self.is_exhaustive = is_complete || self.is_exhaustive && claim == Claim::WorstCase;
            self.probe.depends_on_history()?;
        }

        let has_gaps = self.probe.history_dependence().is_some() && !self.is_exhaustive;
        self.estimated =
            has_gaps || self.probe.log.variation.is_some() || self.probe.factory.is_unpredictable();
        if is_audit && self.estimated {
            // An answer that came only once may lead to a loss.
            self.ask_after_own_histories(MAX_WITHOUT_A_PROOF, None)?;
        }
        Ok(())
    }

    /// Asks after every history of the bot's own games, but gives up after `max` new questions.
    fn ask_after_own_histories(&mut self, max: u64, expected: Option<u64>) -> Result<()> {
        self.probe.control.progress().begin("move orders", expected);
        let mut left = max;
        let mut games = |seat| OwnGames::by_history(self, seat, &mut left);
        match games(0).and_then(|first| Ok([first, games(1)?])) {
            Ok(games) => (self.games_by_history, self.is_exhaustive) = (Some(games), left > 0),
            // Games that go on for ever have no end of histories.
            Err(error) if error.kind() == ErrorKind::NotExact && self.whole.graph.has_cycles() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Asks after every history of the game, and says whether there were few enough.
    fn ask_after_any_history(&mut self, max: u64) -> Result<bool> {
        let (graph, probe) = (&self.whole.graph, &mut self.probe);
        let counts = self.sides.seats().map(|seat| count_histories(graph, seat));
        let histories = counts.fold(0, u64::saturating_add);
        if histories > max || graph.has_cycles() {
            return Ok(false);
        }
        let (game, root) = (probe.game, probe.query.root.state.clone());
        probe.control.progress().begin("move orders", Some(histories));
        for seat in self.sides.seats() {
            HistoryGraph::unfold(game, &root, &mut |state, history| {
                if game.mover(state) == seat {
                    probe.after(state, history)?;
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
            let state = self.probe.state_after(history);
            if self.probe.game.mover(&state) == seat {
                self.probe.after(&state, history)?;
            }
        }
        Ok(())
    }

    fn spot_check(&mut self, by_position: &[OwnGames; 2]) -> Result<()> {
        let (probe, games) =
            (&mut self.probe, self.games_by_history.as_ref().unwrap_or(by_position));
        let graphs = Vec::from_iter(self.sides.seats().map(|seat| (&games[seat].graph, seat)));
        probe.control.progress().begin("spot checks", None);
        probe.change_process();
        if probe.is_self_contained() {
            match self.scope {
                Scope::All => probe.revisit(&self.whole.graph, &[0, 1], false)?,
                _ => {
                    graphs.iter().try_for_each(|&(own, seat)| probe.revisit(own, &[seat], false))?
                }
            }
            // Any difference calls for all of the tests.
            if probe.is_self_contained() {
                return Ok(());
            }
        }
        probe.replay_random_games(&graphs)?;
        for (graph, seat) in graphs {
            probe.revisit(graph, &[seat], !self.is_exhaustive && !probe.is_blind_to_history())?;
        }
        match self.scope {
            Scope::All => probe.revisit(&self.whole.graph, &[0, 1], false),
            _ => Ok(()),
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

/// Randomness that changes one reply in a hundred escapes this many repeats with a chance of 2 in
/// 10^9.
const REPLAYED_TURNS: usize = 2000;
/// How often each of two conflicting answers must come again, before randomness is ruled out.
const CONFIRMATIONS: usize = 12;
/// How many histories with conflicting answers a slow player is taken through, however slow it is.
const MAX_SUSPECTS: usize = 6;

impl PolicyProbe<'_> {
    /// Plays random games through `graphs` in turn, with the player in the seat given for each. The
    /// player is thus asked most often about the positions that arise most often.
    pub fn replay_random_games(&mut self, graphs: &[(&Graph, usize)]) -> Result<()> {
        let mut turns = 0;
        for (number, &(graph, seat)) in (0..REPLAYED_TURNS as u64).zip(graphs.iter().cycle()) {
            let (mut node, mut history) = (graph.root(), Vec::new());
            while self.log.variation.is_none()
                && turns < REPLAYED_TURNS * graphs.len()
                && (history.len() as u64) < MAX_PLIES / 2
            {
                if graph.status(node) == Status::Turn(seat) {
                    self.repeat_alone(&history)?;
                    turns += 1;
                }
                let edges = graph.edges(node);
                let draw = Stream(number).draw(history.len() as u64);
                let chosen = by_weight(edges.iter().map(|edge| edge.weight), draw);
                let Some(edge) = chosen.map(|place| &edges[place]) else { break };
                history.push(edge.mv);
                node = edge.child;
            }
        }
        Ok(())
    }

    /// Asks about every turn of these seats again, the last ones first: after each move that leads
    /// there, or after one.
    pub fn revisit(&mut self, graph: &Graph, seats: &[usize], each_last_move: bool) -> Result<()> {
        let routes = Routes::new(graph);
        let is_own = |&node: &usize| seats.iter().any(|&s| graph.status(node) == Status::Turn(s));
        for node in graph.nodes().filter(is_own) {
            let variants = if each_last_move { routes.last_moves(node).max(1) } else { 1 };
            for variant in 1..=variants {
                if self.log.variation.is_some() {
                    return Ok(());
                }
                self.repeat(&routes.to(node, variant))?;
            }
        }
        Ok(())
    }

    /// Whether the order of moves changes the player's answers, and randomness does not explain it.
    pub fn depends_on_history(&mut self) -> Result<bool> {
        let conflicts = self.log.order_conflicts.clone();
        self.budget.begin_stage(RepeatBudget::FOR_A_CHECK);
        let histories = conflicts.iter().flat_map(|conflict| &conflict.histories);
        if self.log.variation.is_none() {
            let mut suspects = histories.clone().take(MAX_SUSPECTS);
            suspects.try_for_each(|history| self.test_skipped_turns(history))?;
        }
        let repeats = std::iter::repeat_n(histories, CONFIRMATIONS).flatten();
        for (number, history) in repeats.enumerate() {
            // The first conflict is tried again however slow the player is.
            if self.log.variation.is_none() && !self.repeat(history)? && number < 2 {
                self.ask_after(history)?;
            }
        }
        Ok(!conflicts.is_empty() && self.log.variation.is_none())
    }
}
