"""Tic-tac-toe against the computer, written without a thought of tttbench."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
HUMAN, COMPUTER = "X", "O"
board = [" "] * 9


def has_won(mark: str) -> bool:
    return any(all(board[square] == mark for square in line) for line in LINES)


def computer_move() -> int:
    """Wins or blocks if it can, and otherwise takes the centre, a corner or an edge."""
    free = [square for square in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board[square] == " "]
    for mark in (COMPUTER, HUMAN):
        for square in free:
            board[square] = mark
            is_decisive = has_won(mark)
            board[square] = " "
            if is_decisive:
                return square
    return free[0]


while " " in board and not has_won(COMPUTER):
    print(*("|".join(board[row : row + 3]) for row in (0, 3, 6)), sep="\n")
    choice = int(input("Your square, from 0 to 8: "))
    if board[choice] == " ":
        board[choice] = HUMAN
        if has_won(HUMAN) or " " not in board:
            break
        board[computer_move()] = COMPUTER
print("You win!" if has_won(HUMAN) else "I win!" if has_won(COMPUTER) else "A draw.")
