//! Chooses the positions, builds the players and runs core's audit within the time limit.

use std::sync::Arc;
use std::time::Instant;

use tttbench_core::any_game::AnyGame;
use tttbench_core::audit::{Audit, Findings, Listing, Sample, SampleSource, SampledPosition};
use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result, refuse};
use tttbench_core::exact::{Claim, Scope};
use tttbench_core::game::Start;
use tttbench_core::io::OutputFile;
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::players::{Capabilities, Declared, Memory, PlayerFactory};
use tttbench_core::search::state_graph::{NODE_BYTES, StateGraph};
use tttbench_core::text::{count, counted, duration};
use tttbench_runner::spec::{PlayerSpec, Source};

use super::positions_file::PositionsFile;
use super::requirement::judge;
use super::{AuditOptions, AuditReport, Requirement, Sampling, Standing};
use crate::catalog::GameSpec;
use crate::commands::Header;
use crate::commands::build_player::build_player;
use crate::commands::rules::RulesOfPlayer;
use crate::task::GameTask;

/// Enough to list every position of 3x3.
const MAX_LISTED: usize = 10_000;
const DEFAULT_SAMPLE: u64 = 1000;
/// For a game of one's own that is not listed, whose positions take far longer to solve.
const SMALL_SAMPLE: u64 = 200;

/// What the audits of all the players of one command share.
pub struct AuditRun<'a> {
    options: &'a AuditOptions,
    game: &'a AnyGame,
    root: Start<AnyGame>,
    pub control: &'a Control,
}

/// What a player is asked about.
pub enum Questions<'a> {
    Whole(StateGraph<AnyGame>),
    Sample(Sample, &'a Sampling),
}

pub struct Players {
    own: PlayerFactory<AnyGame>,
    is_builtin: bool,
    rival: Option<PlayerFactory<AnyGame>>,
}

impl<'a> AuditRun<'a> {
    pub fn new(options: &'a AuditOptions, game: &'a AnyGame, control: &'a Control) -> Result<Self> {
        let root = options.start.read(game, control)?;
        if game.legal(&root.state).is_empty() {
            let board = board_text(game, &root.state);
            refuse!("the game is over in {board}, so there is nothing to audit");
        }
        Ok(Self { options, game, root, control })
    }

