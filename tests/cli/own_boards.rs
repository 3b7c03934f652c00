//! Files with a board of their own, from a binary that has only `python3`. `tests/python` has the
//! layouts and the inference.

use crate::support::Folder;

const EXAMPLE: &str = include_str!("../../examples/ttt.py");

#[test]
fn a_bare_file_is_audited_and_its_reading_is_stated() {
    let folder = Folder::new();
    folder.write("ttt.py", EXAMPLE);
    let audit = folder.run("audit ttt.py --side second --format json").exits(0).json();
    let board = "Board('flat', empty=' ', me='O', opponent='X', base=0, move='index')";
    assert_eq!(audit["reading"]["ttt.py"]["board"], board);
    assert!(audit["notes"].to_string().contains(board));
    assert_eq!(audit["second"]["never_loses"], false);
    folder.run("audit ttt.py --game connect4").refused("--game ttt");
    folder.run("match ttt.py random --game domemo").refused("has no board");
}

#[test]
fn each_file_of_a_class_is_read_by_itself() {
    let folder = Folder::new();
    let from_one = EXAMPLE.replace("return square", "return square + 1");
    let from_one = from_one.replace("computer_move()]", "computer_move() - 1]");
    folder.write("a.py", EXAMPLE).write("b.py", from_one.replace("free[0]", "free[0] + 1"));
    folder.write("c.py", "def helper(): pass");
    let class = folder.run("audit '*.py' --moves 'a1 b2 c3' --format json").exits(4).json();
    let board = |label: &str| class["reading"][label]["board"].to_string();
    assert!(board("a").contains("base=0") && board("b").contains("base=1"));
    assert_eq!(class["audits"][0]["accuracy"], class["audits"][1]["accuracy"]);
    assert_eq!(class["audits"][2]["standing"], "error");
}

#[test]
fn a_students_page_has_that_students_marks_and_coordinates() {
    let folder = Folder::new();
    let rows = "HUMAN, COMPUTER = 1, 2
board = [[0] * 3 for _ in range(3)]
def computer_move():
    return next((x + 1, y + 1) for y in range(3) for x in range(3) if board[y][x] not in (1, 2))
while True:
    board[int(input())][int(input())] = HUMAN
    x, y = computer_move()
    board[y - 1][x - 1] = COMPUTER";
    folder.write("flat.py", EXAMPLE).write("rows.py", rows);
    folder.run("audit '*.py' --side second --moves 'a1 b2 b3' --reports pages").exits(0);
    let page = |name: &str| folder.read(&format!("pages/{name}.html")).replace("&#39;", "'");
    for (name, part) in [
        ("flat", "beaten when it plays O (moving second)"),
        ("flat", "it plays 2. That"),
        ("flat", "The start: O to move"),
        ("flat", "board = ['X', ' ', ' ', ' ', 'O', ' ', ' ', 'X', ' ']"),
        ("rows", "beaten when it plays x (2 in your code, moving second)"),
        ("rows", "it plays (2,\u{a0}1). That"),
        ("rows", "(x, y), counted from 1"),
        ("rows", "board = [[1, 0, 0], [0, 2, 0], [0, 1, 0]]"),
    ] {
        assert!(page(name).contains(part), "{name} lacks {part}");
    }
}

#[test]
fn a_file_that_can_be_called_in_two_ways_spoils_only_its_own_row() {
    let folder = Folder::new();
    let unclear = "def first(position): return position.legal[0]
def last(position): return position.legal[-1]";
    folder.write("a.py", EXAMPLE).write("b.py", unclear);
    let audit = "audit '*.py' --moves 'a1 b2 c3' --reports pages --format json";
    let error = folder.run(audit).exits(4).json()["audits"][1]["error"].to_string();
    assert!(error.contains("b.py:first") && error.contains("b.py:last"), "{error}");
    assert!(folder.read("pages/b.html").contains("may well be sound"));

    let ratings = folder.run("tournament '*.py' random -n 2 --format json").exits(4).json();
    assert_eq!(ratings["disqualified"][0]["player"], "b");
    assert!(folder.run("tournament '*.py' random -n 2").exits(4).stdout.contains("b.py:last"));
    folder.run("match b.py random").refused("paste the one");
}
