//! Audits.

use std::fmt;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_runner::spec::PlayerSpec;

use crate::catalog::GameSpec;
use crate::commands::audit::{AuditOptions, AuditReport, Sampling};
use crate::commands::measure::Method;

/// An audit of a player. [`run`](Self::run) proves things about a small game, and
/// [`sample`](Self::sample) takes a game of any size.
///
/// ```
/// use tttbench::Audit;
///
/// assert!(Audit::new("ai14".parse()?).run()?.never_loses());
/// assert!(Audit::new("perfect".parse()?).game("mnk:3,2,3".parse()?).run()?.is_optimal());
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    game: GameSpec,
    options: AuditOptions,
}

impl Audit {
    /// An audit of a player of tic-tac-toe, or of the only game that its style plays.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert!(!Audit::new("random".parse()?).run()?.never_loses());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn new(player: PlayerSpec) -> Self {
        let game = GameSpec::implied_by_players(std::slice::from_ref(&player)).unwrap_or_default();
        // `AuditResult` lists no positions, and its claims must cover all of them.
        let options =
            AuditOptions { lists_cases: false, sampling: None, ..AuditOptions::new(player) };
        Self { game, options }
    }

    /// Audits a player of another game.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// let audit = Audit::new("greedy".parse()?).game("reversi:4".parse()?);
    /// assert!(!audit.run()?.is_optimal());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn game(self, game: GameSpec) -> Self {
        Self { game, ..self }
    }

    /// Asks the player about every position. It is an error if it forfeits, or if its answers vary,
    /// since nothing could then be proved. A game that does not fit in memory needs
    /// [`sample`](Self::sample).
    ///
    /// ```
    /// # use tttbench::Audit;
    /// let varies = Audit::new("mcts:playouts=1".parse()?).run();
    /// assert!(varies.unwrap_err().to_string().contains("Audit::sample"));
    /// let too_large = Audit::new("centre".parse()?).game("connect4".parse()?).run();
    /// assert!(too_large.unwrap_err().to_string().contains("Audit::sample"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn run(&self) -> Result<AuditResult> {
        let result = self.report(&self.options).and_then(|report| {
            if report.findings.method() == Method::Exact {
                return Ok(AuditResult(report));
            }
            let message = "its answers vary; it must return all of its candidates, not draw one";
            Err(Error::new(ErrorKind::NotExact, message).blaming(report.player()))
        });
        result.map_err(|error| match error.kind() {
            ErrorKind::NotExact => error.within("this needs Audit::sample"),
            _ => error,
        })
    }

    /// Audits as the `audit` command does. In a game that does not fit in memory, it asks about a
    /// sample of 1,000 positions, and searches for a game that beats the player. A forfeit is an error.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// let result = Audit::new("centre".parse()?).game("connect4".parse()?).sample()?;
    /// assert!(result.losing_line(0).is_some());
    /// assert!(result.to_string().starts_with("Audit of centre on connect4"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn sample(&self) -> Result<SampleResult> {
        let options = AuditOptions { sampling: Some(Sampling::default()), ..self.options.clone() };
        self.report(&options).map(SampleResult)
    }

    fn report(&self, options: &AuditOptions) -> Result<AuditReport> {
        let report = self.game.run(options, &Control::default())?;
        match report.conclusion(false).complaints.first() {
            Some(complaint) => Err(Error::new(ErrorKind::Bot, complaint)),
            None => Ok(report),
        }
    }
}

/// The result of [`Audit::run`]. Side 0 moves first and side 1 second. It displays as the report
/// that the command prints.
///
/// ```
/// let result = tttbench::Audit::new("ai10".parse()?).run()?;
/// assert_eq!((result.optimal(), result.positions()), (3914, 4520));
/// assert_eq!(result.losing_line(0), None);
/// assert!(result.losing_line(1).is_some());
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AuditResult(AuditReport);

