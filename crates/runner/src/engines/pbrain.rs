//! `pbrain:` players: Gomoku engines that speak the protocol of Gomocup and Piskvork.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tttbench_core::any_game::AnyGame;
use tttbench_core::game::{Move, MoveSet, Picture, Policy, Squares, square_name};
use tttbench_core::players::Turn;
use tttbench_core::text::quoted;

use super::process::{Failure, Process, TIMEOUT};
use super::{Limit, Protocol, played_move, see_the_log};
use crate::spec::Settings;

const REFUSED: &str = "refused command";
/// Some engines drop commands while they think, which they still do for a moment after their move.
const TIME_TO_SETTLE: Duration = Duration::from_millis(5);
/// An engine that does not answer `RESTART` in this time is replaced by a new process.
const TIME_TO_RESTART: Duration = Duration::from_secs(2);
/// The value that means no time limit in the protocol.
const ENDLESS_MS: u32 = i32::MAX as u32;

pub struct Pbrain {
    /// The engine's board; none if it is empty.
    known: Option<Picture>,
    last_answer: Option<Instant>,
    /// Whether one of its processes let `RESTART` time out, which an audit cannot wait for each time.
    cannot_restart: Arc<AtomicBool>,
}

impl Protocol<AnyGame> for Pbrain {
    type Shared = AtomicBool;

    const SETTINGS: &[&str] = &["depth", "nodes"];
    const QUIT: Option<&str> = Some("END\r");

