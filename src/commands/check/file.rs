//! Reads a check file. Every error names its line.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Deserialize;
use toml::{Spanned, Value};
use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::read_whole_or_advise;
use tttbench_core::players::Ask;
use tttbench_core::stats::{Fraction, Sprt};
use tttbench_core::text::{did_you_mean, listed, parse_whole, quoted};
use tttbench_runner::arena::{MAX_ROUNDS, OpeningSpec};
use tttbench_runner::spec::Source as PlayerSource;
use tttbench_runner::spec::{PlayerSpec, PythonFile};

use super::{Check, CheckOptions, Task};
use crate::catalog::GameSpec;
use crate::commands::audit::{AuditOptions, MAX_SAMPLED, Requirement, Sampling};
use crate::commands::build_player::CheckPlayer;
use crate::commands::matches::MatchOptions;
use crate::commands::matches::gate::Thresholds;

const LARGEST_FILE: u64 = 1 << 20;
const SHORT_EXAMPLE: &str =
    "a short one is\n  [[check]]\n  player = \"cmd:python3 bot.py\"\n  require = \"never-loses\"";
/// Checks play the same games every time, so that a verdict changes only when a player does.
const FIXED_SEED: u64 = 1;
const BACKSLASHES: &str =
    "; write a Windows path in single quotation marks, as in 'C:\\bots\\new.exe'";

/// A key's value of any type, with its place in the file.
type Setting = Option<Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    game: Setting,
    seed: Setting,
    #[serde(default)]
    players: BTreeMap<String, Spanned<Value>>,
    #[serde(default)]
    check: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    game: Setting,
    player: Spanned<Value>,
    require: Setting,
    min_accuracy: Setting,
    sample: Setting,
    positions: Option<String>,
    side: Setting,
    ask: Setting,
    /// A player, or a list of them for a game with more seats.
    against: Setting,
    min_score: Setting,
    min_win: Setting,
    max_lose: Setting,
    sprt: Option<Spanned<Vec<f64>>>,
    sprt_model: Setting,
    alpha: Option<f64>,
    beta: Option<f64>,
    rounds: Setting,
    openings: Option<String>,
    random_openings: Setting,
}

pub fn read(run: &CheckOptions, control: &Control) -> Result<Vec<Check>> {
    let text = read_whole_or_advise(&run.file, LARGEST_FILE, SHORT_EXAMPLE)?;
    let source = Source::new(&run.file, &text);
    let file: File = toml::from_str(&text).map_err(|error: toml::de::Error| {
        let message = error.message().replace("unknown field", "unknown key");
        let message = message.replace("missing field", "missing key");
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(source.line_number(offset) - 1).unwrap_or_default();
        Error::input(message + advice(error.message(), line)).within(source.place(offset))
    })?;
    if file.check.is_empty() {
        refuse!("{}: there is no [[check]], so the file tests nothing", run.file.display());
    }
    let seed = source.parse("seed", &file.seed, |text| parse_whole(text, 0..=u64::MAX))?;
    let agreed = |text: &str| match (text.parse()?, run.game) {
        (own, Some(named)) if own != named => refuse!("this says {own}, but --game says {named}"),
        (own, _) => Ok(own),
    };
    let game = source.parse("game", &file.game, agreed)?.or(run.game);
    let seed = run.seed.or(seed).unwrap_or(FIXED_SEED);
    let reader =
        Reader { run, control, file: &file, source, game, seed, players: RefCell::default() };
    let (mut checks, mut places) = (Vec::new(), HashMap::new());
    let mut copies = HashMap::<String, u64>::new();
    for entry in &file.check {
        let mut check = reader.check(entry)?;
        let name = check.name.clone();
        while let Some(twin) = places.get(&check.name) {
            if entry.get_ref().name.is_some() {
                refuse!("{}: the name {} is already taken at {twin}", check.place, quoted(&name));
            }
            let copy = copies.entry(name.clone()).or_insert(1);
            *copy += 1;
            check.name = format!("{name} #{copy}");
        }
        places.insert(check.name.clone(), check.place.clone());
        checks.push(check);
    }
    PlayerSpec::require_known_labels(&reader.players.take())?;
    Ok(checks)
}

