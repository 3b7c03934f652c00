//! Matches and tournaments, and the shards of either.

use std::path::Path;

use tttbench_core::error::{Result, refuse};
use tttbench_runner::spec::PlayerSpec;

use super::call::{Call, builder, path, player, text};
use super::report::{Report, result};
use crate::commands::matches::{MatchOutcome, MatchReport};
use crate::commands::tournament::TournamentReport;

builder! {
    /// A match of rounds, each of one game from either side.
    ///
    /// ```
    /// use tttbench::Match;
    ///
    /// let result = Match::new("ai14".parse()?, "ai2".parse()?).exact().min_score(0.95).run()?;
    /// assert!(result.passed() && result.loss_ratio() == 0.0);
    ///
    /// let versus = Match::new("mobility".parse()?, "random".parse()?).game("reversi".parse()?);
    /// let versus = versus.rounds(20).seed(7);
    /// assert_eq!(versus.run()?.score(), versus.run()?.score());
    /// let error = versus.resume().run().unwrap_err();
    /// assert_eq!(error.to_string(), "`resume` needs `record`");
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Match
}

impl Match {
    /// A match whose result is seen from `player`'s side. The game is tic-tac-toe, unless a
    /// player's style plays only another.
    pub fn new(player: PlayerSpec, opponent: PlayerSpec) -> Self {
        Self(Call::new("match").with("player", self::player(player))).opponent(opponent)
    }

    /// Seats one more opponent, for [`ranked`](Self::ranked).
    pub fn opponent(self, opponent: PlayerSpec) -> Self {
        Self(self.0.with("opponents", player(opponent)))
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
        Self(with_random_openings(self.0, moves))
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
        let game = self.0.job()?.1.game();
        if game.family().is_ranked {
            refuse!("{game} ranks a table of players; Match::ranked plays it");
        }
        self.0.run_faultless().map(MatchResult)
    }

    /// Runs a match of a game that ends in a ranking, which has no score.
    ///
    /// ```
    /// let versus = tttbench::Match::new("bayes".parse()?, "possible".parse()?);
    /// let versus = versus.opponent("random".parse()?).game("domemo".parse()?).rounds(5);
    /// assert!(versus.ranked()?.render("json")?.contains("standings"));
    /// assert!(versus.run().is_err());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn ranked(&self) -> Result<Report> {
        self.0.run_faultless()
    }
}

fn with_random_openings(call: Call, moves: u64) -> Call {
    call.without("random_openings").with_all("random_openings", (moves > 0).then(|| text(moves)))
}

result! {
    /// The result of a [`Match`], seen from its first-named player.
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
    MatchResult(MatchOutcome)
}

impl MatchResult {
    fn two_sided(&self) -> &MatchReport {
        self.data().two_sided().expect("a ranked match has no MatchResult")
    }

    /// The points for each game, a draw being half of one.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert!((0.96..0.97).contains(&result.score()));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn score(&self) -> f64 {
        self.two_sided().score.unwrap_or_default()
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
        self.two_sided().score_interval.unwrap_or_default().into()
    }

    /// The share of games won.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert!((0.93..0.94).contains(&result.win_ratio()));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn win_ratio(&self) -> f64 {
        self.two_sided().ratio.total.win
    }

    /// The share of games lost.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert_eq!(result.loss_ratio(), 0.0);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn loss_ratio(&self) -> f64 {
        self.two_sided().ratio.total.lose
    }

    /// The Elo difference, unless every game was won or every game lost.
    ///
    /// ```
    /// let result = tttbench::Match::new("ai14".parse()?, "ai2".parse()?).exact().run()?;
    /// assert!(result.elo().is_some_and(|elo| elo > 500.0));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn elo(&self) -> Option<f64> {
        self.two_sided().elo.estimate
    }
}

builder! {
    /// Everyone against everyone, with ratings.
    ///
    /// ```
    /// let players = ["ai2".parse()?, "ai14".parse()?, "ai6".parse()?];
    /// let result = tttbench::Tournament::new(players).exact().anchor("ai2", 1000.0).run()?;
    /// let ratings = result.ratings();
    /// assert_eq!((&*ratings[0].player, ratings[2].elo), ("ai14", 1000.0));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Tournament
}

impl Tournament {
    /// A tournament of these players. With none, the game's ladder plays.
    pub fn new(players: impl IntoIterator<Item = PlayerSpec>) -> Self {
        Self(Call::new("tournament").with_all("entrants", players.into_iter().map(player)))
    }

    /// Starts each round with `moves` random moves.
    pub fn random_openings(self, moves: u64) -> Self {
        Self(with_random_openings(self.0, moves))
    }

    /// Plays the tournament. A bot that forfeits is disqualified, and the report has then not
    /// [`passed`](Report::passed).
    pub fn run(&self) -> Result<TournamentResult> {
        self.0.run().map(TournamentResult)
    }
}

result! {
    /// The result of a [`Tournament`].
    TournamentResult(TournamentReport)
}

/// One player's place in a [`TournamentResult`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The player's label.
    pub player: String,
    /// Its rating.
    pub elo: f64,
    /// The ends of the rating's 95% interval.
    pub interval: (f64, f64),
    /// The mean of its scores against each opponent.
    pub score: f64,
}

impl TournamentResult {
    /// The players' ratings, the highest first.
    pub fn ratings(&self) -> Vec<Rating> {
        let standings = self.data().standings.iter();
        Vec::from_iter(standings.map(|it| Rating {
            player: it.player.clone(),
            elo: it.elo,
            interval: (it.low, it.high),
            score: it.score,
        }))
    }
}

builder! {
    /// The whole of a match or a tournament, from the JSON results of its shards.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let files = ["1.json", "2.json"].map(|name| folder.path().join(name));
    /// let versus = tttbench::Match::new("ai6".parse()?, "ai2".parse()?).rounds(100).seed(1);
    /// for (index, file) in (1..).zip(&files) {
    ///     versus.clone().shard(index, 2).run()?.save(file)?;
    /// }
    /// let merged = tttbench::Merge::new(&files).run()?;
    /// assert_eq!(merged.as_match().map(|it| it.score()), Some(versus.run()?.score()));
    /// assert!(merged.as_tournament().is_none());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Merge
}

impl Merge {
    /// The run whose shards are in these files, in any order.
    pub fn new(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self(Call::new("merge").with_all("shards", files.into_iter().map(path)))
    }

    /// Joins the shards.
    pub fn run(&self) -> Result<Report> {
        self.0.run()
    }
}

impl Report {
    /// This report as the result of a match between two sides, if it is one.
    pub fn as_match(&self) -> Option<MatchResult> {
        self.finished.get::<MatchOutcome>()?.two_sided().map(|_| MatchResult(self.clone()))
    }

    /// This report as the result of a tournament, if it is one.
    pub fn as_tournament(&self) -> Option<TournamentResult> {
        self.finished.get::<TournamentReport>().map(|_| TournamentResult(self.clone()))
    }
}
