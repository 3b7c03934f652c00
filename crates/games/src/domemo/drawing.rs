//! The table of DOMEMO, on the terminal and in a transcript.

use anstyle::{AnsiColor, Style};
use tttbench_core::game::{Move, MoveSet, Status};
use tttbench_core::play::{BOLD, FAINT, Seat, TableScene, painted};
use unicode_width::UnicodeWidthStr;

use super::Tiles;

const RULES: &str = "\
There are 28 tiles: one 1, two 2s, and so on up to seven 7s. You see every hand
but your own. Call a number that you hold, and one such tile is turned face up.
The first to empty their hand wins. No call can be taken back.";

const LARGEST_HAND: usize = 7;
const PLACES: [&str; 5] = ["1st", "2nd", "3rd", "4th", "5th"];
/// For the numbers from 1.
const COLOURS: [AnsiColor; 7] = {
    use AnsiColor::*;
    [BrightMagenta, Red, Yellow, Green, Cyan, BrightBlue, Magenta]
};

pub struct TileScene {
    pub hands: Vec<Hand>,
    pub face_up: Tiles,
    /// With a person at the table: their hand and the face-down tiles, mixed.
    pub unseen: Option<Tiles>,
    pub face_down: usize,
}

pub struct Hand {
    /// None for a person's own hand.
    pub tiles: Option<Tiles>,
    pub left: u8,
    /// The numbers that the seat has called and missed.
    pub missed: MoveSet,
}

impl TableScene for TileScene {
    fn draw(&self, seats: &[Seat], status: Status) -> Vec<String> {
        let width = seats.iter().map(|seat| seat.label.width()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (index, (Seat { name, label, .. }, hand)) in seats.iter().zip(&self.hands).enumerate() {
            let lead = match status {
                Status::Over(outcome) => PLACES[usize::from(outcome.places[index])],
                Status::Turn(seat) if seat == index => "  >",
                Status::Turn(_) => "   ",
            };
            let (lead, padding) = (painted(BOLD, lead), " ".repeat(width - label.width()));
            let line = format!("{lead} {name}  {label}{padding}  {}", hand_text(hand));
            lines.push(line.trim_end().to_owned());
        }
        lines.push(String::new());
        lines.push(format!("    face up  {}", tiles_text(self.face_up)));
        if let (Some(unseen), Status::Turn(_)) = (self.unseen, status) {
            let note = painted(FAINT, format!("yours, and {} face down", self.face_down));
            lines.push(format!("    unseen   {}   {note}", tiles_text(unseen)));
        }
        lines
    }

    fn a_move(&self) -> &'static str {
        "a number from 1 to 7"
    }

    fn rules(&self) -> &'static str {
        RULES
    }
}

fn hand_text(hand: &Hand) -> String {
    let tiles = match hand.tiles {
        Some(tiles) => tiles.numbers().map(|n| painted(colour(n), format!("[{n}]"))).collect(),
        None => painted(BOLD, "[?]".repeat(hand.left.into())),
    };
    if hand.missed.is_empty() {
        return tiles;
    }
    let missed = String::from_iter(hand.missed.iter().map(|number| format!(" {}", number.0)));
    let padding = "   ".repeat(LARGEST_HAND - usize::from(hand.left));
    format!("{tiles}{padding}  {}", painted(FAINT, format!("missed{missed}")))
}

/// Equal numbers stand together, so that they are easy to count.
fn tiles_text(tiles: Tiles) -> String {
    let run = |number: Move| {
        painted(colour(number.0 as u8), number.0.to_string().repeat(tiles.count(number).into()))
    };
    match tiles.is_empty() {
        true => painted(FAINT, "none"),
        false => Vec::from_iter(tiles.kinds().into_iter().map(run)).join(" "),
    }
}

fn colour(number: u8) -> Style {
    COLOURS[usize::from(number) - 1].on_default().bold()
}