    pub fn questions(&self) -> Result<Questions<'a>> {
        let sampling = self.options.sampling.as_ref();
        if let Some(sampling) = sampling.filter(|it| it.is_asked_for()) {
            return self.sample(sampling);
        }
        match (self.game.graph(&self.root, None, self.control), sampling) {
            (Err(error), Some(sampling))
                if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::NotExact) =>
            {
                self.sample(sampling)
            }
            (whole, _) => whole.map(Questions::Whole),
        }
    }

    /// Roughly the memory that one player's audit takes.
    pub fn bytes(&self, questions: &Questions) -> u64 {
        match questions {
            Questions::Whole(whole) => (whole.states.len() * NODE_BYTES) as u64,
            Questions::Sample(_, sampling) => {
                self.setup(self.control).sample_bytes(self.size(sampling), 1)
            }
        }
    }

    pub fn players(&self, player: &PlayerSpec, control: &Control) -> Result<Players> {
        Ok(Players {
            own: self.build(player, control)?,
            is_builtin: matches!(player.source, Source::Builtin(_)),
            rival: self.options.against.as_ref().map(|it| self.build(it, control)).transpose()?,
        })
    }

    /// Runs one player's audit, and stops `control` at the time limit.
    pub fn audit(
        &self,
        players: &Players,
        questions: &Questions,
        control: &Control,
    ) -> Result<AuditReport> {
        let (audit, own, rival) = (self.setup(control), &players.own, players.rival.as_ref());
        let work = || {
            let findings = match questions {
                Questions::Whole(whole) => {
                    audit.of_whole_game(whole, own, rival, self.aim(players))
                }
                Questions::Sample(sample, it) => audit.of_sample(sample, own, rival, it.questions),
            };
            findings.map(|findings| self.report(findings))
        };
        let Some(limit) = self.options.time_limit else { return work() };
        let began = Instant::now();
        match control.stopping_after(limit, &Control::default(), work)? {
            ending if began.elapsed() < limit => ending,
            Ok(report) if !report.was_interrupted() => Ok(report),
            Ok(report) if report.findings.grades.positions > 0 => {
                Ok(AuditReport { timed_out: true, ..report })
            }
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
            _ => {
                let message = format!(
                    "it gave no answer within the time limit of {}\n  \
                     hint: look for a loop that never ends, or a search that takes too long",
                    duration(limit)
                );
                Err(Error::late(message).blaming(&own.label))
            }
        }
    }

    /// Adds a test of the player's own rules, since wrong rules make a right search go wrong.
    pub fn with_rules(
        &self,
        player: &PlayerSpec,
        report: AuditReport,
        control: &Control,
    ) -> AuditReport {
        if report.timed_out || self.game.name() != GameSpec::default().to_string() {
            return report;
        }
        // Wrong rules do not explain a move that came too late.
        let is_in_time = Standing::of(&report.findings) != Standing::TooSlow;
        let mistakes = report.findings.grades.mistakes.listed.iter().filter(|_| is_in_time);
        let boards = Vec::from_iter(mistakes.map(|case| &case.picture));
        let rules = RulesOfPlayer::of(player, &boards, self.options.time_limit, control);
        AuditReport { rules, ..report }
    }

    fn setup<'b>(&'b self, control: &'b Control) -> Audit<'b> {
        let Self { options, game, root, .. } = self;
        // At least one case is listed, since a failed requirement names an example.
        let shown = options.shown.max(1);
        let listing = Listing {
            max_cases: if options.lists_cases { MAX_LISTED } else { shown },
            max_blunders: (options.require == Some(Requirement::NoBlunders)).then_some(shown),
            with_snapshot: options.with_snapshot,
            with_exact_chances: options.min_accuracy.is_some(),
        };
        let (sides, baseline) = (options.sides, options.baseline.as_deref());
        Audit { game, root, sides, baseline, listing, control }
    }

    fn build(&self, player: &PlayerSpec, control: &Control) -> Result<PlayerFactory<AnyGame>> {
        let seed = self.options.sampling.as_ref().map(|sampling| sampling.seed);
        let build = |player: &PlayerSpec| {
            let factory = build_player(self.game, player, control)?;
            Result::Ok(if self.options.greedy { factory.greedy() } else { factory })
        };
        let mut player = player.for_probing().seeded(seed);
        let mut factory = build(&player)?;
        if let Some(observed) = factory.observed.as_ref().filter(|_| factory.plays_whole_games()) {
            (0..2).for_each(|seat| observed.set_memory(seat, Memory::OwnGamesOnly));
        }
        let Capabilities { keeps_state, is_thread_safe, .. } = factory.capabilities;
        if keeps_state == Declared::Watched && is_thread_safe && factory.times.is_none() {
            player.settings.remarks = Arc::default();
            factory.twin = Some(Box::new(build(&player)?));
        }
        Ok(factory)
    }

    /// A table or a bot need not know positions that it can never be in.
    fn aim(&self, players: &Players) -> (Scope, Claim) {
        let needs_all = players.rival.is_some()
            || self.options.min_accuracy.is_some()
            || players.is_builtin
            || self.options.is_of_a_class && players.own.capabilities.needs_testing();
        match self.options.require {
            Some(Requirement::Optimal | Requirement::NoBlunders) => (Scope::All, Claim::Optimal),
            Some(Requirement::NeverLoses) if !needs_all => (Scope::Reachable, Claim::WorstCase),
            _ => (Scope::All, Claim::WorstCase),
        }
    }

    fn report(&self, findings: Findings) -> AuditReport {
        let Self { options, game, root, .. } = self;
        let has_start = !matches!(options.start, StartSpec::Initial);
        AuditReport {
            header: Header::new("audit", game.name()),
            start: has_start.then(|| board_text(*game, &root.state)),
            requirement: judge(options.require, options.min_accuracy.as_ref(), &findings),
            findings,
            timed_out: false,
            shown: options.shown,
            rules: None,
        }
    }

    fn size(&self, sampling: &Sampling) -> u64 {
        let is_slow = !self.game.has_grid() && !self.game.is_small();
        sampling.size.unwrap_or(if is_slow { SMALL_SAMPLE } else { DEFAULT_SAMPLE })
    }

    pub fn sample(&self, sampling: &'a Sampling) -> Result<Questions<'a>> {
        let Self { options, game, control, .. } = *self;
        let audit = self.setup(control);
        let kept = sampling.save_positions.as_deref().map(OutputFile::new).transpose()?;
        let size = self.size(sampling);
        control.check_memory(audit.sample_bytes(size, control.threads()), "a sampled audit")?;

        let (source, mut positions) = match (&sampling.positions, game.suite(), &options.start) {
            (Some(path), ..) => {
                let (sides, notation) = (options.sides, options.notation);
                let file = PositionsFile { game, sides, notation, control };
                (SampleSource::File(path.display().to_string()), file.read(path, sampling.size)?)
            }
            (None, Some(suite), StartSpec::Initial) => {
                let all = suite.lines.lines().map(|line| SampledPosition::of_suite(game, line));
                let own = all.filter(|it| options.sides.has(game.mover(&it.start.state)));
                (SampleSource::Suite(suite.name), own.take(size as usize).collect())
            }
            _ => (SampleSource::Drawn, audit.draw(size as usize, sampling.seed)?),
        };
        if let Some(file) = kept {
            file.write(&String::from_iter(
                positions.iter().map(|it| it.line(game, self.control.marks()) + "\n"),
            ))?;
        }
        positions.retain(|position| position.is_decisive(game));
        if let Some(size) = sampling.size.filter(|&size| size > positions.len() as u64) {
            let (size, found) = (count(size), counted(positions.len() as u64, "position"));
            control.warn(&format!("the sample has only {found}, and not {size}"));
        }
        let mut sample = Sample::new(source, sampling.seed, positions);
        let is_standard =
            sampling.positions.is_none() && matches!(options.start, StartSpec::Initial);
        if is_standard && !sample.is_solved() {
            sample.tactics = audit.tactics(size as usize, sampling.seed)?;
        }
        for name in game.reference_players().into_iter().filter(|_| options.with_reference_players)
        {
            audit.add_reference_player(&mut sample, &self.build(&name.parse()?, control)?)?;
        }
        Ok(Questions::Sample(sample, sampling))
    }
}

impl GameTask for &AuditOptions {
    type Output = AuditReport;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<AuditReport> {
        let run = AuditRun::new(self, &game, control)?;
        let report = run.audit(&run.players(&self.player, control)?, &run.questions()?, control)?;
        Ok(run.with_rules(&self.player, report, control))
    }
}
