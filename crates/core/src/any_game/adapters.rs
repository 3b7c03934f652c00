//! A game's own players, solvers and searches, behind a game whose states are handles.

use std::any::Any;
use std::time::Duration;

use super::handles::AnyState;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Drawn, Move, MoveSet, PerfectInfo, Policy, Verdict};
use crate::notation::Notated;
use crate::players::{
    Builtin, BuiltinPlayers, Explanation, Fault, GameLoop, Lease, PlayGame, Player, PlayerFactory,
    Turn,
};
use crate::search::Evaluate;
use crate::search::budget::Meter;
use crate::search::minimax::{Estimates, Search};
use crate::search::solve::{Aim, Solution, Solve, Solver};

/// The traits that a two-player game of perfect information implements. Most of their methods have
/// defaults.
pub trait BoardGame: Notated + Evaluate + Solve + BuiltinPlayers {}

impl<G: Notated + Evaluate + Solve + BuiltinPlayers> BoardGame for G {}

/// A game that stands for another, whose type is known only at run time.
pub(super) trait Erased: PerfectInfo<State = AnyState> {
    fn typed<G: BoardGame>(&self) -> &G;
}

pub(super) fn builtin<A: Erased, G: BoardGame>(own: Builtin<G>) -> Builtin<A> {
    Builtin::new(own.names, own.summary, move |game: &A, options| {
        let factory = (own.build)(game.typed(), options)?;
        Ok(PlayerFactory::map(factory, TypedPlayer::<G>))
    })
}

/// `None` unless every player is built in. Built-in players look only at the position, so they are
/// given no history.
pub(super) fn builtin_games<'a, A: Erased, G: BoardGame>(
    game: &'a G,
    rules: &'a GameLoop,
    players: &'a mut [Lease<A>],
) -> Option<PlayGame<'a, A>> {
    let typed = players.iter_mut().map(|lease| {
        let player: &mut dyn Any = lease.player();
        player.downcast_mut::<TypedPlayer<G>>().map(|typed| &mut *typed.0)
    });
    let mut typed = typed.collect::<Option<Vec<_>>>()?;
    Some(Box::new(move |game_id, start, log| {
        let ask = |player: usize, turn: &Turn<G>, draw| {
            Some(match game.forced_pass(&turn.view) {
                Some(pass) => Ok(Drawn::of(&MoveSet::only(pass), draw)),
                None => typed[player].choose(turn, draw),
            })
        };
        let mut state = start.get::<G::State>().clone();
        rules.play(game, game_id, &mut state, &mut None, ask, log).map(drop)
    }))
}

struct TypedPlayer<G: BoardGame>(Box<dyn Player<G>>);

fn typed<'a, A: Erased, G: BoardGame>(turn: &Turn<'a, A>) -> Turn<'a, G> {
    let Turn { game, ref view, control, history, game_id, seed, need, clock } = *turn;
    let (game, view) = (game.typed(), view.get::<G::State>().clone());
    Turn { game, view, control, history, game_id, seed, need, clock }
}

impl<A: Erased, G: BoardGame> Player<A> for TypedPlayer<G> {
    fn policy(&mut self, turn: &Turn<A>) -> Result<Policy, Fault> {
        self.0.policy(&typed(turn))
    }

    fn explain(&mut self, turn: &Turn<A>) -> Result<Explanation, Fault> {
        self.0.explain(&typed(turn))
    }

    fn time_taken(&self) -> Option<Duration> {
        self.0.time_taken()
    }

    fn get_ready(&mut self, turn: &Turn<A>) -> Result<()> {
        self.0.get_ready(&typed(turn))
    }
}

pub(super) struct TypedSolver<G: BoardGame>(pub Box<dyn Solver<G>>);

impl<A: Erased, G: BoardGame> Solver<A> for TypedSolver<G> {
    fn solve(
        &mut self,
        game: &A,
        state: &AnyState,
        aim: Aim,
        control: &Control,
    ) -> Result<Solution> {
        self.0.solve(game.typed(), state.get(), aim, control)
    }

    fn value(&mut self, game: &A, state: &AnyState, control: &Control) -> Result<Verdict> {
        self.0.value(game.typed(), state.get(), control)
    }

    fn reaches(
        &mut self,
        game: &A,
        state: &AnyState,
        least: Verdict,
        control: &Control,
    ) -> Result<bool> {
        self.0.reaches(game.typed(), state.get(), least, control)
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn size_table_afresh(&mut self) {
        self.0.size_table_afresh();
    }

    fn stop_at(&mut self, nodes: u64) {
        self.0.stop_at(nodes);
    }
}

/// A [`Search`] with the game's own evaluation.
pub trait AnySearch: Send {
    /// Every move with the best value `depth` plies ahead.
    fn best_moves(&mut self, state: &AnyState, depth: u32, control: &Control) -> Result<MoveSet>;
    /// The value of every move `depth` plies ahead.
    fn values(
        &mut self,
        state: &AnyState,
        depth: u32,
        control: &Control,
    ) -> Result<Vec<(Move, i32)>>;
    fn nodes(&self) -> u64;
    /// Once the meter is spent, every search ends as if it had been interrupted.
    fn limit(&mut self, meter: Meter);
}

pub(super) struct TypedSearch<'a, G: BoardGame>(pub &'a G, pub Search<G, Estimates>);

impl<G: BoardGame> AnySearch for TypedSearch<'_, G> {
    fn best_moves(&mut self, state: &AnyState, depth: u32, control: &Control) -> Result<MoveSet> {
        self.1.best_moves(self.0, state.get(), depth, control)
    }

    fn values(
        &mut self,
        state: &AnyState,
        depth: u32,
        control: &Control,
    ) -> Result<Vec<(Move, i32)>> {
        self.1.values(self.0, state.get(), depth, control)
    }

    fn nodes(&self) -> u64 {
        self.1.nodes()
    }

    fn limit(&mut self, meter: Meter) {
        self.1.meter = meter;
    }
}
