//! Asks about a position outside a game, in a way that is fair to a player with state.
//!
//! Such a player starts afresh and is taken through its earlier turns of that game. That multiplies
//! the work, so a few practice games first show whether it is needed. A watched player practises
//! as soon as it may have state, and a program only once it has forfeited.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::any_game::AnyGame;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{MAX_PLIES, Move, Policy, Start};
use crate::players::{
    Ask, Declared, Fault, Forfeit, Lease, Memory, Need, Observation, Observed, PlayerFactory, Turn,
};
use crate::rng::Stream;

/// Each of the two tests of a player's memory ends after this many games, or this time.
const MAX_PRACTICE_GAMES: u64 = 24;
const PRACTICE_TIME: Duration = Duration::from_millis(500);
/// The turns of a player that answers this quickly are repeated even if they never seem to matter.
const QUICK_ANSWER: Duration = Duration::from_micros(500);
/// How often a program must answer otherwise without its earlier turns, before chance is ruled out.
const CONFIRMATIONS: usize = 8;

/// The player's answer to `turn`. Its game began at `root` if the turn's history passes through
/// there, and otherwise at the start. Without a history it is asked in a fresh state.
pub fn ask_fairly(
    player: &mut Lease<AnyGame>,
    root: &Start<AnyGame>,
    turn: &Turn<AnyGame>,
) -> Result<Policy, Fault> {
    let Some(history) = turn.history.filter(|_| player.factory().observed.is_some()) else {
        return player.policy(turn);
    };
    match root.history.as_ref().and_then(|opening| history.strip_prefix(&opening[..])) {
        Some(moves) => ask_after(player, root, moves, turn),
        None => ask_after(player, &Start::initial(turn.game), history, turn),
    }
}

/// As [`ask_fairly`], for a turn that `moves` lead to from `root`, which may be a bare board.
pub(super) fn ask_after(
    player: &mut Lease<AnyGame>,
    root: &Start<AnyGame>,
    moves: &[Move],
    turn: &Turn<AnyGame>,
) -> Result<Policy, Fault> {
    let factory = player.factory();
    let Some(mut practice) = Practice::new(player, root, turn.game.mover(&turn.view), turn) else {
        return player.policy(turn);
    };
    practice.player.get_ready(turn)?;
    if practice.is_watched() && !factory.needs_earlier_turns() && !factory.may_keep_state() {
        let answer = practice.player.policy(turn);
        // That call may have been the first to change the player's state.
        if !factory.may_keep_state() {
            return answer;
        }
    }
    if practice.is_watched() {
        practice.test_once()?;
    }
    match repeats_earlier_turns(factory, practice.seat) {
        true => practice.after_earlier_turns(moves),
        false => player.policy(turn),
    }
}

/// Whether [`ask_fairly`] takes the player through its earlier turns, as things stand.
pub fn repeats_earlier_turns(factory: &PlayerFactory<AnyGame>, seat: usize) -> bool {
    factory.observed.as_ref().is_some_and(|observed| match observed.memory(seat) {
        None | Some(Memory::Unproven) => false,
        Some(Memory::Quick) => observed.has(Observation::State),
        Some(Memory::Matters | Memory::OwnGamesOnly) => true,
    })
}

/// Runs `work`, and runs it again whenever it has found that a player must be asked in another way.
/// The answers that such a player gave until then do not count.
pub fn until_asked_fairly<T>(
    players: &[&PlayerFactory<AnyGame>],
    mut work: impl FnMut() -> Result<T>,
) -> Result<T> {
    let findings = || players.iter().flat_map(|it| &it.observed).map(|it| it.late_findings()).sum();
    loop {
        let (before, result): (u32, _) = (findings(), work());
        if findings() == before {
            return result;
        }
    }
}

/// Tests of how a player's earlier turns in one seat bear on its answers.
pub(super) struct Practice<'a, 'p> {
    player: &'a mut Lease<'p, AnyGame>,
    observed: &'p Observed,
    root: &'a Start<AnyGame>,
    seat: usize,
    /// Practice turns copy their game and control from this turn.
    like: &'a Turn<'a, AnyGame>,
}

/// A turn of a practice game: the position, the seed, and the answer unless the player failed.
type Played = (Start<AnyGame>, u32, Option<Policy>);

