//! A Python function as a player. `_adapter/asking.py` deals with its style and its random numbers.

use std::sync::{Arc, OnceLock};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCFunction, PyList, PyString};
use tttbench_core::any_game::AnyPosition;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::{MoveSet, Policy};
use tttbench_core::players::{Capabilities, Need, Observed, reply};
use tttbench_runner::spec::{Answerer, Batch, Function, Network, Outputs};

use super::position::{Known, Position};
use super::raised::{Raised, exception};

#[derive(Debug)]
pub struct PythonFunction {
    /// Takes the game's name, a way to note observations and one to tell that the job has ended.
    /// Gives an `Asker`.
    pub start: Py<PyAny>,
    pub network: Option<Network>,
    /// Whether the asker only passes questions on to workers. Each thread then has a copy of it.
    pub is_remote: bool,
    pub raised: Raised,
    /// For a checkpoint, the callback with which Python lets go of it.
    pub release: Option<Py<PyAny>>,
}

impl Drop for PythonFunction {
    fn drop(&mut self) {
        if let Some(release) = &self.release {
            _ = self.raised.attach(|py| release.call0(py).map(drop));
        }
    }
}

struct Started {
    asker: Py<PyAny>,
    /// The asker's method `answer`.
    answer: Py<PyAny>,
    is_remote: bool,
    known: OnceLock<&'static Known>,
    observed: Arc<Observed>,
    raised: Raised,
}

impl Function for PythonFunction {
    fn start(&self, game: &str, observed: Arc<Observed>) -> Result<Arc<dyn Answerer>> {
        self.raised.attach(|py| {
            let noted = observed.clone();
            let note = PyCFunction::new_closure(py, None, None, move |arguments, _| {
                let (word,): (String,) = arguments.extract()?;
                serde_json::from_value(word.into()).into_iter().for_each(|it| noted.note(it));
                PyResult::Ok(())
            })?;
            let raised = self.raised.clone();
            let has_ended =
                PyCFunction::new_closure(py, None, None, move |_, _| raised.has_ended_the_job())?;
            let asker = self.start.call1(py, (game, note, has_ended))?;
            // A network has no such attribute.
            let reading = asker.getattr(py, "reading").and_then(|it| it.extract::<String>(py));
            if let Some(reading) = reading.ok().and_then(|it| serde_json::from_str(&it).ok()) {
                observed.note_reading(reading);
            }
            let (answer, raised) = (asker.getattr(py, "answer")?, self.raised.clone());
            let (is_remote, known) = (self.is_remote, OnceLock::new());
            let started = Started { asker, answer, is_remote, known, observed, raised };
            Ok(Arc::new(started) as _)
        })
    }

    fn capabilities(&self) -> Capabilities {
        let batch_size = self.network.map_or(1, |network| network.size);
        let (is_network, is_thread_safe) = (self.network.is_some(), self.is_remote);
        Capabilities { batch_size, is_network, is_thread_safe, ..Capabilities::WATCHED }
    }

    fn network(&self) -> Option<Network> {
        self.network
    }

    fn join_class(&self) {
        self.raised.join_class();
    }
}

impl Started {
    fn shown<'py>(
        &self,
        py: Python<'py>,
        position: AnyPosition,
        seed: u32,
    ) -> PyResult<Bound<'py, Position>> {
        let known = self.known.get().copied().unwrap_or_else(|| Known::of(py, &position));
        _ = self.known.set(known);
        // Sending a position to a worker reads its moves, which says nothing of the player.
        let observed = (!self.is_remote).then(|| self.observed.clone());
        Bound::new(py, Position { position, known, seed, observed, is_like_remote: false })
    }

    fn tell(
        &self,
        call: impl for<'py> FnOnce(Python<'py>, &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> Result<()> {
        self.raised.attach(|py| call(py, self.asker.bind(py)).map(drop))
    }
}

