"""A GTP engine that knows no rules: `genmove` gets the arguments in turn, or `?` for `refuse`."""

import sys

ANSWERS = sys.argv[1:]

print("Mock engine, at your service")
for line in sys.stdin:
    command = line.split()[0]
    if command == "play" and "deaf" in ANSWERS:
        print("? illegal move\n")
    elif command != "genmove":
        print("=\n")
    elif ANSWERS[0] == "refuse":
        print("? cannot think\n")
    else:
        print(f"= {ANSWERS.pop(0)}\r\n\r")
