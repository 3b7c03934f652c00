//! Our player as a brain of Gomocup and Piskvork.

use std::time::Duration;

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::game::MAX_SIDE;
use tttbench_core::notation::game_files::Rules;
use tttbench_core::players::TimeLeft;
use tttbench_core::text::printable;
use tttbench_runner::engines::pbrain::{numbers, point};

use super::engine::{Dialogue, Engine, brief};

pub struct Brain<'a> {
    engine: Engine<'a>,
    size: [usize; 2],
    rule: u64,
    /// Each stone's point, and whether it is ours.
    stones: Vec<([usize; 2], bool)>,
    /// Between `BOARD` and `DONE`: what is wrong with the lines so far.
    board: Option<Result<()>>,
    turn_ms: Option<u32>,
    left_ms: Option<u32>,
}

impl Dialogue for Brain<'_> {
    fn hear(&mut self, line: &str) -> (String, bool) {
        let line = line.to_ascii_uppercase();
        let answer =
            self.obey(&line).unwrap_or_else(|error| Some(format!("ERROR {}", brief(&error))));
        (answer.map(|answer| answer + "\r\n").unwrap_or_default(), line != "END")
    }
}

impl<'a> Brain<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        let blank = engine.initial.picture();
        Self {
            size: [blank.width, blank.height()],
            engine,
            rule: 0,
            stones: Vec::new(),
            board: None,
            turn_ms: None,
            left_ms: None,
        }
    }

    fn obey(&mut self, line: &str) -> Result<Option<String>> {
        if let Some(so_far) = self.board.take() {
            if line == "DONE" {
                return so_far.and_then(|()| self.think());
            }
            self.board = Some(so_far.and_then(|()| match numbers(line) {
                Some([x, y, owner @ (1 | 2)]) => self.place([x, y], owner == 1),
                _ => refuse!("a line of BOARD is x,y,1 or x,y,2"),
            }));
            return Ok(None);
        }
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let pair =
            || numbers(rest).ok_or_else(|| Error::input(format!("{command} takes two numbers")));
        match command {
            "START" => self.start(numbers(&format!("{rest},{rest}")).unwrap_or_default())?,
            "RECTSTART" => self.start(pair()?)?,
            "RESTART" => self.stones.clear(),
            "TAKEBACK" => pair().map(|taken| self.stones.retain(|stone| stone.0 != taken))?,
            "BEGIN" => return self.think(),
            "TURN" => return self.place(pair()?, false).and_then(|()| self.think()),
            "BOARD" => {
                (self.stones, self.board) = (Vec::new(), Some(Ok(())));
                return Ok(None);
            }
            "INFO" => {
                self.note(rest);
                return Ok(None);
            }
            "END" => return Ok(None),
            "ABOUT" => {
                let name = printable(&self.engine.player.label).replace('"', "'");
                return Ok(Some(format!(
                    "name=\"tttbench {name}\", version=\"{}\"",
                    env!("CARGO_PKG_VERSION")
                )));
            }
            _ => return Ok(Some("UNKNOWN command".to_owned())),
        }
        Ok(Some("OK".to_owned()))
    }

    fn start(&mut self, [width, height]: [usize; 2]) -> Result<()> {
        let rules = Rules::FiveInARow { width, height, is_exact: false };
        if self.engine.switch_to(rules).is_err() {
            refuse!("the board's sides may be at most {MAX_SIDE}, and one must be at least 5");
        }
        (self.size, self.stones) = ([width, height], Vec::new());
        Ok(())
    }

    fn note(&mut self, info: &str) {
        let (key, value) = info.split_once(' ').unwrap_or_default();
        let Ok(value) = value.trim().parse::<i64>() else { return };
        let ms = value.clamp(0, u32::MAX.into()) as u32;
        match key {
            "RULE" => self.rule = ms.into(),
            "TIMEOUT_TURN" => self.turn_ms = Some(ms),
            "TIME_LEFT" => self.left_ms = (value < i32::MAX.into()).then_some(ms),
            _ => {}
        }
    }

    fn place(&mut self, point: [usize; 2], is_ours: bool) -> Result<()> {
        let is_on_board = point[0] < self.size[0] && point[1] < self.size[1];
        if !is_on_board || self.stones.iter().any(|stone| stone.0 == point) {
            refuse!("{},{} is no free point", point[0], point[1]);
        }
        self.stones.push((point, is_ours));
        Ok(())
    }

    fn think(&mut self) -> Result<Option<String>> {
        let [width, height] = self.size;
        if self.rule > 1 {
            refuse!("the rule must be 0 (five or more) or 1 (exactly five)");
        }
        self.engine.switch_to(Rules::FiveInARow { width, height, is_exact: self.rule == 1 })?;
        let (start, mut cells) = (self.engine.initial.clone(), vec!['.'; width * height]);
        let (marks, seat) = (start.facts().blank.marks, self.stones.len() % 2);
        for &([x, y], is_ours) in &self.stones {
            cells[y * width + x] = marks[if is_ours { seat } else { 1 - seat }];
        }
        let position = start.read(&String::from_iter(cells), self.engine.control)?;
        let mv = self.engine.choose(&position, self.clock())?;
        self.stones.push(([mv.index() % width, mv.index() / width], true));
        Ok(Some(point(mv, width)))
    }

    /// The time for a turn is a hard limit, so some of it is kept in hand.
    fn clock(&self) -> Option<TimeLeft> {
        let left = self.turn_ms.or(self.left_ms).map(|_| self.left_ms.unwrap_or(u32::MAX))?;
        let clock = TimeLeft::new(Duration::from_millis(left.into()), Duration::ZERO);
        Some(TimeLeft {
            share_ms: clock.share_ms.min(self.turn_ms.map_or(u32::MAX, |ms| ms / 5 * 4)),
            ..clock
        })
    }
}
