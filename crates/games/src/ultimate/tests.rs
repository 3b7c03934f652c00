use std::collections::HashSet;

use tttbench_core::control::Control;
use tttbench_core::game::{Game, Move, PerfectInfo, Status, Verdict, plain_playout};
use tttbench_core::notation::{Notated, board_text, read_board, read_start};
use tttbench_core::rng::Stream;
use tttbench_core::search::solve::{Aim, Resources, Solve, Value};

use super::rules::{Ultimate, Variant};
use super::small::{self, ALL};
use super::state::State;

const GAMES: [Ultimate; 2] = [Ultimate(Variant::Standard), Ultimate(Variant::CodinGame)];

/// The rules on a plain grid, as one would write them first.
#[derive(Default)]
struct Twin {
    grid: [[Option<usize>; 9]; 9],
    last: Option<(usize, usize)>,
}

fn line_holder(at: impl Fn(usize, usize) -> Option<usize>) -> Option<usize> {
    let straight = (0..3).flat_map(|i| [[0, 1, 2].map(|j| at(i, j)), [0, 1, 2].map(|j| at(j, i))]);
    let diagonals = [[0, 1, 2].map(|i| at(i, i)), [0, 1, 2].map(|i| at(i, 2 - i))];
    straight.chain(diagonals).find_map(|[a, b, c]| a.filter(|_| a == b && b == c))
}

impl Twin {
    fn board_winner(&self, top: usize, left: usize) -> Option<usize> {
        line_holder(|row, column| self.grid[3 * top + row][3 * left + column])
    }

    fn line_winner(&self) -> Option<usize> {
        line_holder(|top, left| self.board_winner(top, left))
    }

    fn legal(&self) -> Vec<Move> {
        let is_free = |&(row, column): &(usize, usize)| {
            self.grid[row][column].is_none() && self.board_winner(row / 3, column / 3).is_none()
        };
        let all = (0..81).map(|square| (square / 9, square % 9));
        let free = Vec::from_iter(all.filter(is_free).filter(|_| self.line_winner().is_none()));
        let sent = self.last.map(|(row, column)| (row % 3, column % 3));
        let mut there = free.clone();
        there.retain(|&(row, column)| Some((row / 3, column / 3)) == sent);
        let legal = if there.is_empty() { free } else { there };
        legal.into_iter().map(|(row, column)| Move((9 * row + column) as u16)).collect()
    }

    fn winner(&self, variant: Variant) -> Option<usize> {
        let boards =
            |seat| (0..9).filter(|at| self.board_winner(at / 3, at % 3) == Some(seat)).count();
        let by_count = (0..2).find(|&seat| boards(seat) > boards(1 - seat));
        self.line_winner().or(by_count.filter(|_| variant == Variant::CodinGame))
    }
}

fn random_game(seed: u64) -> Vec<State> {
    let next = |state: &State| {
        let mv = GAMES[0].legal(state).pick(Stream(seed).draw(state.plies.into()))?;
        Some(GAMES[0].after(state, mv))
    };
    std::iter::successors(Some(State::START), next).collect()
}

#[test]
fn perft_has_the_known_counts() {
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| GAMES[0].perft(&State::START, depth));
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544]);
}

#[test]
fn the_bitboards_play_as_a_plain_grid_does() {
    let mut endings = HashSet::new();
    for seed in 0..150 {
        let (mut twin, mut state) = (Twin::default(), State::START);
        loop {
            let legal = GAMES[0].legal(&state);
            assert_eq!(Vec::from_iter(&legal), twin.legal());
            assert_eq!(GAMES[0].picture(&state).cells, twin.grid.as_flattened());
            let Some(mv) = legal.pick(Stream(seed).draw(state.plies.into())) else { break };
            let (row, column) = (mv.index() / 9, mv.index() % 9);
            (twin.grid[row][column], twin.last) = (Some(state.mover()), Some((row, column)));
            GAMES[0].play(&mut state, mv);
        }
        let winners = GAMES.map(|game| match game.status(&state) {
            Status::Over(outcome) => outcome.winner(),
            Status::Turn(_) => panic!("it has no move"),
        });
        assert_eq!(winners, GAMES.map(|game| twin.winner(game.0)));
        let has_line = !GAMES[0].winning_cells(&GAMES[0].picture(&state)).is_empty();
        assert_eq!(has_line, twin.line_winner().is_some());
        endings.insert(winners);
    }
    assert_eq!(endings.len(), 5, "each side wins by a line and by boards, and some are drawn");
}

