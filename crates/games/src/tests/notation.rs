use proptest::prelude::*;
use tttbench_core::control::Control;
use tttbench_core::game::{Game, Move, PerfectInfo, Status};
use tttbench_core::notation::{
    Claim, Notation, Standing, board_text, moves_text, read_board, read_games, read_move,
    read_start, split_claim,
};
use tttbench_core::text::marks::Marks;

use crate::mnk::{Mnk, OnBits, Shape};

fn game(shape: &str) -> OnBits<4> {
    Mnk::new(Shape::parse(shape).unwrap())
}

/// The moves that the lists are read as, a game to a line, or else the error.
fn read_all(shape: &str, texts: &[&str], given: Option<Notation>) -> String {
    let (game, lists) = (game(shape), Vec::from_iter(texts.iter().map(|&text| (text, None))));
    match read_games(&game, &lists, given, &Control::default()) {
        Ok((_, replays)) => {
            Vec::from_iter(replays.into_iter().map(|replay| moves_text(&game, replay.moves)))
                .join("\n")
        }
        Err(error) => error.to_string(),
    }
}

fn read(text: &str) -> String {
    read_all("3", &[text], None)
}

fn board_error(shape: &str, text: &str) -> String {
    read_board(&game(shape), text).unwrap_err().to_string()
}

#[test]
fn every_notation_reads_the_same_game() {
    let squares = ["A1,A2,B1,B2,C1", "a1 a2 b1 b2 c1", "a1a2b1b2c1", "1a 2a 1b 2b 1c"];
    let dressed =
        ["1. a1 a2 2. b1 b2 3.c1", "Ａ１，ａ２　b1-b2 c1", "['a1', 'a2', 'b1', 'b2', 'c1']"];
    let pairs =
        ["(0,0) (0,1) (1,0) (1,1) (2,0)", "[[0,0],[0,1],[1,0],[1,1],[2,0]]", "00,01,10,11,20"];
    let indices = ["03142", "0,3,1,4,2", "[0, 3, 1, 4, 2]"];
    let orders = ["13524....", "1,3,5,2,4,.,.,.,.", "[1,3,5,2,4,0,0,0,0]", "135/24./..."];
    for text in [&squares[..], &dressed, &pairs, &indices, &orders].concat() {
        assert_eq!(read(text), "a1 a2 b1 b2 c1", "{text}");
    }
    for (text, given) in
        [("14253", Notation::Number), ("1,4,2,5,3", Notation::Number), ("13524", Notation::Order)]
    {
        assert_eq!(read_all("3", &[text], Some(given)), "a1 a2 b1 b2 c1");
    }
}

#[test]
fn an_ambiguous_game_shows_its_readings() {
    let message = read("14253");
    assert!(message.contains("--notation index   b1 b2 c1 c2 a2"), "{message}");
    assert!(message.contains("--notation number  a1 a2 b1 b2 c1"));
    assert!(message.contains("--notation order   a1 c1 b2 b1 a2"));
}

#[test]
fn one_list_settles_the_notation_of_all() {
    assert_eq!(read_all("3", &["14253", "59"], None), "a1 a2 b1 b2 c1\nb2 c3");
    assert!(read_all("3", &["04", "80", "59"], None).contains("`9` is off the board"));
}

#[test]
fn an_illegal_move_is_named_beside_the_board() {
    let board = "\n   a  b  c\n1  o  .  .\n2  .  x  .\n3  .  .  .";
    assert_eq!(read("a1 b2 a1"), format!("move 3: a1 is already occupied by o{board}"));
    assert_eq!(read("a1 b2 d1"), format!("move 3: `d1` is off the board, which ends at c3{board}"));
    assert!(read("a1 a2 b1 b2 c1 c2").starts_with("move 6: c2 comes after the end: o has won"));
    assert!(read("a1 pass").starts_with("move 2: ttt has no passes"));
    assert!(read("a1 b").starts_with("`b` is not a square"));
}

