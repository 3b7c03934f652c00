"""A DOMEMO bot: tttbench match --game domemo "cmd:python3 domemo_bot.py" possible random"""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    seen = request["face_up"] + [tile for hand in request["hands"] for tile in hand or []]
    own_calls = [call for call in request["calls"] if call["seat"] == request["seat"]]
    missed = [call["number"] for call in own_calls if not call["hit"]]
    unseen = {number: number - seen.count(number) for number in range(1, 8) if number not in missed}
    print(max(unseen, key=lambda number: (unseen[number], number)))
