//! Positions with a grid, as the adapter's `remote.py` reads them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;
use serde_json::{Value, json};
use tttbench_core::any_game::{AnyPosition, AnyState};
use tttbench_core::game::{Move, Squares, Status};

/// With no more moves than this, their outcomes come with them and spare a second message.
const FEW_MOVES: usize = 24;

/// What all of a game's positions share.
pub fn shape(position: &AnyPosition) -> Value {
    let (facts, k) = (position.facts(), position.game().in_a_row());
    let (width, height) = (facts.blank.width, facts.blank.height());
    let game = position.game();
    // Where these are all of the rules, the adapter's `in_a_row.py` plays the moves itself.
    let in_a_row = (k.is_some() && !game.only_exact_lines_win()).then(|| {
        let squares = |line: &Squares| Vec::from_iter(line.into_iter().map(Move::index));
        let lines = Vec::from_iter(game.winning_lines().iter().map(squares));
        json!({"falls": facts.blank.has_gravity, "words": Vec::from_iter(facts.words()), "lines": lines})
    });
    json!({"game": facts.name, "width": width, "height": height, "k": k, "in_a_row": in_a_row})
}

/// A position's board as it is typed, its code, its rows, its legal moves and its history.
pub fn fields(position: &AnyPosition) -> impl Serialize + use<> {
    let (state, legal) = (&position.state, words(position, position.legal()));
    let history = position.history.as_ref().map(|moves| words(position, moves.iter().copied()));
    (position.text(), code(position, state), rows(position, state), legal, history)
}

/// The request for a move. The game's id only tells two requests apart.
pub fn request(position: &AnyPosition, game_id: u64, seed: u32) -> String {
    serde_json::to_string(&(fields(position), seed, game_id)).expect("a request is plain data")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Board,
    Legal,
    /// The legal moves, and the outcome of each.
    Outcomes,
}

/// The code of the position before with the move from there, the position's own code, its rows or
/// its legal moves, and the outcomes of those.
pub type Row = (String, String, String, Option<String>);

/// A field of the position that `moves` lead to. A search will want that of the other positions at
/// this depth too, so those follow until the rows have about this many `bytes`.
pub fn listed(start: &AnyPosition, moves: &[Move], wanted: Field, bytes: usize) -> Vec<Row> {
    let mut listing = Listing { like: start, wanted, bytes_left: bytes.max(1), rows: Vec::new() };
    listing.visit(&start.state, String::new(), moves);
    listing.rows
}

struct Listing<'a> {
    like: &'a AnyPosition,
    wanted: Field,
    bytes_left: usize,
    rows: Vec<Row>,
}

impl Listing<'_> {
    fn visit(&mut self, state: &AnyState, step: String, ahead: &[Move]) {
        let (like, game) = (self.like, self.like.game());
        let (code, legal) = (code(like, state), game.legal(state));
        if let [first, ahead @ ..] = ahead {
            let earlier = legal.iter().take_while(|mv| mv < first);
            for mv in legal.iter().skip_while(|mv| mv < first).chain(earlier) {
                if self.bytes_left == 0 {
                    break;
                }
                self.visit(&game.after(state, mv), [&code, like.facts().word(mv)].concat(), ahead);
            }
            return;
        }
        let (text, has_outcomes) = match self.wanted {
            Field::Board => (rows(like, state), false),
            wanted => (words(like, &legal), wanted == Field::Outcomes || legal.len() <= FEW_MOVES),
        };
        let outcomes = || legal.iter().map(|mv| outcome(like, &game.after(state, mv))).collect();
        self.bytes_left = self.bytes_left.saturating_sub(step.len() + code.len() + text.len());
        self.rows.push((step, code, text, has_outcomes.then(outcomes)));
    }
}

/// A digit. It is odd if `x` is to move. Halved, it is 0 while the game goes on, 1 if `o` has won,
/// 2 if `x` has, and 3 for a draw.
fn outcome(like: &AnyPosition, state: &AnyState) -> char {
    let is_x = |seat: usize| u8::from(like.facts().blank.marks[seat] == 'x');
    char::from(match like.game().status(state) {
        Status::Turn(seat) => b'0' + is_x(seat),
        Status::Over(end) => {
            b'0' + 2 * end.winner().map_or(3, |seat| 1 + is_x(seat))
                + is_x(like.game().mover(state))
        }
    })
}

/// A word that only equal positions share: the outcome, and a hash of 128 bits.
fn code(like: &AnyPosition, state: &AnyState) -> String {
    let (key, mut code) = (like.game().key(state), String::with_capacity(33));
    code.push(outcome(like, state));
    for half in [0u8, 1] {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((&key, half));
        code.extend((0..16).map(|digit| char::from(b'a' + ((hash >> (4 * digit)) & 15) as u8)));
    }
    code
}

/// With slashes between them.
fn rows(like: &AnyPosition, state: &AnyState) -> String {
    let picture = like.game().picture(state);
    let mut text = String::with_capacity(2 * picture.cells.len());
    for row in picture.cells.chunks(picture.width) {
        text.extend(row.iter().map(|cell| cell.map_or('.', |seat| picture.marks[seat])));
        text.push('/');
    }
    text.pop();
    text
}

/// With spaces between them.
fn words(like: &AnyPosition, moves: impl IntoIterator<Item = Move>) -> String {
    let moves = moves.into_iter();
    let mut text = String::with_capacity(4 * moves.size_hint().0);
    for mv in moves {
        text.push_str(like.facts().word(mv));
        text.push(' ');
    }
    text.pop();
    text
}
