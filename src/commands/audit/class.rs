//! Audits of many players, side by side. One player's failure is an error in its own row only.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use serde::Serialize;
use tttbench_core::any_game::AnyGame;
use tttbench_core::audit::Findings;
use tttbench_core::control::{Control, lock};
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::message::{Message, message};
use tttbench_core::players::in_one_line;
use tttbench_core::text::{counted, printable};
use tttbench_runner::spec::{PlayerSpec, Source};

use super::run::{AuditRun, Questions};
use super::{AuditOptions, AuditReport, Standing};
use crate::commands::measure::Finding;
use crate::commands::{Conclusion, Header};
use crate::task::GameTask;

pub struct Class<'a> {
    /// No two have the same label.
    pub players: &'a [PlayerSpec],
    /// The options of every audit. Their `player` is replaced by each of `players`.
    pub options: &'a AuditOptions,
    /// Called with each player's index and finished audit. Returns the page that it wrote, if any.
    pub on_finished: &'a (dyn Fn(usize, &Submission) -> Option<OwnPage> + Sync),
}

#[derive(Serialize)]
pub struct ClassReport {
    #[serde(flatten)]
    pub header: Header,
    /// Whether the run was interrupted, so that rows are missing.
    pub partial: bool,
    pub audits: Vec<Submission>,
    #[serde(skip)]
    pub sides: Vec<&'static str>,
    #[serde(skip)]
    pub size: usize,
    #[serde(skip)]
    pub has_gate: bool,
}

#[derive(Serialize)]
pub struct Submission {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub standing: Standing,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<OwnPage>,
}

/// A player's page. In JSON it is only the file's name.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct OwnPage {
    /// The name of the page's file.
    pub name: String,
    /// The page's address, as seen from the class's page.
    #[serde(skip)]
    pub link: String,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Audited(Box<AuditReport>),
    /// `error` is one line, and `detail` the whole message.
    Failed {
        player: String,
        error: Message,
        detail: Message,
        /// Whether tttbench could not tell how to call it.
        #[serde(skip)]
        is_unreadable: bool,
    },
}

impl GameTask for Class<'_> {
    type Output = ClassReport;

    fn board_game(self, game: AnyGame, control: &Control) -> Result<ClassReport> {
        let run = AuditRun::new(self.options, &game, control)?;
        // Fails early if the `--against` player cannot be made, which is no student's fault.
        run.players(&"random".parse()?, control)?;
        let questions = run.questions()?;
        let mut are_thread_safe = true;
        for (place, player) in self.players.iter().chain(&self.options.against).enumerate() {
            let Source::Function(function) = &player.source else { continue };
            are_thread_safe &= function.capabilities().is_thread_safe;
            if place < self.players.len() {
                function.join_class();
            }
        }
        let max_at_once = (control.memory() / run.bytes(&questions).max(1)).max(1);
        let (next, finished) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        control.progress().begin("players", Some(self.players.len() as u64));
        let work = |thread: usize| {
            while (thread as u64) < max_at_once
                && let place = next.fetch_add(1, Relaxed)
                && let Some(player) = self.players.get(place)
                && let Some(mut submission) = audit(player, &run, &questions)?
            {
                submission.page = (self.on_finished)(place, &submission);
                lock(&finished).push((place, submission));
                control.progress().advance(1);
            }
            Ok(())
        };
        match are_thread_safe && control.threads() > 1 {
            true => control.broadcast(work)?.into_iter().collect::<Result<()>>()?,
            false => work(0)?,
        }
        let mut finished = std::mem::take(&mut *lock(&finished));
        finished.sort_by_key(|(place, _)| *place);
        Ok(ClassReport {
            header: Header::new("audit", game.name()),
            partial: finished.len() < self.players.len(),
            audits: finished.into_iter().map(|(_, submission)| submission).collect(),
            sides: self.options.sides.seats().map(|seat| game.seat_name(seat)).collect(),
            size: self.players.len(),
            has_gate: self.options.require.is_some() || self.options.min_accuracy.is_some(),
        })
    }
}

