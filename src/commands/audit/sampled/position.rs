//! A position of a sample, with what is known of its moves.

use tttbench_core::any_game::AnyGame;
use tttbench_core::game::{Move, MoveSet, Start, Verdict};
use tttbench_core::notation::{board_text, moves_text, read_written};
use tttbench_core::search::mistake::{Mistake, Tactic};
use tttbench_core::search::solve::verdict;
use tttbench_core::text::marks::shown;

pub struct Position {
    pub start: Start<AnyGame>,
    /// Each legal move's margin, or 1, 0 or -1. There are none on a board too large to solve.
    pub scores: Vec<(Move, i32)>,
    pub tactic: Option<Tactic>,
}

impl Position {
    pub fn new(game: &AnyGame, start: Start<AnyGame>, scores: Vec<(Move, i32)>) -> Self {
        Self { tactic: Tactic::of(game, &start.state), start, scores }
    }

    /// The reverse of [`Self::line`]. A test reads every suite, so this cannot fail.
    pub fn of_suite(game: &AnyGame, line: &str) -> Self {
        let read = || {
            let (moves, scores) = line.split_once("; ")?;
            let start = read_written(game, &game.initial(), moves).ok()?;
            let scored = |entry: &str| {
                let (name, score) = entry.split_once(':')?;
                Some((game.move_named(&game.legal(&start.state), name)?, score.parse().ok()?))
            };
            let scores = scores.split("; ").map(scored).collect::<Option<_>>()?;
            Some(Self::new(game, start, scores))
        };
        read().expect("a suite is well-formed")
    }

    /// The position and its scores as a line that `solve --file` reads.
    pub fn line(&self, game: &AnyGame) -> String {
        let position = match self.start.history.as_deref() {
            Some(moves @ [_, ..]) => moves_text(game, moves.iter().copied()),
            _ => shown(&board_text(game, &self.start.state)).into_owned(),
        };
        let scored = |&(mv, score): &(Move, i32)| format!("; {}:{score}", game.move_name(mv));
        position + &String::from_iter(self.scores.iter().map(scored))
    }

    pub fn best_score(&self) -> Option<i32> {
        self.scores.iter().map(|&(_, score)| score).max()
    }

    pub fn value(&self) -> Option<Verdict> {
        self.best_score().map(verdict)
    }

    pub fn mistake(&self, mv: Move) -> Option<Mistake> {
        let after =
            self.scores.iter().find(|scored| scored.0 == mv).map(|scored| verdict(scored.1));
        Mistake::of(mv, self.tactic, self.value().zip(after))
    }

    /// The moves that are no mistake.
    pub fn right_moves(&self, game: &AnyGame) -> MoveSet {
        let Some(value) = self.value() else {
            return self
                .tactic
                .map_or_else(|| game.legal(&self.start.state), |tactic| tactic.moves.into());
        };
        self.scores
            .iter()
            .filter(|scored| verdict(scored.1) == value)
            .map(|scored| scored.0)
            .collect()
    }

    pub fn is_decisive(&self, game: &AnyGame) -> bool {
        self.right_moves(game) != game.legal(&self.start.state)
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::{FxHashMap, FxHashSet};

    use super::*;
    use crate::catalog::GameSpec;
    use crate::task::GameTask;
    use tttbench_core::control::Control;
    use tttbench_core::error::Result;
    use tttbench_core::rng::Stream;
    use tttbench_core::search::referee::{Effort, Referee};

    /// Checks a game's suite, and gives its digest.
    struct CheckSuite;

    impl GameTask for CheckSuite {
        type Output = u64;

        fn board_game(self, game: AnyGame, control: &Control) -> Result<u64> {
            let (game, lines) = (&game, game.suite().unwrap().lines);
            let (mut classes, mut by_move) = (FxHashSet::default(), FxHashMap::default());
            let mut solved = 0;
            for line in lines.lines() {
                let position = Position::of_suite(game, line);
                let state = &position.start.state;
                assert_eq!(position.line(game), line);
                assert_eq!(position.scores.len(), game.legal(state).len(), "{line}");
                assert!(position.is_decisive(game), "{line}");
                assert!(classes.insert(game.canonical_key(state)), "{line}");

                // Every prefix of the suite is balanced: no move number comes again before all have
                // come.
                *by_move.entry(game.move_number(state).unwrap()).or_insert(0) += 1;
                let [fewest, most] =
                    [by_move.values().min(), by_move.values().max()].map(Option::unwrap);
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
    }
}
