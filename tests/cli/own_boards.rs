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
    folder.write("a.py", EXAMPLE).write("b.py", from_one.replace("free[0]", "free[0] + 1"));
    folder.write("c.py", "def helper(): pass");
    let class = folder.run("audit '*.py' --moves 'a1 b2 c3' --format json").exits(4).json();
    let board = |label: &str| class["reading"][label]["board"].to_string();
    assert!(board("a").contains("base=0") && board("b").contains("base=1"));
    assert_eq!(class["audits"][0]["accuracy"], class["audits"][1]["accuracy"]);
    assert_eq!(class["audits"][2]["standing"], "error");
}
