//! `audit`.

use std::path::PathBuf;
use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::exact::Sides;
use tttbench_core::stats::Fraction;
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::bots::ExactBots;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options, switch, takes};
use super::output::OutputOptions;
use super::position::PositionOptions;
use super::report_folder::ReportFolder;
use crate::catalog::GameSpec;
use crate::commands::audit::{
    AuditOptions, Class, MAX_QUESTIONS, MAX_SAMPLED, Requirement, Sampling, Submission,
};
use crate::commands::player_list::{Purpose, entrants};
use crate::report::Format;

options! {
    /// Can a player be beaten, how, and where does it err?
    pub struct Audit in "" {
        /// A name from `tttbench players`, "cmd:COMMAND", STYLE:FILE.py or table:FILE. Several, or a * in
        /// a Python file's path, make a class
        player: Vec<PlayerSpec> = operand("PLAYER"),
        /// Exit with 1 unless it never-loses, is optimal in every position, or makes no-blunders: misses no
        /// win in one and no block
        require: Option<Requirement> = takes("never-loses|optimal|no-blunders"),
        /// Exit with 1 if its accuracy is below this, such as 0.9 or 90%
        min_accuracy: Option<Fraction> = takes("SHARE"),
        /// Say where it is better or worse than this player, such as its previous version
        against: Option<PlayerSpec> = takes("OTHER"),
        /// Audit it on one side only [default: both]
        side: Option<Sides> = takes("first|second"),
        /// Count only the likeliest moves of each answer
        greedy: bool = switch(),
        /// How many boards of each kind to draw; JSON and CSV list up to 10,000 [default: 4]
        show: Option<u64> = takes("N").within(0..=10_000),
        /// End each audit after this time, such as 30s or 2m, with what it has found so far
        time_limit: Option<Duration> = takes("TIME").not_zero(),
        /// Add the players of this file, one on each line
        players: Option<PathBuf> = takes("FILE").heading("A class"),
        /// Write a page for each player into this folder, named after its label
        reports: Option<PathBuf> = takes("FOLDER").heading("A class"),
        /// Refuse a game that does not fit in memory, and do not sample it
        exhaustive: bool = switch().hidden().conflicts(&["sample", "positions", "save_positions"]),
    } with {
        sampling: SamplingOptions,
        position: PositionOptions,
        bots: ExactBots,
        output: OutputOptions,
    }
}

options! {
    pub struct SamplingOptions in "Games too large to list" {
        /// Ask about N positions, even in a small game [default: 1000, or all of --positions]
        sample: Option<u64> = takes("N").within(1..=MAX_SAMPLED),
        /// Ask about the positions of this file, one on each line
        positions: Option<PathBuf> = takes("FILE"),
        /// Keep the positions and their values in this file, for --positions
        save_positions: Option<PathBuf> = takes("FILE").written(),
        /// Ask at most N questions in the search for a game that beats it; 0 skips that search
        /// [default: 2000]
        questions: Option<u64> = takes("N").within(0..=MAX_QUESTIONS),
        /// The same seed gives the same audit [default: 1]
        seed: Option<u64> = takes("N"),
    }
}

impl Request for Audit {
    const NAME: &str = "audit";
    const EXAMPLES: Names = &[
        "tttbench audit ai11",
        "tttbench audit ai14 --require never-loses",
        "tttbench audit ai6 --against ai6s",
        "tttbench audit \"cmd:python3 bot.py\" --game connect4",
        "tttbench audit \"cs50:submissions/*/tictactoe.py\" --reports feedback -o class.csv",
    ];
    const ONE_OF: Names = &["player", "players"];

    fn run(mut self, job: &Job) -> Result<Answer> {
        let (settings, list) = (self.bots.settings(job)?, self.players.as_deref());
        let game = self.sampling.positions.as_ref().map_or(job.game(), |file| job.game_of(file));
        self.player = settings.given_to_all(&self.player);
        self.against = self.against.map(|other| settings.given_to(&other));
        let is_one = matches!(&self.player[..], [only] if !only.has_wildcard());
        if !is_one || list.is_some() || self.reports.is_some() {
            let control = &job.control;
            let players = entrants(&self.player, list, Purpose::Class, game, &settings, control)?;
            return self.run_class(players, game, job);
        }
        let output = self.output.open()?;
        // A program that keeps the report may ask for any format later.
        let may_want = |wanted: &[Format]| {
            job.console.is_none() || output.destinations.formats().any(|it| wanted.contains(&it))
        };
        PlayerSpec::require_known_labels(self.player.iter().chain(&self.against))?;
        let audit = AuditOptions {
            with_reference_players: may_want(&[Format::Html]),
            lists_cases: may_want(&[Format::Json, Format::Csv]),
            ..self.options(&self.player[0])
        };
        let report = job.watch(|control| game.run(&audit, control))?;
        let conclusion = report.conclusion(self.bots.common.allow_forfeits);
        Ok(Answer::new(job, output, report).concluded(job, conclusion))
    }
}

impl Audit {
    fn run_class(&self, mut players: Vec<PlayerSpec>, game: GameSpec, job: &Job) -> Result<Answer> {
        // An earlier run may have put its pages among the submissions.
        if let Some(reports) = self.reports.as_ref().and_then(|it| it.canonicalize().ok()) {
            let holds_reports = |it: &PlayerSpec| {
                let folder = it.python_file()?.ancestors().find_map(|it| it.canonicalize().ok())?;
                Some(folder == reports)
            };
            players.retain(|it| it.missing_file().is_none() || holds_reports(it) != Some(true));
        }
        PlayerSpec::number_repeats(&mut players);
        self.output.spare(&players)?;
        PlayerSpec::require_known_labels(players.iter().chain(&self.against))?;
        let options = &AuditOptions {
            with_reference_players: self.reports.is_some(),
            lists_cases: false,
            is_of_a_class: true,
            ..self.options(&players[0])
        };
        let open = |folder| ReportFolder::new(folder, &players, game, &self.output, job);
        let pages = self.reports.as_deref().map(open).transpose()?;
        // Opened after the reports folder is made, since an output file may be inside it.
        let output = self.output.open()?;
        let on_finished =
            &|place, submission: &Submission| pages.as_ref()?.write(place, submission);
        let class = Class { players: &players, options, on_finished };
        let report = job.watch(|control| game.run(class, control))?;
        let conclusion = report.conclusion(self.bots.common.allow_forfeits);
        let error = pages.and_then(|pages| pages.finish().err());
        Ok(Answer { error, ..Answer::new(job, output, report).concluded(job, conclusion) })
    }

    pub fn options(&self, player: &PlayerSpec) -> AuditOptions {
        let (default, given) = (AuditOptions::new(player.clone()), &self.sampling);
        let sampling = Sampling {
            size: given.sample,
            positions: given.positions.clone(),
            save_positions: given.save_positions.clone(),
            questions: given.questions.unwrap_or(Sampling::default().questions),
            seed: given.seed.unwrap_or(Sampling::default().seed),
        };
        AuditOptions {
            require: self.require,
            min_accuracy: self.min_accuracy.clone(),
            against: self.against.clone(),
            sides: self.side.unwrap_or_default(),
            start: self.position.start(),
            notation: self.position.notation,
            greedy: self.greedy,
            sampling: (!self.exhaustive).then_some(sampling),
            time_limit: self.time_limit,
            shown: self.show.map_or(default.shown, |shown| shown as usize),
            ..default
        }
    }
}
