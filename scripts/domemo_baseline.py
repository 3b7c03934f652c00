"""Five-player DOMEMO in plain Python, the baseline of bench_domemo.py.

Usage: domemo_baseline.py PLAYER GAMES. The player, random or bayes, sits among four random ones.
It prints the share of games that the player won.
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from itertools import combinations

NUMBERS = range(1, 8)
TILES = [number for number in NUMBERS for _ in range(number)]
SEATS, HAND, FACE_UP = 5, 4, 4

Call = tuple[int, int, bool]


def play(bayes_seat: int | None) -> int:
    """Plays until every hand is empty, and returns the winner's seat."""
    pile = random.sample(TILES, len(TILES))
    hands = [[pile.pop() for _ in range(HAND)] for _ in range(SEATS)]
    face_up = [pile.pop() for _ in range(FACE_UP)]
    calls: list[Call] = []
    finished: list[int] = []
    while len(finished) < SEATS:
        for seat, hand in enumerate(hands):
            if not hand:
                continue
            if seat == bayes_seat:
                others = {other: hands[other] for other in range(SEATS) if other != seat}
                number = bayes(seat, others, face_up, calls)
            else:
                number = random.choice(NUMBERS)
            calls.append((seat, number, number in hand))
            if number in hand:
                hand.remove(number)
                face_up.append(number)
                if not hand:
                    finished.append(seat)
    return finished[0]


def bayes(seat: int, others: dict[int, list[int]], face_up: list[int], calls: list[Call]) -> int:
    hits = Counter(number for caller, number, hit in calls if caller == seat and hit)
    missed = {number for caller, number, hit in calls if caller == seat and not hit}
    seen = Counter(face_up + [tile for hand in others.values() for tile in hand])
    unseen_at_deal = Counter(TILES) - seen + hits
    chances = dict.fromkeys(NUMBERS, 0.0)
    for start, ways in Counter(combinations(sorted(unseen_at_deal.elements()), HAND)).items():
        dealt = Counter(start)
        held = dealt - hits
        if hits - dealt or missed & held.keys():
            continue
        weight = float(ways)
        for other, hand in others.items():
            own_calls = [call for call in calls if call[0] == other]
            weight *= likelihood(own_calls, hand, unseen_at_deal - dealt)
        for number in held:
            chances[number] += weight
    return max(n for n in NUMBERS if chances[n] >= max(chances.values()) * (1 - 1e-12))


def likelihood(calls: list[Call], hand: list[int], face_down: Counter[int]) -> float:
    unseen = face_down + Counter(hand + [number for _, number, hit in calls if hit])
    blind = any_open = mostly_commonest = 1.0
    for _, number, hit in calls:
        blind /= 7
        counts = [count for count in unseen.values() if count > 0]
        if unseen[number] > 0:
            bonus = 0.8 / counts.count(max(counts)) if unseen[number] == max(counts) else 0
            any_open /= len(counts)
            mostly_commonest *= 0.2 / len(counts) + bonus
        else:
            any_open = mostly_commonest = 0.0
        unseen[number] = unseen[number] - 1 if hit else 0
    return blind + any_open + mostly_commonest


if __name__ == "__main__":
    player, games = sys.argv[1], int(sys.argv[2])
    random.seed(1)
    seats = (game % SEATS for game in range(games))
    print(sum(play(seat if player == "bayes" else None) == seat for seat in seats) / games)
