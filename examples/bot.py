"""A bot: tttbench match "cmd:python3 bot.py" ai2"""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    legal = request["legal"]
    corners = [move for move in legal if move in ("a1", "c1", "a3", "c3")]
    candidates = ["b2"] if "b2" in legal else corners or legal
    print(" ".join(candidates))  # tttbench draws one of them