#[test]
fn digits_run_together_only_on_small_boards() {
    assert_eq!(read_all("4", &["0,15,10"], None), "a1 d4 c3");
    assert_eq!(read_all("15,15,5", &["h8o15a10"], None), "h8 o15 a10");
    assert!(read_all("4", &["03142"], None).contains("digits run together only"));
    assert!(read_all("4", &["00,01,10"], None).contains("as xy: `00` needs separators"));
    assert!(read("1,2,10").starts_with("move 3: `10` is off the board"));
}

#[test]
fn one_typed_move_takes_any_notation_that_leaves_no_doubt() {
    let game = game("3");
    let read = |text, given| read_move(&game, &game.initial(), text, given);
    for text in ["C2", "2c", "2,1", "2 1", "(2, 1)", "21"] {
        assert_eq!(read(text, None).map(|mv| game.move_name(mv)).unwrap(), "c2", "{text}");
    }
    assert!(read("5", None).unwrap_err().to_string().contains("ambiguous"));
    assert_eq!(read("5", Some(Notation::Number)).unwrap(), Move(4));
    assert!(read("a1 b1", None).unwrap_err().to_string().contains("not one move"));
}

#[test]
fn boards_take_every_mark_and_separator() {
    let game = game("3");
    for text in ["o...x....", "O../.X./...", "o-- -x- ___", "〇..／.×.／...", "○ . . . ✕ . . . ."]
    {
        assert_eq!(board_text(&game, &read_board(&game, text).unwrap()), "o...x....");
    }
}

#[test]
fn a_board_that_no_game_reaches_says_why() {
    assert!(board_error("3", "oo.......").contains("2 of o and 0 of x"));
    assert!(board_error("3", "x........").contains("fine with x moving first"));
    assert!(board_error("3", "xxxoo.o.o").contains("o has moved after x won"));
    assert!(board_error("3", "oooxxx...").contains("both o and x have a line"));
    assert!(board_error("4,4,3", "ooo./xx.x/x..x/ooo.").contains("no single move"));
    assert!(board_error("3", "o...x").contains("5 squares, but ttt has 9"));
    assert!(board_error("4,3,3", "o../.../.../...").contains("row 1 of the board has 3"));
}

#[test]
fn exactly_the_reachable_boards_are_read() {
    let game = game("3");
    let text = |code: u32| -> String {
        (0..9).map(|square| ['.', 'o', 'x'][(code / 3u32.pow(square) % 3) as usize]).collect()
    };
    let states = (0..3u32.pow(9)).map(text).filter_map(|text| {
        read_board(&game, &text).ok().inspect(|state| assert_eq!(board_text(&game, state), text))
    });
    let finished = Vec::from_iter(states.map(|state| game.status(&state)));
    assert_eq!(finished.len(), 5478);
    assert_eq!(finished.iter().filter(|status| matches!(status, Status::Over(_))).count(), 958);
}

proptest! {
    #[test]
    fn no_text_panics(text in r"([0-9a-dopsx.,;/ ()\[\]-]|〇|é|99999999999999999999){0,14}") {
        for game in [game("1"), game("3"), game("4,3,3")] {
            _ = read_start(&game, &text, None, &Control::default());
            _ = read_board(&game, &text);
            _ = read_move(&game, &game.initial(), &text, None);
        }
    }
}

#[test]
fn a_result_is_found_however_it_is_set_off() {
    let game = OnBits::<1>::new(Shape::TIC_TAC_TOE);
    for (line, moves, standing) in [
        ("a1 b2 o", "a1 b2", Some(Standing::First)),
        ("\"A1,B2\",\"X wins\"", "a1,b2", Some(Standing::Second)),
        ("0314\t引き分け", "0314", Some(Standing::Draw)),
        ("a1 => 〇", "a1", Some(Standing::First)),
        ("playing: a1 b2", "a1 b2", Some(Standing::Playing)),
        ("playing", "", Some(Standing::Playing)),
        ("ooo/xx./... o", "ooo/xx./...", Some(Standing::First)),
        ("o . . . . . . . x", "o . . . . . . . x", None),
        ("0,3,1", "0,3,1", None),
    ] {
        let expected = (moves.to_owned(), standing.map(Claim::Standing));
        assert_eq!(split_claim(&game, line, Marks::Ox).unwrap(), expected);
    }
}
