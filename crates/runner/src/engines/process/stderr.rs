//! A process's standard error: all of it for the log, and its end for messages.

use std::collections::VecDeque;

use tttbench_core::error::Result;
use tttbench_core::io::bot_log::{Channel, Log};
use tttbench_core::text::printable;

/// Enough for the part of a traceback that says what went wrong.
const LINES_KEPT: usize = 12;
/// A longer line is broken up, which bounds memory.
const LONGEST_PIECE: usize = 4096;
const LONGEST_SHOWN: usize = 200;

#[derive(Default)]
pub struct Stderr {
    unfinished: Vec<u8>,
    last_lines: VecDeque<Vec<u8>>,
}

impl Stderr {
    pub fn add(&mut self, bytes: &[u8], log: &Log) -> Result<()> {
        for &byte in bytes {
            if byte != b'\n' {
                self.unfinished.push(byte);
            }
            if byte == b'\n' || self.unfinished.len() == LONGEST_PIECE {
                self.finish(log)?;
            }
        }
        Ok(())
    }

    /// Ends the current line.
    pub fn finish(&mut self, log: &Log) -> Result<()> {
        let line = self.unfinished.trim_ascii_end().to_vec();
        self.unfinished.clear();
        if line.is_empty() {
            return Ok(());
        }
        log.write(Channel::Stderr, String::from_utf8_lossy(&line))?;
        if self.last_lines.len() == LINES_KEPT {
            self.last_lines.pop_front();
        }
        self.last_lines.push_back(line);
        Ok(())
    }

    /// The last lines, each after a line feed and under a heading; nothing if there were none.
    pub fn ending(&self) -> String {
        let shown = |line: &Vec<u8>| {
            let text = String::from_utf8_lossy(line).replace('\t', "    ");
            format!("\n    {}", String::from_iter(printable(&text).chars().take(LONGEST_SHOWN)))
        };
        match String::from_iter(self.last_lines.iter().map(shown)) {
            lines if lines.is_empty() => lines,
            lines => format!("\n  its standard error ended with:{lines}"),
        }
    }
}
