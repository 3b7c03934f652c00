//! Asking a player about positions outside a match.
//!
//! A user's own player may remember earlier requests. So before each question it is taken through
//! its earlier turns of that game, as far as the [`RepeatBudget`] allows.

use std::time::{Duration, Instant};

use super::answer_log::{AnswerLog, Answers, Conflict};
use super::earlier_turns::{self, repeats_earlier_turns};
use super::repeat_budget::RepeatBudget;
use crate::any_game::{AnyGame, AnyState};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, MoveSet, Policy, Start};
use crate::notation::{board_text, moves_text};
use crate::players::{Ask, Fault, Forfeit, Kind, Lease, Need, PlayerFactory, Turn, reply};
use crate::rng::Stream;
use crate::text::counted;
use crate::text::marks::shown;

/// A player that forfeits this many questions before it has answered one is asked no more.
pub const HOPELESS: usize = 3;
/// A player whose forfeits have taken this long is asked no more: thousands of timeouts would take
/// hours.
pub const MAX_WAITING: Duration = Duration::from_secs(60);

/// Asks one player, and logs its answers. Every history here is the moves from `start`.
pub struct PolicyProbe<'a> {
    pub game: &'a AnyGame,
    pub factory: &'a PlayerFactory<AnyGame>,
    pub control: &'a Control,
    pub start: Start<AnyGame>,
    pub questions: u64,
    pub forfeits: Vec<Forfeit>,
    pub log: AnswerLog,
    pub budget: RepeatBudget,
    player: Lease<'a, AnyGame>,
    first_asked: Option<Vec<Move>>,
    /// The history of the last question, which the next one may continue.
    last_asked: Option<Vec<Move>>,
    game_id: u64,
    waited: Duration,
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
            start,
            questions: 0,
            forfeits: Vec::new(),
            log: AnswerLog::new(),
            budget,
            player: factory.lease()?,
            first_asked: None,
            last_asked: None,
            game_id: 0,
            waited: Duration::ZERO,
        })
    }

    /// Whether the player's answers may depend on more than the position, for all that is known.
    pub fn needs_checks(&self) -> bool {
        self.factory.kind == Kind::External && self.factory.ask != Ask::Once
    }

    /// Whether one history of a position stands for all, since the player has seen none of them.
    pub fn is_blind_to_history(&self) -> bool {
        self.factory.is_blind_to_history() && self.log.order_conflicts.is_empty()
    }

    /// The player's answer in a position. A user's own player is asked only if it has given none
    /// there.
    pub fn in_position(&mut self, state: &AnyState, history: &[Move]) -> Result<Policy> {
        if self.factory.kind != Kind::External {
            return self.ask(state, &[], None);
        }
        match self.log.at(&self.game.key(state)) {
            Some(answers) => Ok(answers.first().clone()),
            None => self.ask_in_game(history, false),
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
        self.ask_in_game(history, false)
    }

    /// Asks again about a position that the player has answered, unless that would take too long.
    /// Returns whether it asked.
    pub fn repeat(&mut self, history: &[Move]) -> Result<bool> {
        let is_allowed = self.may_repeat(history);
        if is_allowed {
            self.ask_in_game(history, true)?;
        }
        Ok(is_allowed)
    }

    /// As [`Self::repeat`], without the earlier turns of the game.
    pub fn repeat_alone(&mut self, history: &[Move]) -> Result<bool> {
        let is_allowed = self.may_repeat(history);
        if is_allowed {
            self.ask_and_log(history, true)?;
        }
        Ok(is_allowed)
    }

    /// Goes on with a second process. Some programs draw their random numbers once, when they
    /// start, and Python orders its sets anew in each process.
    pub fn change_process(&mut self) {
        self.player.player().change_process();
        self.last_asked = None;
        self.budget.begin_stage(RepeatBudget::FOR_A_CHECK);
    }

    pub fn state_after(&self, history: &[Move]) -> AnyState {
        let mut state = self.start.state.clone();
        history.iter().for_each(|&mv| _ = self.game.play(&mut state, mv));
        state
    }

    fn may_repeat(&mut self, history: &[Move]) -> bool {
        let answers = self.log.at(&self.game.key(&self.state_after(history)));
        answers.is_some_and(|answers| !answers.has_forfeit() && self.budget.allows(answers.time))
    }

    fn ask_in_game(&mut self, history: &[Move], is_repeat: bool) -> Result<Policy> {
        let is_done_anyway =
            || repeats_earlier_turns(self.factory, self.game.mover(&self.state_after(history)));
        if self.needs_checks() && !self.continues_game(history) && !is_done_anyway() {
            for earlier in self.earlier_turns(history) {
                self.repeat_alone(&history[..earlier])?;
            }
        }
        self.ask_and_log(history, is_repeat)
    }

    fn continues_game(&self, history: &[Move]) -> bool {
        let last = self.last_asked.as_deref().filter(|last| history.starts_with(last));
        last.is_some_and(|last| self.earlier_turns(history).last() == Some(&last.len()))
    }

    /// The plies at which the side that is to move after `history` has moved before.
    fn earlier_turns(&self, history: &[Move]) -> Vec<usize> {
        let (mut state, mut movers) = (self.start.state.clone(), Vec::new());
        for &mv in history {
            movers.push(self.game.mover(&state));
            self.game.play(&mut state, mv);
        }
        let seat = self.game.mover(&state);
        (0..history.len()).filter(|&ply| movers[ply] == seat).collect()
    }

    fn ask_and_log(&mut self, history: &[Move], is_repeat: bool) -> Result<Policy> {
        let state = self.state_after(history);
        let told = self.start.history.as_ref().map(|opening| [opening, history].concat());
        self.game_id += u64::from(!self.continues_game(history));
        self.last_asked = Some(history.to_vec());

        let began = Instant::now();
        let ready = self.player.get_ready(&self.turn(&state, told.as_deref()));
        ready.map_err(|error| error.blaming(&self.factory.label))?;
        let starting = began.elapsed();
        let policy = self.ask(&state, history, told.as_deref())?;
        let time = began.elapsed() - starting;

        let key = self.game.key(&state);
        if policy.moves().is_empty() && self.log.at(&key).is_some_and(Answers::has_forfeit) {
            // Forfeits are counted by position.
            self.forfeits.pop();
        }
        self.log.record(key, history, &policy, time);
        let is_opening = self.first_asked.get_or_insert_with(|| history.to_vec()) == history;
        self.budget.charge(time, is_repeat, is_opening);
        self.control.check_memory(self.log.bytes(), "the player's answers")?;
        if !self.forfeits.is_empty() {
            // Restarting the player is part of what a forfeit costs.
            self.waited += starting + if policy.moves().is_empty() { time } else { Duration::ZERO };
        }
        let never_answered = self.forfeits.len() == HOPELESS && self.questions == HOPELESS as u64;
        if never_answered || self.has_given_up() {
            let forfeits = counted(self.forfeits.len() as u64, "forfeit");
            self.require_no_forfeit().map_err(|e| e.within(format!("gave up after {forfeits}")))?;
        }
        Ok(policy)
    }

    /// Asks with a seed not used before. A forfeit is noted, and comes back as an empty policy.
    fn ask(&mut self, state: &AnyState, moves: &[Move], told: Option<&[Move]>) -> Result<Policy> {
        self.control.proceed()?;
        let turn = self.turn(state, told);
        let policy = match earlier_turns::ask_after(&mut self.player, &self.start, moves, &turn) {
            Ok(policy) => policy,
            Err(Fault::Error(error)) => return Err(error.blaming(&self.factory.label)),
            Err(Fault::Forfeit(forfeit)) => {
                self.forfeits.push(*forfeit);
                MoveSet::EMPTY.into()
            }
        };
        self.questions += 1;
        Ok(policy)
    }

    fn turn<'t>(&self, state: &AnyState, history: Option<&'t [Move]>) -> Turn<'t, AnyGame>
    where
        'a: 't,
    {
        let Self { game, control, game_id, .. } = *self;
        let (seed, need) = (Stream(0).draw(self.questions), Need::Odds);
        Turn { game_id, seed, need, ..Turn::new(game, state.clone(), history, control) }
    }

    /// Whether the player's forfeits have taken so long that it is asked no more.
    pub fn has_given_up(&self) -> bool {
        self.waited > MAX_WAITING
    }

    pub fn require_no_forfeit(&self) -> Result<()> {
        let Some(forfeit) = self.forfeits.first() else { return Ok(()) };
        Err(Error::new(ErrorKind::Bot, &forfeit.detail).blaming(&self.factory.label))
    }

    /// Refuses a player that has forfeited, or has given two answers after the same moves.
    pub fn require_steady(&self) -> Result<()> {
        self.require_no_forfeit()?;
        let Some(Conflict { histories, answers }) = &self.log.variation else {
            return require_predictable(self.factory);
        };
        let board = shown(&board_text(self.game, &self.state_after(&histories[0]))).into_owned();
        let [first, again] = answers.each_ref().map(|policy| reply::write(self.game, policy));
        Err(self.not_exact(format!(
            "its answers vary, so it has no exact odds: on the board {board} it said `{first}`, and \
             later `{again}`. Let it reply with all of its candidates, and tttbench will draw one"
        )))
    }

    /// An example of how the order of moves changes the player's answer, if it does.
    pub fn history_dependence(&self) -> Option<String> {
        let Conflict { histories, answers } =
            self.log.order_conflicts.first().filter(|_| self.log.variation.is_none())?;
        let board = shown(&board_text(self.game, &self.state_after(&histories[0]))).into_owned();
        let [one, other] = [0, 1].map(|which| {
            let moves = self.start.history.iter().flatten().chain(&histories[which]).copied();
            let moves = moves_text(self.game, moves);
            match reply::write(self.game, &answers[which]) {
                nothing if nothing.is_empty() => format!("forfeited after {moves}"),
                answer => format!("said `{answer}` after {moves}"),
            }
        });
        Some(format!(
            "its answers depend on the order of moves: on the board {board} it {one}, but {other}"
        ))
    }

    pub fn not_exact(&self, why: String) -> Error {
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
