//! The search for a game that the player loses on one side.
//!
//! It plays trial games through a graph of the positions met so far, in which the player was asked
//! once. At each position the moves are ranked, and each gets half as many of the trials as the one
//! before, so trials differ early and seldom. A move after which everything has been tried gets no
//! more, so a small game is searched in full.

use rustc_hash::FxHashMap;

use super::asking::SeededQuery;
use super::move_chooser::{Care, MoveChooser};
use super::replay::Line;
use crate::any_game::{AnyGame, AnyKey};
use crate::error::Result;
use crate::exact::PlayerQuery;
use crate::game::{Game, Move, MoveSet, Policy, Start, Status, Verdict};
use crate::players::{Declared, Lease};
use crate::rng::Stream;
use crate::search::referee::Effort;

/// How our side is played in a trial, where the solver cannot tell.
#[derive(Clone, Copy)]
struct Style {
    care: Care,
    /// Whether the player itself is asked for our moves. It may be stronger than our search.
    takes_advice: bool,
}

const fn searching(searching: u64, solving: u64) -> Style {
    Style { care: Care { searching, solving }, takes_advice: false }
}

const HASTY: Style = searching(1, 2);
const ORDINARY: Style = searching(4, 15);
const ADVISED: Style = Style { takes_advice: true, ..searching(16, 60) };
/// The styles of successive trials, while finding a loss and while shortening it.
const TO_FIND: [Style; 6] = [ORDINARY, searching(16, 60), ADVISED, ORDINARY, ADVISED, ADVISED];
const TO_SHORTEN: [Style; 5] = [HASTY, HASTY, HASTY, HASTY, ORDINARY];
/// The work that the search for a shorter loss may do for each question that it has left.
const WORK_PER_QUESTION: u64 = 3;
/// This many trials count as a unit of work, even if they meet no new position.
const TRIALS_PER_WORK: u64 = 10;
const BYTES_PER_POSITION: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    AnyLoss,
    /// A loss from a position that the player had won, which we must first give it.
    ThrownWin,
}

struct Choice {
    mv: Move,
    /// What each trial through this move costs. The cheapest choice is taken.
    price: f32,
    trials: u32,
    is_exhausted: bool,
    /// Whether the move gives the player a won game on purpose.
    is_gift: bool,
}

/// A position, and whether a loss from there would meet the goal.
type Node = (AnyKey, bool);

pub struct LossSearch<'a> {
    pub seat: usize,
    pub goal: Goal,
    pub chooser: MoveChooser<'a>,
    pub asker: Asker<'a>,
    pub best: Option<Line>,
    /// How many questions it took to find the first loss.
    pub needed: Option<u64>,
    pub is_exhausted: bool,
    root: &'a Start<AnyGame>,
    may_take_advice: bool,
    /// An empty list of choices means that the player forfeited.
    graph: FxHashMap<Node, Vec<Choice>>,
    trials: u64,
    varies: bool,
}

/// Asks the player, within a budget of questions.
pub struct Asker<'a> {
    seeded: &'a SeededQuery<'a>,
    pub left: u64,
    pub asked: u64,
    game_id: u64,
    /// The step of `game_id`, so that no two loss searches use the same game number.
    stride: u64,
}

impl<'a> Asker<'a> {
    pub fn new(seeded: &'a SeededQuery<'a>, game_id: u64, stride: u64) -> Self {
        Self { seeded, left: 0, asked: 0, game_id, stride }
    }

    fn ask(
        &mut self,
        player: &mut Lease<AnyGame>,
        at: &Start<AnyGame>,
        is_new_game: bool,
    ) -> Result<Option<Policy>> {
        self.game_id += self.stride * u64::from(is_new_game);
        if self.left == 0 {
            return Ok(None);
        }
        (self.left, self.asked) = (self.left - 1, self.asked + 1);
        self.seeded.query.control.progress().advance(1);
        self.seeded.ask(player, at, self.game_id).map(Some)
    }
}

impl<'a> LossSearch<'a> {
    pub fn new(
        (seat, goal): (usize, Goal),
        root: &'a Start<AnyGame>,
        asker: Asker<'a>,
        ties: Stream,
        may_take_advice: bool,
    ) -> Self {
        let PlayerQuery { game, control, factory, .. } = asker.seeded.query;
        Self {
            seat,
            goal,
            chooser: MoveChooser::new(game, ties, control),
            asker,
            best: None,
            needed: None,
            is_exhausted: false,
            root,
            may_take_advice: may_take_advice && !factory.needs_own_games(),
            graph: FxHashMap::default(),
            trials: 0,
            varies: factory.capabilities.is_random == Declared::Yes,
        }
    }

