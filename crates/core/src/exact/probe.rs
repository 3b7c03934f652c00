//! Asking a player for an exact result, with a log of its answers.
//!
//! A user's own player may remember earlier requests. So before each question it is taken through
//! its earlier turns of that game, as far as the [`RepeatBudget`] allows.

use std::time::Duration;

use super::answer_log::{AnswerLog, Conflict};
use super::earlier_turns::repeats_earlier_turns;
use super::line::Line;
use super::query::PlayerQuery;
use super::repeat_budget::RepeatBudget;
use crate::any_game::{AnyGame, AnyState};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, Policy, Start};
use crate::message::{Message, message};
use crate::notation::{board_text, moves_text};
use crate::players::{Ask, Lease, Need, PlayerFactory, Turn, reply};
use crate::rng::Stream;
use crate::text::marks::marked;

/// Asks one player, and logs its answers. Every history here is the moves from the query's root.
pub struct PolicyProbe<'a> {
    pub game: &'a AnyGame,
    pub factory: &'a PlayerFactory<AnyGame>,
    pub control: &'a Control,
    pub query: PlayerQuery<'a>,
    pub log: AnswerLog,
    pub budget: RepeatBudget,
    player: Lease<'a, AnyGame>,
    line: Line<'a>,
    first_asked: Option<Vec<Move>>,
    /// The history of the last question, which the next one may continue.
    last_asked: Option<Vec<Move>>,
    game_id: u64,
    /// Whether some question came without all of the earlier turns of its game.
    has_skipped_turns: bool,
    /// The answer to the next new question and its time, if a twin or a batch has given it.
    pub(super) prefetched: Option<(Policy, Duration)>,
}

impl<'a> PolicyProbe<'a> {
    pub fn new(
        game: &'a AnyGame,
        start: Start<AnyGame>,
        factory: &'a PlayerFactory<AnyGame>,
        control: &'a Control,
    ) -> Result<Self> {
        let mut budget = RepeatBudget::default();
        budget.begin_stage(RepeatBudget::FOR_A_PROOF);
        Ok(Self {
            game,
            factory,
            control,
            line: Line::new(game, start.clone()),
            query: PlayerQuery::new(game, start, factory, control),
            log: AnswerLog::new(),
            budget,
            player: factory.lease()?,
            first_asked: None,
            last_asked: None,
            game_id: 0,
            has_skipped_turns: false,
            prefetched: None,
        })
    }

    /// Whether the player's answers may depend on more than the position, for all that is known.
    pub fn needs_checks(&self) -> bool {
        self.factory.capabilities.needs_testing()
            && self.factory.ask != Ask::Once
            && !self.factory.is_steady_network()
    }

    /// Whether one history of a position stands for all, since the player has seen none of them.
    pub fn is_blind_to_history(&self) -> bool {
        self.factory.is_blind_to_history() && self.log.order_conflicts.is_empty()
    }

    /// Whether it can have neither memory nor random numbers, so that one repeat in each position
    /// is test enough.
    pub fn is_self_contained(&self) -> bool {
        self.factory.is_self_contained()
            && self.log.order_conflicts.is_empty()
            && self.log.variation.is_none()
    }

    /// The player's answer in a position. A user's own player is asked only if it has given none
    /// there.
    pub fn in_position(&mut self, state: &AnyState, history: &[Move]) -> Result<Policy> {
        if !self.factory.capabilities.needs_testing() {
            let turn = self.turn(state, None);
            return Ok(self.query.ask(&mut self.player, &turn, Some(&[]))?.0);
        }
        match self.log.at(&self.game.key(state)) {
            Some(answers) => Ok(answers.first().clone()),
            None => self.ask_after(history),
        }
    }

    /// The player's answer after exactly these moves, if it has given one. Forfeits are slow, so a
    /// position in which it has forfeited twice, and never moved, counts as forfeited after any
    /// moves.
    pub fn known_after(&self, state: &AnyState, history: &[Move]) -> Option<Policy> {
        let key = self.game.key(state);
        let answers = self.log.at(&key)?;
        let stands = answers.always_forfeits() || !self.needs_checks();
        self.log.after(&key, history).or_else(|| stands.then(|| answers.first().clone()))
    }

    /// The player's answer after exactly these moves. It is asked only if the log has none.
    pub fn after(&mut self, state: &AnyState, history: &[Move]) -> Result<Policy> {
        self.known_after(state, history).map_or_else(|| self.ask_after(history), Ok)
    }

    /// Asks about a position, whatever the budget, after the earlier turns of its game.
    pub fn ask_after(&mut self, history: &[Move]) -> Result<Policy> {
        let ply = self.line.follow(history);
        self.ask_in_game(ply, false)
    }

    /// Asks again about a position that the player has answered, unless that would take too long.
    /// Returns whether it asked.
    pub fn repeat(&mut self, history: &[Move]) -> Result<bool> {
        let ply = self.line.follow(history);
        let is_allowed = self.may_repeat(ply);
        if is_allowed {
            self.ask_in_game(ply, true)?;
        }
        Ok(is_allowed)
    }

    /// As [`Self::repeat`], without the earlier turns of the game.
    pub fn repeat_alone(&mut self, history: &[Move]) -> Result<bool> {
        let ply = self.line.follow(history);
        self.repeat_turn(ply)
    }

    /// Goes on with a second process. Some programs draw their random numbers once, when they
    /// start, and Python orders its sets anew in each process.
    pub fn change_process(&mut self) {
        self.player.player().change_process();
        self.last_asked = None;
        self.budget.begin_stage(RepeatBudget::FOR_A_CHECK);
    }

