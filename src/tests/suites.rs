//! The standard positions of sampled audits.

use rustc_hash::{FxHashMap, FxHashSet};
use tttbench_core::any_game::AnyGame;
use tttbench_core::audit::SampledPosition;
use tttbench_core::control::Control;
use tttbench_core::error::Result;
use tttbench_core::game::{Move, Picture, SmallBoards};
use tttbench_core::rng::Stream;
use tttbench_core::search::referee::{Effort, Referee};
use tttbench_core::text::marks::Marks;

use crate::catalog::GameSpec;
use crate::task::GameTask;

/// Those of a small board that is won do not count.
fn empty_squares(picture: &Picture) -> usize {
    let is_won = |cell| {
        picture.small_boards.is_some_and(|it| it.winner(SmallBoards::of(Move(cell))).is_some())
    };
    (0..).zip(&picture.cells).filter(|&(cell, seat)| seat.is_none() && !is_won(cell)).count()
}

/// Checks a game's suite, and gives its digest.
struct CheckSuite;

impl GameTask for CheckSuite {
    type Output = u64;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<u64> {
        let (game, lines) = (&game, game.suite().unwrap().lines);
        let (mut classes, mut by_stage) = (FxHashSet::default(), FxHashMap::default());
        let mut solved = 0;
        for line in lines.lines() {
            let position = SampledPosition::of_suite(game, line);
            let state = &position.start.state;
            assert_eq!(position.line(game, Marks::Ox), line);
            assert_eq!(position.scores.len(), game.legal(state).len(), "{line}");
            assert!(position.is_decisive(game), "{line}");
            assert!(classes.insert(game.canonical_key(state)), "{line}");

            // Every prefix of the suite is balanced: no stage comes again before all have come.
            *by_stage.entry(empty_squares(&game.picture(state))).or_insert(0) += 1;
            let [fewest, most] =
                [by_stage.values().min(), by_stage.values().max()].map(Option::unwrap);
            assert!(most - fewest <= 1, "{line}");

            let (mv, score) = position.scores[0];
            let mut referee = Referee::quick(game, control);
            let found = referee.within(Effort::Work(1), |it| it.score_after(state, mv))?;
            assert!(found.is_none_or(|found| found == score), "{line}");
            solved += u32::from(found.is_some());
        }
        assert!(classes.len() == 2000 && solved > 800, "{} {solved}", classes.len());
        Ok(Stream::digest(lines.lines().flat_map(str::bytes)))
    }
}

#[test]
fn the_suites_are_sound_and_never_change() {
    let digest = |name: &str| {
        name.parse::<GameSpec>().unwrap().run(CheckSuite, &Control::default()).unwrap()
    };
    assert_eq!(["connect4", "reversi"].map(digest), [7513578089001209050, 5873289592305507524]);
    assert_eq!(
        ["ultimate", "ultimate:codingame"].map(digest),
        [620609424304832145, 10478440152709002342]
    );
}
