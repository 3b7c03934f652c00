//! Draws a sample: from all positions of a tiny game, and otherwise one position from each of many
//! games between players of mixed strength.

use std::ops::Range;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::asking::SeededQuery;
use super::move_chooser::shallow_depth;
use super::position::SampledPosition;
use crate::any_game::AnyGame;
use crate::audit::setup::Audit;
use crate::error::{ErrorKind, Result};
use crate::game::{MAX_PLIES, Policy, Start};
use crate::rng::{Purpose, Stream, below};
use crate::search::graph::Routes;
use crate::search::minimax::Algorithm;
use crate::search::mistake::Mistake;
use crate::search::referee::{Effort, Referee};
use crate::search::solve::Resources;

/// A game with at most this many positions is quick to list in full.
const FEW_POSITIONS: f64 = 2e6;
const GAMES_PER_BATCH: u64 = 128;
/// How many games may be played for each position that is wanted.
const MAX_GAMES_PER_POSITION: u64 = 6;
/// The solver's budget for a whole game, and the fewest nodes that it gets if the rules are slow.
const SOLVING: u64 = 6;
const MIN_NODES: u64 = 1000;
/// With odds of n, a player makes one move in n at random.
const SLIP_ODDS: [u32; 3] = [4, 10, 1000];

/// Which of the positions that were played through are wanted.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub keeps: &'a (dyn Fn(&SampledPosition) -> bool + Sync),
    pub per_game: usize,
}

/// The positions that one game offers, in the order in which they are wanted.
struct Offer {
    positions: Vec<SampledPosition>,
    /// Whether the solver gave up before it had valued a wanted one.
    is_too_hard: bool,
}

