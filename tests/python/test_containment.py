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
        ("from itertools import product", "list(product([1], [2]))"),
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
        ("from os import getpid\nRULES = {getpid: 1}", "[it() for it in RULES]"),
        ("from os import getpid\nRULES = {(1, (getpid,)): 1}", "[it[1][0]() for it in RULES]"),
        ("from os import getpid\ndef rule(read=getpid): read()", "rule()"),
        ("def rotate(table): table[1] = table.pop(1)\nORDER = {1: 0, 2: 0}", "rotate(ORDER)"),
        ("def rotate(items): items.add(items.pop())\nORDER = {1, 2}", "rotate(ORDER)"),
    ],
)  # fmt: skip
def test_any_other_function_gets_further_repeats(top, line, write):
    # Their number depends on a time budget.
    assert questions(write, top, line) > 2 * questions(write, top, line, ask="once")


def test_the_second_asking_still_finds_the_order_of_a_set(write):
    write("mine.py", "def choose(at): return set(at.legal).pop()")
    assert tb.audit("py:mine.py", **START).method == "estimated"


@pytest.mark.parametrize(
    ("rules", "rule"), [("{slip: 1}", "[*RULES][0]"), ("defaultdict(lambda: slip)", "RULES[0]")]
)
def test_a_rare_slip_is_found_wherever_its_function_is_kept(rules, rule, write):
    source = f"""
        from collections import defaultdict
        from random import Random
        numbers = Random()
        RANK = {{"loss": 2, "draw": 1}}
        def slip(at): return at.board[0] == "o.." and numbers.random() < 0.05 and at.legal[0]
        def best(at): return max(at.legal, key=lambda it: RANK.get(at.play(it).value(), 0))
        RULES = {rules}
        def choose(at): return {rule}(at) or best(at)
    """
    write("mine.py", source)
    assert tb.audit("py:mine.py:choose", require="never-loses", threads=1).verdict == "fail"