impl Answerer for Started {
    fn for_new_player(self: Arc<Self>) -> Result<Arc<dyn Answerer>> {
        if !self.is_remote {
            return Ok(self);
        }
        self.raised.attach(|py| {
            let asker = self.asker.call_method0(py, "copy")?;
            let (answer, known) = (asker.getattr(py, "answer")?, OnceLock::new());
            let (observed, raised) = (self.observed.clone(), self.raised.clone());
            Ok(Arc::new(Self { asker, answer, known, observed, raised, ..*self }) as _)
        })
    }

    fn begin_game(&self, game: u64) -> Result<()> {
        self.tell(|_, asker| asker.call_method1("begin_game", (game,)))
    }

    fn end_game(&self, end: AnyPosition, game: u64) -> Result<()> {
        self.tell(|py, asker| asker.call_method1("end_game", (self.shown(py, end, 0)?, game)))
    }

    fn set_times(&self, [seconds, more]: [f64; 2]) -> Result<()> {
        self.tell(|_, asker| asker.call_method1("set_times", ((seconds, more),)))
    }

    fn on_board(
        &self,
        position: AnyPosition,
        seed: u32,
        need: Need,
        game: u64,
    ) -> Result<Option<Policy>> {
        self.raised.attach(|py| {
            let (shown, asker) = (self.shown(py, position, seed)?, self.asker.bind(py));
            let state = &shown.get().position;
            let words = if let Need::Practice(led_to) = need {
                let word = led_to.map(|mv| state.facts().word(mv).to_string());
                asker.call_method1(intern!(py, "practise"), (&shown, seed, game, word))?
            } else {
                let returned =
                    self.answer.bind(py).call1((&shown, word_for(py, need), seed, game))?;
                if let Some(moves) = plain_moves(&returned, shown.get()) {
                    return Ok(Some(moves.into()));
                }
                asker.call_method1(intern!(py, "words"), (returned, &shown))?
            };
            let Some(words) = words.extract::<Option<&str>>()? else { return Ok(None) };
            let legal =
                Vec::from_iter(state.legal().into_iter().map(|mv| (mv, state.facts().word(mv))));
            let policy = reply::parse_among(&legal, words);
            Ok(Some(policy.map_err(|fault| exception(Error::input(fault.to_string())))?))
        })
    }

    fn on_batch(&self, batch: Batch) -> Result<Result<Outputs, String>> {
        let Batch { planes, mask, shape, seed, is_repeated } = batch;
        self.raised.attach(|py| {
            let returned = self.answer.bind(py).call1((planes, mask, shape, seed, is_repeated))?;
            if returned.is_instance_of::<PyString>() {
                return returned.extract().map(Err);
            }
            let (policy, value): (Bound<PyBytes>, Option<Bound<PyBytes>>) = returned.extract()?;
            let copied = |bytes: Bound<PyBytes>| bytes.as_bytes().to_vec();
            Ok(Ok(Outputs { policy: copied(policy), value: value.map(copied) }))
        })
    }

    fn on_request(&self, request: &str, need: Need, game: u64) -> Result<String> {
        self.raised.attach(|py| {
            self.asker
                .call_method1(py, intern!(py, "reply"), (request, word_for(py, need), game))?
                .extract(py)
        })
    }
}

fn word_for(py: Python<'_>, need: Need) -> &Bound<'_, PyString> {
    match need {
        Need::Move | Need::Practice(_) => intern!(py, "move"),
        Need::Sample => intern!(py, "sample"),
        Need::Odds => intern!(py, "odds"),
    }
}

/// The fast path: a legal move, or a list of different ones. The adapter reads everything else, and
/// explains what is wrong.
fn plain_moves(returned: &Bound<PyAny>, position: &Position) -> Option<MoveSet> {
    let (legal, mut moves) = (position.position.legal(), MoveSet::EMPTY);
    let Ok(list) = returned.cast_exact::<PyList>() else {
        moves.insert(position.plain_move(returned, &legal)?);
        return Some(moves);
    };
    for item in list {
        moves.insert(position.plain_move(&item, &legal)?);
    }
    (!moves.is_empty() && moves.len() == list.len()).then_some(moves)
}