impl AuditResult {
    /// Whether no opponent can ever beat the player, on either side. A bot is asked after every order
    /// of moves first, unless there are over a million.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai12".parse()?).run()?;
    /// assert!(result.never_loses());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn never_loses(&self) -> bool {
        self.0.findings.sides.iter().all(|side| side.never_loses())
    }

    /// Whether every candidate keeps the game's value in every position.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai12".parse()?).run()?;
    /// assert!(result.never_loses() && !result.is_optimal());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn is_optimal(&self) -> bool {
        self.optimal() == self.positions()
    }

    /// The number of unfinished positions.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai2".parse()?).run()?;
    /// assert_eq!(result.positions(), 4520);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn positions(&self) -> u64 {
        self.0.findings.grades.positions
    }

    /// The number of positions in which every candidate keeps the game's value.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai2".parse()?).run()?;
    /// assert_eq!(result.optimal(), 1329);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn optimal(&self) -> u64 {
        self.positions() - self.0.findings.grades.mistakes.total
    }

    /// The number of positions in which the player may miss a win in one or a block. `--require
    /// no-blunders` asks for 0.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert_eq!(Audit::new("ai6".parse()?).run()?.blunders(), 0);
    /// assert!(Audit::new("ai5".parse()?).run()?.blunders() > 0);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn blunders(&self) -> u64 {
        self.0.findings.grades.blunders.counts().iter().sum()
    }

    /// The shortest game that the player can lose on a side, as moves such as `a1 b2 c3`.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai11".parse()?).run()?;
    /// assert_eq!(result.losing_line(1).as_deref(), Some("a1 b2 c3 c1 a3 b1 a2"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn losing_line(&self, side: usize) -> Option<String> {
        losing_line(&self.0, side)
    }
}

/// The result of [`Audit::sample`]. Side 0 moves first and side 1 second. It displays as the report
/// that the command prints, with its clues and boards.
///
/// ```
/// let result = tttbench::Audit::new("ai2".parse()?).sample()?;
/// assert!(result.to_string().contains("can be beaten"));
/// # Ok::<(), tttbench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SampleResult(AuditReport);

impl SampleResult {
    /// The chance that the player's move keeps the game's value, in positions where not every move
    /// does. It is `None` on a board that is too large to solve.
    ///
    /// ```
    /// let result = tttbench::Audit::new("perfect".parse()?).sample()?;
    /// assert_eq!(result.accuracy(), Some(1.0));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn accuracy(&self) -> Option<f64> {
        Some(self.0.findings.grades.accuracy?.estimate)
    }

    /// The ends of the accuracy's 95% interval.
    ///
    /// ```
    /// let audit = tttbench::Audit::new("centre".parse()?).game("connect4".parse()?);
    /// let (low, high) = audit.sample()?.accuracy_interval().unwrap();
    /// assert!(0.3 < low && low < high && high < 0.6);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn accuracy_interval(&self) -> Option<(f64, f64)> {
        self.0.findings.grades.accuracy.map(|share| (share.low, share.high))
    }

    /// The number of positions in which the player missed a win in one or a block. `--require
    /// no-blunders` asks for 0. `None` if no position had either, as in Reversi.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert_eq!(Audit::new("ai6".parse()?).sample()?.blunders(), Some(0));
    /// assert!(Audit::new("ai5".parse()?).sample()?.blunders() > Some(0));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn blunders(&self) -> Option<u64> {
        (self.0.findings.grades.blunders.positions > 0)
            .then(|| self.0.findings.grades.blunders.counts().iter().sum())
    }

    /// A game that the player lost on a side. `None` does not prove that it cannot be beaten.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai10".parse()?).sample()?;
    /// assert!(result.losing_line(0).is_none() && result.losing_line(1).is_some());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn losing_line(&self, side: usize) -> Option<String> {
        losing_line(&self.0, side)
    }
}

fn losing_line(report: &AuditReport, side: usize) -> Option<String> {
    Some(report.findings.sides.get(side)?.losing_line.as_ref()?.join(" "))
}

impl fmt::Display for AuditResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        super::display(&self.0, out)
    }
}

impl fmt::Display for SampleResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        super::display(&self.0, out)
    }
}
