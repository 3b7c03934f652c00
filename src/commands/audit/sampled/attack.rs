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

use super::hunt::{Asker, Goal, Hunt};
use super::questioner::Questioner;
use crate::commands::annotated_game::AnnotatedGame;
use crate::commands::audit::{Audit, MOST_SAMPLED, Sampling, SideReport};
use crate::commands::review::ReviewedMove;

/// One for each side, and one more for a side that loses by force.
pub const MOST_HUNTS: usize = 3;
/// What the solver gets for the root, and for each move of a lost game.
const JUDGING: Effort = Effort::Work(200);

/// What the search for a loss found on one side.
#[derive(Clone, Debug, Serialize)]
pub struct Attack {
    /// What perfect play gets on this side, if that is known.
    pub value: Option<Verdict>,
    pub line_chance: Option<f64>,
    pub first_mistake: Option<ReviewedMove>,
    pub lost_after: Option<ReviewedMove>,
    /// Where the side loses by force: a game that the player was winning, and lost.
    pub thrown_line: Option<Vec<MoveWord>>,
    /// How many were asked on this side, and how many of them before it was first beaten.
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
    /// That the player follows it.
    pub chance: f64,
    pub replays: u32,
    /// Whether the chance is an estimate, because the player throws dice of its own.
    pub varies: bool,
    pub first_mistake: Option<ReviewedMove>,
    /// Whether the solver could value every move before that mistake, or every move if it has none.
    pub is_solved: bool,
    /// The move after which it is known to be lost, if the position before that is not solved.
    pub lost_after: Option<ReviewedMove>,
    pub ends_in_forfeit: bool,
    pub game: AnnotatedGame,
}

/// A search, and the player's error that ended it.
type Attempt<'a> = (Hunt<'a>, Option<String>);

impl Audit<'_> {
    pub(super) fn attack<'a>(
        &'a self,
        questioner: &'a Questioner<'a>,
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
            // The games of the sample, and of asking about it again, have the numbers below.
            let asker = Asker::new(questioner, 3 * MOST_SAMPLED + number, MOST_HUNTS as u64);
            let ties = Stream::new(sampling.seed, Purpose::Attack, number);
            (Hunt::new(aim, root, asker, ties, sides.are_both()), None)
        }));
        if sampling.questions > 0 {
            self.control.progress().begin("questions", Some(sampling.questions));
            attempts[0].0.asker.left = sampling.questions;
            let is_unbeaten = |hunt: &Hunt| hunt.best.is_none() && !hunt.is_exhausted;
            self.stage(questioner, &mut attempts, is_unbeaten, Hunt::find)?;
            // What one side did not need may be enough for the other.
            self.stage(questioner, &mut attempts, is_unbeaten, Hunt::find)?;
            self.stage(
                questioner,
                &mut attempts,
                |it| it.best.is_some() && !it.is_exhausted,
                Hunt::shorten,
            )?;
            self.stage(questioner, &mut attempts, |hunt| hunt.reserve() > 0, Hunt::measure)?;
        }
        let lost_game = |(hunt, _): &mut Attempt| self.lost_game(hunt);
        let games: Vec<_> =
            self.control.install(|| attempts.par_iter_mut().map(lost_game).collect())?;
        questioner.unless_cut_short(self.control.proceed())?;
        Ok([0, 1]
            .map(|seat| sides.has(seat).then(|| self.side(seat, value(seat), &attempts, &games))))
    }

    /// Shares out the questions that no hunt has set aside, and runs those that take part side by
    /// side. What each gets depends on the earlier stages alone, and never on the threads.
    fn stage<'a>(
        &self,
        questioner: &Questioner,
        attempts: &mut [Attempt<'a>],
        takes_part: impl Fn(&Hunt) -> bool,
        run: fn(&mut Hunt<'a>, &mut Lease<AnyGame>) -> Result<()>,
    ) -> Result<()> {
        let is_active = |(hunt, error): &Attempt| error.is_none() && takes_part(hunt);
        let active = attempts.iter().filter(|attempt| is_active(attempt)).count() as u64;
        if active == 0 {
            return Ok(());
        }
        let spare = |(hunt, _): &mut Attempt| {
            let spare = hunt.asker.left.saturating_sub(hunt.reserve());
            hunt.asker.left -= spare;
            spare
        };
        let share = attempts.iter_mut().map(spare).sum::<u64>() / active;
        let active = Vec::from_iter(attempts.iter_mut().filter(|attempt| is_active(attempt)));
        let work = |(hunt, error): &mut Attempt<'a>| {
            hunt.asker.left += share;
            match self.player.lease().and_then(|mut player| run(hunt, &mut player)) {
                Err(refusal) if refusal.kind() == ErrorKind::Input => {
                    *error = Some(refusal.to_string())
                }
                ending => questioner.unless_cut_short(ending)?,
            }
            Ok(())
        };
        self.control.map_with_players(active, work)?.into_iter().collect()
    }

    fn lost_game(&self, hunt: &mut Hunt) -> Option<LostGame> {
        let (game, varies, line) = (self.game, hunt.varies(), hunt.best.as_ref()?);
        let played = (&self.root.state, &line.moves[..]);
        // An interruption leaves the game without its values.
        let annotations =
            annotate(&mut hunt.guide.referee, played, JUDGING, Alternatives::OfMistakes)
                .unwrap_or_else(|_| Annotation::unsolved(game, played.0, played.1));
        let own = annotations.iter().filter(|it| game.mover(&it.state) == hunt.seat);
        let sound = own.clone().take_while(|it| it.mistake().is_none());
        let is_solved = sound.clone().all(|it| it.before.and(it.after).is_some());
        let end =
            line.moves.iter().fold(self.root.state.clone(), |state, &mv| game.after(&state, mv));
        let boards = AnnotatedGame::new(game, played.0, &annotations, &[hunt.seat]);
        let lost_after = boards.lost_after().filter(|&ply| boards.plies[ply].seat == hunt.seat);
        Some(LostGame {
            is_thrown: hunt.goal == Goal::ThrownWin,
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
        let own = || attempts.iter().zip(games).filter(|((hunt, _), _)| hunt.seat == seat);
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
            attack: Some(Attack {
                value,
                line_chance: loss.map(|game| game.chance),
                first_mistake: loss.and_then(|game| game.first_mistake.clone()),
                lost_after: loss.and_then(|game| game.lost_after.clone()),
                thrown_line: thrown.map(|game| game.moves.clone()),
                questions: own().map(|((hunt, _), _)| hunt.asker.asked).sum(),
                questions_to_beat: own().find_map(|((hunt, _), _)| hunt.needed),
                search_error: own().find_map(|((_, error), _)| error.clone()),
                games,
            }),
        }
    }
}
