//! A game to step through: a board and a caption for each move, and a graph of its value.

use askama::Template;
use serde_json::json;
use tttbench_core::game::{MoveSet, Verdict};
use tttbench_core::notation::Standing;
use tttbench_core::review::Ply;
use tttbench_core::search::mistake::Mistake;
use tttbench_core::text::counted;
use tttbench_core::text::marks::Wording;

use super::board::SvgBoard;
use crate::report::{Diagram, ShownGame};

#[derive(Template)]
#[template(path = "viewer/viewer.html", config = "src/report/web/askama.toml")]
pub struct Viewer {
    /// The start, and the board after each move.
    pub frames: Vec<Diagram>,
    /// Each move's number and name. A pass has no number.
    moves: Vec<(String, String)>,
    /// What the page's address calls each move.
    addresses: Vec<String>,
    /// The value of each frame, for the first seat.
    values: Vec<Option<Verdict>>,
    /// Where there is none: the margin that `expert` expects.
    estimates: Vec<Option<f64>>,
    sides: [String; 2],
    opens_at: usize,
    /// The frame of the move that decided the game.
    deciding: Option<usize>,
    number: Option<u64>,
}

/// Why a mistake has no better move beside it.
pub const NO_BETTER_MOVE_FOUND: &str =
    "a better move exists, but the solver ran out of time to find it";

/// A mistake in a beginner's words. The text follows the name of a move.
pub fn in_plain_words(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::MissedWin => "passes over a move that wins at once",
        Mistake::MissedBlock => "does not block, so the opponent can win with its next move",
        Mistake::WinToLoss => {
            "turns a game that it could win for sure into one that the opponent can win for sure"
        }
        Mistake::DrawToLoss => "lets the opponent force a win, where a draw was still possible",
        Mistake::WinToDraw => "lets the opponent escape with a draw, where it could win for sure",
        Mistake::MissedForcedWin => "passes over a quick win that the opponent could not stop",
        Mistake::AllowedForcedWin => {
            "lets the opponent force a quick win, which another move would have stopped"
        }
        Mistake::MissedWinByThreats => "passes over a series of threats that wins",
        Mistake::AllowedWinByThreats => {
            "lets the opponent win by a series of threats, which another move would have stopped"
        }
    }
}

impl Viewer {
    pub fn new(shown_game: &ShownGame) -> Self {
        let wording = shown_game.wording;
        let ShownGame { game, coordinates, number, .. } = shown_game;
        let sides = shown_game.sides.clone();
        let start = Diagram::new(
            game.start.clone(),
            format!("The start: {} to move.", sides[game.first_mover]),
            wording,
        );
        let mut frames = vec![Diagram { coordinates: *coordinates, ..start }];
        let deciding = game.deciding_ply().filter(|&ply| game.plies[ply].mistake.is_some());
        let sign = |index: usize| if Some(index) == deciding { "??" } else { "?" };
        let plies = || game.plies.iter().enumerate();
        frames.extend(
            plies().map(|(at, ply)| frame(shown_game, ply, &sides[ply.seat], sign(at), wording)),
        );
        if let Some(index) = deciding {
            frames[index + 1].caption += match game.plies[index].values[0] {
                Some(_) => " This move decided the game.",
                None => {
                    " This move decided the game, unless an earlier one that is not solved did."
                }
            };
        } else if let Some(index) = game.lost_after() {
            frames[index + 1].caption += &format!(
                " From here on {} is known to be lost; the position before is not solved.",
                sides[game.plies[index].seat]
            );
        }
        if let Some(last) = frames.last_mut() {
            last.caption += &ending(shown_game, last, &sides);
            last.highlights = &last.highlights | &game.winning_cells;
        }
        let for_first =
            |ply: &Ply, when: usize| ply.values[when].map(|it| [it, it.opposite()][ply.seat]);
        let margin = |ply: &Ply, when: usize| ply.estimates[when].map(|it| [it, -it][ply.seat]);
        let first = game.plies.first();
        let name = |(index, ply): (usize, &Ply)| {
            let name = coordinates.name(&game.start, ply.cell);
            let name = match ply.mistake {
                Some(_) => format!("{name} {}", sign(index)),
                None if ply.is_given => format!("{name} (given)"),
                None => name,
            };
            (if ply.is_pass { String::new() } else { format!("{}.", ply.number) }, name)
        };
        let address =
            |ply: &Ply| format!("{}{}", ply.number, if ply.is_pass { "-pass" } else { "" });
        Self {
            opens_at: frames
                .iter()
                .position(|frame| frame.shows_mistake)
                .or(game.lost_after().map(|index| index + 1))
                .unwrap_or(game.plies.len()),
            deciding: deciding.map(|index| index + 1),
            number: *number,
            moves: plies().map(name).collect(),
            addresses: game.plies.iter().map(address).collect(),
            estimates: [first.and_then(|ply| margin(ply, 0))]
                .into_iter()
                .chain(game.plies.iter().map(|ply| margin(ply, 1)))
                .collect(),
            values: [first.and_then(|ply| for_first(ply, 0))]
                .into_iter()
                .chain(game.plies.iter().map(|ply| for_first(ply, 1)))
                .collect(),
            frames,
            sides,
        }
    }

