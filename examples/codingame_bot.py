"""A CodinGame bot: tttbench match "codingame:python3 codingame_bot.py" random --game ultimate"""

while True:
    input()  # the opponent's last move
    legal = [tuple(map(int, input().split())) for _ in range(int(input()))]
    centres = [(row, column) for row, column in legal if row % 3 == column % 3 == 1]
    print(*(centres or legal)[0], flush=True)
