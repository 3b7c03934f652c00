//! Check files, the explorer, policy tables, the list of players, and benchmarks.

use std::path::Path;

use tttbench_core::error::Result;
use tttbench_runner::spec::PlayerSpec;

use super::call::{Call, builder, path, player};
use super::report::{Report, result};
use crate::commands::check::CheckReport;
use crate::commands::measure::GateVerdict;
use crate::commands::players::PlayerList;

builder! {
    /// The checks of a file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let file = folder.path().join("tttbench.toml");
    /// std::fs::write(&file, "[[check]]\nplayer = 'ai11'\nrequire = 'never-loses'").unwrap();
    /// let result = tttbench::Check::new(&file).run()?;
    /// assert!(!result.passed());
    /// assert_eq!(result.not_passed(), ["ai11 never-loses"]);
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Check
}

impl Check {
    /// The checks of this file.
    pub fn new(file: impl AsRef<Path>) -> Self {
        Self(Call::new("check").with("file", path(file)))
    }

    /// Runs every check. One that fails, or has an error, stops no other.
    pub fn run(&self) -> Result<CheckResult> {
        self.0.run().map(CheckResult)
    }
}

result! {
    /// The result of a [`Check`].
    CheckResult(CheckReport)
}

impl CheckResult {
    /// The names of the checks that failed, were inconclusive or had an error.
    pub fn not_passed(&self) -> Vec<&str> {
        let missed = self.data().checks.iter().filter(|it| it.verdict != GateVerdict::Pass);
        missed.map(|check| check.name.as_str()).collect()
    }
}

builder! {
    /// A web page for playing the game and walking its tree.
    ///
    /// ```
    /// let page = tttbench::Explore::new(["mine=ai6".parse()?]).depth(1).run()?;
    /// assert!(page.render("html")?.contains("mine"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Explore
}

impl Explore {
    /// A page with these opponents, besides the game's ladder.
    pub fn new(opponents: impl IntoIterator<Item = PlayerSpec>) -> Self {
        Self(Call::new("explore").with_all("opponents", opponents.into_iter().map(player)))
    }

    /// Makes the page, which [`Report::save`] writes. A forfeit is an error.
    pub fn run(&self) -> Result<Report> {
        self.0.run_faultless()
    }
}

builder! {
    /// A player's moves in every position. Saved as CSV, `table:FILE` plays it.
    ///
    /// ```
    /// let table = tttbench::Policy::new("ai1".parse()?).run()?;
    /// assert!(table.render("csv")?.starts_with("board,moves\n.........,a1\n"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Policy
}

impl Policy {
    /// The table of this player.
    pub fn new(of: PlayerSpec) -> Self {
        Self(Call::new("policy").with("player", player(of)))
    }

    /// Asks the player about every position.
    pub fn run(&self) -> Result<Report> {
        self.0.run()
    }
}

builder! {
    /// The list of a game's built-in players.
    ///
    /// ```
    /// let players = tttbench::Players::new().game("reversi".parse()?).run()?;
    /// assert!(players.names().contains(&"mobility"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Players
}

impl Players {
    /// The players of tic-tac-toe.
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(Call::new("players"))
    }

    /// Lists them, with their options and defaults.
    pub fn run(&self) -> Result<PlayersResult> {
        self.0.run().map(PlayersResult)
    }
}

result! {
    /// The result of [`Players`].
    PlayersResult(PlayerList)
}

impl PlayersResult {
    /// The name of each player.
    pub fn names(&self) -> Vec<&str> {
        self.data().players.iter().map(|player| player.name).collect()
    }
}

builder! {
    /// The speed of the boards, matches and searches on this machine.
    ///
    /// ```
    /// let bench = tttbench::Bench::new().board("bits").time(std::time::Duration::from_millis(1));
    /// assert!(bench.threads(1).run()?.render("json")?.contains("games_per_second"));
    /// # Ok::<(), tttbench::Error>(())
    /// ```
    Bench
}

impl Bench {
    /// A benchmark of tic-tac-toe.
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(Call::new("bench"))
    }

    /// Takes the times.
    pub fn run(&self) -> Result<Report> {
        self.0.run()
    }
}