/// None if the whole class is interrupted. Each audit has one thread, so that `-j` changes no result.
fn audit(player: &PlayerSpec, run: &AuditRun, questions: &Questions) -> Result<Option<Submission>> {
    let (control, began) = (run.control.subtask(&player.label), Instant::now());
    if let Some(why) = player.missing_file() {
        let (outcome, standing) = (Outcome::failed(player, why.into(), false), Standing::NoFile);
        return Ok(Some(Submission { outcome, standing, seconds: 0.0, page: None }));
    }
    let (standing, outcome) =
        match run.players(player, &control).and_then(|it| run.audit(&it, questions, &control)) {
            _ if run.control.is_stopped() => return Ok(None),
            Ok(report) if report.was_interrupted() => return Ok(None),
            Ok(report) => {
                let report = run.with_rules(player, report, &control);
                (Standing::of(&report.findings), Outcome::Audited(Box::new(report)))
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(None),
            Err(error) if error.is_shortage() => {
                run.control.stop();
                return Err(error);
            }
            Err(error) => {
                // Text before the label is about tttbench, such as that it gave up, so it is dropped.
                let (message, label) = (error.message(), format!("{}: ", player.label));
                let is_blamed = error.player().is_some() || message.starts_with(&label);
                let own = message
                    .strip_prefix(&label)
                    .or(message.split_once(&format!(": {label}")).map(|it| it.1));
                let standing = if error.is_late() { Standing::TooSlow } else { Standing::Error };
                (
                    standing,
                    Outcome::failed(
                        player,
                        message.excerpt(own.filter(|_| is_blamed).unwrap_or(message)),
                        error.is_unreadable(),
                    ),
                )
            }
        };
    let seconds = began.elapsed().as_millis() as f64 / 1e3;
    Ok(Some(Submission { outcome, standing, seconds, page: None }))
}

impl Outcome {
    fn failed(player: &PlayerSpec, detail: Message, is_unreadable: bool) -> Self {
        Self::Failed {
            player: player.label.clone(),
            error: in_one_line(&detail),
            detail,
            is_unreadable,
        }
    }
}

impl Submission {
    pub fn player(&self) -> &str {
        match &self.outcome {
            Outcome::Audited(report) => report.player(),
            Outcome::Failed { player, .. } => player,
        }
    }

    pub fn report(&self) -> Option<&AuditReport> {
        match &self.outcome {
            Outcome::Audited(report) => Some(report),
            Outcome::Failed { .. } => None,
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.report().map(|report| &report.findings)
    }

    /// Why the submission has no audit, or else its first forfeit.
    pub fn error(&self) -> Option<Message> {
        match &self.outcome {
            Outcome::Failed { error, .. } => Some(error.clone()),
            Outcome::Audited(report) => report.findings.forfeits().first().map(|forfeits| {
                let is_slow = Standing::of_forfeits(forfeits) == Standing::TooSlow;
                let what = if is_slow { "too slow" } else { "no move" };
                let positions = counted(forfeits.count, forfeits.unit);
                message!("{what} in {positions}: {}", in_one_line(&forfeits.detail))
            }),
        }
    }

    pub fn is_at_fault(&self, allow_forfeits: bool) -> bool {
        self.report().is_none_or(|report| report.conclusion(allow_forfeits).has_bot_fault)
    }
}

impl ClassReport {
    pub fn conclusion(&self, allow_forfeits: bool) -> Conclusion {
        let faulty = self.audits.iter().filter(|it| it.is_at_fault(allow_forfeits));
        let complaint =
            |it: &Submission| Some(message!("{}: {}", &*printable(it.player()), it.error()?));
        let finding = |it: &Submission| {
            let Finding { verdict, message, .. } = it.report()?.requirement.as_ref()?;
            let player = printable(it.player());
            // Most verdicts start with the player's name, and an accuracy's does not.
            let is_named = message.starts_with(&format!("{player} "));
            let name = if is_named { String::new() } else { format!("{player}: ") };
            Some(Finding::new(*verdict, message!("{name}{}", message)))
        };
        Conclusion {
            complaints: faulty.clone().filter_map(complaint).collect(),
            has_bot_fault: faulty.count() > 0,
            was_interrupted: self.partial,
            findings: self.audits.iter().filter_map(finding).collect(),
        }
    }
}
