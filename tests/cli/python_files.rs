//! `STYLE:FILE` players, from a binary that has only `python3`. `tests/python` has the styles that
//! need other packages.

use crate::support::{Folder, Run, json};

fn with(source: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ai.py", source);
    folder
}

#[test]
fn each_style_with_random_ties_has_the_odds_of_the_random_player() {
    let late_series = "class Board:
    def xy_to_move(self, x, y): return 3 * x + y
    def move_to_xy(self, move): return divmod(move, 3)
class Marubatsu:
    def __init__(self): self.board, self.taken = Board(), []
    def move(self, move, placed=False): self.taken.append(move)
def ai(mb): return choice([move for move in range(9) if move not in mb.taken])";
    for (style, source) in [
        ("py", "def f(position): return choice(position.actions)"),
        (
            "cs50",
            "def minimax(b): return choice([(r, c) for r in range(3) for c in range(3) if not b[r][c]])",
        ),
        ("series", "def ai(mb): print('thinking'); return choice(mb.calc_legal_moves())"),
        ("series", late_series),
    ] {
        let folder = with(&format!("from random import choice\n{source}"));
        let odds = |player: &str| {
            folder
                .run(&format!("match {player} ai6 --exact --moves 'a1 b1 c3' --format json"))
                .exits(0)
                .json()["fraction"]
                .clone()
        };
        assert_eq!(odds(&format!("{style}:ai.py")), odds("random"), "{source}");
    }
}

#[test]
fn a_position_has_the_rules_and_the_solver() {
    let folder = with("def best(position):
    return [move for move in position.legal if position.play(move).value() == {'win': 'loss', 'loss': 'win', 'draw': 'draw'}[position.value()]]");
    for game in ["ttt", "reversi:4 --moves 'b1 a1 a2 c1'"] {
        let audit = folder
            .run(&format!("audit py:ai.py --require optimal --format json --game {game}"))
            .exits(0)
            .json();
        assert_eq!(audit["evidence"], "every-history");
    }
}

#[test]
fn arguments_are_literals_or_names_and_lists_and_checks_take_them() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("my ai")).unwrap();
    folder.write("my ai/helper.py", "ENDS = (0, -1)").write("random.py", "raise SystemExit");
    folder.write("my ai/ai.py", "import helper\ndef pick(position, ends, end): return position.legal[ends[end]]\ndef other(): pass");
    let player = "py:my ai/ai.py:pick(ends=helper.ENDS, end=0)";
    let score = &json("match ai1 ai2 --exact")["score"];
    assert_eq!(
        &folder.run(&format!("match '{player}' ai2 --exact --format json")).json()["score"],
        score
    );
    folder.write("list.txt", format!("{player}\nai2\n"));
    assert_eq!(
        &folder.run("tournament --players list.txt --exact --format json").json()["matches"][0]["score"],
        score
    );
    folder.write("my ai/c.toml", "[[check]]\nname = 'n'\nplayer = 'py:ai.py:pick(ends=[0], end=0)'\nagainst = 'ai2'\nmin_score = 0.5");
    folder.run("check 'my ai/c.toml'").exits(0);
    folder.run(&format!("match '{player}' ai2 -o 'my ai/ai.py'")).exits(2);
    assert!(!folder.path("my ai/__pycache__").exists());
}

#[test]
fn a_beginners_mistake_gets_its_line_and_its_cure() {
    let fails = |player: &str, source: &str| -> Run {
        with(source)
            .run(&format!("match '{player}' ai2 -n 1 --startup-time 3s --move-time 1s"))
            .exits(4)
    };
    for (source, [what, more]) in [
        ("def minimax(board)\n    pass", ["SyntaxError", "ai.py\", line 1"]),
        (
            "def minimax(board):\n    return 1 / 0",
            ["ZeroDivisionError", "ai.py\", line 2, in minimax: return 1 / 0"],
        ),
        ("def minimax(board): return minimax(board)", ["RecursionError", "line 1"]),
        (
            "def best_move(board): pass\ndef winner(board): pass",
            ["has no function minimax", "it has best_move, winner"],
        ),
        ("def minimax(board): pass", ["it returned None", "such as (0, 0)"]),
        ("def minimax(board): return 1, (0, 0)", ["which is no move", "return the move alone"]),
        (
            "def minimax(board): return 1, 3",
            ["(1, 3), which is not legal", "the legal moves are (0, 0), (0, 1)"],
        ),
        ("def minimax(board, depth): pass", ["missing 1 required", "NAME(depth=2)"]),
        ("def minimax(board): exit()", ["it exits", "return a move"]),
        ("def minimax(board):\n    while True: pass", ["did not return within", "loop"]),
        ("import not_installed", ["No module named 'not_installed'", "-m pip"]),
        ("def minimax(board): input()", ["it asks for input", "remove that call"]),
        ("x = 1\nwhile x: pass", ["importing it does not end", "line 2"]),
    ] {
        fails("cs50:ai.py", source).complains(what).complains(more);
    }
    let two = "def a(position): pass\ndef b(position): pass";
    fails("py:ai.py", two).complains("not clear which function").complains("py:ai.py:b");
    fails("py:ai.py:a(n=exit())", two).complains("neither a literal nor a name");
    fails("py:ai.py:a(1", two).complains("no name with a list of arguments");
    with(two).run("match kaggle:ai.py ai2 --game ttt").refused("--game connect4");
    with(two).run("match py:other.py ai2").refused("no Python file other.py");
    with(two).run("match ai.py ai2").refused("board:ai.py:");
}

#[test]
fn cs50_implies_that_x_moves_first() {
    let folder = with(
        "def minimax(b): return next((r, c) for r in range(3) for c in range(3) if not b[r][c])",
    );
    folder.run("analyze cs50:ai.py --position x........").exits(0).prints("o to move");
    folder.run("analyze cs50:ai.py --position o........ --marks ox").exits(0).prints("x to move");
    folder.write(
        "tttbench.toml",
        "[[check]]\nname = 'n'\nplayer = 'cs50:ai.py'\nrequire = 'never-loses'\nside = 'first'",
    );
    folder.run("check").exits(1).prints("beaten as x");
}

#[test]
fn the_seed_fixes_random_numbers_or_the_report_says_that_it_cannot() {
    let folder = with(
        "import random
def seeded(view): return max(set(view.legal), key=lambda _: random.random())
def unseeded(view): return random.SystemRandom().choice(view.legal)",
    );
    for game in ["ttt", "domemo"] {
        let play = |more: &str| {
            folder
                .run(&format!("match --game {game} py:ai.py:{more} random -n 20 --seed 1"))
                .exits(0)
        };
        assert_eq!(play("seeded -j 1").stdout, play("seeded -j 2").stdout);
        assert!(!play("seeded").stdout.contains("note"));
        play("unseeded").prints("cannot be seeded");
    }
    folder.run("match py:ai.py:seeded ai2 --exact").refused("random numbers");
}

#[test]
fn a_method_and_a_cs50_file_in_which_o_begins_play_as_they_mean_to() {
    let folder = with(
        "def player(board): return 'O'
class Agent:
    def __init__(self, mark): self.mark = mark
    def move(self, board): return (2, 2) if board[0][0] == self.mark else (1, 1)",
    );
    let player = r#"'cs50:ai.py:Agent("O").move'"#;
    let analysis =
        folder.run(&format!("analyze {player} --moves a1 --format json")).exits(0).json();
    assert_eq!(analysis["candidates"][0], "c3");
    folder.run("analyze py:ai.py:move").exits(4).complains("Agent().NAME");
}
