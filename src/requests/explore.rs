//! `explore`.

use tttbench_core::error::{Result, refuse};
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::bots::ExactBots;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options, switch, takes};
use super::output::OutputOptions;
use super::position::PositionOptions;
use crate::commands::explore::ExploreOptions;

options! {
    /// Write a web page for playing the game and walking its tree
    pub struct Explore in "" {
        /// Opponents besides the game's ladder: names from `tttbench players`, "cmd:COMMAND" or
        /// table:FILE
        opponents: Vec<PlayerSpec> = operand("PLAYER"),
        /// Hold only this many plies of a game that is too large [default: the whole game]
        depth: Option<u64> = takes("N").within(0..=255),
        /// Solve the positions at that depth however long it takes, as small games do unasked
        values: bool = switch(),
    } with { position: PositionOptions, bots: ExactBots, output: OutputOptions }
}

impl Request for Explore {
    const NAME: &str = "explore";
    const EXAMPLES: Names = &[
        "tttbench explore -o ttt.html",
        "tttbench explore \"mine=cmd:python3 bot.py\" -o mine.html",
        "tttbench explore --game mnk:4 --depth 3 -o four.html",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        if !self.output.names_a_file() && job.console.is_some_and(|it| it.is_terminal()) {
            refuse!("the page is for a browser, so name a file for it, as in -o explore.html");
        }
        let (output, settings) = (self.output.open()?, self.bots.settings(job)?);
        for path in self.output.unknown_extensions() {
            let path = path.display();
            job.control
                .warn(&format!("{path} will hold HTML; a browser needs the extension .html"));
        }
        let options = ExploreOptions {
            players: settings.given_to_all(&self.opponents),
            start: self.position.start(),
            depth: self.depth.map(|depth| depth as u32),
            values: self.values,
        };
        PlayerSpec::require_known_labels(&options.players)?;
        let page = job.watch(|control| job.game().run(options, control))?;
        let conclusion = page.conclusion(self.bots.common.allow_forfeits);
        Ok(Answer::new(job, output, page).concluded(job, conclusion))
    }
}
