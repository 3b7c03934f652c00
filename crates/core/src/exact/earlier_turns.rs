//! Asks about a position outside a game, in a way that is fair to a player with state.
//!
//! Such a player starts afresh and is taken through its earlier turns of that game. That multiplies
//! the work, so a few practice games first show whether it is needed.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::any_game::AnyGame;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Move, Policy, Start};
use crate::players::{
    Ask, Fault, Forfeit, Lease, Memory, Need, Observation, Observed, PlayerFactory, Turn,
};
use crate::rng::Stream;

/// Each of the two tests of a player's memory ends after this many games, or this time.
const MAX_PRACTICE_GAMES: u64 = 24;
const PRACTICE_TIME: Duration = Duration::from_millis(500);
/// The turns of a player that answers this quickly are repeated even if they never seem to matter.
const QUICK_ANSWER: Duration = Duration::from_micros(500);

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
    let Some(observed) = factory.observed.as_deref().filter(|_| factory.ask != Ask::Once) else {
        return player.policy(turn);
    };
    let seat = turn.game.mover(&turn.view);
    player.get_ready(turn)?;
    if !observed.may_keep_state() {
        let answer = player.policy(turn);
        // That call may have been the first to change the player's state.
        if !observed.may_keep_state() {
            return answer;
        }
    }
    let mut practice = Practice { player, root, seat, like: turn };
    let memory = practice.memory(observed)?;
    match repeats_earlier_turns(factory, seat) {
        true => practice.after_earlier_turns(moves, memory),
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

/// Finds out now, and not at the first question, how the player's state matters in this seat.
pub fn test_memory(
    player: &mut Lease<AnyGame>,
    root: &Start<AnyGame>,
    seat: usize,
    like: &Turn<AnyGame>,
) -> Result<()> {
    let factory = player.factory();
    let Some(observed) = factory.observed.as_deref().filter(|_| factory.ask != Ask::Once) else {
        return Ok(());
    };
    player.get_ready(like)?;
    if observed.may_keep_state() {
        Practice { player, root, seat, like }.memory(observed)?;
    }
    Ok(())
}

struct Practice<'a, 'p> {
    player: &'a mut Lease<'p, AnyGame>,
    root: &'a Start<AnyGame>,
    seat: usize,
    /// Practice turns copy their game and control from this turn.
    like: &'a Turn<'a, AnyGame>,
}

/// A turn of a practice game: the position, the seed, and the answer unless the player failed.
type Played = (Start<AnyGame>, u32, Option<Policy>);

impl Practice<'_, '_> {
    fn after_earlier_turns(&mut self, moves: &[Move], memory: Memory) -> Result<Policy, Fault> {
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
        match self.player.policy(&turn) {
            Err(Fault::Forfeit(_)) if has_strayed && memory == Memory::OwnGamesOnly => {
                let message = "it keeps its own record of the game, and cannot be asked about a \
                               position that its own moves do not lead to; play a match instead";
                Err(Error::new(ErrorKind::NotExact, message).into())
            }
            answer => answer,
        }
    }

    fn memory(&mut self, observed: &Observed) -> Result<Memory> {
        if let Some(memory) = observed.memory(self.seat) {
            return Ok(memory);
        }
        let memory = self.test(observed)?;
        observed.set_memory(self.seat, memory);
        Ok(memory)
    }

    fn test(&mut self, observed: &Observed) -> Result<Memory> {
        let (began, mut quickest) = (Instant::now(), Duration::MAX);
        for number in 0..MAX_PRACTICE_GAMES {
            let game_began = Instant::now();
            let turns = self.play(number, true)?;
            quickest = quickest.min(game_began.elapsed() / turns.len().max(1) as u32);
            for (at, seed, in_game) in turns.iter().skip(1) {
                let mut alone = || unless_it_fails(self.ask(at, new_game_id(), *seed, None));
                let first = alone()?;
                if first != *in_game && alone()? == first && !observed.is_unrepeatable() {
                    return self.test_other_games(number + 1);
                }
            }
            if has_failed(&turns) || began.elapsed() > PRACTICE_TIME {
                break;
            }
        }
        Ok(if quickest < QUICK_ANSWER { Memory::Quick } else { Memory::Unproven })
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
        for ply in 0.. {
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

/// A fresh game id, far above those that commands give their own games.
fn new_game_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1 << 40);
    NEXT.fetch_add(1, Relaxed)
}
