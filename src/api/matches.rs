//! Matches.

use std::fmt;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result, refuse};
use tttbench_runner::arena::OpeningSpec;
use tttbench_runner::spec::PlayerSpec;

use crate::catalog::GameSpec;
use crate::commands::Conclusion;
use crate::commands::matches::gate::Thresholds;
use crate::commands::matches::{MatchOptions, MatchOutcome, MatchReport, run_match};

/// A match of rounds, each of one game from either side.
///
/// ```
/// use tttbench::Match;
///
/// let result = Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
/// assert_eq!(result.loss_ratio(), 0.0);
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match(MatchOptions);

impl Match {
    /// A match whose result is seen from `player`'s side. The game is tic-tac-toe, unless a
    /// player's style plays only another.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("ai14".parse()?, "random".parse()?);
    /// assert!(versus.run()?.score() > 0.5);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn new(player: PlayerSpec, opponent: PlayerSpec) -> Self {
        let players = vec![player, opponent];
        let game = GameSpec::implied_by_players(&players).unwrap_or_default();
        Self(MatchOptions { game, players, ..MatchOptions::default() })
    }

    /// Plays another game.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("mobility".parse()?, "random".parse()?).game("reversi".parse()?);
    /// assert!(versus.seed(1).run()?.score() > 0.5);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn game(self, game: GameSpec) -> Self {
        Self(MatchOptions { game, ..self.0 })
    }

    /// Sets the number of games from each side.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("ai6".parse()?, "ai2".parse()?).rounds(1_000_000);
    /// let (low, high) = versus.run()?.score_interval();
    /// assert!(high - low < 0.001);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn rounds(self, rounds: u64) -> Self {
        Self(MatchOptions { rounds: Some(rounds), ..self.0 })
    }

    /// Fixes the games. Without a seed each run plays new ones.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("ai6".parse()?, "ai2".parse()?).seed(7);
    /// assert_eq!(versus.run()?.score(), versus.run()?.score());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn seed(self, seed: u64) -> Self {
        Self(MatchOptions { seed: Some(seed), ..self.0 })
    }

    /// Starts both games of each round with `moves` random moves. Without that, two players that
    /// never vary would play the same two games in every round.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("expert:level=4".parse()?, "expert:level=1".parse()?);
    /// let versus = versus.game("connect4".parse()?).rounds(100).seed(1);
    /// assert_eq!(versus.run()?.score_interval(), (0.0, 1.0));
    /// assert_eq!(versus.clone().random_openings(0).run()?.score_interval(), (0.0, 1.0));
    /// assert!(versus.clone().random_openings(u64::MAX).run().is_err());
    /// assert!(versus.random_openings(4).run()?.score_interval().0 > 0.5);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn random_openings(self, moves: u64) -> Self {
        let openings =
            if moves == 0 { OpeningSpec::default() } else { OpeningSpec::Random { plies: moves } };
        Self(MatchOptions { openings, ..self.0 })
    }

    /// Computes the true odds instead of playing.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("ai6".parse()?, "ai6".parse()?).exact();
    /// assert_eq!(versus.run()?.score(), 0.5);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn exact(self) -> Self {
        Self(MatchOptions { exact: true, ..self.0 })
    }

    /// Runs the match on all cores. A bot's forfeit is an error.
    ///
    /// ```
    /// # use tttbench::Match;
    /// let versus = Match::new("cmd:no-such-program".parse()?, "ai2".parse()?);
    /// assert!(versus.run().is_err());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn run(&self) -> Result<MatchResult> {
        let rank =
            || refuse!("{} ranks a table of players; the `match` command plays it", self.0.game);
        if self.0.game.family().is_ranked {
            return rank();
        }
        let outcome = run_match(&self.0, &Thresholds::default(), &Control::default())?;
        let Conclusion { complaints, has_bot_fault, .. } = outcome.ending().conclusion();
        match outcome {
            _ if has_bot_fault => Err(Error::new(ErrorKind::Bot, complaints.join("\n"))),
            MatchOutcome::TwoSided(report) => Ok(MatchResult(*report)),
            MatchOutcome::Ranked(_) => rank(),
        }
    }
}

/// The result of a [`Match`], seen from its first-named player. It displays as the table that the
/// command prints.
///
/// ```
/// use tttbench::Match;
///
/// let result = Match::new("perfect".parse()?, "ai14".parse()?).rounds(100).run()?;
/// assert_eq!((result.score(), result.elo()), (0.5, Some(0.0)));
/// assert_eq!(result.win_ratio() + result.loss_ratio(), 0.0);
/// assert!(result.to_string().starts_with("perfect VS ai14"));
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MatchResult(MatchReport);

impl MatchResult {
    /// The points for each game, a draw being half of one.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert!((0.96..0.97).contains(&result.score()));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn score(&self) -> f64 {
        self.0.score.unwrap_or_default()
    }

    /// The ends of the score's 95% interval. For an exact match both are the score.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).run()?;
    /// let (low, high) = result.score_interval();
    /// assert!(low < result.score() && result.score() < high);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn score_interval(&self) -> (f64, f64) {
        self.0.score_interval.unwrap_or_default().into()
    }

    /// The share of games won.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert!((0.93..0.94).contains(&result.win_ratio()));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn win_ratio(&self) -> f64 {
        self.0.ratio.total.win
    }

    /// The share of games lost.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert_eq!(result.loss_ratio(), 0.0);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn loss_ratio(&self) -> f64 {
        self.0.ratio.total.lose
    }

    /// The Elo difference, unless every game was won or every game lost.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert!(result.elo().is_some_and(|elo| elo > 500.0));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn elo(&self) -> Option<f64> {
        self.0.elo.estimate
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        super::display(&self.0, out)
    }
}
