//! `STYLE:FILE` players: the Python package's adapter, run in a process of its own.
//!
//! The binary carries the adapter's source, so the package need not be installed. The other end of
//! this protocol is `python/tttbench/_adapter/serve.py`.

pub mod game;
mod game_file;
mod games;
mod grid;
mod program;
mod rules;
mod twister;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, UNIX_EPOCH};

use serde::Deserialize;
use serde_json::json;
use tttbench_core::any_game::ToPosition;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::{Game, Policy};
use tttbench_core::notation::RequestFields;
use tttbench_core::players::{
    Capabilities, Need, Observation, Observed, PlayerFactory, Reading, Turn, reply,
};
use tttbench_core::rng::{Purpose, Stream};
use tttbench_core::text::{duration, printable};

use super::bot::Request;
use super::external::factory_of;
use super::process::{Deadline, Failure, Process, TIMEOUT};
use super::{Limit, Protocol};
use crate::spec::{PlayerSpec, PythonFile, Settings};
pub use game::PythonRules;
pub use game_file::GameFile;
use game_file::Order;
pub use games::{GameNumbers, seconds};
use program::program;
pub use program::{AdapterSource, INTERPRETER, PACKAGE_FOLDER};
use rules::Query;
pub use twister::Twister;

/// A textbook minimax takes some ten seconds for its first move, and a network may take longer to
/// load.
const MOVE_TIME: Duration = Duration::from_secs(60);
const STARTUP_TIME: Duration = Duration::from_secs(120);
pub const EXCEPTION: &str = "exception";
const BAD_RETURN: &str = "bad return value";

pub fn factory<G: RequestFields>(
    source: &AdapterSource,
    file: &PythonFile,
    to_position: Option<ToPosition<G>>,
    spec: &PlayerSpec,
) -> Result<PlayerFactory<G>> {
    let (path, style) = (file.path.display(), file.prefix());
    if spec.has_wildcard() {
        refuse!("a * stands for several players, so only `audit` and `tournament` take it");
    } else if !spec.folder.clone().unwrap_or_default().join(&file.path).is_file() {
        refuse!(
            "there is no Python file {}; write {style}FILE.py or {style}FILE.py:FUNCTION",
            printable(&path.to_string())
        );
    }
    let program = program(source, None, spec);

    let (mut settings, default) = (spec.settings.clone(), Settings::default());
    // A time that differs from the default comes from a record.
    if !settings.given.move_time && settings.move_time == default.move_time {
        settings.move_time = MOVE_TIME;
    }
    if !settings.given.startup_time && settings.startup_time == default.startup_time {
        settings.startup_time = STARTUP_TIME;
    }
    let observed = Observed::new(&spec.label, &spec.settings.remarks);
    let shared = Shared {
        modules: source.modules,
        file: file.clone(),
        to_position,
        observed: observed.clone(),
        settled: OnceLock::new(),
        failures: AtomicU32::new(0),
    };
    let mut factory = factory_of::<G, Adapter<G>>(program, settings, shared)
        .map_err(|error| error.within(&spec.label))?;
    (factory.capabilities, factory.observed) = (Capabilities::WATCHED, Some(observed));
    Ok(factory)
}

pub struct Shared<G: Game> {
    modules: &'static [(&'static str, &'static str)],
    file: PythonFile,
    to_position: Option<ToPosition<G>>,
    observed: Arc<Observed>,
    /// The style and the call that the first process has inferred, which spares the others that.
    settled: OnceLock<[String; 2]>,
    failures: AtomicU32,
}

struct Adapter<G: Game> {
    shared: Arc<Shared<G>>,
    games: GameNumbers,
    /// The request that was sent while the process started, with its reply and the time it took.
    early: Option<(String, String, Duration)>,
}

/// A line from the adapter.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    /// The answer to a request. The answer to the order to load is empty.
    Reply(String),
    Observed(Observation),
    /// What was left out of the file, and which modules are stand-ins.
    Loaded(String),
    Read(Reading, [String; 2]),
    /// The function has returned, and is run again with other random numbers. Each run has the
    /// whole time.
    Again(()),
    Query(Query),
    WrongGame(String),
    Unreadable(String),
    Exception(Complaint),
    BadReturn(Complaint),
}

