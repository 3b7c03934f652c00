//! [`AnyGame`]: any two-player game of perfect information, behind one interface that is chosen at
//! run time.
//!
//! Commands, audits and reports are compiled once, against this interface. Anything with a hot loop
//! is a single call here, and is compiled with the game.

use std::any::Any;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::adapters::{self, AnySearch, BoardGame, Erased, TypedSearch, TypedSolver};
use super::handles::{AnyKey, AnyState};
use crate::control::Control;
use crate::error::Result;
use crate::game::rule_source::{Encoded, OwnRules};
use crate::game::{
    Game, Move, MoveSet, MoveWord, Outcome, PerfectInfo, Picture, Playout, Squares, Start, Status,
    Verdict,
};
use crate::notation::Notated;
use crate::notation::game_files::Rules;
use crate::players::{Builtin, BuiltinPlayers, GameLoop, Lease, PlayGame};
use crate::rng::{Rng, Stream};
use crate::search::Evaluate;
use crate::search::budget::Budget;
use crate::search::mcts::Mcts;
use crate::search::minimax::{self, Algorithm, Search};
use crate::search::montecarlo::{self, Trials};
use crate::search::solve::{Resources, Solve, Solver, Suite};
use crate::search::state_graph::{Choose, StateGraph};
use crate::search::textbook::Textbook;
use crate::search::threats::TacticalSuite;
use crate::search::tree_counter::{self, TreeCounts};

#[derive(Clone)]
pub struct AnyGame(Arc<dyn DynGame>);

impl AnyGame {
    /// This compiles the game's searches and players, so call it in the game's own crate.
    pub fn new(game: impl BoardGame) -> Self {
        Self(Arc::new(game))
    }

    /// Converts `score` from the view of the mover in `next` to the view of the mover in `state`.
    pub fn score_before(&self, state: &AnyState, next: &AnyState, score: i32) -> i32 {
        if self.keeps_turn(state, next) { score } else { -score }
    }
}

impl Erased for AnyGame {
    fn typed<G: BoardGame>(&self) -> &G {
        let game: &dyn Any = &*self.0;
        game.downcast_ref().expect("players and solvers are used with the game that made them")
    }
}

/// Writes the object-safe trait `DynGame`, its implementation for every typed game, and the methods
/// of `AnyGame` that call it. The methods are inherent, so that their users need not import the
/// traits.
///
/// A `fn` inside an `impl` is that trait's method of the typed game. A parameter after `@` is a
/// handle, and is passed on as the game's own state. The items in brackets complete the trait for
/// `AnyGame`. A `fn` at the end has a body, in which the first parameter is the typed game.
macro_rules! interface {
    (
        $(impl $trait:ident {
            $(fn $name:ident($(@$state:ident)? $(,)? $($arg:ident: $type:ty),*) -> $out:ty;)*
            [$($items:tt)*]
        })*
        $(
            $(#[$doc:meta])*
            fn $own:ident($game:ident $(, $own_arg:ident: $own_type:ty)* $(,)?) -> $own_out:ty
            $body:block
        )*
    ) => {
        // One lifetime serves all methods, though only some results borrow.
        #[allow(clippy::needless_lifetimes)]
        trait DynGame: Any + Send + Sync {
            $($(fn $name(&self $(, $state: &AnyState)? $(, $arg: $type)*) -> $out;)*)*
            $(fn $own<'a>(&'a self $(, $own_arg: $own_type)*) -> $own_out;)*
        }

        #[allow(clippy::needless_lifetimes)]
        impl<G: BoardGame> DynGame for G {
            $($(fn $name(&self $(, $state: &AnyState)? $(, $arg: $type)*) -> $out {
                <G as $trait>::$name(self $(, $state.get())? $(, $arg)*)
            })*)*
            $(fn $own<'a>(&'a self $(, $own_arg: $own_type)*) -> $own_out {
                let $game = self;
                $body
            })*
        }

        #[allow(clippy::needless_lifetimes)]
        impl AnyGame {
            $($(#[inline] pub fn $name(&self $(, $state: &AnyState)? $(, $arg: $type)*) -> $out {
                DynGame::$name(&*self.0 $(, $state)? $(, $arg)*)
            })*)*
            $($(#[$doc])* #[inline] pub fn $own<'a>(&'a self $(, $own_arg: $own_type)*) -> $own_out {
                DynGame::$own(&*self.0 $(, $own_arg)*)
            })*
        }

        $(impl $trait for AnyGame {
            $($items)*
            $(#[inline] fn $name(&self $(, $state: &AnyState)? $(, $arg: $type)*) -> $out {
                AnyGame::$name(self $(, $state)? $(, $arg)*)
            })*
        })*
    };
}

