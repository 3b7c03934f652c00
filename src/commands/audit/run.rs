//! What the audits of several players share, and the audit of one of them.

use std::time::Instant;

use tttbench_core::any_game::AnyGame;
use tttbench_core::control::Control;
use tttbench_core::error::{Error, ErrorKind, Result, refuse};
use tttbench_core::game::Start;
use tttbench_core::notation::board_text;
use tttbench_core::players::PlayerFactory;
use tttbench_core::search::state_graph::{NODE_BYTES, StateGraph};
use tttbench_core::text::duration;
use tttbench_runner::spec::{PlayerSpec, Source};

use super::sampled::Sample;
use super::{AuditOptions, AuditReport};
use crate::commands::build_player::build_player;

pub struct AuditRun<'a> {
    pub options: &'a AuditOptions,
    pub game: &'a AnyGame,
    pub root: Start<AnyGame>,
    pub control: &'a Control,
}

/// What a player is asked about.
pub enum Questions<'a> {
    Whole(StateGraph<AnyGame>),
    Sample(Sample<'a>),
}

/// One player's audit, ready to begin.
pub struct Audit<'a> {
    pub options: &'a AuditOptions,
    pub game: &'a AnyGame,
    pub root: Start<AnyGame>,
    pub player: PlayerFactory<AnyGame>,
    pub is_builtin: bool,
    pub rival: Option<PlayerFactory<AnyGame>>,
    pub control: &'a Control,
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
            return self.sample(sampling).map(Questions::Sample);
        }
        match (self.game.graph(&self.root, None, self.control), sampling) {
            (Err(error), Some(sampling)) if error.kind() == ErrorKind::Input => {
                self.sample(sampling).map(Questions::Sample)
            }
            (Err(error), None) if error.kind() == ErrorKind::Input => {
                Err(Error::new(ErrorKind::NotExact, error.to_string()))
            }
            (whole, _) => whole.map(Questions::Whole),
        }
    }

    pub fn audit_of<'b>(&'b self, player: &PlayerSpec, control: &'b Control) -> Result<Audit<'b>> {
        let Self { options, game, .. } = *self;
        let build = |player: &PlayerSpec| {
            let seed = options.sampling.as_ref().map(|sampling| sampling.seed);
            let factory = build_player(game, &player.for_probing().seeded(seed), control)?;
            Ok(if options.greedy { factory.greedy() } else { factory })
        };
        let (is_builtin, player) = (matches!(player.source, Source::Builtin(_)), build(player)?);
        let rival = options.against.as_ref().map(build).transpose()?;
        Ok(Audit { options, game, root: self.root.clone(), player, is_builtin, rival, control })
    }
}

impl Questions<'_> {
    /// Roughly the memory that one player's audit takes.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Whole(whole) => (whole.states.len() * NODE_BYTES) as u64,
            Self::Sample(sample) => sample.bytes,
        }
    }
}

impl Audit<'_> {
    /// Runs the audit, and stops `control` at the time limit.
    pub fn run(&self, questions: &Questions) -> Result<AuditReport> {
        let work = || match questions {
            Questions::Whole(whole) => self.examine(whole),
            Questions::Sample(sample) => self.sample(sample),
        };
        let Some(limit) = self.options.time_limit else { return work() };
        let began = Instant::now();
        match self.control.stopping_after(limit, &Control::default(), work)? {
            ending if began.elapsed() < limit => ending,
            Ok(report) if !report.was_interrupted() => Ok(report),
            Ok(report) if report.positions > 0 => Ok(AuditReport { timed_out: true, ..report }),
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
            _ => {
                let message = format!(
                    "it gave no answer within the time limit of {}\n  \
                     hint: look for a loop that never ends, or a search that takes too long",
                    duration(limit)
                );
                Err(Error::new(ErrorKind::Bot, message).blaming(&self.player.label))
            }
        }
    }
}
