"""A bot that misbehaves as its first argument says. It notes its processes in the file `pids`."""

import json
import os
import random
import subprocess
import sys
import time

MODE = sys.argv[1]
FOREVER = 120


def note(pid: int) -> None:
    with open("pids", "a") as pids:
        pids.write(f"{pid}\n")


def misbehave(first: str, last: str) -> None:
    if MODE == "crash":
        raise RuntimeError("out of ideas")
    elif MODE == "quit":
        sys.exit()
    elif MODE == "hang":
        open("hanging", "w").close()
        time.sleep(FOREVER)
    elif MODE == "late":
        time.sleep(0.9)
        print(last)
    elif MODE == "unfinished":
        print(first, end="")
    elif MODE == "endless":
        while True:
            print(first * 1000, end="")
    elif MODE == "comments":
        while True:
            print("# still thinking")
    elif MODE == "twice":
        print(f"{first}\n{last}\n", end="")
    elif MODE == "close-input":
        os.close(0)
        print(first)
        time.sleep(FOREVER)
    elif MODE == "close-output":
        os.close(1)
        time.sleep(FOREVER)
    elif MODE == "say":
        print(sys.argv[2])


note(os.getpid())
if "with-child" in sys.argv:
    note(subprocess.Popen(["sleep", str(FOREVER)]).pid)
if MODE == "crash-at-start":
    raise ImportError("no module named brain")
if MODE == "deaf":
    time.sleep(FOREVER)
if MODE == "slow-start":
    time.sleep(1)
if MODE == "banner":
    print("Hello from a library")

for line in sys.stdin:
    request = json.loads(line)
    legal = request["legal"]
    if MODE == "flood":
        sys.stderr.buffer.write(b"\xff\xfe\x1b[2J" * 50_000 + b"\n")
        print("z9" if request["game_id"] == 1 else legal[0])
    elif MODE == "chatty":
        print("thinking", file=sys.stderr)
        print(f"# a comment\n\n{legal[0].upper()}\r")
    elif MODE == "illegal-from":
        print("z9" if request["game_id"] >= int(sys.argv[2]) else legal[0])
    elif MODE == "seeded":
        print(legal[-1] if random.random() < 0.01 else legal[0])
    elif MODE in ("fine", "slow-start", "banner", "linger"):
        print(legal[0])
    elif len(request.get("moves", request.get("calls"))) > 1 and (
        request["game_id"] == 0 or "always" in sys.argv
    ):
        misbehave(legal[0], legal[-1])
    else:
        print(legal[0])

if MODE == "linger":
    time.sleep(FOREVER)
open("saw-the-end", "w").close()
