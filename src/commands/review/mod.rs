//! The value of each move of some games, and where they went wrong.

mod report;

use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;

pub use report::{Review, ReviewedGame};

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::{Control, lock};
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{MoveSet, Policy};
use tttbench_core::message::{Message, message};
use tttbench_core::notation::{Notation, Standing};
use tttbench_core::review::{AnnotatedGame, ReviewedMove, Share, Tally, add_estimates};
use tttbench_core::search::annotate::{Alternatives, annotate};
use tttbench_core::search::referee::{Effort, Referee};
use tttbench_core::text::{count, counted};

use super::Header;
use super::judge::Games;
use super::judge::source::{Case, Source};
use super::refused::Refused;
use crate::catalog::GameSpec;
use crate::task::GameTask;
use report::{OwnAccuracy, PlayerReview};

pub const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// With more games than this, a reader is shown only their list.
const MAX_IN_DETAIL: usize = 3;
/// Roughly the memory that a move takes in a report and its JSON.
const BYTES_PER_MOVE: usize = 850;

pub struct ReviewOptions {
    pub games: Games,
    pub notation: Option<Notation>,
    /// The solver's time for each move.
    pub time: Duration,
    /// The numbers of the games to review, from 1. With none, all are.
    pub only: Vec<u64>,
}

impl ReviewOptions {
    /// Without `game`, a file that names its game gets that one, and anything else the default.
    pub fn run(&self, game: Option<GameSpec>, control: &Control) -> Result<Review> {
        let source = Source::open(&self.games, control)?;
        let spec = source.game(game)?;
        spec.run(Reviewer { options: self, spec, source }, control)
    }
}

struct Reviewer<'a> {
    options: &'a ReviewOptions,
    spec: GameSpec,
    source: Source<'a>,
}

/// A game, and how each seat chose in its decisive positions: the move, the best ones and the legal.
struct Reviewed {
    game: ReviewedGame,
    mistakes: [u64; 2],
    unsolved_mistakes: u64,
    decisions: [Vec<(Policy, MoveSet, MoveSet)>; 2],
}

impl GameTask for Reviewer<'_> {
    type Output = Review;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<Review> {
        self.source.compare_rules(self.spec, &game, control)?;
        let (game, mut refused) = (&game, Refused::default());
        let (_, cases) = self.source.cases(game, self.options.notation, &mut refused, control)?;
        let chosen = self.chosen(&cases, &refused)?;
        let moves: usize =
            chosen.iter().flat_map(|(_, case)| &case.end.history).map(Vec::len).sum();
        control.check_memory((moves * BYTES_PER_MOVE) as u64, "the reviews of these games")?;

        let is_detailed = chosen.len() <= MAX_IN_DETAIL || !self.options.only.is_empty();
        control.progress().begin("games", Some(chosen.len() as u64));
        // In the order of the file, so that an interruption leaves its first games.
        let done = Mutex::new(Vec::new());
        let review = |kept: &mut Option<_>, &(number, case): &(u64, &Case)| {
            let referee = kept.take().filter(|_| game.keeps_table_for_a_file());
            let referee = kept.insert(referee.unwrap_or_else(|| Referee::patient(game, control)));
            let reviewed = self.review(referee, (number, case), is_detailed)?;
            lock(&done).push(reviewed);
            control.progress().advance(1);
            Ok(())
        };
        let ending: Result<()> =
            control.install(|| chosen.iter().par_bridge().try_for_each_init(|| None, review))?;
        let mut done = std::mem::take(&mut *lock(&done));
        if done.is_empty() || !control.is_stopped() {
            ending?;
        }
        done.sort_by_key(|reviewed| reviewed.game.number);
        Ok(Review {
            header: Header::new("review", game.name()),
            sides: [0, 1].map(|seat| game.seat_name(seat)),
            is_detailed,
            has_labels: cases
                .iter()
                .any(|case| case.recording.as_ref().is_some_and(|it| it.players.is_some())),
            players: players(&done),
            unsolved_mistakes: done.iter().map(|reviewed| reviewed.unsolved_mistakes).sum(),
            partial: done.len() < chosen.len(),
            games: done.into_iter().map(|reviewed| reviewed.game).collect(),
            refused,
        })
    }
}

