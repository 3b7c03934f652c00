//! `tttbench audit`.

use std::path::PathBuf;
use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::exact::Sides;
use tttbench_core::stats::Fraction;
use tttbench_runner::spec::{PlayerSpec, Settings};

use super::args::whole;
use super::bot_args::{ExactBotArgs, some_time};
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::report_folder::ReportFolder;
use super::{Exit, Global, progress};
use crate::catalog::GameSpec;
use crate::commands::audit::{
    AuditOptions, Class, MAX_QUESTIONS, MAX_SAMPLED, Requirement, Sampling, Submission,
};
use crate::commands::player_list::{Purpose, entrants};
use crate::report::Format;

/// Can a player be beaten, how, and where does it err?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench audit ai11\n  \
    tttbench audit ai14 --require never-loses\n  \
    tttbench audit ai6 --against ai6s\n  \
    tttbench audit \"cmd:python3 bot.py\" --game connect4\n  \
    tttbench audit \"cs50:submissions/*/tictactoe.py\" --reports feedback -o class.csv")]
pub struct Args {
    /// A name from `tttbench players`, "cmd:COMMAND", STYLE:FILE.py or table:FILE. Several, or a * in
    /// a Python file's path, make a class
    #[arg(value_name = "PLAYER", required_unless_present = "players")]
    named: Vec<String>,
    /// Exit with 1 unless it never-loses, is optimal in every position, or makes no-blunders: misses no
    /// win in one and no block
    #[arg(long, value_name = "never-loses|optimal|no-blunders")]
    require: Option<Requirement>,
    /// Exit with 1 if its accuracy is below this, such as 0.9 or 90%
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    min_accuracy: Option<Fraction>,
    /// Say where it is better or worse than this player, such as its previous version
    #[arg(long, value_name = "OTHER")]
    against: Option<String>,
    /// Audit it on one side only [default: both]
    #[arg(long, value_name = "first|second")]
    side: Option<Sides>,
    /// Count only the likeliest moves of each answer
    #[arg(long)]
    greedy: bool,
    /// How many boards of each kind to draw; JSON and CSV list up to 10,000 [default: 4]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, 10_000>)]
    show: Option<u64>,
    /// End each audit after this time, such as 30s or 2m, with what it has found so far
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = some_time)]
    time_limit: Option<Duration>,
    /// Add the players of this file, one on each line
    #[arg(long, value_name = "FILE", help_heading = "A class")]
    players: Option<PathBuf>,
    /// Write a page for each player into this folder, named after its label
    #[arg(long, value_name = "FOLDER", help_heading = "A class")]
    reports: Option<PathBuf>,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    bots: ExactBotArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Games too large to list")]
struct SamplingArgs {
    /// Ask about so many positions, even in a small game [default: 1000, or all of --positions]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<1, MAX_SAMPLED>)]
    sample: Option<u64>,
    /// Ask about the positions of this file, one on each line
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Keep the positions and their values in this file, for --positions
    #[arg(long, value_name = "FILE")]
    save_positions: Option<PathBuf>,
    /// Ask at most so many questions in the search for a game that beats it; 0 skips that search
    /// [default: 2000]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, MAX_QUESTIONS>)]
    questions: Option<u64>,
    /// The same seed gives the same audit [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, { u64::MAX }>)]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (settings, list) = (self.bots.settings(global)?, self.players.as_deref());
        let game =
            self.sampling.positions.as_ref().map_or(global.game(), |file| global.game_of(file));
        let named = settings.players(&self.named)?;
        let is_one = matches!(&named[..], [only] if !only.has_wildcard());
        if !is_one || list.is_some() || self.reports.is_some() {
            let control = &global.bare_control();
            let players = entrants(&self.named, list, Purpose::Class, game, &settings, control)?;
            return self.run_class(players, game, &settings, global);
        }
        let output = self.output.open(global)?.timed(&settings);
        let audit = AuditOptions {
            with_reference_players: output.may_want(&[Format::Html]),
            lists_cases: output.may_want(&[Format::Json, Format::Csv]),
            ..self.options(&named, &settings)?
        };
        let report = progress::watch(global, |control| game.run(&audit, control))?;
        output.conclude(&report, report.conclusion(self.bots.usual.allow_forfeits))
    }

    fn run_class(
        &self,
        mut players: Vec<PlayerSpec>,
        game: GameSpec,
        settings: &Settings,
        global: &Global,
    ) -> Result<Exit> {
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
        let options = &AuditOptions {
            with_reference_players: self.reports.is_some(),
            lists_cases: false,
            is_of_a_class: true,
            ..self.options(&players, settings)?
        };
        let open = |folder| ReportFolder::new(folder, &players, game, &self.output, global);
        let pages = self.reports.as_deref().map(open).transpose()?;
        // Opened after the reports folder is made, since an output file may be inside it.
        let output = self.output.open(global)?.timed(settings);
        let on_finished =
            &|place, submission: &Submission| pages.as_ref()?.write(place, submission);
        let class = Class { players: &players, options, on_finished };
        let report = progress::watch(global, |control| game.run(class, control))?;
        let exit = output.conclude(&report, report.conclusion(self.bots.usual.allow_forfeits))?;
        pages.map_or(Ok(()), ReportFolder::finish).map(|()| exit)
    }

    /// The audit's options, for the first of `players`.
    fn options(&self, players: &[PlayerSpec], settings: &Settings) -> Result<AuditOptions> {
        let against = self.against.as_ref().map(|other| settings.player(other)).transpose()?;
        PlayerSpec::require_known_labels(players.iter().chain(&against))?;
        let (usual, given) = (AuditOptions::new(players[0].clone()), &self.sampling);
        let sampling = Sampling {
            size: given.sample,
            positions: given.positions.clone(),
            save_positions: given.save_positions.clone(),
            questions: given.questions.unwrap_or(Sampling::default().questions),
            seed: given.seed.unwrap_or(Sampling::default().seed),
        };
        Ok(AuditOptions {
            require: self.require,
            min_accuracy: self.min_accuracy.clone(),
            against,
            sides: self.side.unwrap_or_default(),
            start: self.position.start(),
            notation: self.position.notation,
            greedy: self.greedy,
            sampling: Some(sampling),
            time_limit: self.time_limit,
            shown: self.show.map_or(usual.shown, |shown| shown as usize),
            ..usual
        })
    }
}