interface! {
    impl Game {
        fn title() -> &'static str;
        fn name() -> String;
        fn pass() -> Option<Move>;
        fn has_margin() -> bool;
        fn seat_name(seat: usize) -> &'static str;
        fn all_moves() -> MoveSet;
        fn max_plies() -> u64;
        fn move_word(mv: Move) -> MoveWord;
        fn move_name(mv: Move) -> String;
        fn move_named(moves: &MoveSet, name: &str) -> Option<Move>;
        fn status(@state) -> Status;
        fn legal(@state) -> MoveSet;
        fn forced_pass(@state) -> Option<Move>;
        [
            type State = AnyState;
            type View = AnyState;
            type Event = Move;

            fn start(&self, _: Rng) -> AnyState {
                self.initial()
            }
            fn view(&self, state: &AnyState, _: usize) -> AnyState {
                state.clone()
            }
            fn play(&self, state: &mut AnyState, mv: Move) -> Move {
                self.play(state, mv)
            }
            fn random_games(&self, start: &AnyState, draws: &[Stream], ended: impl FnMut(Playout)) {
                self.playouts(start, draws).into_iter().for_each(ended);
            }
        ]
    }

    impl PerfectInfo {
        fn sides_alternate() -> bool;
        fn perft_counts_ended_games() -> bool;
        fn quick_perft_depth() -> u32;
        fn max_positions() -> f64;
        fn final_score(outcome: Outcome, seat: usize) -> i32;
        fn has_grid() -> bool;
        fn refuse_to_list(@state) -> Result<()>;
        fn is_small() -> bool;
        fn can_repeat() -> bool;
        fn in_a_row() -> Option<usize>;
        fn only_exact_lines_win() -> bool;
        fn mover(@state) -> usize;
        fn picture(@state) -> Picture;
        fn cell(@state, mv: Move) -> Move;
        fn move_number(@state) -> Option<usize>;
        fn perft(@state, depth: u32) -> u64;
        [
            type Key = AnyKey;

            fn initial(&self) -> AnyState {
                self.initial()
            }
            fn key(&self, state: &AnyState) -> AnyKey {
                self.key(state)
            }
            fn symmetric_keys(&self, state: &AnyState) -> ArrayVec<AnyKey, 8> {
                self.symmetric_keys(state)
            }
            fn canonical_key(&self, state: &AnyState) -> AnyKey {
                self.canonical_key(state)
            }
            fn after(&self, state: &AnyState, mv: Move) -> AnyState {
                self.after(state, mv)
            }
        ]
    }

    impl Notated {
        fn file_rules() -> Option<Rules>;
        fn own_rules() -> Option<&OwnRules>;
        fn route(@state) -> Option<Vec<Move>>;
        fn encode(routes: &[Vec<Move>]) -> Option<Encoded>;
        fn has_discs() -> bool;
        fn board_names_mover() -> bool;
        fn records_scores() -> bool;
        fn other_marks() -> &'static [(char, usize)];
        fn winning_lines() -> &[Squares];
        fn may_complete_a_line(@state, seat: usize) -> MoveSet;
        fn flanks(line: Squares) -> Squares;
        fn winning_cells(picture: &Picture) -> Squares;
        fn why_illegal(@state, mv: Move) -> String;
        fn recorded_score(@state) -> Option<u32>;
        [
            fn state_from_cells(
                &self,
                cells: &[Option<usize>],
                mover: Option<usize>,
            ) -> Result<AnyState> {
                self.state_from_cells(cells, mover)
            }
            fn state_from_picture(&self, picture: &Picture, mover: Option<usize>) -> Result<AnyState> {
                self.state_from_picture(picture, mover)
            }
        ]
    }

    impl Solve {
        fn quick_empties() -> usize;
        fn bulk_empties() -> usize;
        fn nodes_per_millisecond() -> u64;
        fn scores_distance() -> bool;
        fn keeps_table_for_a_file() -> bool;
        fn suite() -> Option<Suite>;
        fn tactical_suite() -> Option<TacticalSuite>;
        fn book_value(@state) -> Option<Verdict>;
        fn refuse_if_hopeless(@state, resources: Resources) -> Result<()>;
        fn is_easy(@state, control: &Control) -> Result<bool>;
        [
            fn solver(&self, resources: Resources) -> Result<Box<dyn Solver<Self>>> {
                self.solver(resources)
            }
        ]
    }