impl Reviewer<'_> {
    /// The games that were asked for, with their numbers.
    fn chosen<'c>(&self, cases: &'c [Case], refused: &Refused) -> Result<Vec<(u64, &'c Case)>> {
        let ReviewOptions { games, only, .. } = self.options;
        if let (Games::File(path), []) = (games, cases) {
            refused.require_none()?;
            refuse!("{} holds no game", path.display());
        } else if let Some(&number) = only.iter().find(|&&number| number > cases.len() as u64) {
            let all = counted(cases.len() as u64, "game");
            refuse!("there is no game {} in {all}", count(number));
        }
        let chosen =
            (1..).zip(cases).filter(|(number, _)| only.is_empty() || only.contains(number));
        let chosen = Vec::from_iter(chosen);
        if let Some((_, Case { line, .. })) =
            chosen.iter().find(|(_, case)| case.end.history.is_none())
        {
            let place = line.map_or("this".to_owned(), |line| format!("line {line}"));
            let solve = Message::by_front_end(["solve --all", "solve(all=True)", "Solve::all"]);
            refuse!(message!(
                "{place} is a board, and a review needs the moves; `{}` values a board",
                solve
            ));
        }
        Ok(chosen)
    }

    fn review(
        &self,
        referee: &mut Referee<AnyGame>,
        (number, Case { line, end, recording, .. }): (u64, &Case),
        is_drawn: bool,
    ) -> Result<Reviewed> {
        let game = referee.game;
        let start = recording.as_ref().map_or(game.initial(), |recording| recording.start.clone());
        let (played, effort) =
            ((&start, end.history.as_deref().unwrap_or_default()), Effort::Time(self.options.time));
        let mut annotations = annotate(referee, played, effort, Alternatives::OfEveryMove)?;
        add_estimates(game, &mut annotations, referee.job)?;
        let opening = recording.as_ref().map_or(0, |it| it.opening_plies);
        annotations.iter_mut().take(opening).for_each(|it| it.is_given = true);

        let (mut mistakes, mut decisions) = ([0; 2], [Vec::new(), Vec::new()]);
        for annotation in annotations.iter().skip(opening) {
            let (seat, legal) = (game.mover(&annotation.state), game.legal(&annotation.state));
            mistakes[seat] += u64::from(annotation.mistake().is_some());
            let best = annotation.best.clone().filter(|best| *best != legal);
            decisions[seat]
                .extend(best.map(|best| (MoveSet::only(annotation.mv).into(), best, legal)));
        }
        let label = |seat: usize| Some(recording.as_ref()?.players.as_ref()?[seat].clone());
        let early_result = recording.as_ref().and_then(|it| it.early_result);
        let (standing, forfeited) = (
            Standing::from(game.status(&end.state)),
            recording.as_ref().and_then(|it| it.forfeited),
        );
        if forfeited.is_some_and(|it| !it.is_on_time) && standing == Standing::Playing {
            let (seat, legal) = (game.mover(&end.state), game.legal(&end.state));
            mistakes[seat] += 1;
            let best = referee.within(effort, |it| {
                it.verdict(&end.state).and_then(|value| it.best_moves(&end.state, value))
            })?;
            let best = best.filter(|best| *best != legal);
            decisions[seat].extend(best.map(|best| (MoveSet::EMPTY.into(), best, legal)));
        }
        let boards = AnnotatedGame::new(game, &start, &annotations, &[0, 1]);
        let game = ReviewedGame {
            number,
            line: *line,
            players: [0, 1].map(|seat| label(seat).unwrap_or(game.seat_name(seat).to_owned())),
            result: forfeited.map(|it| it.result).or(early_result).unwrap_or(standing),
            forfeit: forfeited.is_some_and(|it| !it.is_on_time),
            on_time: forfeited.is_some_and(|it| it.is_on_time),
            opening,
            decided_by: boards.deciding_ply(),
            moves: annotations.iter().map(|it| ReviewedMove::new(game, it, is_drawn)).collect(),
            boards,
        };
        let unsolved = annotations.iter().filter(|it| it.mistake().is_some() && it.best.is_none());
        Ok(Reviewed { game, mistakes, unsolved_mistakes: unsolved.count() as u64, decisions })
    }
}

fn players(all: &[Reviewed]) -> Vec<PlayerReview> {
    let mut labels = Vec::new();
    for label in all.iter().flat_map(|reviewed| &reviewed.game.players) {
        labels.extend((!labels.contains(&label)).then_some(label));
    }
    let review = |label: &String| {
        let (mut games, mut mistakes, mut tally) = (0, 0, Tally::default());
        for reviewed in all {
            games += u64::from(reviewed.game.players.contains(label));
            for seat in (0..2).filter(|&seat| reviewed.game.players[seat] == *label) {
                mistakes += reviewed.mistakes[seat];
                reviewed.decisions[seat]
                    .iter()
                    .for_each(|(mv, best, legal)| tally.add(mv, best, legal));
            }
        }
        let own =
            |Share { estimate, random, positions, .. }| OwnAccuracy { estimate, random, positions };
        PlayerReview { player: label.clone(), games, mistakes, accuracy: tally.exact().map(own) }
    };
    labels.into_iter().map(review).collect()
}
