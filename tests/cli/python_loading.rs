//! Python files that start a game or open a window, and notebooks.

use serde_json::{Value, json};

use crate::support::{Folder, Run};

/// Plays the square in the global `square`.
const AI: &str = "def ai(position): return square\n";

fn analyze(folder: &Folder, player: &str) -> Run {
    folder.run(&format!("analyze {player} --format json"))
}

/// The move of `ai`, and the report's notes.
fn move_and_notes(folder: &Folder, player: &str) -> (String, String) {
    let report = analyze(folder, player).exits(0).json();
    let notes = report["notes"][0].as_str().unwrap_or_default();
    (report["candidates"][0].as_str().unwrap().to_owned(), notes.to_owned())
}

fn with(source: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ai.py", format!("{source}\n{AI}"));
    folder
}

fn notebook(cells: &[&str]) -> String {
    let cell = |code: &&str| {
        let lines = Vec::from_iter(code.split_inclusive('\n'));
        json!({"cell_type": "code", "source": lines})
    };
    let prose = json!({"cell_type": "markdown", "source": "No code"});
    json!({"cells": Value::from_iter([prose].into_iter().chain(cells.iter().map(cell)))})
        .to_string()
}

#[test]
fn a_game_is_left_out_and_what_the_ai_needs_stays() {
    for (source, note) in [
        // The loop has moved before it asks, and its handler catches everything.
        (
            "square = 4\nwhile square:\n    square += 1\n    while 2 > 1:\n        try: input()\n        except: pass",
            "without lines 2-6 (asks for input). It reads square, which",
        ),
        (
            "name = input()\nprint(name)\nsquare = 0\nfor _ in range(4): square += 1\nexit()",
            "line 1 (asks for input); line 2 (depends on that); line 5 (exits)",
        ),
        (
            "def main():\n    global square\n    square = 4\n    while True: square += 1\nmain()",
            "the rest of line 5 (loops for ever at line 4)",
        ),
        // Training and the game share a loop.
        (
            "square = 0\ndef play(ask):\n    global square\n    for _ in 'ab':\n        square += 2\n        ask()\nplay(int)\nplay(input)",
            "the rest of line 8 (asks for input at line 4)",
        ),
        (
            "from tkinter import *\nclass App(Tk):\n    def __init__(self):\n        super().__init__()\n        self.cell = Button(self, text='', bg='red')\n        self.cell.grid(sticky=N + S)\n        self.cell.config(text='4')\n        self.mainloop()\nsquare = int(App().cell['text'])",
            "(waits for clicks at line 8); and with a stand-in for tkinter",
        ),
        (
            "import pygame\npygame.init()\nscreen = pygame.display.set_mode((9, 9))\nstone = pygame.image.load('lost.png')\nsquare = 4\nwhile screen is not None:\n    for event in pygame.event.get(): pass",
            "lines 6-7 (waits for clicks); and with a stand-in for pygame",
        ),
    ] {
        let (played, notes) = move_and_notes(&with(source), "py:ai.py:ai");
        assert_eq!(played, "b2", "{source}");
        assert!(notes.contains(note), "{source}\n{notes}");
    }
}

#[test]
fn a_file_that_needs_nobody_runs_whole() {
    let source = "'Its docstring.'
from __future__ import annotations
try: depth = int(input())
except: depth = 1
def count(items):
    global depth
    while True: depth += next(items)
try: count(iter([1]))
except StopIteration: pass
while True:
    depth += 1
    if depth == 4: break
square: Unknown = depth if __doc__ == 'Its docstring.' else 0";
    assert_eq!(move_and_notes(&with(source), "py:ai.py:ai"), ("b2".into(), String::new()));
}

#[test]
fn an_imported_module_loses_its_game_too_and_nothing_is_written() {
    let folder = with("from rules import square");
    folder.write("rules.py", "square = 4\nwhile square:\n    square += 1\n    input()");
    let (played, notes) = move_and_notes(&folder, "py:ai.py");
    assert_eq!(played, "b2");
    assert!(notes.contains("without lines 2-4 of rules.py"), "{notes}");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn what_the_answer_depends_on_is_never_made_up() {
    for (source, complaint) in [
        ("square = int(input())", "only line 1 would set square"),
        ("if __name__ == '__main__':\n    square = 4", "only line 2 would set square"),
        (
            "import turtle\nsquare = 0\nfor _ in range(4): square += turtle.xcor() > 0",
            "it needs the value of turtle.xcor(), and turtle is only a stand-in",
        ),
        ("input()\nsquare = open('lost.txt').read()", "FileNotFoundError"),
    ] {
        analyze(&with(source), "py:ai.py:ai").exits(4).complains(complaint);
    }
}

#[test]
fn a_notebook_is_its_code_cells() {
    let folder = Folder::new();
    let cells =
        ["!pip install x\n%matplotlib inline", "%%bash\nls -l", "%%time\nsquare = (9\n% 5)"];
    folder.write("ai.ipynb", notebook(&[&cells[..], &["display(1)\ninput()", AI]].concat()));
    let (played, notes) = move_and_notes(&folder, "py:ai.ipynb:ai");
    assert_eq!(played, "b2");
    assert!(notes.contains("without cell 4, line 2"), "{notes}");

    for (content, complaint) in [
        (notebook(&["x = 1", "\ndef ai(p): 1 / 0"]), "cell 2, line 2, in ai: def ai(p): 1 / 0"),
        (notebook(&["x = 1", "\ndef ai(p) pass"]), "cell 2\", line 2"),
        ("[]".to_owned(), "is no notebook"),
    ] {
        analyze(folder.write("ai.ipynb", content), "py:ai.ipynb").exits(4).complains(complaint);
    }
}

#[test]
fn a_written_cell_is_a_kaggle_submission() {
    let folder = Folder::new();
    let cells = [
        "import not_installed",
        "%%writefile submission.py\nimport book",
        "%%writefile -a submission.py\ndef agent(obs): return book.COLUMN",
        "%%writefile book.py\nCOLUMN = 5",
    ];
    folder.write("ai.ipynb", notebook(&cells));
    assert_eq!(move_and_notes(&folder, "kaggle:ai.ipynb --game connect4").0, "6");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_notebooks_version_follows_its_code_and_its_modules() {
    let folder = Folder::new();
    let resume = || folder.run("match py:ai.ipynb ai2 -n 1 --record r.jsonl --resume");
    let code = notebook(&["import book", "def ai(p): return p.legal[book.END]"]);
    folder.write("ai.ipynb", &code).write("book.py", "END = 0");
    resume().exits(0);
    folder.write("ai.ipynb", code.replace("No code", "Other prose"));
    resume().exits(0);
    folder.write("ai.ipynb", code.replace("END]", "END - 1]"));
    resume().refused("ai.ipynb");
    folder.write("ai.ipynb", &code).write("book.py", "END = -1");
    resume().refused("book.py");
}
