"""Does one piece of work in OpenSpiel, and prints the seconds that it took and its amount."""

import sys
import time

import pyspiel


def random_games(game: pyspiel.Game, games: int) -> float:
    """OpenSpiel's fastest loop: one simulation, whose evaluator plays all the games in C++."""
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False).mcts_search(
        game.new_initial_state()
    )
    return games


def mcts(game: pyspiel.Game, simulations: int) -> float:
    """Searches of 1,000 simulations from the start, with one playout each."""
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, 1000, 1000, False, 1, False
    )
    searches = simulations // 1000
    for _ in range(searches):
        bot.step(game.new_initial_state())
    return 1000 * searches


def best_response(game: pyspiel.Game, sides: int) -> float:
    """Finds the best opponent of the random player on each side, which counts as one audit."""
    # The response does not keep its policy alive.
    policy = pyspiel.UniformPolicy()
    for side in range(sides):
        pyspiel.TabularBestResponse(game, side, policy).value_from_state(game.new_initial_state())
    return 1


def main() -> None:
    work, name, number = sys.argv[1:]
    task = {"random-games": random_games, "mcts": mcts, "best-response": best_response}[work]
    game = pyspiel.load_game(name)
    began = time.perf_counter()
    result = task(game, int(number))
    print(time.perf_counter() - began, result)


if __name__ == "__main__":
    main()
