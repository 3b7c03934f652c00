"""Plays batches of random 3x3 games in pgx, and prints the seconds that it took and the games."""

import sys
import time

import jax
import jax.numpy as jnp
import pgx

BATCH = 16_384
PLIES = 9
GAME = pgx.make("tic_tac_toe")


def play_batch(key: jax.Array) -> jax.Array:
    """Returns how many of the games ended, which keeps the compiler from dropping them."""

    def ply(state: pgx.State, key: jax.Array) -> tuple[pgx.State, None]:
        # One draw for each game is quicker than `categorical`, which makes one for each square.
        running = jnp.cumsum(state.legal_action_mask, axis=1)
        draws = jax.random.uniform(key, (BATCH, 1)) * running[:, -1:]
        return jax.vmap(GAME.step)(state, jnp.argmax(running > draws, axis=1)), None

    start_key, ply_key = jax.random.split(key)
    start = jax.vmap(GAME.init)(jax.random.split(start_key, BATCH))
    end, _ = jax.lax.scan(ply, start, jax.random.split(ply_key, PLIES))
    return jnp.sum(end.terminated)


def main() -> None:
    play = jax.jit(play_batch)
    warm_up, *keys = jax.random.split(jax.random.key(1), 1 + int(sys.argv[1]))
    play(warm_up).block_until_ready()
    began = time.perf_counter()
    games = sum(int(play(key)) for key in keys)
    print(time.perf_counter() - began, games)


if __name__ == "__main__":
    main()
