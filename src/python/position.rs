//! The class `Position`. Each field is made only when it is read.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, Mutex};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tttbench_core::any_game::{AnyKey, AnyPosition};
use tttbench_core::control::{Control, lock};
use tttbench_core::error::Error;
use tttbench_core::game::{Move, MoveSet, unless_rules_fail};
use tttbench_core::players::{Observation, Observed};

use super::game::{GameObject, GivenGame};
use super::raised::{Raised, exception};

/// A position of a game with a board. It never changes, so it may be kept or be a key.
///
/// Two positions are equal if their game, board and side to move are.
#[pyclass(frozen, module = "tttbench")]
pub struct Position {
    pub position: AnyPosition,
    pub known: &'static Known,
    pub seed: u32,
    /// The observations of the player that was given this position, or one that it follows from.
    pub observed: Option<Arc<Observed>>,
    /// Whether its hash and its texts are those of `_adapter/remote.py`, so that a file plays the
    /// same moves with either kind of position.
    pub is_like_remote: bool,
}

/// The arguments of `read_position`.
type Recipe<'py> = (Bound<'py, PyAny>, String, u32);

/// Runs what may ask a user's rules, which can fail.
fn asking_rules<T>(ask: impl FnOnce() -> T) -> PyResult<T> {
    unless_rules_fail(|| Ok(ask())).map_err(exception)
}

/// What is kept of a game for as long as the process lives.
pub struct Known {
    /// The word of each move, by the move's number, unless the moves are named.
    words: Vec<Py<PyString>>,
    /// The move of each of those objects, by its address.
    moves: FxHashMap<usize, Move>,
}

impl Known {
    pub fn of(py: Python, position: &AnyPosition) -> &'static Self {
        static GAMES: Mutex<BTreeMap<String, &Known>> = Mutex::new(BTreeMap::new());
        static NO_WORDS: Known =
            Known { words: Vec::new(), moves: FxHashMap::with_hasher(FxBuildHasher) };
        let facts = position.facts();
        if !facts.blank.has_grid() {
            return &NO_WORDS;
        } else if let Some(known) = lock(&GAMES).get(&facts.name) {
            return known;
        }
        let words = Vec::from_iter(facts.words().map(|word| PyString::intern(py, word).unbind()));
        let moves = words.iter().map(|word| word.as_ptr().addr()).zip((0..).map(Move)).collect();
        lock(&GAMES)
            .entry(facts.name.clone())
            .or_insert_with(|| Box::leak(Box::new(Self { words, moves })))
    }
}

impl Position {
    /// The move that a word or an action stands for, among the position's `legal` ones.
    pub fn plain_move(&self, given: &Bound<PyAny>, legal: &MoveSet) -> Option<Move> {
        if let Some(&mv) = self.known.moves.get(&given.as_ptr().addr())
            && legal.contains(mv)
        {
            return Some(mv);
        } else if let Ok(word) = given.cast_exact::<PyString>() {
            return self.position.named(word.to_str().ok()?);
        }
        self.known.words.first()?;
        let action = given.cast_exact::<PyInt>().ok()?.extract::<usize>().ok()?;
        legal.iter().find(|&mv| self.position.facts().action(mv) == action)
    }

    fn words<'py>(
        &self,
        py: Python<'py>,
        moves: impl Iterator<Item = Move>,
    ) -> PyResult<Bound<'py, PyList>> {
        match &self.known.words[..] {
            [] => PyList::new(py, moves.map(Move::name)),
            words => PyList::new(py, moves.map(|mv| &words[mv.index()])),
        }
    }

    fn note(&self, observation: Observation) {
        self.observed.iter().for_each(|observed| observed.note(observation));
    }

    fn identity(&self) -> PyResult<(&str, AnyKey)> {
        let AnyPosition { state, .. } = &self.position;
        asking_rules(|| (&*self.position.facts().name, self.position.game().key(state)))
    }
}

#[pymethods]
impl Position {
    /// The game's name, such as `ttt`.
    #[getter]
    fn game(&self) -> &str {
        &self.position.facts().name
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.position.facts().blank.width
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.position.facts().blank.height()
    }

    /// How many in a row win; None in a game that is not won so.
    #[getter]
    fn k(&self) -> Option<usize> {
        self.position.game().in_a_row()
    }

    /// The rows from the top, such as `["o..", ".x.", "..."]`.
    #[getter]
    fn board(&self) -> PyResult<Vec<String>> {
        asking_rules(|| self.position.picture().rows())
    }

