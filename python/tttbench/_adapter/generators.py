"""Seeds every generator of random numbers that a player may use, and notices when it uses one."""

from __future__ import annotations

import itertools
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.machinery import PathFinder
from threading import get_ident
from time import time
from types import FrameType
from typing import Any

from .reach import is_users

NUMPY = "numpy.random"
# The functions of `random` are this object's methods, wherever they were imported.
SHARED: Any = random._inst
SEED: Any = random.Random.seed
DRAWN_AHEAD = 128


class Generators:
    """The shared generators of `random` and NumPy, and the sources of seeds for new ones.

    Each shared generator has a shadow that draws in step with it, until a player draws too.
    """

    def __init__(self) -> None:
        self.numpy: Any = None
        # Whether a player's code is running. Only then do new generators get their seeds from us.
        self.is_active = False
        # The seeds that new generators were given since `seed`.
        self.seeds_given: list[int] = []
        # Whether a player has drawn from the operating system, which no seed repeats.
        self.is_unseedable = False
        # Called with a shared generator just before a player seeds it with a seed of its own.
        self.on_own_seed: Callable[[Any], None] = lambda _: None
        # Whether the calling thread does. In a file's own process, every thread is the player's.
        self.works_for_a_player: Callable[[], bool] = lambda: True
        self._shadow = random.Random(0)
        # Whether the shadows are known to be where the shared generators are.
        self.is_in_step = False
        self._seed = self._own = 0
        self._draw, self._draw_shadow = SHARED.random, self._shadow.random
        self.thread, self._undo = get_ident(), ExitStack()

    @contextmanager
    def installed(self) -> Iterator[Generators]:
        """Afterwards the shared generators are as they were."""
        self.thread, self.is_in_step = get_ident(), False
        with self._undo:
            self._undo.callback(random.setstate, random.getstate())
            self._replace(random.Random, "seed", self._seed_method)
            self._replace(random, "seed", lambda _: SHARED.seed)
            self._replace(random, "_urandom", self._system_source)
            self._replace(os, "urandom", self._system_source)
            if NUMPY in sys.modules:
                self._add_numpy()
            else:
                sys.meta_path.insert(0, self)
                self._undo.callback(sys.meta_path.remove, self)
            yield self

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        """An import hook: NumPy is seeded as soon as a player loads it, and not loaded before."""
        spec: Any = PathFinder.find_spec(name, path) if name == NUMPY else None
        if spec:
            load = spec.loader.exec_module

            def load_and_seed(module: Any) -> None:
                load(module)
                self._add_numpy()

            spec.loader.exec_module = load_and_seed
        return spec

    def _add_numpy(self) -> None:
        numpy = self.numpy = sys.modules[NUMPY]
        self._undo.callback(numpy.set_state, numpy.get_state())
        self._numpy_shadow, self._seed_numpy = numpy.RandomState(0), numpy.mtrand._rand.seed
        self._draw_numpy = numpy.random_sample
        self._draw_numpy_shadow: Callable[[], float] = lambda: -1.0
        self._seed_numpy(self._seed)
        self.is_in_step = False

        def seed(seed: Any = None) -> None:
            seed = None if self._is_the_clock(seed) else seed
            if seed is not None:
                self.on_own_seed(numpy.mtrand._rand)
            self._seed_numpy(seed)

        def entropy(real: Callable[[int], int]) -> Callable[[int], int]:
            return lambda bits: (
                _Entropy(self._new_seed()).taken_by(sys._getframe(1), self.seeds_given)
                if self._is_for_a_player()
                else real(bits)
            )

        self._replace(numpy, "seed", lambda _: seed)
        self._replace(numpy.bit_generator, "randbits", entropy)

    def _replace(self, owner: Any, name: str, wrap: Callable[[Any], Any]) -> None:
        real = getattr(owner, name)
        setattr(owner, name, wrap(real))
        self._undo.callback(setattr, owner, name, real)

    def _seed_method(self, real: Callable[..., None]) -> Callable[..., None]:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            a = None if self._is_the_clock(a) else a
            if a is not None and generator is SHARED:
                self.on_own_seed(SHARED)
            is_ours = a is None and self._is_for_a_player()
            real(generator, self._new_seed() if is_ours else a, version)

        return seed

    def _is_the_clock(self, seed: Any) -> bool:
        """A player that seeds with the time wants any seed, and so gets one of ours."""
        now = time()
        return (
            type(seed) in (int, float)
            and any((now - 2) * unit < seed < (now + 1) * unit for unit in (1, 1e3, 1e6, 1e9))
            and self._is_for_a_player()
        )

    def _system_source(self, real: Callable[[int], bytes]) -> Callable[[int], bytes]:
        """Watches the system's source, but never seeds it: its numbers may be someone's secrets."""

        def urandom(size: int, /) -> bytes:
            self.is_unseedable |= self._is_for_a_player()
            return real(size)

        return urandom

    def _is_for_a_player(self) -> bool:
        """Whether a player is drawing. What a library draws while it is imported does not count."""
        frame: FrameType | None = sys._getframe()
        if not self.is_active or not self.works_for_a_player():
            return False
        while frame and not is_users(frame.f_globals):
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return False
            frame = frame.f_back
        return frame is not None or get_ident() == self.thread

    def _new_seed(self) -> int:
        self.seeds_given.append(_own_seed(self._seed, self._own + len(self.seeds_given)))
        return self.seeds_given[-1]

    def shared(self) -> list[Any]:
        return [SHARED, self.numpy.mtrand._rand] if self.numpy else [SHARED]

    def borrow(self, found: list[Any], own: list[Any]) -> list[Any]:
        """Adds a player's own generators to `own`. They get their states back at the end."""
        for generator in found:
            if generator not in own + self.shared() and type(generator) is not random.SystemRandom:
                own.append(generator)
                self._undo.callback(set_state, generator, state_of(generator))
        return own

    def seed(self, seed: int, own: list[Any]) -> None:
        """`own` are the player's own generators. Each gets a stream of its own."""
        self.is_in_step, self._seed, self._own, self.seeds_given = False, seed, len(own), []
        SEED(SHARED, seed)
        if self.numpy:
            self._seed_numpy(seed)
        for index, generator in enumerate(own):
            _reseed(generator, _own_seed(seed, index))

    def watch(self) -> None:
        """Prepares for `are_untouched`. May restart the shared generators from the last seed."""
        if not self.is_in_step:
            self.seeds_given = []
            SEED(SHARED, self._seed)
            SEED(self._shadow, self._seed)
            if self.numpy:
                shadow = self._numpy_shadow
                self._seed_numpy(self._seed)
                shadow.seed(self._seed)
                # A call into NumPy costs as much as a small player, so the shadow draws in bulk.
                chunks = iter(lambda: shadow.random_sample(DRAWN_AHEAD).tolist(), None)
                self._draw_numpy_shadow = itertools.chain.from_iterable(chunks).__next__
            self.is_in_step = True

    def are_untouched(self) -> bool:
        """Whether nothing was drawn since `watch`. Checking is far quicker than seeding."""
        self.is_in_step = (
            self.is_in_step
            and not (self.seeds_given or self.is_unseedable)
            and self._draw() == self._draw_shadow()
            and (not self.numpy or self._draw_numpy() == self._draw_numpy_shadow())
        )
        return self.is_in_step

    def next_numbers(self) -> list[float]:
        """Each shared generator's next number, which reveals how many were drawn since `seed`."""
        self.is_in_step = False
        return [generator.random() for generator in self.shared()]