    fn warm_up(
        process: &mut Process,
        turn: &Turn<AnyGame>,
        settings: &Settings,
        cannot_restart: &Arc<AtomicBool>,
    ) -> Result<Self, Failure> {
        process.ends_lines_at_cr = true;
        let picture = turn.game.picture(&turn.view);
        let start = match (picture.width, picture.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        confirmed(process, &start, settings.startup_time)?;
        Ok(Self { known: None, last_answer: None, cannot_restart: cannot_restart.clone() })
    }

    fn get_ready(&mut self, process: &mut Process, turn: &Turn<AnyGame>) -> Result<bool, Failure> {
        if let Some(answered) = self.last_answer.take() {
            std::thread::sleep(TIME_TO_SETTLE.saturating_sub(answered.elapsed()));
        }
        if self.known.is_some() && self.only_new_stone(turn).is_none() {
            self.known = None;
            if self.cannot_restart.load(Relaxed) {
                return Ok(false);
            }
            confirmed(process, "RESTART", TIME_TO_RESTART).inspect_err(|failure| {
                let is_late = matches!(failure, Failure::Program { reason: TIMEOUT, .. });
                self.cannot_restart.fetch_or(is_late, Relaxed);
            })?;
        }
        Ok(true)
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<AnyGame>,
        settings: &Settings,
        limit: &mut Limit,
    ) -> Result<Policy, Failure> {
        let (&Turn { game, ref view, .. }, own) = (turn, &settings.own);
        let (width, is_first) = (game.picture(view).width, self.known.is_none());
        let for_a_game = [
            ("rule", Some(game.only_exact_lines_win().into())),
            ("timeout_match", Some(own.clock.map_or(0, |clock| clock.start.as_millis() as u64))),
            ("max_depth", own.depth),
            ("max_node", own.nodes),
        ];
        let for_a_move = [
            ("timeout_turn", Some(limit.advice.as_millis() as u64)),
            ("time_left", Some(limit.clock.map_or(ENDLESS_MS, |clock| clock.ms).into())),
        ];
        let infos = for_a_game.into_iter().filter(|_| is_first).chain(for_a_move);
        let mut text = String::from_iter(
            infos.filter_map(|(key, value)| Some(format!("INFO {key} {}\r\n", value?))),
        );
        text += &match self.only_new_stone(turn) {
            Some(stone) => format!("TURN {}\r\n", point(stone, width)),
            None => whole_board(turn),
        };
        process.send(&text)?;

        let (mut reply, is_suggestion) = read_move(process, limit)?;
        if is_suggestion {
            process.send(&format!("PLAY {},{}\r\n", reply[0], reply[1]))?;
            reply = read_move(process, limit)?.0;
        }
        self.last_answer = Some(Instant::now());
        let [x, y] = reply;
        let is_on_board = x < width && y < game.picture(view).height();
        let word = if is_on_board {
            square_name(Move((y * width + x) as u16), width).to_string()
        } else {
            format!("{x},{y}")
        };
        let mv = played_move(game, game.legal(view), &word)?;
        self.known = Some(game.picture(&game.after(view, mv)));
        Ok(MoveSet::only(mv).into())
    }
}

impl Pbrain {
    /// The opponent's stone, if that is all that the engine's board lacks.
    fn only_new_stone(&self, &Turn { game, ref view, .. }: &Turn<AnyGame>) -> Option<Move> {
        let (now, seat) = (game.picture(view), game.mover(view));
        let [own, other] = [seat, 1 - seat]
            .map(|seat| self.known.as_ref().map_or(Squares::EMPTY, |it| it.held(seat)));
        let new = now.held(1 - seat) - other;
        let is_next = now.held(seat) == own && now.held(1 - seat) == other | new;
        new.first().filter(|_| is_next && new.is_single())
    }
}

/// The command that gives an engine with an empty board this position, in the order of play.
fn whole_board(&Turn { game, ref view, history, .. }: &Turn<AnyGame>) -> String {
    let (picture, seat) = (game.picture(view), game.mover(view));
    let mut by_seat = [0, 1].map(|seat| picture.held(seat).into_iter());
    let by_turns = (0..).map_while(|ply| by_seat[ply % 2].next());
    let stones = history.map_or_else(|| by_turns.collect(), <[Move]>::to_vec);
    if stones.is_empty() {
        return "BEGIN\r\n".to_owned();
    }
    let mut text = "BOARD\r\n".to_owned();
    for (ply, stone) in stones.into_iter().enumerate() {
        _ = write!(
            text,
            "{},{}\r\n",
            point(stone, picture.width),
            if ply % 2 == seat { 1 } else { 2 }
        );
    }
    text + "DONE\r\n"
}

pub fn point(square: Move, width: usize) -> String {
    format!("{},{}", square.index() % width, square.index() / width)
}

/// Whole numbers with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    text.split(',')
        .map(|number| number.trim().parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn is_complaint(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    ["ERROR", "UNKNOWN"].iter().any(|complaint| word.eq_ignore_ascii_case(complaint))
}

fn refusal(line: &str, command: &str) -> Failure {
    Failure::new(REFUSED, format!("it answered {} to {command}", quoted(line)), see_the_log())
}

/// Sends a command whose answer is `OK`.
fn confirmed(process: &mut Process, command: &str, allowed: Duration) -> Result<(), Failure> {
    process.send(&format!("{command}\r\n"))?;
    let read = |line: &str| match line.eq_ignore_ascii_case("OK") {
        true => Some(Ok(())),
        false => is_complaint(line).then(|| Err(refusal(line, &format!("`{command}`")))),
    };
    process.answer(allowed, read)?.0
}

/// A point, and whether it is only a suggestion. A complaint may be about an `INFO`, so it counts
/// only if no move follows.
fn read_move(process: &mut Process, limit: &mut Limit) -> Result<([usize; 2], bool), Failure> {
    let mut complaint = None;
    let found = limit.answer(process, |line| {
        let upper = line.to_ascii_uppercase();
        let suggested = upper.strip_prefix("SUGGEST");
        if is_complaint(line) {
            complaint = Some(refusal(line, "the request for a move"));
        } else if line.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            && numbers::<2>(line).is_none()
        {
            let what = format!("it replied {}, which is no point", quoted(line));
            return Some(Err(Failure::new(
                "unreadable reply",
                what,
                "reply x,y, counted from 0; start other lines with MESSAGE",
            )));
        }
        numbers(suggested.unwrap_or(line)).map(|point| Ok((point, suggested.is_some())))
    });
    match (found, complaint) {
        (Err(Failure::Program { reason: TIMEOUT, .. }), Some(complaint)) => Err(complaint),
        (found, _) => found?,
    }
}