    /// The legal moves as words, such as `"b2"` or the column `"4"`. A finished game has none.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.words(py, self.position.legal().into_iter())
    }

    /// The same moves as numbers: a square's index in reading order, or a column from 0.
    ///
    /// The column `"4"` is the action 3, so `int(move)` is never a move's action.
    #[getter]
    fn actions(&self) -> PyResult<Vec<usize>> {
        let state = &self.position;
        if !state.game().has_grid() {
            return Err(PyAttributeError::new_err(
                "a game without a grid has no actions; use `legal`",
            ));
        }
        Ok(state.legal().into_iter().map(|mv| state.facts().action(mv)).collect())
    }

    /// In a game that is written in Python, the game's own state, or a copy of it.
    #[getter]
    fn state(&self) -> PyResult<Py<PyAny>> {
        // The positions of such a game are those of `_adapter/games/position.py`.
        Err(PyAttributeError::new_err("only a game in Python has `position.state`"))
    }

    /// In a game without a grid, some moves that lead here. They depend on the position alone.
    #[getter]
    fn _route(&self) -> Option<Vec<&'static str>> {
        let AnyPosition { state, .. } = &self.position;
        Some(self.position.game().route(state)?.into_iter().filter_map(Move::name).collect())
    }

    /// The game as `read_position` takes it.
    #[getter]
    fn _game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let origin = self.position.game().own_rules().and_then(|rules| rules.origin.as_deref());
        match origin.and_then(|origin| origin.downcast_ref()) {
            Some(GameObject(name, version, service)) => {
                (name, version, service).into_bound_py_any(py)
            }
            None => self.game().into_bound_py_any(py),
        }
    }

    /// The mark of the side to move, `"o"` or `"x"`.
    #[getter]
    fn you(&self) -> char {
        self.position.you()
    }

    /// The moves that led here; None if play began from a bare board.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        self.note(Observation::History);
        self.position
            .history
            .as_ref()
            .map(|moves| self.words(py, moves.iter().copied()))
            .transpose()
    }

    /// A seed for random numbers of your own, which follows from the run's seed.
    #[getter]
    fn seed(&self) -> u32 {
        self.note(Observation::Random);
        self.seed
    }

    /// The winner's mark, `"draw"`, or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<String> {
        self.position.result()
    }

    /// The position after a move, which is a word of `legal` or a number of `actions`.
    #[pyo3(signature = (r#move))]
    fn play(this: &Bound<Self>, r#move: &Bound<PyAny>) -> PyResult<Self> {
        let Self { position, known, seed, observed, is_like_remote } = this.get();
        let legal = position.legal();
        let mv = match this.get().plain_move(r#move, &legal) {
            Some(mv) => Some(mv),
            None => {
                let replies = this.py().import("tttbench._adapter.replies")?;
                let word = replies.call_method1("played_word", (r#move, this))?;
                this.get().plain_move(&word, &legal)
            }
        };
        let mv = mv.ok_or_else(|| exception(Error::input("that move is not legal")))?;
        Ok(Self {
            position: asking_rules(|| position.after(mv))?,
            known,
            seed: *seed,
            observed: observed.clone(),
            is_like_remote: *is_like_remote,
        })
    }

    /// What the side to move gets if both play perfectly: `"win"`, `"draw"` or `"loss"`.
    fn value(&self, py: Python) -> PyResult<&'static str> {
        /// With no more empty cells, solving is over before anyone could press Ctrl-C.
        const QUICK: usize = 10;
        let (state, raised) = (&self.position, Raised::default());
        let control = Control::new(Some(1), Some(AnyPosition::SOLVER_MEMORY), |_| {});
        if !state.game().has_grid() || state.picture().empty_squares() > QUICK {
            control.host(raised.poll());
        }
        let value = py.detach(|| unless_rules_fail(|| state.value(&control)));
        raised.take()?;
        Ok(value.map_err(exception)?.name())
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(self.identity()? == other.identity()?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        match self.is_like_remote {
            true => PyString::new(py, &self.board()?.join("/")).hash(),
            false => Ok(HASHER.hash_one(self.identity()?) as isize),
        }
    }

    fn __str__(&self) -> PyResult<String> {
        match self.is_like_remote {
            true => Ok(self.board()?.join("\n")),
            false => asking_rules(|| self.position.picture().to_string()),
        }
    }

    fn __repr__(&self) -> String {
        let game = self.game();
        if self.is_like_remote {
            let rows = self.position.picture().rows().join("/");
            return format!("<{game} position {rows}, {} to move>", self.you());
        }
        let board = self._route().map_or_else(|| self.position.text(), |route| route.join(" "));
        format!("tttbench.position('{game}', '{board}')")
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Recipe<'py>)> {
        let moves = self.moves(py)?.map(|moves| moves.extract::<Vec<String>>()).transpose()?;
        let text =
            asking_rules(|| moves.map_or_else(|| self.position.text(), |moves| moves.join(" ")))?;
        Ok((
            py.import("tttbench._native")?.getattr("read_position")?,
            (self._game(py)?, text, self.seed),
        ))
    }
}

/// The position after a list of moves, or of a board.
#[pyfunction]
pub fn read_position(py: Python, game: GivenGame, text: &str, seed: u32) -> PyResult<Position> {
    /// Positions of one built-in game share its rules, and so the solver's table.
    static STARTS: Mutex<BTreeMap<String, AnyPosition>> = Mutex::new(BTreeMap::new());
    let raised = Raised::default();
    let position = unless_rules_fail(|| {
        let (game, _rules) = game.spec(&raised)?;
        let name = game.user_game().is_none().then(|| game.to_string());
        let known = name.as_ref().and_then(|name| lock(&STARTS).get(name).cloned());
        let start =
            known.map_or_else(|| game.board_game().map(|it| AnyPosition::initial(&it)), Ok)?;
        lock(&STARTS).extend(name.map(|name| (name, start.clone())));
        start.read(text, &Control::new(Some(1), None, |_| {}))
    });
    raised.take()?;
    let position = position.map_err(exception)?;
    let known = Known::of(py, &position);
    Ok(Position { known, position, seed, observed: None, is_like_remote: false })
}