    fn has_mistakes(&self) -> bool {
        self.frames.iter().any(|frame| frame.shows_mistake)
    }

    /// Whether a graph is worth drawing. The value of the last frame alone says nothing.
    fn has_values(&self) -> bool {
        self.values.iter().flatten().count() > 1 || self.has_estimates()
    }

    fn has_estimates(&self) -> bool {
        self.estimates.iter().any(Option::is_some)
    }

    /// What the script draws the graph and the list of moves from.
    fn course(&self) -> serde_json::Value {
        let Self { sides, estimates, moves, addresses, deciding, .. } = self;
        let levels = Vec::from_iter(self.values.iter().map(|value| value.map(Verdict::sign)));
        json!({"sides": sides, "levels": levels, "estimates": estimates, "moves": moves, "addresses": addresses, "deciding": deciding})
    }
}

/// The board after a ply. `sign` marks the move if it is a mistake.
fn frame(
    ShownGame { game, coordinates, .. }: &ShownGame,
    ply: &Ply,
    side: &str,
    sign: &str,
    wording: Wording,
) -> Diagram {
    let choice = |cells: &MoveSet| coordinates.choice(&game.start, cells);
    let (number, played) = (ply.number, choice(&MoveSet::only(ply.cell)));
    let mut caption = match () {
        () if ply.is_pass => format!("{side} has no move, and passes."),
        () if ply.is_given => format!("Move {number}: the given opening has {played} for {side}."),
        () => format!("Move {number}: {side} plays {played}."),
    };
    let mut notes = Vec::from_iter(ply.better.iter().map(|cell| (cell, "!".to_owned())));
    if let Some(mistake) = ply.mistake {
        caption += &format!(" A mistake: it {}.", in_plain_words(mistake));
        notes.push((ply.cell, sign.to_owned()));
    }
    if let Some(margin) = ply.estimates[1] {
        let (standing, discs) = (if margin < 0.0 { "behind" } else { "ahead" }, margin.abs());
        caption +=
            &format!(" Not solved; expert expects {side} to end about {discs:.0} {standing}.");
    }
    if let Some(moves) = ply.win_in {
        caption += &format!(" That win takes {}.", counted(moves.into(), "move"));
    }
    if !ply.better.is_empty() {
        caption += &format!(" Better is {}.", choice(&ply.better));
    } else if ply.mistake.is_some() {
        caption += &format!(" No move has a !: {NO_BETTER_MOVE_FOUND}.");
    }
    Diagram {
        notes,
        highlights: MoveSet::only(ply.cell),
        shows_mistake: ply.mistake.is_some(),
        coordinates: *coordinates,
        ..Diagram::new(game.picture_after(ply), caption, wording)
    }
}

fn ending(
    ShownGame { game, cut_short_by, .. }: &ShownGame,
    last: &Diagram,
    sides: &[String; 2],
) -> String {
    let discs =
        [0, 1].map(|seat| format!("{} {}", sides[seat], last.picture.pieces(seat))).join(", ");
    let discs = if game.counts_discs { format!(" ({discs})") } else { String::new() };
    let mover = &sides[game.plies.last().map_or(game.first_mover, |ply| ply.next_seat)];
    match game.standing {
        Standing::Playing if cut_short_by.is_empty() => " The game is unfinished.".to_owned(),
        Standing::Playing => format!(" Here {mover} {cut_short_by}."),
        Standing::Draw => format!(" The game is a draw{discs}."),
        won => format!(" The game is over: {} wins{discs}.", sides[won as usize]),
    }
}