impl<'a, 'p> Practice<'a, 'p> {
    /// `None` for a player that is taken to go by the position alone.
    pub fn new(
        player: &'a mut Lease<'p, AnyGame>,
        root: &'a Start<AnyGame>,
        seat: usize,
        like: &'a Turn<'a, AnyGame>,
    ) -> Option<Self> {
        let factory = player.factory();
        let observed = factory.observed.as_deref().filter(|_| factory.ask != Ask::Once)?;
        Some(Self { player, observed, root, seat, like })
    }

    /// Tests a watched player now, and not at its first question.
    pub fn test_beforehand(&mut self) -> Result<()> {
        if !self.is_watched() {
            return Ok(());
        }
        self.player.get_ready(self.like)?;
        if self.player.factory().may_keep_state() { self.test_once() } else { Ok(()) }
    }

    /// A program may have forfeited because it keeps its own board. That is an error here, so that
    /// [`until_asked_fairly`] starts again.
    pub fn test_after_forfeit(&mut self) -> Result<()> {
        if self.is_watched() || self.observed.memory(self.seat).is_some() {
            return Ok(());
        }
        match self.test()? {
            Memory::Quick | Memory::Unproven => {
                self.observed.set_memory(self.seat, Memory::Unproven)
            }
            memory => return Err(self.found_late(memory)),
        }
        Ok(())
    }

    /// For a player that was too slow to be taken through its earlier turns: whether they change
    /// its answer after `moves`. If they do, that is an error as in [`Self::test_after_forfeit`].
    pub fn test_line(&mut self, moves: &[Move]) -> Result<()> {
        let (game, mut at, mut turns) = (self.like.game, self.root.clone(), Vec::new());
        for mv in moves.iter().map(Some).chain([None]) {
            let is_own = game.mover(&at.state) == self.seat;
            turns.extend(is_own.then(|| (at.clone(), self.like.seed, None)));
            mv.inspect(|&&mv| at.play(game, mv));
        }
        match self.are_needed(&turns)? {
            true => Err(self.found_late(Memory::Matters)),
            false => Ok(()),
        }
    }

    fn is_watched(&self) -> bool {
        self.player.factory().capabilities.keeps_state == Declared::Watched
    }

    fn found_late(&self, memory: Memory) -> Error {
        self.observed.find_late(memory);
        Error::new(ErrorKind::NotExact, "its answers depend on its earlier turns of the game")
    }

    fn after_earlier_turns(&mut self, moves: &[Move]) -> Result<Policy, Fault> {
        let (game, game_id) = (self.like.game, new_game_id());
        let (mut at, mut has_strayed) = (self.root.clone(), false);
        for (ply, &mv) in moves.iter().enumerate() {
            if game.mover(&at.state) == self.seat {
                let seed = Stream(self.like.seed.into()).draw(ply as u64);
                match self.ask(&at, game_id, seed, (!has_strayed).then_some(mv)) {
                    Ok(policy) => has_strayed |= !policy.moves().contains(mv),
                    // A timeout ends the player's process, and its state with it.
                    Err(Fault::Forfeit(late)) if late.reason == Forfeit::TIMEOUT => {
                        return Err(Fault::Forfeit(late));
                    }
                    Err(Fault::Forfeit(_)) => has_strayed = true,
                    Err(error) => return Err(error),
                }
            }
            at.play(game, mv);
        }
        let turn = Turn { game_id, ..self.like.clone() };
        let needs_own_games = self.observed.memory(self.seat) == Some(Memory::OwnGamesOnly);
        match self.player.policy(&turn) {
            Err(Fault::Forfeit(_)) if has_strayed && needs_own_games => {
                let message = "it keeps its own record of the game, and cannot be asked about a \
                               position that its own moves do not lead to; play a match instead";
                Err(Error::new(ErrorKind::NotExact, message).into())
            }
            // On a large board, a few practice games seldom make a program's own board fail.
            Err(Fault::Forfeit(forfeit))
                if has_strayed && !self.is_watched() && forfeit.reason != Forfeit::TIMEOUT =>
            {
                Err(self.found_late(Memory::OwnGamesOnly).into())
            }
            answer => answer,
        }
    }

    fn test_once(&mut self) -> Result<()> {
        if self.observed.memory(self.seat).is_none() {
            self.observed.set_memory(self.seat, self.test()?);
        }
        Ok(())
    }