    /// Searches until a loss is found, or the moves or the questions run out.
    pub fn find(&mut self, player: &mut Lease<AnyGame>) -> Result<()> {
        while self.best.is_none() && !self.is_exhausted && self.asker.left > 0 {
            self.trial(player, TO_FIND[self.trials as usize % TO_FIND.len()], 0)?;
        }
        Ok(())
    }

    /// Searches for a shorter loss. Every second trial branches off the best line at one of its
    /// moves.
    pub fn shorten(&mut self, player: &mut Lease<AnyGame>) -> Result<()> {
        let work = |search: &Self| search.chooser.work() + search.trials / TRIALS_PER_WORK;
        let max_work = work(self) + WORK_PER_QUESTION * self.asker.left;
        while !self.is_exhausted && self.asker.left > self.reserve() && work(self) < max_work {
            let plies = self.best.as_ref().map_or(0, |line| line.moves.len()).max(1);
            let number = self.trials as usize;
            let followed =
                if number.is_multiple_of(2) { 0 } else { plies - 1 - number / 2 % plies };
            self.trial(player, TO_SHORTEN[number % TO_SHORTEN.len()], followed)?;
        }
        Ok(())
    }

    /// Replays the best line until its chance is known well enough.
    pub fn measure(&mut self, player: &mut Lease<AnyGame>) -> Result<()> {
        while self.reserve() > 0
            && let Some(line) = &mut self.best
            && line.cost() <= self.asker.left
        {
            line.replay(&mut |at, is_new_game| self.asker.ask(player, at, is_new_game))?;
            self.varies |= line.varies();
        }
        Ok(())
    }

    /// The questions that [`Self::measure`] needs.
    pub fn reserve(&self) -> u64 {
        let wanted: u32 = match self.asker.seeded.query.factory.capabilities.is_pure() {
            true => 1,
            false if self.varies => 10,
            false => 5,
        };
        let lacking = |line: &Line| line.cost() * u64::from(wanted.saturating_sub(line.replays()));
        self.best.as_ref().map_or(0, lacking)
    }

    /// Whether the player was seen, or is known, to use random numbers of its own.
    pub fn varies(&self) -> bool {
        self.varies
    }

    /// Plays one trial game, which starts with the first `followed` moves of the best line.
    fn trial(&mut self, player: &mut Lease<AnyGame>, style: Style, followed: usize) -> Result<()> {
        let PlayerQuery { game, control, .. } = self.asker.seeded.query;
        let node_bytes =
            BYTES_PER_POSITION + game.legal(&self.root.state).len() * size_of::<Choice>();
        control.proceed()?;
        control.check_memory((self.graph.len() * node_bytes) as u64, "the search for a loss")?;
        self.trials += 1;
        self.asker.game_id += self.asker.stride;

        let to_beat = self.best.as_ref().map_or(usize::MAX, |line| line.moves.len());
        let (mut at, mut counts) = (self.root.clone(), self.goal == Goal::AnyLoss);
        let (mut moves, mut path) = (Vec::new(), Vec::new());
        let is_loss = loop {
            let is_players_turn = match game.status_after(&at.state, moves.len() as u64) {
                Status::Over(outcome) => break self.is_loss(Status::Over(outcome)),
                Status::Turn(seat) => seat == self.seat,
            };
            if moves.len() + 3 - usize::from(is_players_turn) >= to_beat {
                // There is no time for another turn of ours, so only a win at once will do.
                let wins = |&mv: &Move| self.is_loss(game.status(&game.after(&at.state, mv)));
                let win = game.legal(&at.state).into_iter().find(wins);
                moves.extend(win);
                break win.is_some();
            }
            let node = (game.key(&at.state), counts);
            // A loss after a repetition could have come without it.
            if game.can_repeat() && path.iter().any(|(earlier, _)| *earlier == node) {
                break false;
            }
            if !self.graph.contains_key(&node) {
                let Some(choices) = self.choices(player, &at, style, counts)? else {
                    return Ok(());
                };
                self.graph.insert(node.clone(), choices);
            }
            let known = self.best.as_ref().and_then(|line| line.moves[..followed].get(moves.len()));
            let choices = self.graph.get_mut(&node).expect("it was just added");
            let Some(index) = pick(choices, known.copied()) else { break choices.is_empty() };
            let choice = &mut choices[index];
            choice.trials += 1;
            counts |= choice.is_gift;
            at.play(game, choice.mv);
            moves.push(choice.mv);
            path.push((node, index));
        };
        self.is_exhausted = path.iter().rev().all(|(node, index)| {
            let choices = self.graph.get_mut(node).expect("it was just visited");
            choices[*index].is_exhausted = true;
            choices.iter().all(|choice| choice.is_exhausted)
        });
        if is_loss && counts && moves.len() < to_beat {
            self.confirm(player, moves)
        } else {
            Ok(())
        }
    }

