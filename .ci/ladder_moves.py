"""Holds each player's policy table against its column of a reference table."""

import csv
import subprocess
import sys


def main(tttbench: str, reference: str) -> None:
    with open(reference, newline="") as file:
        rows = list(csv.DictReader(file))
    players = [column for column in rows[0] if column != "board"]
    for player in players:
        lines = subprocess.check_output([tttbench, "policy", player], text=True).splitlines()
        found = {row["board"]: row["moves"] for row in csv.DictReader(lines)}
        expected = {row["board"]: row[player] for row in rows}
        if found != expected:
            sys.exit(f"{player} differs, as in {min(found.items() ^ expected.items())}")
    print(f"{len(players)} players agree in all {len(rows)} positions.")


if __name__ == "__main__":
    main(*sys.argv[1:])
