//! Shares the questions among the searches for a loss, and reports what they found.

use rayon::prelude::*;

use super::asking::{FIRST_TRIAL_GAME, SeededQuery};
use super::loss_search::{Asker, Goal, LossSearch};
use crate::any_game::{AnyGame, AnyState};
use crate::audit::setup::Audit;
use crate::audit::side::{LossProof, LossSearchReport, LostGame, SideReport};
use crate::error::{ErrorKind, Result};
use crate::exact::PlayerQuery;
use crate::game::{Move, Verdict};
use crate::players::Lease;
use crate::review::{AnnotatedGame, ReviewedMove};
use crate::rng::{Purpose, Stream};
use crate::search::annotate::{Alternatives, annotate};
use crate::search::annotation::Annotation;
use crate::search::referee::{Effort, Referee};

/// One for each side, and one more for a side that loses by force.
pub const MAX_LOSS_SEARCHES: usize = 3;
/// The solver's budget for the root, and for each move of a lost game.
pub(super) const JUDGING: Effort = Effort::Work(200);

/// A search, and the player's error that ended it.
type Attempt<'a> = (LossSearch<'a>, Option<String>);

impl Audit<'_> {
    pub(super) fn search_for_losses<'a>(
        &'a self,
        seeded: &'a SeededQuery<'a>,
        questions: u64,
    ) -> Result<Vec<SideReport>> {
        let (Self { game, root, sides, .. }, query) = (*self, &seeded.query);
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
            let asker = Asker::new(seeded, FIRST_TRIAL_GAME + number, MAX_LOSS_SEARCHES as u64);
            let ties = Stream::new(seeded.seed, Purpose::LossSearch, number);
            (LossSearch::new(aim, root, asker, ties, sides.are_both()), None)
        }));
        if questions > 0 {
            self.control.progress().begin("questions", Some(questions));
            attempts[0].0.asker.left = questions;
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
        Ok(sides.seats().map(|seat| self.side(seat, value(seat), &attempts, &games)).collect())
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
            match query.factory.lease().and_then(|mut player| run(search, &mut player)) {
                Err(refusal)
                    if matches!(refusal.kind(), ErrorKind::Input | ErrorKind::TooLarge) =>
                {
                    *error = Some(refusal.to_string())
                }
                ending => _ = query.unless_cut_short(ending)?,
            }
            Ok(())
        };
        self.control
            .map_with_players(query.factory.capabilities.is_thread_safe, active, work)?
            .into_iter()
            .collect()
    }

    fn lost_game(&self, search: &mut LossSearch) -> Option<LostGame> {
        let (varies, line) = (search.varies(), search.best.as_ref()?);
        Some(LostGame {
            is_thrown: search.goal == Goal::ThrownWin,
            chance: Some(line.chance()),
            replays: line.replays(),
            varies,
            ..lost_game(&mut search.chooser.referee, &self.root.state, &line.moves, search.seat)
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
        SideReport {
            seat,
            name: self.game.seat_name(seat),
            value,
            losing_line: games.first().map(|game| game.moves.clone()),
            proof: LossProof::Search(LossSearchReport {
                games,
                questions: own().map(|((search, _), _)| search.asker.asked).sum(),
                questions_to_beat: own().find_map(|((search, _), _)| search.needed),
                error: own().find_map(|((_, error), _)| error.clone()),
            }),
        }
    }
}

/// A game that `seat` has lost once, with its mistakes.
pub(super) fn lost_game(
    referee: &mut Referee<AnyGame>,
    root: &AnyState,
    moves: &[Move],
    seat: usize,
) -> LostGame {
    let game = referee.game;
    // An interruption leaves the game without its values.
    let annotations = annotate(referee, (root, moves), JUDGING, Alternatives::OfMistakes);
    let was_interrupted = annotations.is_err() && referee.job.is_stopped();
    let annotations = annotations.unwrap_or_else(|_| Annotation::unsolved(game, root, moves));
    let own = annotations.iter().filter(|it| game.mover(&it.state) == seat);
    let sound = own.clone().take_while(|it| it.mistake().is_none());
    let is_solved = sound.clone().all(|it| it.before.and(it.after).is_some());
    let boards = AnnotatedGame::new(game, root, &annotations, &[seat]);
    let lost_after = boards.lost_after().filter(|&ply| boards.plies[ply].seat == seat);
    let losing_move = boards.deciding_ply().filter(|&ply| boards.plies[ply].seat == seat);
    LostGame {
        is_thrown: false,
        moves: moves.iter().map(|&mv| game.move_word(mv)).collect(),
        chance: None,
        replays: 0,
        varies: false,
        first_mistake: own.clone().nth(sound.count()).map(|it| ReviewedMove::new(game, it, true)),
        is_solved,
        was_interrupted,
        lost_after: lost_after.map(|ply| ReviewedMove::new(game, &annotations[ply], false)),
        losing_move: losing_move.map(|ply| ReviewedMove::new(game, &annotations[ply], true)),
        game: boards,
    }
}