class _Entropy(int):
    """A seed for NumPy. `RandomState(42)` asks for one too, but drops it before it returns."""

    def taken_by(self, caller: FrameType, seeds_given: list[int]) -> _Entropy:
        self._call, self._seeds_given = (id(caller), caller.f_lasti), seeds_given
        return self

    def __del__(self) -> None:
        caller = sys._getframe().f_back
        if caller and self._call == (id(caller), caller.f_lasti) and self in self._seeds_given:
            self._seeds_given.remove(self)

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return int, (int(self),)


def _own_seed(seed: int, index: int) -> int:
    return seed + ((index + 1) << 32)


def _bits(generator: Any) -> Any:
    return getattr(generator, "bit_generator", None) or generator._bit_generator


def _reseed(generator: Any, seed: int) -> None:
    if isinstance(generator, random.Random):
        SEED(generator, seed)
    elif hasattr(generator, "bit_generator"):
        generator.bit_generator.state = type(generator.bit_generator)(seed).state
    else:
        generator.seed(divmod(seed, 1 << 32))


def state_of(generator: Any) -> Any:
    """A value that changes whenever a number is drawn."""
    if isinstance(generator, random.Random):
        return random.Random.getstate(generator)
    return pickle.dumps(_bits(generator).state)


def set_state(generator: Any, state: Any) -> None:
    if isinstance(generator, random.Random):
        random.Random.setstate(generator, state)
    else:
        _bits(generator).state = pickle.loads(state)


class ImportWatch:
    """Seeds a file's import, and finds out whether the import drew numbers from that seed."""

    def __init__(self, generators: Generators, seed: int) -> None:
        self._generators, self._seed = generators, seed
        self.start()

    def start(self) -> None:
        generators, self._has_drawn = self._generators, False
        self._seeded_by_the_file: list[Any] = []
        generators.seed(self._seed, [])
        generators.is_active, generators.on_own_seed = True, self._on_own_seed

    def _on_own_seed(self, generator: Any) -> None:
        if generator not in self._seeded_by_the_file:
            self._seeded_by_the_file.append(generator)
            # NumPy seeds its shared generator in an older way than new ones.
            self._has_drawn |= state_of(generator) not in [
                state_of(type(generator)(self._seed)),
                *(_first_state(generator, seed) for seed in list(self._generators.seeds_given)),
            ]

    def finish(self, own: list[Any]) -> bool:
        """Whether the import drew numbers. `own` are the generators that the player has kept."""
        generators = self._generators
        generators.is_active, generators.on_own_seed = False, lambda _: None
        for generator in generators.shared():
            self._on_own_seed(generator)
        kept = own + generators.shared()
        return self._has_drawn or any(
            all(state_of(generator) != _first_state(generator, seed) for generator in kept)
            for seed in generators.seeds_given
        )


def _first_state(like: Any, seed: int) -> Any:
    """The state of a new generator of the same kind as `like`, made with `seed`."""
    if isinstance(like, random.Random):
        return random.Random(seed).getstate()
    return pickle.dumps(type(_bits(like))(seed).state)
