//! Shares the questions among the searches for a loss, and reports what they found.

use rayon::prelude::*;
use serde::Serialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::game::{MoveWord, Verdict};
use tttbench_core::players::Lease;
use tttbench_core::rng::{Purpose, Stream};
use tttbench_core::search::annotation::{Alternatives, Annotation, annotate};
use tttbench_core::search::referee::{Effort, Referee};

use super::loss_search::{Asker, Goal, LossSearch};
use super::player_query::PlayerQuery;
use crate::commands::annotated_game::AnnotatedGame;
use crate::commands::audit::{Audit, MAX_SAMPLED, Sampling, SideReport};
use crate::commands::review::ReviewedMove;

/// One for each side, and one more for a side that loses by force.
pub const MAX_LOSS_SEARCHES: usize = 3;
/// The solver's budget for the root, and for each move of a lost game.
const JUDGING: Effort = Effort::Work(200);

/// What the search for a loss found on one side.
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    /// What perfect play gets on this side, if that is known.
    pub value: Option<Verdict>,
    pub line_chance: Option<f64>,
    pub first_mistake: Option<ReviewedMove>,
    pub lost_after: Option<ReviewedMove>,
    /// Where the side loses by force: a game that the player was winning, and lost.
    pub thrown_line: Option<Vec<MoveWord>>,
    /// How many questions were asked on this side, and how many before the first loss.
    pub questions: u64,
    pub questions_to_beat: Option<u64>,
    /// Why the player could not be asked, such as a table that lacks a position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search_error: Option<String>,
    #[serde(skip)]
    pub games: Vec<LostGame>,
}

#[derive(Clone, Debug)]
pub struct LostGame {
    pub is_thrown: bool,
    pub moves: Vec<MoveWord>,
    /// The chance that the player follows this game.
    pub chance: f64,
    pub replays: u32,
    /// Whether the chance is an estimate, because the player uses random numbers of its own.
    pub varies: bool,
    pub first_mistake: Option<ReviewedMove>,
    /// Whether the solver valued every move before `first_mistake`, or every move if there is none.
    pub is_solved: bool,
    /// The move after which the game is known to be lost, if the position before is not solved.
    pub lost_after: Option<ReviewedMove>,
    pub ends_in_forfeit: bool,
    pub game: AnnotatedGame,
}

/// A search, and the player's error that ended it.
type Attempt<'a> = (LossSearch<'a>, Option<String>);

