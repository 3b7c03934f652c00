//! Makes `positions.txt`, in about three minutes on one core:
//!
//! ```text
//! cargo test --release -p tttbench-games make_the_tactical_suite -- --ignored
//! ```
//!
//! Each position comes from a game of its own between levels of `expert`. It is kept if it is the
//! same problem on 15x15 and on 20x20, and if its proofs are small enough to repeat in each audit.

use rand::RngExt;
use rayon::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, MAX_WORDS, Move, PerfectInfo};
use tttbench_core::players::expert::{Expert, Mind};
use tttbench_core::rng::Stream;
use tttbench_core::search::budget::Budget;
use tttbench_core::search::threats::{LONGEST, ROWS, Task, ThreatSearch};

use super::centred;
use crate::mnk::{OnBits, Shape};

type Rules = OnBits<MAX_WORDS>;

const FOR_EACH_ROW: usize = 60;
const GAMES_PER_BATCH: u64 = 256;
const SIDE: usize = Shape::GOMOKU.width;
/// The stones fit a board with this side.
const SPAN: usize = 11;
/// The most nodes for finding a threat, and for the proofs of a position.
const GLANCE: u64 = 8_000;
const NODES: u64 = 80_000;

#[test]
#[ignore = "rewrites positions.txt"]
fn make_the_tactical_suite() {
    let boards = ["15", "20"].map(|side| Rules::new(Shape::parse_gomoku(side).unwrap()));
    let boards = boards.map(|game| (ThreatSearch::new(&game).unwrap(), game));
    let rows =
        Vec::from_iter((0..ROWS).flat_map(|row| Task::ALL.map(|it| (it, it.lengths()[row]))));
    // A list for each row and mover.
    let mut found = vec![[const { Vec::<String>::new() }; 2]; rows.len()];
    for first in (0..).step_by(GAMES_PER_BATCH as usize) {
        let lacks = |row: usize, mover: usize| 2 * found[row][mover].len() < FOR_EACH_ROW;
        let offer = |number| {
            let moves = self_play(&boards[0].1, Stream(number));
            let starts =
                Vec::from_iter((6..moves.len()).rev().map(|end| in_the_middle(&moves[..end])));
            // The long threats are the scarce ones, so they choose first.
            (0..rows.len()).rev().find_map(|row| {
                let mut starts = starts.iter().flatten().filter(|it| lacks(row, it.len() % 2));
                let start =
                    starts.find(|start| boards.iter().all(|it| suits(it, start, rows[row])))?;
                Some((row, start.clone()))
            })
        };
        let offers: Vec<_> =
            (first..first + GAMES_PER_BATCH).into_par_iter().filter_map(offer).collect();
        for (row, start) in offers {
            let words =
                start.iter().map(|&[x, y]| boards[0].1.move_word(Move((y * SIDE + x) as u16)));
            let line = Vec::from_iter([rows[row].0.name()].into_iter().chain(words)).join(" ");
            let list = &mut found[row][start.len() % 2];
            list.extend((2 * list.len() < FOR_EACH_ROW).then_some(line + "\n"));
        }
        eprintln!("{:?}", Vec::from_iter(found.iter().flatten().map(Vec::len)));
        if found.iter().flatten().all(|list| 2 * list.len() == FOR_EACH_ROW) {
            break;
        }
    }
    // Any first lines are spread evenly over the rows and the movers.
    let line = |place: usize| {
        let (turn, row) = (place / rows.len(), place % rows.len());
        found[row][(turn + row / 2) % 2][turn / 2].as_str()
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/mnk/tactical_suite/positions.txt");
    std::fs::write(path, String::from_iter((0..FOR_EACH_ROW * rows.len()).map(line))).unwrap();
}

/// A game between two levels from 4 to 9, from a few random stones.
pub fn self_play(game: &Rules, draws: Stream) -> Vec<Move> {
    let (mut rng, control, mut mind) = (draws.rng(), Control::default(), Mind::<Rules>::default());
    let levels = [0; 2].map(|_| Rules::LEVELS[rng.random_range(3..9)]);
    let (opening, side) = (rng.random_range(3..=7), game.shape().width as u16);
    let (mut state, mut moves) = (game.initial(), Vec::new());
    while game.legal(&state).has_several() && moves.len() < 60 {
        let (nodes, noise) = levels[game.mover(&state)];
        let [x, y] = [0; 2].map(|_| side / 2 + rng.random_range(0..7) - 3);
        let mv = match moves.len() < opening {
            true => Move(y * side + x),
            false => {
                game.expert_move(&state, &mut mind.think(Budget::Steps(nodes), noise, &control))
            }
        };
        if game.legal(&state).contains(mv) {
            moves.push(game.play(&mut state, mv));
        }
    }
    moves
}

/// The points of the moves, shifted to the middle. `None` if they lie too far apart.
fn in_the_middle(moves: &[Move]) -> Option<Vec<[usize; 2]>> {
    let mut points = Vec::from_iter(moves.iter().map(|mv| [mv.index() % SIDE, mv.index() / SIDE]));
    for axis in 0..2 {
        let (low, high) =
            (points.iter().map(|it| it[axis]).min()?, points.iter().map(|it| it[axis]).max()?);
        let margin = SPAN.checked_sub(high - low + 1)? / 2 + (SIDE - SPAN) / 2;
        points.iter_mut().for_each(|point| point[axis] = point[axis] - low + margin);
    }
    Some(points)
}

fn suits(
    (search, game): &(ThreatSearch, Rules),
    start: &[[usize; 2]],
    (task, [from, to]): (Task, [u8; 2]),
) -> bool {
    let moves = start.iter().filter_map(|&point| centred(point, game.shape()));
    let state = moves.fold(game.initial(), |state, mv| game.after(&state, mv));
    let (mut search, mover) = (search.clone(), game.mover(&state));
    search.set_up(&game.picture(&state), mover, GLANCE);
    let own = |search: &mut ThreatSearch, longest| search.threat(mover, 1..=longest);
    let others = |search: &mut ThreatSearch, mv, longest| {
        search.after(mv, |it| it.threat(1 - mover, 1..=longest))
    };
    let threat =
        if task == Task::Attack { own(&mut search, to) } else { others(&mut search, None, to) };
    if threat.win().is_none_or(|length| length < from) {
        return false;
    }
    search.allow(GLANCE);
    if task == Task::Attack {
        // The opponent threatens too, so that a quiet move seldom wins as well.
        return others(&mut search, None, LONGEST).win().is_some();
    } else if own(&mut search, LONGEST).win().is_some() {
        return false;
    }
    search.allow(NODES);
    let Some(problem) = search.problem(task) else { return false };
    // One defence must do more than put off the question, as a four does, or a longer loss.
    problem.right.into_iter().any(|mv| {
        search.allow(NODES);
        let is_four = search.after(Some(mv), |it| it.after(None, |it| own(it, 1))).win().is_some();
        !is_four && others(&mut search, Some(mv), 2 * LONGEST).win().is_none()
    })
}