    fn is_loss(&self, status: Status) -> bool {
        matches!(status, Status::Over(outcome) if outcome.verdict(self.seat) == Verdict::Loss)
    }

    /// Keeps a line if the player follows it again.
    fn confirm(&mut self, player: &mut Lease<AnyGame>, moves: Vec<Move>) -> Result<()> {
        let game = self.asker.seeded.query.game;
        let mut line = Line::new(game, self.root, self.seat, moves);
        let strayed =
            line.confirm(&mut |at, is_new_game| self.asker.ask(player, at, is_new_game))?;
        self.varies |= line.varies();
        match strayed {
            None => {
                self.best = Some(line);
                self.needed.get_or_insert(self.asker.asked);
            }
            // That answer depended on random numbers or on earlier moves, so it is asked again.
            Some(state) => self.graph.retain(|node, _| node.0 != game.key(&state)),
        }
        Ok(())
    }

    /// The moves to try in a new position, unless the questions have run out.
    fn choices(
        &mut self,
        player: &mut Lease<AnyGame>,
        at: &Start<AnyGame>,
        style: Style,
        counts: bool,
    ) -> Result<Option<Vec<Choice>>> {
        let (game, state) = (self.asker.seeded.query.game, &at.state);
        if let Some(pass) = game.forced_pass(state) {
            return Ok(Some(priced(vec![pass], |_| 1.0, false)));
        } else if game.mover(state) == self.seat {
            let Some(policy) = self.asker.ask(player, at, false)? else { return Ok(None) };
            let moves = self.chooser.weakest_first(state, policy.moves(), style.care)?;
            return Ok(Some(priced(moves, |mv| policy.chance_of(&MoveSet::only(mv)), false)));
        }

        let mut moves = self.chooser.ranked(state)?;
        if !counts {
            let gifts =
                self.chooser.referee.within(Effort::Work(style.care.solving), |referee| {
                    let loses =
                        |&mv: &Move| referee.verdict_after(state, mv) == Some(Verdict::Loss);
                    Vec::from_iter(moves.iter().copied().filter(loses))
                })?;
            if !gifts.is_empty() {
                return Ok(Some(priced(gifts, |_| 1.0, true)));
            }
        }
        let solved = match moves[..] {
            [only] => Some(only),
            _ => self.chooser.solved_choice(state, &moves, style.care)?,
        };
        let preferred = match solved {
            Some(mv) => MoveSet::only(mv),
            None if style.takes_advice && self.may_take_advice => {
                let Some(advice) = self.asker.ask(player, at, false)? else { return Ok(None) };
                advice.greedy().moves().clone()
            }
            None => self.chooser.searched_moves(state, style.care)?,
        };
        moves.sort_by_key(|&mv| !preferred.contains(mv));
        Ok(Some(priced(moves, |_| 1.0, false)))
    }
}

/// Turns ranked moves into choices. A move that the player seldom makes is seldom tried.
fn priced(moves: Vec<Move>, chance: impl Fn(Move) -> f64, is_gift: bool) -> Vec<Choice> {
    const DEAREST_RANK: u32 = 16;
    let choice = |(rank, mv): (u32, Move)| {
        let price = (f64::from(1 << rank.min(DEAREST_RANK)) / chance(mv)) as f32;
        Choice { mv, price, trials: 0, is_exhausted: false, is_gift }
    };
    (0..).zip(moves).map(choice).collect()
}

/// The `wanted` move if it is still open, and else the cheapest. Of equals, the one tried least.
fn pick(choices: &[Choice], wanted: Option<Move>) -> Option<usize> {
    let open = choices.iter().enumerate().filter(|(_, choice)| !choice.is_exhausted);
    let order = |(_, choice): &(usize, &Choice)| {
        let cost = choice.price * (choice.trials + 1) as f32;
        (Some(choice.mv) != wanted, cost.to_bits(), choice.trials)
    };
    open.min_by_key(order).map(|(index, _)| index)
}