/// The likely slip behind one of the TOML parser's messages about a line.
fn advice(message: &str, line: &str) -> &'static str {
    let code = line.split('#').next().unwrap_or_default();
    let unquoted = String::from_iter(code.split(['"', '\'']).step_by(2));
    if unquoted.contains(['“', '”', '‘', '’']) {
        "; the line has curly quotation marks, and needs straight ones"
    } else if unquoted.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "; the line has a no-break or full-width space, and needs an ordinary one"
    } else if code.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
        BACKSLASHES
    } else if message.contains("map, expected a sequence") || code.trim() == "[check]" {
        "; start each check with [[check]], in double brackets"
    } else if message.contains("mantissa") || message.contains("literal string") {
        "; write text and percentages in quotation marks, as in \"95%\", and numbers as in 0.95"
    } else {
        ""
    }
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// In double quotation marks, the `\t` and `\n` of `.\tables\new.csv` are a tab and a line feed.
fn refuse_escapes(path: &str) -> Result<()> {
    if path.contains(char::is_control) {
        refuse!("a backslash has put a control character into {}{BACKSLASHES}", quoted(path));
    }
    Ok(())
}

struct Source<'a> {
    path: &'a Path,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(path: &'a Path, text: &str) -> Self {
        Self { path, line_ends: text.match_indices('\n').map(|(end, _)| end).collect() }
    }

    fn line_number(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), self.line_number(offset))
    }

    /// One player, or a list of them.
    fn players(value: &Spanned<Value>) -> Vec<Spanned<Value>> {
        match value.get_ref() {
            Value::Array(players) => {
                players.iter().map(|it| Spanned::new(value.span(), it.clone())).collect()
            }
            _ => vec![value.clone()],
        }
    }

    /// Parses a value as its flag would be, whether it was written as text or as a number.
    fn parse<T>(
        &self,
        key: &str,
        setting: &Setting,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let parse = |value: &Spanned<Value>| {
            parse(&text_of(value.get_ref()))
                .map_err(|error| error.within(key).within(self.place(value.span().start)))
        };
        setting.as_ref().map(parse).transpose()
    }
}

struct Reader<'a> {
    run: &'a CheckOptions,
    control: &'a Control,
    file: &'a File,
    source: Source<'a>,
    /// The game of the checks that name none.
    game: Option<GameSpec>,
    seed: u64,
    /// Every player that the checks have named so far.
    players: RefCell<Vec<PlayerSpec>>,
}

