//! Audits.

use tttbench_core::error::{Error, ErrorKind, Result, refuse};
use tttbench_runner::spec::PlayerSpec;

use super::call::{self, Call, builder};
use super::report::{Report, result};
use crate::commands::audit::AuditReport;
use crate::commands::measure::Method;
use crate::requests::value::Value::On;

builder! {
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
    Audit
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
        Self(Call::new("audit").with("player", call::player(player)))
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
        let result = report(&self.0.clone().with("exhaustive", On)).and_then(|report| {
            let result = AuditResult(report);
            let message = match &result.data().findings {
                findings if findings.is_partial() => "the audit ended early, and so proves nothing",
                findings if findings.method() == Method::Exact => return Ok(result),
                _ => "its answers vary; it must return all of its candidates, not draw one",
            };
            Err(Error::new(ErrorKind::NotExact, message).blaming(result.data().player()))
        });
        result.map_err(|error| match error.kind() {
            ErrorKind::NotExact | ErrorKind::TooLarge => error.within("this needs Audit::sample"),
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
        report(&self.0).map(SampleResult)
    }
}

fn report(call: &Call) -> Result<Report> {
    if call.job()?.0.get::<Vec<PlayerSpec>>("player")?.iter().any(PlayerSpec::has_wildcard) {
        refuse!("a * in a player's file makes a class, which needs ClassAudit");
    }
    call.run_faultless()
}

builder! {
    /// Audits of several players, side by side. One player's failure is an error in its own row only.
    ///
    /// ```
    /// let class = tttbench::ClassAudit::new(["ai11".parse()?, "ai14".parse()?]);
    /// let report = class.require("never-loses").run()?;
    /// assert!(!report.passed());
    /// assert_eq!(report.render("csv")?.lines().count(), 3);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    ClassAudit
}

impl ClassAudit {
    /// Audits of these players. A `*` in a Python file's path stands for all that it matches.
    pub fn new(players: impl IntoIterator<Item = PlayerSpec>) -> Self {
        Self(Call::new("audit").with_all("player", players.into_iter().map(call::player)))
    }

    /// Audits each player as [`Audit::sample`] does.
    pub fn run(&self) -> Result<Report> {
        self.0.run()
    }
}

result! {
    /// The result of [`Audit::run`]. Side 0 moves first and side 1 second.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai10".parse()?).run()?;
    /// assert_eq!((result.optimal(), result.positions()), (3914, 4520));
    /// assert_eq!(result.losing_line(0), None);
    /// assert!(result.losing_line(1).is_some());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    AuditResult(AuditReport)
}

impl AuditResult {
    /// Whether no opponent can ever beat the player, on any side that was audited. A bot is asked after every order
    /// of moves first, unless there are over a million.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai12".parse()?).run()?;
    /// assert!(result.never_loses());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn never_loses(&self) -> bool {
        self.data().findings.sides.iter().all(|side| side.never_loses())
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
        self.data().findings.grades.positions
    }

    /// The number of positions in which every candidate keeps the game's value.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai2".parse()?).run()?;
    /// assert_eq!(result.optimal(), 1329);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn optimal(&self) -> u64 {
        self.positions() - self.data().findings.grades.mistakes.total
    }

    /// The number of positions in which the player may miss a win in one or a block. The
    /// requirement `no-blunders` asks for 0.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert_eq!(Audit::new("ai6".parse()?).run()?.blunders(), 0);
    /// assert!(Audit::new("ai5".parse()?).run()?.blunders() > 0);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn blunders(&self) -> u64 {
        self.data().findings.grades.blunders.counts().iter().sum()
    }

    /// The shortest game that the player can lose on a side, as moves such as `a1 b2 c3`.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai11".parse()?).run()?;
    /// assert_eq!(result.losing_line(1).as_deref(), Some("a1 b2 c3 c1 a3 b1 a2"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn losing_line(&self, side: usize) -> Option<String> {
        losing_line(self.data(), side)
    }
}

result! {
    /// The result of [`Audit::sample`]. Side 0 moves first and side 1 second.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai2".parse()?).sample()?;
    /// assert!(result.to_string().contains("can be beaten"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    SampleResult(AuditReport)
}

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
        Some(self.data().findings.grades.accuracy?.estimate)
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
        self.data().findings.grades.accuracy.map(|share| (share.low, share.high))
    }

    /// The number of positions in which the player missed a win in one or a block. The
    /// requirement `no-blunders` asks for 0. `None` if no position had either, as in Reversi.
    ///
    /// ```
    /// # use tttbench::Audit;
    /// assert_eq!(Audit::new("ai6".parse()?).sample()?.blunders(), Some(0));
    /// assert!(Audit::new("ai5".parse()?).sample()?.blunders() > Some(0));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn blunders(&self) -> Option<u64> {
        (self.data().findings.grades.blunders.positions > 0)
            .then(|| self.data().findings.grades.blunders.counts().iter().sum())
    }

    /// A game that the player lost on a side. `None` does not prove that it cannot be beaten.
    ///
    /// ```
    /// let result = tttbench::Audit::new("ai10".parse()?).sample()?;
    /// assert!(result.losing_line(0).is_none() && result.losing_line(1).is_some());
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    pub fn losing_line(&self, side: usize) -> Option<String> {
        losing_line(self.data(), side)
    }
}

fn losing_line(report: &AuditReport, side: usize) -> Option<String> {
    Some(report.findings.sides.iter().find(|it| it.seat == side)?.losing_line.as_ref()?.join(" "))
}