#[test]
fn quick_playouts_are_the_plain_ones_from_any_position() {
    for (seed, state) in (0..).zip((0..20).flat_map(random_game)) {
        for game in GAMES {
            // Enough for the games side by side, and for some that are left over.
            let streams = Vec::from_iter((0..35).map(|game| Stream(seed).branch(game)));
            let plain = streams.iter().map(|&draws| plain_playout(&game, state, draws).outcome);
            let mut quick = Vec::new();
            game.random_games(&state, &streams, |ended| quick.push(ended.outcome));
            assert_eq!(quick, Vec::from_iter(plain));
        }
    }
}

#[test]
fn a_board_is_read_exactly_if_a_game_leads_to_it() {
    // All games whose moves stay on the top row of the top boards.
    let is_near = |&(board, cell): &(usize, usize)| board < 3 && cell < 3;
    let mut layer = HashSet::from([State::START]);
    for _ in 0..8 {
        let children = |state: &State| {
            Vec::from_iter(
                state.moves().filter(is_near).map(|(board, cell)| state.after(board, cell)),
            )
        };
        layer = layer.iter().flat_map(children).collect();
        let plies = layer.iter().next().unwrap().plies;
        let disjoint = (0..512u16).flat_map(|o| (0..512).map(move |x| [o, x]));
        let fits = |&[o, x]: &[u16; 2]| {
            o & x == 0 && [o, x].map(small::count) == [plies.div_ceil(2), plies / 2].map(u32::from)
        };
        for sides in disjoint.filter(fits) {
            let rows =
                |all: u16| std::array::from_fn(|it| if it < 3 { all >> (3 * it) & 7 } else { 0 });
            let state = State::of(sides.map(rows));
            for playable in [1, 2, 4, ALL] {
                let picture = GAMES[0].picture(&State { playable, ..state });
                let state = State { playable: playable & state.open(), ..state };
                let read = GAMES[0].state_from_picture(&picture, None).ok();
                assert_eq!(read, layer.get(&state).copied(), "{picture}");
            }
        }
    }
}

#[test]
fn the_boards_of_whole_games_read_back() {
    for state in (0..6).flat_map(random_game) {
        assert_eq!(read_board(&GAMES[0], &board_text(&GAMES[0], &state)).unwrap(), state);
    }
}

#[test]
fn what_cannot_arise_is_refused_with_the_reason() {
    let board = |rows: &str, next: &str| format!("{rows:.<81} {next}");
    for (text, reason) in [
        (board("o", ""), "it does not say where the next move goes"),
        (board("", "c"), "the first move may go to any board"),
        (board("oo", "n"), "it has 2 of o and 0 of x"),
        (board("o", "c"), "no mark of o can have been the last move and sent play to c"),
        (board("o", "any"), "left a free choice"),
        (board("o..x", "nw"), "x was sent to the board nw 1 time, but has 0 marks there"),
        (board("ooo......xxx", "c"), "both o and x have a line in the board nw"),
        (board("ooox..x", "nw"), "the board nw is won or full"),
        (board("o", "up"), "`up` names no board"),
    ] {
        let error = read_board(&GAMES[0], &text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
    let error = read_start(&GAMES[0], "e5 a1", None, &Control::default()).err().unwrap();
    assert!(error.to_string().contains("a1 is not in the board c (d4 to f6)"), "{error}");
}

fn minimax(game: &Ultimate, state: &State) -> Value {
    if let Status::Over(outcome) = game.status(state) {
        return Value { verdict: outcome.verdict(state.mover()), plies: 0 };
    }
    let children = state.moves().map(|(board, cell)| minimax(game, &state.after(board, cell)));
    children.map(|it| it.for_previous_mover(false)).max_by_key(|it| it.rank()).unwrap()
}

#[test]
fn the_solver_agrees_with_minimax_on_values_and_distances() {
    let (control, mut seen) = (Control::default(), HashSet::new());
    for game in GAMES {
        let mut solver = game.solver(Resources::OneThread).unwrap();
        let is_small = |state: &State| !state.is_over() && state.empties(state.open()) <= 9;
        for state in (0..80).flat_map(random_game).filter(is_small) {
            let truth = minimax(&game, &state);
            let found = solver.solve(&game, &state, Aim::Distance, &control).unwrap();
            let kept = minimax(&game, &game.after(&state, found.best)).for_previous_mover(false);
            let distance = (truth.verdict != Verdict::Draw).then_some(truth.plies);
            assert_eq!((found.score, found.plies), (truth.verdict.sign(), distance));
            assert_eq!(kept.rank(), truth.rank());
            seen.insert(truth.verdict);
        }
    }
    assert_eq!(seen.len(), 3);
}