// These three are not generic, so that they are optimised with this crate.
impl Message {
    fn read(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}

fn sources_line(modules: &[(&str, &str)]) -> String {
    serde_json::to_string(modules).expect("the sources are plain data") + "\n"
}

/// `more` is the need, the game's number, the move that the turn led to, and the times.
fn request_line(
    request: &str,
    more: (Option<&str>, u64, Option<&str>, Option<[f64; 2]>),
) -> String {
    let more = serde_json::to_string(&more).expect("a request is plain data");
    ["[", request.trim_end(), ",", &more, "]\n"].concat()
}

#[derive(Deserialize)]
struct Complaint {
    what: String,
    hint: String,
}

impl<G: RequestFields> Protocol<G> for Adapter<G> {
    type Shared = Shared<G>;

    fn warm_up(
        process: &mut Process,
        turn: &Turn<G>,
        settings: &Settings,
        shared: &Arc<Shared<G>>,
    ) -> Result<Self, Failure> {
        let PythonFile { style, path, call, runs_in_its_folder } = &shared.file;
        let mut adapter =
            Self { shared: shared.clone(), games: GameNumbers::default(), early: None };
        let seed = Stream::new(settings.seed, Purpose::Players, u64::MAX).draw(0);
        let (game, seconds) = (turn.game.name(), settings.startup_time.as_secs_f64());
        // Python's own start counts towards the time, and can be slow.
        let since = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        // A folder's name need not be UTF-8.
        let path = path.as_os_str().as_encoded_bytes();
        let position = shared.to_position.as_ref().map(|open| open(turn));
        let shape = position.as_ref().filter(|it| it.game().has_grid()).map(grid::shape);
        let origin = position.and_then(|it| it.game().own_rules()?.origin.clone());
        let rules = origin.as_deref().and_then(|it| it.downcast_ref()).map(|Order(order)| order);
        let marks_runs = settings.transcript.as_ref().is_some_and(|log| log.has_listener());
        let order = json!({"style": style, "path": path, "call": call, "game": game, "shape": shape, "package": PACKAGE_FOLDER.get(), "rules": rules, "in_its_folder": runs_in_its_folder, "seed": seed, "seconds": seconds, "since": since, "settled": shared.settled.get(), "marks_runs": marks_runs});
        process.send_unlogged(&sources_line(shared.modules));
        process.send(&format!("{order}\n"))?;
        let mut limit = Limit::new(settings, None);
        limit.allowed = settings.startup_time;
        adapter.reply(process, turn, &mut limit)?;
        // With little time for a move, the first call is made within the startup time, so that what
        // it loads cannot lose a game.
        if settings.move_time < MOVE_TIME || settings.own.clock.is_some() {
            let request = adapter.request(turn, settings);
            match adapter.send(process, &request, turn, Some(turn.need), settings, &mut limit) {
                Ok(words) => adapter.early = Some((request, words, limit.taken)),
                Err(Failure::Program { reason: EXCEPTION | BAD_RETURN, .. }) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(adapter)
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<G>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let request = self.request(turn, settings);
        let words = match self.early.take() {
            // A first call that was in time counts, so that the player is called once for each
            // turn.
            Some((sent, words, taken)) if sent == request && taken <= limit.allowed => {
                limit.taken = taken;
                words
            }
            _ => (self.send(process, &request, turn, Some(turn.need), settings, limit))
                .inspect_err(|failure| self.suspect_the_rules(failure, turn))?,
        };
        reply::parse(turn.game, &turn.game.legal(&turn.view), &words)
            .map_err(|fault| Failure::new(BAD_RETURN, fault.to_string(), "return a legal move"))
    }

    fn end_game(
        &mut self,
        process: &mut Process,
        end: &Turn<G>,
        settings: &Settings,
    ) -> Result<(), Failure> {
        let (request, limit) = (self.request(end, settings), &mut Limit::new(settings, None));
        self.send(process, &request, end, None, settings, limit).map(drop)
    }

    fn can_continue_after(&self, reason: &str) -> bool {
        [EXCEPTION, BAD_RETURN].contains(&reason)
    }
}

impl<G: RequestFields> Adapter<G> {
    /// A player that looks ahead runs a user's rules, and fails if they do. So its first failures
    /// count only once the rules have been tried nearby.
    fn suspect_the_rules(&self, failure: &Failure, turn: &Turn<G>) {
        const FAILURES_LOOKED_INTO: u32 = 5;
        if let (Failure::Program { reason, .. }, Some(open)) = (failure, &self.shared.to_position)
            && *reason != BAD_RETURN
            && self.shared.failures.fetch_add(1, Relaxed) < FAILURES_LOOKED_INTO
        {
            rules::try_nearby(&open(turn));
        }
    }

    fn request(&self, turn: &Turn<G>, settings: &Settings) -> String {
        let position = self.shared.to_position.as_ref().map(|open| open(turn));
        if let Some(position) = position.filter(|it| it.game().has_grid()) {
            return grid::request(&position, turn.game_id, turn.seed);
        }
        let limit = Limit::new(settings, settings.clock_of(turn.clock));
        Request::new(&turn.game.name_in_requests(), turn, limit.advice, limit.clock).line()
    }

    /// Without a `need`, this only tells the player that its game is over.
    fn send(
        &mut self,
        process: &mut Process,
        request: &str,
        turn: &Turn<G>,
        need: Option<Need>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<String, Failure> {
        let is_time_set = settings.given.move_time || settings.move_time != MOVE_TIME;
        let times =
            seconds(is_time_set.then_some(settings.move_time), settings.clock_of(turn.clock));
        let led_to = need.and_then(Need::led_to).map(|mv| turn.game.move_word(mv));
        process.send(&request_line(
            request,
            (need.map(Need::name), self.games.of(turn), led_to, times),
        ))?;
        self.reply(process, turn, limit)
    }

    fn reply(
        &self,
        process: &mut Process,
        turn: &Turn<G>,
        limit: &mut Limit,
    ) -> Result<String, Failure> {
        let (allowed, mut deadline) = (limit.allowed, process.deadline(limit.allowed));
        let shown = |text: &str, gap| Vec::from_iter(text.lines().map(printable)).join(gap);
        let failure = |reason, Complaint { what, hint }| {
            Failure::new(reason, shown(&what, "\n    "), &printable(&hint))
        };
        while let Some(line) = process.line_before(&mut deadline)? {
            // Python may print something of its own before the adapter has taken its output.
            let Some(message) = Message::read(&line) else { continue };
            match message {
                Message::Reply(words) => {
                    limit.taken = allowed - deadline.left();
                    return Ok(words);
                }
                Message::Observed(observation) => self.shared.observed.note(observation),
                Message::Loaded(how) => self.shared.observed.note_loading(&printable(&how)),
                Message::Read(reading, settled) => {
                    if *self.shared.settled.get_or_init(|| settled.clone()) != settled {
                        let why = "two of its processes were read differently; declare its board";
                        return Err(Error::input(why).into());
                    }
                    self.shared.observed.note_reading(reading);
                }
                Message::Again(()) => deadline = Deadline::after(allowed),
                Message::Query(query) => {
                    let position = self.shared.to_position.as_ref().map(|open| open(turn));
                    process.send(&query.answer(position, allowed, turn.control)?)?;
                }
                Message::WrongGame(why) => return Err(Error::input(shown(&why, "\n")).into()),
                Message::Unreadable(why) => return Err(Error::unreadable(shown(&why, "\n")).into()),
                Message::Exception(complaint) => return Err(failure(EXCEPTION, complaint)),
                Message::BadReturn(complaint) => return Err(failure(BAD_RETURN, complaint)),
            }
        }
        let silence = process.why_silent(allowed);
        limit.note(&silence);
        Err(match silence {
            Failure::Program { reason: TIMEOUT, .. } => {
                let what = format!("it did not return within {}", duration(allowed));
                Failure::new(TIMEOUT, what, "look for a loop that never ends")
            }
            other => other,
        })
    }
}
