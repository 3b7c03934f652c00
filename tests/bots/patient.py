"""Plays the first legal move, as a bot or, with the argument `gtp`, resigns as an engine.

At the request whose number is in the variable HOLD_AT it writes its id to the file `holding`, and
waits for the file `go`. With ON_TERM it catches SIGTERM, and exits with that code.
"""

import json
import os
import signal
import sys
import time

if "ON_TERM" in os.environ:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(int(os.environ["ON_TERM"])))

for number, line in enumerate(sys.stdin):
    if os.environ.get("HOLD_AT") == str(number) and not os.path.exists("holding"):
        with open("holding.new", "w") as holding:
            holding.write(str(os.getpid()))
        os.rename("holding.new", "holding")
        while not os.path.exists("go"):
            time.sleep(0.01)
        # So that the reply is not already there when a stopped tttbench continues.
        time.sleep(0.1)
    if "gtp" in sys.argv:
        print("= resign\n" if line.startswith("genmove") else "=\n")
    else:
        print(json.loads(line)["legal"][0])