    fn test(&mut self) -> Result<Memory> {
        let (began, mut quickest) = (Instant::now(), Duration::MAX);
        for number in 0..MAX_PRACTICE_GAMES {
            let game_began = Instant::now();
            let turns = self.play(number, true)?;
            quickest = quickest.min(game_began.elapsed() / turns.len().max(1) as u32);
            for (turn, (at, seed, in_game)) in turns.iter().enumerate().skip(1) {
                let mut alone = || unless_it_fails(self.ask(at, new_game_id(), *seed, None));
                let first = alone()?;
                // Only a watched player's random numbers are known to follow the seed.
                if first != *in_game
                    && alone()? == first
                    && !self.observed.is_unrepeatable()
                    && (self.is_watched() || self.are_needed(&turns[..=turn])?)
                {
                    return self.test_other_games(number + 1);
                }
            }
            if has_failed(&turns) || began.elapsed() > PRACTICE_TIME {
                break;
            }
        }
        Ok(if quickest < QUICK_ANSWER { Memory::Quick } else { Memory::Unproven })
    }

    /// Whether the last of `turns` always gets one answer after the others, and never gets it alone.
    fn are_needed(&mut self, turns: &[Played]) -> Result<bool> {
        let mut last_answer = |turns: &[Played]| {
            let game_id = new_game_id();
            let mut ask =
                |(at, seed, _): &Played| unless_it_fails(self.ask(at, game_id, *seed, None));
            turns.iter().try_fold(None, |_, turn| ask(turn))
        };
        let mut first = None;
        for _ in 0..CONFIRMATIONS {
            let Some(in_game) = last_answer(turns)? else { return Ok(false) };
            if *first.get_or_insert(in_game.clone()) != in_game
                || last_answer(&turns[turns.len() - 1..])? == Some(in_game)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For a player whose state matters: whether it copes when other moves than its own are played.
    fn test_other_games(&mut self, first_number: u64) -> Result<Memory> {
        let began = Instant::now();
        for number in first_number..first_number + MAX_PRACTICE_GAMES {
            if has_failed(&self.play(number, false)?) {
                // A player that fails in its own games too simply has a bug.
                let is_sound = !has_failed(&self.play(number, true)?);
                return Ok(if is_sound { Memory::OwnGamesOnly } else { Memory::Matters });
            } else if number > first_number && began.elapsed() > PRACTICE_TIME {
                break;
            }
        }
        Ok(Memory::Matters)
    }

    /// A game against random moves. The player's answers are either played, or ignored.
    fn play(&mut self, number: u64, follows_player: bool) -> Result<Vec<Played>> {
        let (game, game_id, draws) = (self.like.game, new_game_id(), Stream(number));
        let (mut at, mut turns) = (self.root.clone(), Vec::new());
        for ply in 0..MAX_PLIES {
            let mut moves = Policy::from(game.legal(&at.state));
            if game.mover(&at.state) == self.seat && !moves.moves().is_empty() {
                let seed = draws.branch(0).draw(ply);
                let answer = unless_it_fails(self.ask(&at, game_id, seed, None))?;
                turns.push((at.clone(), seed, answer.clone()));
                let Some(policy) = answer else { break };
                moves = if follows_player { policy } else { moves };
            }
            let Some(mv) = moves.pick(draws.draw(ply)) else { break };
            at.play(game, mv);
        }
        Ok(turns)
    }

    fn ask(
        &mut self,
        at: &Start<AnyGame>,
        game_id: u64,
        seed: u32,
        led_to: Option<Move>,
    ) -> Result<Policy, Fault> {
        self.like.control.proceed()?;
        let (view, history, need) =
            (at.state.clone(), at.history.as_deref(), Need::Practice(led_to));
        self.player.policy(&Turn { view, history, game_id, seed, need, ..self.like.clone() })
    }
}

fn has_failed(turns: &[Played]) -> bool {
    turns.last().is_some_and(|(.., answer)| answer.is_none())
}

fn unless_it_fails(answer: Result<Policy, Fault>) -> Result<Option<Policy>> {
    match answer {
        Ok(policy) => Ok(Some(policy)),
        Err(Fault::Forfeit(_)) => Ok(None),
        Err(Fault::Error(error)) => Err(error),
    }
}

/// A fresh game id, far above those that commands give their own games. It fits 31 bits.
fn new_game_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1 << 30);
    NEXT.fetch_add(1, Relaxed)
}
