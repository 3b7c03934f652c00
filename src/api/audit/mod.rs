//! A player tried in every position: can it be beaten, how, and where does it err?

mod examine;
mod report;
mod requirement;

pub(super) use examine::forfeits;
pub use report::{AuditReport, Case, Cases, SideReport};
pub use requirement::Requirement;

use super::Method;
use crate::catalog::{GameSpec, with_open_game};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::players::PlayerSpec;

/// More than 3x3 has positions.
const MOST_LISTED: usize = 10_000;
const USUALLY_SHOWN: usize = 4;

/// An audit of a player of a small game.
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
    pub(crate) game: GameSpec,
    pub(crate) player: PlayerSpec,
    pub(crate) require: Option<Requirement>,
    /// Another player, whose differences from this one are listed.
    pub(crate) against: Option<PlayerSpec>,
    pub(crate) with_repertoire: bool,
    /// How many cases of each kind a reader is shown.
    pub(crate) shown: usize,
    /// Whether a program will read the cases too, and wants them all.
    pub(crate) lists_cases: bool,
}

impl Audit {
    /// An audit of a tic-tac-toe player.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert!(!Audit::new("random".parse()?).run()?.never_loses());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn new(player: PlayerSpec) -> Self {
        Self {
            game: GameSpec::default(),
            player,
            require: None,
            against: None,
            with_repertoire: false,
            shown: USUALLY_SHOWN,
            lists_cases: true,
        }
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
    /// since nothing could then be proved.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert!(Audit::new("mcts:playouts=1".parse()?).run().is_err());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn run(&self) -> Result<AuditResult> {
        // The result offers no cases.
        let report = Self { lists_cases: false, ..self.clone() }.run_with(&Control::default())?;
        if let Some(complaint) = report.complaints().first() {
            return Err(Error::new(ErrorKind::Bot, complaint));
        } else if report.method != Method::Exact {
            let message = "its answers vary; it must return all of its candidates, not draw one";
            return Err(Error::new(ErrorKind::NotExact, message).blaming(&report.player));
        }
        Ok(AuditResult(report))
    }

    /// At least one, which a failed requirement names.
    fn most_listed(&self) -> usize {
        if self.lists_cases { MOST_LISTED } else { self.shown.max(1) }
    }

    pub(crate) fn run_with(&self, control: &Control) -> Result<AuditReport> {
        with_open_game!(self.game, |game| examine::examine(&game, self, control))
    }
}

/// The result of an [`Audit`]. Side 0 moves first and side 1 second.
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
        self.0.sides().iter().all(|side| side.never_loses)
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
        self.0.positions
    }

    /// In how many of them every candidate keeps the game's value.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai2".parse()?).run()?;
    /// assert_eq!(result.optimal(), 1329);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn optimal(&self) -> u64 {
        self.0.optimal
    }

    /// The shortest game that the player can lose on a side, as moves such as `a1 b2 c3`.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai11".parse()?).run()?;
    /// assert_eq!(result.losing_line(1).as_deref(), Some("a1 b2 c3 c1 a3 b1 a2"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn losing_line(&self, side: usize) -> Option<String> {
        Some(self.0.sides().get(side)?.losing_line.as_ref()?.join(" "))
    }
}