    impl BuiltinPlayers {
        fn ladder() -> Vec<String>;
        fn reference_players() -> Vec<&'static str>;
        fn engine_protocols() -> &'static [&'static str];
        fn expert_advice(@state, ms: u64, control: &Control) -> Option<MoveSet>;
        fn expert_estimate(@state, ms: u64, control: &Control) -> Option<f64>;
        [
            fn builtins(&self) -> Vec<Builtin<Self>> {
                self.builtins()
            }
        ]
    }

    fn keeps_turn(game, state: &AnyState, next: &AnyState) -> bool {
        PerfectInfo::keeps_turn(game, state.get(), next.get())
    }
    fn initial(game) -> AnyState {
        AnyState::new(PerfectInfo::initial(game))
    }
    fn play(game, state: &mut AnyState, mv: Move) -> Move {
        Game::play(game, state.get_mut(), mv)
    }
    fn after(game, state: &AnyState, mv: Move) -> AnyState {
        AnyState::new(PerfectInfo::after(game, state.get(), mv))
    }
    fn key(game, state: &AnyState) -> AnyKey {
        AnyKey::new(PerfectInfo::key(game, state.get()))
    }
    fn symmetric_keys(game, state: &AnyState) -> ArrayVec<AnyKey, 8> {
        PerfectInfo::symmetric_keys(game, state.get()).into_iter().map(AnyKey::new).collect()
    }
    fn canonical_key(game, state: &AnyState) -> AnyKey {
        AnyKey::new(PerfectInfo::canonical_key(game, state.get()))
    }
    fn state_from_cells(game, cells: &[Option<usize>], mover: Option<usize>) -> Result<AnyState> {
        Notated::state_from_cells(game, cells, mover).map(AnyState::new)
    }
    fn state_from_picture(game, picture: &Picture, mover: Option<usize>) -> Result<AnyState> {
        Notated::state_from_picture(game, picture, mover).map(AnyState::new)
    }
    /// How a random game from `start` ends with each stream of draws.
    fn playouts(game, start: &AnyState, draws: &[Stream]) -> Vec<Playout> {
        let mut playouts = Vec::with_capacity(draws.len());
        game.random_games(start.get(), draws, |ended| playouts.push(ended));
        playouts
    }

    /// What a position is worth to its mover, by the game's evaluation.
    fn evaluate(game, state: &AnyState) -> i32 {
        Evaluate::evaluate(game, state.get(), game.accumulator(state.get()))
    }
    /// Evaluates the position after `mv`, updating the accumulator as a search does.
    fn evaluate_after(game, state: &AnyState, mv: Move) -> i32 {
        let state = state.get();
        let terms = game.accumulator_after(state, game.accumulator(state), mv);
        Evaluate::evaluate(game, &PerfectInfo::after(game, state, mv), terms)
    }
    fn default_depth(game) -> u32 {
        Evaluate::default_depth(game)
    }
    fn urgent_move(game, state: &AnyState) -> Option<Move> {
        Evaluate::urgent_move(game, state.get())
    }
    /// See [`Search::new`] and [`Search::fastest`].
    fn search(game, algorithm: Algorithm, table_bytes: Option<u64>, fastest: bool)
        -> Box<dyn AnySearch + 'a>
    {
        Box::new(TypedSearch(game, Search::new(algorithm, table_bytes).fastest(fastest)))
    }
    /// See [`minimax::deepen`].
    fn deepen(game, state: &AnyState, budget: Budget, fastest: bool, control: &Control)
        -> Result<(MoveSet, u32)>
    {
        minimax::deepen(game, state.get(), budget, fastest, control)
    }
    /// See [`montecarlo::trials`].
    fn trials(game, state: &AnyState, budget: Budget, rng: &mut Rng, control: &Control)
        -> Result<Vec<Trials>>
    {
        montecarlo::trials(game, state.get(), budget, rng, control)
    }
    /// See [`Mcts::search`].
    fn tree_search(
        game, tree: &mut Mcts, state: &AnyState, budget: Budget, rng: &mut Rng, control: &Control,
    ) -> Result<u64> {
        tree.search(game, state.get(), budget, rng, control)
    }

    fn solver(game, resources: Resources) -> Result<Box<dyn Solver<AnyGame>>> {
        Ok(Box::new(TypedSolver::<G>(Solve::solver(game, resources)?)))
    }
    fn textbook_solver(game, search: Textbook, memory: u64) -> Result<Box<dyn Solver<AnyGame>>> {
        Ok(Box::new(TypedSolver(search.solver(game, memory)?)))
    }
    fn count_tree(game, root: &AnyState, control: &Control) -> Result<TreeCounts> {
        tree_counter::count(game, root.get(), control)
    }
    /// The positions that follow `start` by the chosen moves, or by any moves.
    fn graph(
        game, start: &Start<AnyGame>, choose: Option<&mut Choose<AnyGame>>, control: &Control,
    ) -> Result<StateGraph<AnyGame>> {
        let (state, history) = (start.state.get::<G::State>().clone(), start.history.clone());
        let start = Start { state, history };
        let graph = match choose {
            None => StateGraph::following(game, &start, control),
            Some(choose) => StateGraph::explore(game, &start, control, &mut |state, history| {
                choose(&AnyState::new(state.clone()), history)
            }),
        };
        Ok(graph?.convert(AnyState::new, AnyState::get))
    }

    fn builtins(game) -> Vec<Builtin<AnyGame>> {
        BuiltinPlayers::builtins(game).into_iter().map(adapters::builtin).collect()
    }
    /// A quick way to play games between these players, if they are all built in.
    fn builtin_games(game, rules: &'a GameLoop, players: &'a mut [Lease<AnyGame>])
        -> Option<PlayGame<'a, AnyGame>>
    {
        adapters::builtin_games(game, rules, players)
    }
}