    /// Finds out whether the earlier turns of this history matter, if a slow player went without
    /// some. An error says that they do.
    pub fn test_skipped_turns(&mut self, history: &[Move]) -> Result<()> {
        if !self.has_skipped_turns || !self.budget.ran_out_of_time {
            return Ok(());
        }
        let seat = self.game.mover(&self.state_after(history));
        self.last_asked = None;
        self.query.practise(&mut self.player, seat, |practice| practice.test_line(history))
    }

    pub fn state_after(&self, history: &[Move]) -> AnyState {
        let mut state = self.query.root.state.clone();
        history.iter().for_each(|&mv| _ = self.game.play(&mut state, mv));
        state
    }

    /// Here and below, `ply` is a place in `self.line`.
    fn may_repeat(&mut self, ply: usize) -> bool {
        let is_blind = self.is_blind_to_history();
        self.log.at(self.line.key(ply)).is_some_and(|answers| {
            !answers.has_forfeit() && self.budget.allows(answers.time, is_blind)
        })
    }

    fn repeat_turn(&mut self, ply: usize) -> Result<bool> {
        let is_allowed = self.may_repeat(ply);
        if is_allowed {
            self.ask_and_log(ply, true)?;
        }
        Ok(is_allowed)
    }

    fn ask_in_game(&mut self, ply: usize, is_repeat: bool) -> Result<Policy> {
        let seat = self.line.mover(ply);
        let is_done_anyway = || repeats_earlier_turns(self.factory, seat);
        let may_remember = self.needs_checks() && !self.is_self_contained();
        if may_remember && !self.continues_game(ply) && !is_done_anyway() {
            for earlier in 0..ply {
                if self.line.mover(earlier) == seat {
                    self.has_skipped_turns |= !self.repeat_turn(earlier)?;
                }
            }
        }
        self.ask_and_log(ply, is_repeat)
    }

    fn continues_game(&self, ply: usize) -> bool {
        let before = self.line.turn_before(ply);
        before.is_some_and(|it| self.last_asked.as_deref() == Some(self.line.history(it)))
    }

    fn ask_and_log(&mut self, ply: usize, is_repeat: bool) -> Result<Policy> {
        self.game_id += u64::from(!self.continues_game(ply));
        let history = self.line.history(ply);
        history.clone_into(self.last_asked.get_or_insert_default());

        let (policy, time) = match self.prefetched.take_if(|_| !is_repeat) {
            Some(answer) if self.factory.is_blind_to_history() => {
                self.query.count_question();
                answer
            }
            _ => {
                let turn = self.turn(self.line.state(ply), self.line.told(ply));
                self.query.ask(&mut self.player, &turn, Some(history))?
            }
        };
        self.log.record(self.line.key(ply), history, &policy, time);
        let is_opening = self.first_asked.get_or_insert_with(|| history.to_vec()) == history;
        self.budget.charge(time, is_repeat, is_opening);
        self.control.check_memory(self.log.bytes(), "the player's answers")?;
        self.query.cut_short().cloned().map_or(Ok(policy), Err)
    }

    /// A turn with a seed not used before. `told` is the history that the player is given.
    fn turn<'t>(&self, state: &AnyState, told: Option<&'t [Move]>) -> Turn<'t, AnyGame>
    where
        'a: 't,
    {
        let Self { game, control, game_id, .. } = *self;
        let (seed, need) = (Stream(0).draw(self.query.questions()), Need::Odds);
        Turn { game_id, seed, need, ..Turn::new(game, state.clone(), told, control) }
    }

    /// Refuses a player that has forfeited, or has given two answers after the same moves.
    pub fn require_steady(&self) -> Result<()> {
        self.query.require_no_forfeit()?;
        let Some(Conflict { histories, answers }) = &self.log.variation else {
            return require_predictable(self.factory);
        };
        let board = marked(&board_text(self.game, &self.state_after(&histories[0])));
        let [first, again] = answers.each_ref().map(|policy| reply::write(self.game, policy));
        Err(self.not_exact(message!(
            "its answers vary, so it has no exact odds: on the board {} it said `{first}`, and \
             later `{again}`. Let it reply with all of its candidates, and tttbench will draw one",
            board
        )))
    }

    /// An example of how the order of moves changes the player's answer, if it does.
    pub fn history_dependence(&self) -> Option<Message> {
        let Conflict { histories, answers } =
            self.log.order_conflicts.first().filter(|_| self.log.variation.is_none())?;
        let board = marked(&board_text(self.game, &self.state_after(&histories[0])));
        let [one, other] = [0, 1].map(|which| {
            let moves = self.query.root.history.iter().flatten().chain(&histories[which]).copied();
            let moves = moves_text(self.game, moves);
            match reply::write(self.game, &answers[which]) {
                nothing if nothing.is_empty() => format!("forfeited after {moves}"),
                answer => format!("said `{answer}` after {moves}"),
            }
        });
        Some(message!(
            "its answers depend on the order of moves: on the board {} it {one}, but {other}",
            board
        ))
    }

    pub fn not_exact(&self, why: Message) -> Error {
        Error::new(ErrorKind::NotExact, why).blaming(&self.factory.label)
    }
}

/// Refuses a player that is known to use random numbers or a clock.
pub fn require_predictable(factory: &PlayerFactory<AnyGame>) -> Result<()> {
    if !factory.is_unpredictable() {
        return Ok(());
    }
    let message = "its moves depend on random numbers or a clock and not on the position alone, so \
                   they can be sampled but not listed exactly";
    Err(Error::new(ErrorKind::NotExact, message).blaming(&factory.label))
}
