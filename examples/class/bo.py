"""A submission that wins or blocks, on a list of rows. It has forgotten a diagonal."""

COMPUTER, HUMAN, EMPTY = "O", "X", "."


def has_won(board: list[list[str]], mark: str) -> bool:
    columns = [[row[column] for row in board] for column in range(3)]
    diagonal = [board[index][index] for index in range(3)]
    return [mark] * 3 in [*board, *columns, diagonal]


def computer_move(board: list[list[str]]) -> tuple[int, int]:
    free = [(row, column) for row in range(3) for column in range(3) if board[row][column] == EMPTY]
    for mark in (COMPUTER, HUMAN):
        for row, column in free:
            board[row][column] = mark
            is_decisive = has_won(board, mark)
            board[row][column] = EMPTY
            if is_decisive:
                return row, column
    return free[0]
