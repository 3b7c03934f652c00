"""Only a function that has nowhere to hide state is spared its earlier turns."""

import pytest

import tttbench as tb

START = {"moves": "a1 b1 c1 b2", "threads": 1}


def questions(write, top, line, **options):
    write("mine.py", f"{top}\ndef choose(at):\n    {line}\n    return at.legal")
    return tb.audit("py:mine.py:choose", **START, **options).questions


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("", "pass"),
        ("import math\nfrom copy import deepcopy\nROW = [0, 1]", "min(math.inf, *deepcopy(ROW))"),
        ("import random, time", "print([it for it in at.board])"),
    ],
)  # fmt: skip
def test_a_self_contained_function_is_asked_twice_about_each_position(top, line, write):
    assert questions(write, top, line) == 2 * questions(write, top, line, ask="once")


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("import os", "os.getpid()"),
        ("from os import getpid", "getpid()"),
        ("from pathlib import Path", "Path('a')"),
        ("from tempfile import gettempdir", "gettempdir()"),
        ("", "import os"),
        ("", "open('mine.py').close()"),
        ("", "id(at)"),
        ("", "choose.__globals__"),
        ("import math", "math.last = 1"),
        ("import builtins; builtins.seen = []", "len(seen)"),
        ("class Node: pass", "Node()"),
        ("import functools\n@functools.cache\ndef size(row): return len(row)", "size(at.board[0])"),
        ("KNOWN = {}\ndef note(table, key): table[key] = 1", "note(KNOWN, at)"),
        ("LARGE = list(range(9999))", "LARGE[0]"),
    ],
)  # fmt: skip
def test_any_other_function_gets_all_of_the_repeats(top, line, write):
    assert questions(write, top, line) > 4000


def test_the_second_asking_still_finds_the_order_of_a_set(write):
    write("mine.py", "def choose(at): return set(at.legal).pop()")
    assert tb.audit("py:mine.py", **START).method == "estimated"
