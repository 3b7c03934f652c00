"""A Gomocup brain that takes the first free point. Its argument is a way to misbehave."""

import sys
import time

MODE = sys.argv[1]
taken: set[tuple[int, ...]] = set()


def say(text: str) -> None:
    print(text, end="\r" if MODE == "cr" else "\r\n", flush=True)


def move() -> None:
    point = next((x, y) for y in range(15) for x in range(15) if (x, y) not in taken)
    if len(taken) > 2 and MODE in ("occupied", "outside", "garbled", "refuse"):
        replies = {"occupied": "0,0", "outside": "15,3", "garbled": "7;7", "refuse": "ERROR no"}
        return say(replies[MODE])
    if len(taken) > 2 and MODE == "crash":
        sys.exit(1)
    time.sleep(60 if MODE == "hang" else 0)
    if MODE == "chatty":
        say("MESSAGE 1,1\r\n\r\nDEBUG thinking")
    taken.add(point)
    say("SUGGEST " * (MODE == "suggest") + "{},{}".format(*point))


for line in sys.stdin.buffer:
    assert line.endswith(b"\r\n")
    command, _, rest = line.decode().strip().partition(" ")
    if command == "START":
        say("ERROR unsupported size" if MODE == "small" else "OK")
    elif command == "RESTART" and MODE != "deaf":
        taken = taken if MODE == "no-restart" else set()
        say("UNKNOWN" if MODE == "no-restart" else "OK")
    elif command == "INFO" and MODE == "chatty":
        say("ERROR unknown key")
    elif command == "PLAY":
        say(rest)
    elif command == "END":
        break
    elif command in ("BEGIN", "TURN", "DONE") or command[0].isdigit():
        point = rest if command == "TURN" else command
        if "," in point:
            taken.add(tuple(map(int, point.split(",")[:2])))
        if not command[0].isdigit():
            move()