impl Audit<'_> {
    /// Up to `size` decisive positions of the audited sides.
    pub fn draw(&self, size: usize, seed: u64) -> Result<Vec<SampledPosition>> {
        self.drawn_positions(size, seed, None)
    }

    /// With a `player`, the positions come from its own games.
    pub(super) fn drawn_positions(
        &self,
        size: usize,
        seed: u64,
        player: Option<&SeededQuery>,
    ) -> Result<Vec<SampledPosition>> {
        let keeps = &|position: &SampledPosition| position.is_decisive(self.game);
        self.selected(Selection { keeps, per_game: 1 }, size, seed, player)
    }

    pub(in crate::audit) fn selected(
        &self,
        wanted: Selection,
        size: usize,
        seed: u64,
        player: Option<&SeededQuery>,
    ) -> Result<Vec<SampledPosition>> {
        let (game, control) = (self.game, self.control);
        if game.max_positions() <= FEW_POSITIONS && !game.has_margin() && player.is_none() {
            match self.drawn_from_all(wanted, size, seed) {
                Err(error) if error.kind() == ErrorKind::TooLarge => {}
                drawn => return drawn,
            }
        }
        let batch = |games: Range<u64>, solves: bool| -> Result<Vec<Offer>> {
            let draws = |index| Stream::new(seed, Purpose::Sample, index);
            let play =
                |index| Ok((self.turns_of_a_game(index, draws(index), player)?, draws(index)));
            let games = Vec::from_iter(games);
            let is_thread_safe =
                player.is_none_or(|it| it.query.factory.capabilities.is_thread_safe);
            let played = control.map_with_players(is_thread_safe, games, play)?;
            let played = played.into_iter().collect::<Result<Vec<_>>>()?;
            let offer = |(turns, draws)| match solves {
                true => self.solved(wanted, &mut Referee::quick(game, control), turns, draws),
                false => Ok(self.tactical(turns, draws)),
            };
            control.install(|| played.into_par_iter().map(offer).collect())?
        };
        control.progress().begin("positions drawn", Some(size as u64));
        let has_lines = !game.winning_lines().is_empty();
        let mut first_batch = None;
        if !has_lines || game.solver(Resources::OneThread).is_ok() {
            let offers = batch(0..GAMES_PER_BATCH, true)?;
            let hard = offers.iter().filter(|offer| offer.is_too_hard).count();
            first_batch = (!has_lines || 4 * hard < 3 * offers.len()).then_some(offers);
        }
        let solves = first_batch.is_some();
        // A small sample needs only a batch's first games.
        let step = if solves {
            GAMES_PER_BATCH
        } else {
            (2 * size as u64).next_power_of_two().min(GAMES_PER_BATCH)
        };

        let (mut sample, mut taken, mut before) = (Vec::new(), FxHashSet::default(), 0);
        for end in (1..).map(|steps| steps * step) {
            let offers = first_batch.take().map_or_else(|| batch(end - step..end, solves), Ok)?;
            let mut is_new = |it: &SampledPosition| {
                (wanted.keeps)(it) && taken.insert(game.key(&it.start.state))
            };
            for Offer { positions, .. } in offers {
                let (had, room) = (sample.len(), wanted.per_game.min(size - sample.len()));
                sample.extend(positions.into_iter().filter(&mut is_new).take(room));
                control.progress().advance((sample.len() - had) as u64);
            }
            let is_tired = end % GAMES_PER_BATCH == 0
                && (std::mem::replace(&mut before, sample.len()) == sample.len()
                    || end > MAX_GAMES_PER_POSITION * size as u64);
            if sample.len() == size || is_tired {
                break;
            }
        }
        Ok(sample)
    }

    /// Every wanted position is equally likely, so the sample estimates the exact audit's
    /// accuracy.
    fn drawn_from_all(
        &self,
        wanted: Selection,
        size: usize,
        seed: u64,
    ) -> Result<Vec<SampledPosition>> {
        let (game, whole) = (self.game, self.game.graph(self.root, None, self.control)?);
        let (routes, verdicts) = (Routes::new(&whole.graph), whole.graph.verdicts());
        let mut nodes = Vec::from_iter(whole.unfinished());
        nodes.retain(|&node| self.sides.has(game.mover(&whole.states[node])));
        nodes.shuffle(&mut Stream::new(seed, Purpose::Sample, 0).rng());
        let position = |node: usize| {
            let mut start = self.root.clone();
            routes.to(node, 0).into_iter().for_each(|mv| start.play(game, mv));
            let sign = [1, -1][game.mover(&start.state)];
            let scores = whole
                .graph
                .edges(node)
                .iter()
                .map(|edge| (edge.mv, sign * verdicts[edge.child].sign()));
            SampledPosition::new(game, start, scores.collect())
        };
        Ok(nodes.into_iter().map(position).filter(wanted.keeps).take(size).collect())
    }

    /// Plays a game, and gives the turns of the audited sides, the last first.
    /// With a `player`, it plays one of those sides, and only its turns are given.
    fn turns_of_a_game(
        &self,
        index: u64,
        draws: Stream,
        player: Option<&SeededQuery>,
    ) -> Result<Vec<Start<AnyGame>>> {
        let seats = Vec::from_iter(self.sides.seats());
        let own_seat = seats[index as usize % seats.len()];
        let mut player =
            player.map(|it| it.query.factory.lease().map(|lease| (it, lease))).transpose()?;
        let (game, [style, slips, picks]) = (self.game, [0, 1, 2].map(|part| draws.branch(part)));
        let depth = below(style.draw(2), shallow_depth(game, &self.root.state) + 1);
        let slip_odds = [0, 1].map(|seat| SLIP_ODDS[below(style.draw(seat), 3) as usize]);
        let mut search = game.search(Algorithm::AlphaBeta, None, false);
        let (mut now, mut turns) = (self.root.clone(), Vec::new());
        let (can_repeat, mut seen) = (game.can_repeat(), FxHashSet::default());
        for ply in 0..MAX_PLIES {
            if can_repeat && !seen.insert(game.key(&now.state)) {
                break;
            }
            self.control.proceed()?;
            let (legal, seat) = (game.legal(&now.state), game.mover(&now.state));
            let is_random = depth == 0 || ply < 2 || below(slips.draw(ply), slip_odds[seat]) == 0;
            let is_audited = seats.contains(&seat) && (player.is_none() || seat == own_seat);
            let moves = match &mut player {
                _ if legal.is_empty() => break,
                Some((query, lease)) if is_audited => query.ask(lease, &now, index)?,
                _ if is_random => Policy::from(legal.clone()),
                _ => search.best_moves(&now.state, depth, self.control)?.into(),
            };
            turns.extend((is_audited && legal.has_several()).then(|| now.clone()));
            let Some(mv) = moves.pick(picks.draw(ply)) else { break };
            now.play(game, mv);
        }
        turns.reverse();
        Ok(turns)
    }

    /// The wanted turns, as far back as the solver gets.
    fn solved(
        &self,
        wanted: Selection,
        referee: &mut Referee<AnyGame>,
        turns: Vec<Start<AnyGame>>,
        draws: Stream,
    ) -> Result<Offer> {
        let (game, all) = (self.game, turns.len());
        let effort = Effort::Work(SOLVING.max(MIN_NODES / game.nodes_per_millisecond()));
        let mut positions = referee.within(effort, |referee| {
            Vec::from_iter(turns.into_iter().map_while(|start| {
                let scored = |mv| Some((mv, referee.score_after(&start.state, mv)?));
                let scores =
                    game.legal(&start.state).into_iter().map(scored).collect::<Option<_>>()?;
                Some(SampledPosition::new(game, start, scores))
            }))
        })?;
        let gave_up = positions.len() < all;
        positions.retain(wanted.keeps);
        positions.shuffle(&mut draws.branch(3).rng());
        Ok(Offer { is_too_hard: gave_up && positions.is_empty(), positions })
    }

    /// The turns with a win in one or a block. Half of the games offer their wins first.
    fn tactical(&self, turns: Vec<Start<AnyGame>>, draws: Stream) -> Offer {
        let unsolved =
            turns.into_iter().map(|start| SampledPosition::new(self.game, start, Vec::new()));
        let mut positions = Vec::from_iter(unsolved.filter(|it| it.is_decisive(self.game)));
        positions.shuffle(&mut draws.branch(3).rng());
        let wanted = [Mistake::MissedWin, Mistake::MissedBlock][(draws.at(4) % 2) as usize];
        positions.sort_by_key(|position| position.tactic.map(|it| it.missed) != Some(wanted));
        Offer { positions, is_too_hard: false }
    }
}
