//! The speed of the boards, matches and searches on this machine.

use std::time::{Duration, Instant};

use serde::Serialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::rng::Stream;
use tttbench_core::search::budget::{Budget, DEFAULT_PLAYOUTS};
use tttbench_core::search::mcts::Mcts;
use tttbench_core::search::minimax::{Algorithm, PLAYER_TABLE_BYTES};

use super::Header;
use super::matches::{MatchOptions, run_match};
use crate::catalog::{GameSpec, Representation};
use crate::task::GameTask;

const PLAYOUTS: Budget = Budget::Steps(DEFAULT_PLAYOUTS);

#[derive(Serialize)]
pub struct Bench {
    #[serde(flatten)]
    pub header: Header,
    /// On one thread.
    pub boards: Vec<BoardSpeeds>,
    /// Random games, as `match` plays them when no board is named.
    pub matches: Vec<MatchSpeed>,
}

#[derive(Serialize)]
pub struct BoardSpeeds {
    pub board: &'static str,
    pub speeds: Vec<Speed>,
}

#[derive(Serialize)]
pub struct Speed {
    pub work: &'static str,
    pub unit: &'static str,
    pub per_second: u64,
}

#[derive(Serialize)]
pub struct MatchSpeed {
    pub threads: usize,
    pub games_per_second: u64,
}

/// Spends about `time` on each figure. Without a `board`, every one that the game has is timed.
pub fn bench(
    game: GameSpec,
    board: Option<Representation>,
    time: Duration,
    control: &Control,
) -> Result<Bench> {
    let kinds = match (board, &game.representations()[..]) {
        (None, all @ [_, ..]) => all.iter().copied().map(Some).collect(),
        _ => vec![board],
    };
    let timer = Timer { time, control };
    let boards = kinds.into_iter().map(|kind| {
        let searches = game.run_on(kind, &timer, control)?;
        let games =
            Speed { work: "random", unit: "games", per_second: timer.games(game, kind, 1)? };
        let speeds = [games].into_iter().chain(searches).collect();
        Ok(BoardSpeeds { board: kind.map_or("bits", |kind| kind.0), speeds })
    });
    let boards = boards.collect::<Result<_>>()?;
    let thread_counts = [1].into_iter().chain(Some(control.threads()).filter(|&all| all > 1));
    let matches = thread_counts.map(|threads| {
        Ok(MatchSpeed { threads, games_per_second: timer.games(game, None, threads)? })
    });
    let matches = matches.collect::<Result<_>>()?;
    Ok(Bench { header: Header::new("bench", game), boards, matches })
}

struct Timer<'a> {
    time: Duration,
    control: &'a Control,
}

impl Timer<'_> {
    /// Repeats `work`, which returns how much it did, and gives the amount per second.
    fn rate(&self, mut work: impl FnMut() -> Result<u64>) -> Result<u64> {
        let (began, mut done) = (Instant::now(), 0);
        while done == 0 || began.elapsed() < self.time {
            self.control.proceed()?;
            done += work()?;
        }
        Ok((done as f64 / began.elapsed().as_secs_f64()) as u64)
    }

    /// Plays ever longer matches, until one takes far longer than setting it up.
    fn games(&self, game: GameSpec, board: Option<Representation>, threads: usize) -> Result<u64> {
        let control = Control::new(Some(threads), Some(self.control.memory()), |_| {});
        let mut run = MatchOptions {
            game,
            board,
            players: vec!["random".parse()?; 2],
            seed: Some(0),
            ..MatchOptions::default()
        };
        let (mut rounds, mut setup) = (1, Duration::MAX);
        loop {
            self.control.proceed()?;
            run.rounds = Some(rounds);
            let began = Instant::now();
            run_match(&run, &Default::default(), &control)?;
            let took = began.elapsed();
            setup = setup.min(took);
            if took > (self.time / 2).max(setup * 8) {
                return Ok((2.0 * rounds as f64 / (took - setup).as_secs_f64()) as u64);
            }
            rounds *= 2;
        }
    }
}

impl GameTask for &Timer<'_> {
    type Output = Vec<Speed>;

    /// Each search decides the first move as its player would, again and again.
    fn board_game(self, game: AnyGame, control: &Control) -> Result<Vec<Speed>> {
        let (game, state, mut rng) = (&game, &game.initial(), Stream(0).rng());
        let mut speeds = Vec::new();
        for algorithm in Algorithm::ALL {
            let meter = Budget::Time(self.time).start();
            let per_second = self.rate(|| {
                let mut search = game.search(algorithm, Some(PLAYER_TABLE_BYTES), false);
                search.limit(meter);
                // The nodes count whether or not the search finishes in time.
                _ = search.best_moves(state, game.default_depth(), control);
                Ok(search.nodes().max(1))
            })?;
            speeds.push(Speed { work: algorithm.name(), unit: "nodes", per_second });
        }
        let per_second = self.rate(|| {
            let trials = game.trials(state, PLAYOUTS, &mut rng, control)?;
            Ok(trials.iter().map(|trials| trials.played).sum())
        })?;
        speeds.push(Speed { work: "montecarlo", unit: "playouts", per_second });
        let mut tree = Mcts::new(Mcts::DEFAULT_EXPLORATION);
        let per_second =
            self.rate(|| game.tree_search(&mut tree, state, PLAYOUTS, &mut rng, control))?;
        speeds.push(Speed { work: "mcts", unit: "simulations", per_second });
        Ok(speeds)
    }
}