impl Audit<'_> {
    pub(super) fn search_for_losses<'a>(
        &'a self,
        query: &'a PlayerQuery<'a>,
        sampling: &Sampling,
    ) -> Result<[Option<SideReport>; 2]> {
        let (game, root, sides) = (self.game, &self.root, self.options.sides);
        let mut referee = Referee::quick(game, self.control);
        let for_mover =
            referee.within(JUDGING, |referee| referee.verdict(&root.state)).unwrap_or(None);
        let value = |seat| {
            for_mover.map(|it| if seat == game.mover(&root.state) { it } else { it.opposite() })
        };
        drop(referee);

        let lost_sides = sides.seats().filter(|&seat| value(seat) == Some(Verdict::Loss));
        let aims = sides.seats().map(|seat| (seat, Goal::AnyLoss));
        let aims = aims.chain(lost_sides.map(|seat| (seat, Goal::ThrownWin)));
        let mut attempts = Vec::from_iter((0..).zip(aims).map(|(number, aim)| {
            // Lower game numbers belong to the sample and its retries.
            let asker = Asker::new(query, 3 * MAX_SAMPLED + number, MAX_LOSS_SEARCHES as u64);
            let ties = Stream::new(sampling.seed, Purpose::LossSearch, number);
            (LossSearch::new(aim, root, asker, ties, sides.are_both()), None)
        }));
        if sampling.questions > 0 {
            self.control.progress().begin("questions", Some(sampling.questions));
            attempts[0].0.asker.left = sampling.questions;
            let is_unbeaten = |search: &LossSearch| search.best.is_none() && !search.is_exhausted;
            self.stage(query, &mut attempts, is_unbeaten, LossSearch::find)?;
            // The questions that one side did not need may be enough for the other.
            self.stage(query, &mut attempts, is_unbeaten, LossSearch::find)?;
            self.stage(
                query,
                &mut attempts,
                |it| it.best.is_some() && !it.is_exhausted,
                LossSearch::shorten,
            )?;
            self.stage(query, &mut attempts, |search| search.reserve() > 0, LossSearch::measure)?;
        }
        let lost_game = |(search, _): &mut Attempt| self.lost_game(search);
        let games: Vec<_> =
            self.control.install(|| attempts.par_iter_mut().map(lost_game).collect())?;
        query.unless_cut_short(self.control.proceed())?;
        Ok([0, 1]
            .map(|seat| sides.has(seat).then(|| self.side(seat, value(seat), &attempts, &games))))
    }

    /// Shares out the questions that no loss search has reserved, and runs this stage's searches
    /// side by side. Each one's share depends only on the earlier stages, and never on the threads.
    fn stage<'a>(
        &self,
        query: &PlayerQuery,
        attempts: &mut [Attempt<'a>],
        takes_part: impl Fn(&LossSearch) -> bool,
        run: fn(&mut LossSearch<'a>, &mut Lease<AnyGame>) -> Result<()>,
    ) -> Result<()> {
        let is_active = |(search, error): &Attempt| error.is_none() && takes_part(search);
        let active = attempts.iter().filter(|attempt| is_active(attempt)).count() as u64;
        if active == 0 {
            return Ok(());
        }
        let spare = |(search, _): &mut Attempt| {
            let spare = search.asker.left.saturating_sub(search.reserve());
            search.asker.left -= spare;
            spare
        };
        let share = attempts.iter_mut().map(spare).sum::<u64>() / active;
        let active = Vec::from_iter(attempts.iter_mut().filter(|attempt| is_active(attempt)));
        let work = |(search, error): &mut Attempt<'a>| {
            search.asker.left += share;
            match self.player.lease().and_then(|mut player| run(search, &mut player)) {
                Err(refusal) if refusal.kind() == ErrorKind::Input => {
                    *error = Some(refusal.to_string())
                }
                ending => query.unless_cut_short(ending)?,
            }
            Ok(())
        };
        self.control.map_with_players(active, work)?.into_iter().collect()
    }

    fn lost_game(&self, search: &mut LossSearch) -> Option<LostGame> {
        let (game, varies, line) = (self.game, search.varies(), search.best.as_ref()?);
        let played = (&self.root.state, &line.moves[..]);
        // An interruption leaves the game without its values.
        let annotations =
            annotate(&mut search.chooser.referee, played, JUDGING, Alternatives::OfMistakes)
                .unwrap_or_else(|_| Annotation::unsolved(game, played.0, played.1));
        let own = annotations.iter().filter(|it| game.mover(&it.state) == search.seat);
        let sound = own.clone().take_while(|it| it.mistake().is_none());
        let is_solved = sound.clone().all(|it| it.before.and(it.after).is_some());
        let end =
            line.moves.iter().fold(self.root.state.clone(), |state, &mv| game.after(&state, mv));
        let boards = AnnotatedGame::new(game, played.0, &annotations, &[search.seat]);
        let lost_after = boards.lost_after().filter(|&ply| boards.plies[ply].seat == search.seat);
        Some(LostGame {
            is_thrown: search.goal == Goal::ThrownWin,
            moves: line.moves.iter().map(|&mv| game.move_word(mv)).collect(),
            chance: line.chance(),
            replays: line.replays(),
            varies,
            first_mistake: own
                .clone()
                .nth(sound.count())
                .map(|it| ReviewedMove::new(game, it, true)),
            is_solved,
            lost_after: lost_after.map(|ply| ReviewedMove::new(game, &annotations[ply], false)),
            ends_in_forfeit: !game.legal(&end).is_empty(),
            game: boards,
        })
    }

    fn side(
        &self,
        seat: usize,
        value: Option<Verdict>,
        attempts: &[Attempt],
        games: &[Option<LostGame>],
    ) -> SideReport {
        let own = || attempts.iter().zip(games).filter(|((search, _), _)| search.seat == seat);
        let games = Vec::from_iter(own().filter_map(|(_, game)| game.clone()));
        let (loss, thrown) = (games.first(), games.iter().find(|game| game.is_thrown));
        SideReport {
            name: self.game.seat_name(seat),
            seat,
            never_loses: false,
            loses_by_force: value == Some(Verdict::Loss),
            caveat: None,
            worst_loss: None,
            losing_line: loss.map(|game| game.moves.clone()),
            ends_in_forfeit: loss.is_some_and(|game| game.ends_in_forfeit),
            game: None,
            losses: Some(Losses {
                value,
                line_chance: loss.map(|game| game.chance),
                first_mistake: loss.and_then(|game| game.first_mistake.clone()),
                lost_after: loss.and_then(|game| game.lost_after.clone()),
                thrown_line: thrown.map(|game| game.moves.clone()),
                questions: own().map(|((search, _), _)| search.asker.asked).sum(),
                questions_to_beat: own().find_map(|((search, _), _)| search.needed),
                search_error: own().find_map(|((_, error), _)| error.clone()),
                games,
            }),
        }
    }
}
