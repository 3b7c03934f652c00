//! The audit of a game that is too large to list: accuracy on a sample, and a search for a loss.

mod comparing;
mod draw;
mod file;
mod grading;
mod loss_search;
mod losses;
mod move_chooser;
mod player_query;
mod position;
mod replay;

use serde::Serialize;

use grading::ReferencePlayer;
pub use grading::{Grades, SampleReport};
pub use losses::{Losses, LostGame};

use tttbench_core::error::Result;
use tttbench_core::io::OutputFile;
use tttbench_core::notation::{StartSpec, board_text};
use tttbench_core::search::referee::QUICK_TABLE_BYTES;
use tttbench_core::text::counted;

use super::answer::Answer;
use super::clues::clues;
use super::comparison::Other;
use super::{Audit, AuditReport, AuditRun, Blunders, Comparison, Sampling};
use crate::commands::ForfeitCount;
use player_query::PlayerQuery;
use position::Position;

const DEFAULT_SIZE: u64 = 1000;
/// Roughly the memory of a sampled position and its answers, not counting its moves.
const BYTES_PER_POSITION: usize = 500;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "source", content = "name", rename_all = "lowercase")]
pub enum SampleSource {
    Suite(&'static str),
    File(String),
    Drawn,
}

/// The positions that a player is asked about.
pub struct Sample<'a> {
    sampling: &'a Sampling,
    source: SampleSource,
    positions: Vec<Position>,
    reference_players: Vec<ReferencePlayer>,
    /// Roughly the memory that one player's audit takes.
    pub bytes: u64,
}

impl Audit<'_> {
    pub(super) fn sample(&self, sample: &Sample) -> Result<AuditReport> {
        let Self { options, game, control, .. } = *self;
        let Sample { sampling, bytes, .. } = *sample;
        let own = PlayerQuery::new(self, &self.player, sampling.seed);
        if !own.needs_own_games(options.sides.seats())? {
            return self.answer_sample(sample);
        }
        let run = AuditRun { options, game, root: self.root.clone(), control };
        let positions = run.drawn_positions(sample.positions.len(), sampling.seed, Some(&own))?;
        let (source, reference_players) = (SampleSource::Drawn, Vec::new());
        self.answer_sample(&Sample { sampling, source, positions, reference_players, bytes })
    }

    fn answer_sample(&self, sample: &Sample) -> Result<AuditReport> {
        let (Self { options, game, .. }, Sample { sampling, positions, .. }) = (self, sample);
        let own = PlayerQuery::new(self, &self.player, sampling.seed);
        let answers = own.ask_each(positions)?;
        let mut report = self.graded(sample, &answers);
        let graded = || comparing::answers(game, positions, &answers);
        let compare = |other_at: &dyn Fn(&Answer) -> Option<Other>| {
            Comparison::of(game, graded(), other_at, false, options.max_listed())
        };
        report.clues = clues(game, graded());
        report.blunders = Blunders::of(game, graded(), options.max_blunders_listed());
        if options.with_snapshot {
            let chances = graded().map(|it| (board_text(*game, it.state), it.chance()));
            report.grades = Some(Grades { chances: chances.collect() });
            report.snapshot.extend(game, graded().map(|it| (it.state.clone(), it.policy.clone())));
        }
        if let Some(saved) = &options.baseline {
            let (mut comparison, differences) = compare(&|it| saved.at(game, it));
            own.unless_cut_short(comparison.retry_new_blunders(&own, positions))?;
            (report.comparison, report.differences) = (Some(comparison), Some(differences));
        }
        [report.first, report.second] = self.search_for_losses(&own, sampling)?;
        (report.questions, report.cut_short) = (own.questions(), own.cut_short());
        report.forfeits = ForfeitCount::sum(own.forfeits());
        let mut report = report.concluded(options);

        if let Some(rival) = &self.rival {
            let rival = PlayerQuery::new(self, rival, sampling.seed);
            let others = rival.ask_each(positions)?;
            let (comparison, differences) =
                compare(&|it| Some(Other::new(others[it.index].as_ref()?, &it.right)));
            report.totals.differences = Some(differences.total);
            (report.comparison, report.differences) = (Some(comparison), Some(differences));
            report.forfeits.extend(ForfeitCount::sum(rival.forfeits()));
            report.cut_short = report.cut_short.or(rival.cut_short());
            report.partial = report.cut_short.is_some();
        }
        Ok(report)
    }
}

impl AuditRun<'_> {
    pub(super) fn sample<'a>(&self, sampling: &'a Sampling) -> Result<Sample<'a>> {
        let Self { options, game, control, .. } = *self;
        let kept = sampling.save_positions.as_deref().map(OutputFile::new).transpose()?;
        let position_bytes = BYTES_PER_POSITION + 10 * game.all_moves().len();
        let bytes = |threads: usize| {
            sampling.size.unwrap_or(DEFAULT_SIZE) * position_bytes as u64
                + QUICK_TABLE_BYTES * threads.max(losses::MAX_LOSS_SEARCHES) as u64
        };
        control.check_memory(bytes(control.threads()), "a sampled audit")?;

        let (source, mut positions) = self.positions(sampling)?;
        if let Some(file) = kept {
            file.write(&String::from_iter(positions.iter().map(|it| it.line(game) + "\n")))?;
        }
        positions.retain(|position| position.is_decisive(game));
        if let Some(size) = sampling.size.filter(|&size| size > positions.len() as u64) {
            let (size, found) =
                (counted(size, "position"), counted(positions.len() as u64, "position"));
            control.warn(&format!("the sample has only {found}, and not {size}"));
        }
        let mut sample =
            Sample { sampling, source, positions, reference_players: Vec::new(), bytes: bytes(1) };
        let names = game.reference_players().into_iter().filter(|_| options.with_reference_players);
        sample.reference_players =
            names.map(|name| self.reference_player(name, &sample)).collect::<Result<_>>()?;
        Ok(sample)
    }

    fn reference_player(&self, name: &str, sample: &Sample) -> Result<ReferencePlayer> {
        let audit = self.audit_of(&name.parse()?, self.control)?;
        let query = PlayerQuery::new(&audit, &audit.player, sample.sampling.seed);
        let answers = query.ask_each(&sample.positions)?;
        self.control.proceed()?;
        let AuditReport { player, accuracy, sample, .. } = audit.graded(sample, &answers);
        Ok(ReferencePlayer { player, accuracy, sample: sample.expect("a graded audit has one") })
    }

    /// The positions of the audited sides. A file may include some that are not decisive.
    fn positions(&self, sampling: &Sampling) -> Result<(SampleSource, Vec<Position>)> {
        let (game, size) = (self.game, sampling.size.unwrap_or(DEFAULT_SIZE) as usize);
        if let Some(path) = &sampling.positions {
            let source = SampleSource::File(path.display().to_string());
            return Ok((source, self.listed_positions(path, sampling.size)?));
        }
        match (game.suite(), &self.options.start) {
            (Some(suite), StartSpec::Initial) => {
                let all = suite.lines.lines().map(|line| Position::of_suite(game, line));
                let own = all.filter(|it| self.options.sides.has(game.mover(&it.start.state)));
                Ok((SampleSource::Suite(suite.name), own.take(size).collect()))
            }
            _ => Ok((SampleSource::Drawn, self.drawn_positions(size, sampling.seed, None)?)),
        }
    }
}

/// The depth of a search that takes a fraction of a millisecond, with `moves` moves at each turn.
fn shallow_depth(moves: usize) -> u32 {
    const LEAVES: usize = 3000;
    LEAVES.ilog(moves.max(2)).min(4)
}