impl Reader<'_> {
    fn check(&self, spanned: &Spanned<Entry>) -> Result<Check> {
        let (entry, place) = (spanned.get_ref(), self.source.place(spanned.span().start));
        let game = self.source.parse("game", &entry.game, str::parse)?.or(self.game);
        let game = game.or_else(|| self.implied_game(entry)).unwrap_or_default();
        let require = self.source.parse("require", &entry.require, str::parse)?;
        let thresholds = Thresholds {
            min_score: self.source.parse("min_score", &entry.min_score, Fraction::parse_share)?,
            min_win: self.source.parse("min_win", &entry.min_win, Fraction::parse_share)?,
            max_lose: self.source.parse("max_lose", &entry.max_lose, Fraction::parse_share)?,
        };
        let min_accuracy =
            self.source.parse("min_accuracy", &entry.min_accuracy, Fraction::parse_share)?;
        let has_audit_key =
            [&entry.min_accuracy, &entry.sample, &entry.side].iter().any(|key| key.is_some())
                || entry.positions.is_some();
        let has_threshold = !thresholds.is_empty() || entry.sprt.is_some();
        let has_openings = entry.openings.is_some() || entry.random_openings.is_some();
        let has_match_key = has_threshold || has_openings || entry.rounds.is_some();
        let can_fail = require.is_some()
            || min_accuracy.as_ref().is_some_and(|least| !least.is_zero())
            || entry.sprt.is_some()
            || thresholds.can_fail();
        let has_baseline = self.run.baseline.is_some() || self.run.save_baseline.is_some();
        if entry.sprt.is_none()
            && (entry.alpha.or(entry.beta).is_some() || entry.sprt_model.is_some())
        {
            refuse!("{place}: sprt_model, alpha and beta belong to sprt");
        } else if require.is_some() && entry.against.is_some() {
            refuse!(
                "{place}: `require` audits a player and `against` plays a match; make them two checks"
            );
        } else if has_audit_key && entry.against.is_some() {
            refuse!(
                "{place}: min_accuracy, sample, positions and side belong to an audit, and `against` plays a match; make them two checks"
            );
        } else if has_match_key && entry.against.is_none() {
            refuse!(
                "{place}: thresholds, sprt, rounds and openings need an opponent: add `against`"
            );
        } else if !can_fail && !has_baseline {
            refuse!(
                "{place}: this check tests nothing: give it `require` or min_accuracy, or `against` with sprt or a min_score, min_win or max_lose that can be missed, or use --baseline"
            );
        }
        let ask =
            self.source.parse("ask", &entry.ask, str::parse)?.unwrap_or(self.run.settings.ask);
        let player = self.player(&entry.player, game, ask)?;
        let (subject, task) = match &entry.against {
            Some(against) => {
                let names = Source::players(against);
                let opponents = names.iter().map(|name| self.player(name, game, ask));
                let players =
                    std::iter::once(Ok(player)).chain(opponents).collect::<Result<_>>()?;
                let run = self.match_options(entry, game, players, &place)?;
                let names = names.iter().map(|name| self.name_in(name));
                let names = listed(names.collect::<Result<Vec<_>>>()?, "and");
                (format!("against {names}"), Task::Match(Box::new(run), thresholds))
            }
            None => {
                let audit = AuditOptions {
                    require,
                    min_accuracy,
                    sides: self.source.parse("side", &entry.side, str::parse)?.unwrap_or_default(),
                    sampling: Some(self.sampling(entry, require, &place)?),
                    with_snapshot: has_baseline,
                    ..AuditOptions::new(player)
                };
                (
                    require.map_or("audit", |require| require.name()).to_owned(),
                    Task::Audit(Box::new(audit)),
                )
            }
        };
        let player = self.name_in(&entry.player)?;
        let name = entry.name.clone().unwrap_or_else(|| format!("{player} {subject}"));
        Ok(Check { name, place, game, task })
    }

    fn sampling(
        &self,
        entry: &Entry,
        require: Option<Requirement>,
        place: &str,
    ) -> Result<Sampling> {
        entry
            .positions
            .as_deref()
            .map_or(Ok(()), refuse_escapes)
            .map_err(|error| error.within(place))?;
        let usual = Sampling::default();
        Ok(Sampling {
            size: self
                .source
                .parse("sample", &entry.sample, |text| parse_whole(text, 1..=MAX_SAMPLED))?,
            positions: entry.positions.as_ref().map(|file| self.folder().join(file)),
            // No other verdict depends on the search for a loss.
            questions: if require == Some(Requirement::NeverLoses) { usual.questions } else { 0 },
            seed: self.seed,
            ..usual
        })
    }

    fn match_options(
        &self,
        entry: &Entry,
        game: GameSpec,
        players: Vec<PlayerSpec>,
        place: &str,
    ) -> Result<MatchOptions> {
        let whole = |key, setting, range: std::ops::RangeInclusive<u64>| {
            self.source.parse(key, setting, |text| parse_whole(text, range.clone()))
        };
        let plies = whole("random_openings", &entry.random_openings, 1..=255)?;
        let openings = match (&entry.openings, plies) {
            (Some(_), Some(_)) => refuse!("{place}: give openings or random_openings, not both"),
            (Some(file), None) => {
                refuse_escapes(file).map_err(|error| error.within(place))?;
                OpeningSpec::File(self.folder().join(file), None)
            }
            (None, Some(plies)) => OpeningSpec::Random { plies },
            (None, None) => OpeningSpec::default(),
        };
        let rate = |given: Option<f64>| given.unwrap_or(Sprt::DEFAULT_ERROR_RATE);
        let model =
            self.source.parse("sprt_model", &entry.sprt_model, str::parse)?.unwrap_or_default();
        let sprt = entry.sprt.as_ref().map(|elos| {
            let test = match elos.get_ref()[..] {
                [elo0, elo1] => Sprt::new([elo0, elo1], rate(entry.alpha), rate(entry.beta))
                    .and_then(|test| test.in_model(model)),
                _ => Err(Error::input("sprt takes two Elo differences, as in [0, 10]")),
            };
            test.map_err(|error| error.within(self.source.place(elos.span().start)))
        });
        Ok(MatchOptions {
            game,
            players,
            rounds: whole("rounds", &entry.rounds, 1..=MAX_ROUNDS)?,
            seed: Some(self.seed),
            openings,
            sprt: sprt.transpose()?,
            allow_forfeits: self.run.allow_forfeits,
            ..MatchOptions::default()
        })
    }

    /// A player of `[players]` by its key, or else any player by its name. Either may be a table
    /// with `player` and its settings.
    fn player(&self, given: &Spanned<Value>, game: GameSpec, ask: Ask) -> Result<PlayerSpec> {
        let name = self.name_in(given)?;
        let defined = self.definition(name);
        let definition = defined.map_or(given, |(_, definition)| definition);
        let text = self.name_in(definition)?;
        let read = || {
            let mut player = self.run.settings.player(text)?;
            if let PlayerSource::Table(path) | PlayerSource::Python(PythonFile { path, .. }) =
                &player.source
            {
                refuse_escapes(&path.to_string_lossy())?;
            }
            let tables = [definition, given].into_iter().filter_map(|it| it.get_ref().as_table());
            for (key, value) in tables.flatten().filter(|(key, _)| *key != "player") {
                player.settings.own.set(key, &text_of(value))?;
            }
            player.settings.ask = ask;
            player.folder =
                Some(self.folder().to_owned()).filter(|folder| !folder.as_os_str().is_empty());
            player.label = defined.map_or(player.label, |(key, _)| key.clone());
            self.players.borrow_mut().push(player.clone());
            game.run(CheckPlayer(&player), self.control).map(|()| player)
        };
        read().map_err(|error| {
            let keys = self.file.players.keys().map(String::as_str).filter(|_| defined.is_none());
            let hint = did_you_mean(name, keys).replace("; did", "\nin [players], did");
            Error::input(format!("{error}{hint}"))
                .within(self.source.place(definition.span().start))
        })
    }

    fn definition(&self, name: &str) -> Option<(&String, &Spanned<Value>)> {
        self.file.players.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))
    }

    fn implied_game(&self, entry: &Entry) -> Option<GameSpec> {
        let named = entry.against.iter().flat_map(Source::players).chain([entry.player.clone()]);
        let players = named.filter_map(|given| {
            let defined = self.definition(self.name_in(&given).ok()?);
            self.name_in(defined.map_or(&given, |(_, it)| it)).ok()?.parse().ok()
        });
        GameSpec::implied_by_players(&Vec::from_iter(players))
    }

    fn name_in<'v>(&self, player: &'v Spanned<Value>) -> Result<&'v str> {
        let value = player.get_ref();
        let Some(name) = value.get("player").unwrap_or(value).as_str() else {
            let place = self.source.place(player.span().start);
            refuse!(
                "{place}: a player is a name in quotation marks, or a table with `player` and its settings"
            );
        };
        Ok(name)
    }

    fn folder(&self) -> &Path {
        self.source.path.parent().unwrap_or(Path::new(""))
    }
}
