"""Which of n items MATLAB's sampling functions pick, counted from 0. Nothing here checks its arguments."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from matkmeans.stream.twister import Doubles, Twister, drawing, in_chunks

Indices = NDArray[np.int64]

_WORTH_COMPILING = 5000  # shorter loops finish before Numba has loaded


def randi_indices(twister: Twister, n: int, k: int) -> Indices:
    """k draws with replacement, as ``randi(n, k, 1)``."""
    return in_chunks(lambda count: twister.uniforms(count) * n, k, np.int64)


def weighted_indices(twister: Twister, weights: Doubles, k: int) -> Indices:
    """k draws with replacement, each item in proportion to its weight."""
    edges = np.minimum(np.cumsum(weights / np.cumsum(weights)[-1]), 1)
    edges[np.flatnonzero(weights)[-1] :] = 1  # rounding must not leave a gap, nor give it to a zero weight
    return np.searchsorted(edges, twister.uniforms(k), side="right")


def permutation_indices(twister: Twister, n: int) -> Indices:
    """``randperm(n)``."""
    uniforms = twister.uniforms(n)
    order = uniforms.argsort()  # vectorised, unlike the stable sort, which only a tie needs
    return order if np.diff(uniforms[order]).all() else uniforms.argsort(kind="stable")


def randperm_indices(twister: Twister, n: int, k: int) -> Indices:
    """``randperm(n, k)``, which is not the head of ``randperm(n)``."""
    if k == 0 or 4 * k < n:
        return _pick_few(twister.uniforms(k), n)
    picks = np.arange(k, dtype=np.int64)
    if k == n:
        swaps = np.append(0.0, twister.uniforms(n - 1))
    else:
        skips, swaps = twister.uniforms(2 * k).reshape(k, 2).T.copy()
        _for_size(_pick_in_order, n)(skips, n, picks)
    _for_size(_shuffle, n)(swaps, picks)
    return picks


def randsample_indices(twister: Twister, n: int, k: int) -> Indices:
    """``randsample(n, k)``, without replacement."""
    if 4 * k > n:
        return permutation_indices(twister, n)[:k]
    held: Indices = np.empty(0, np.int64)
    with drawing:
        while len(held) < k:
            held = np.sort(np.concatenate([held, randi_indices(twister, n, k - len(held))]))
            held = held[np.concatenate([[True], held[1:] != held[:-1]])]  # np.unique hashes, which is slower
        return held[permutation_indices(twister, k)]


def _pick_few(uniforms: Doubles, n: int) -> Indices:
    """Pick from a list whose last item fills each gap. Only the filled gaps are stored."""
    filled: dict[int, int] = {}
    picks = []
    for taken, u in enumerate(uniforms.tolist()):
        position, last = int(u * (n - taken)), n - taken - 1
        picks.append(filled.get(position, position))
        filled[position] = filled.get(last, last)
    return np.array(picks, dtype=np.int64)


def _pick_in_order(uniforms: Doubles, n: int, picks: Indices) -> None:
    """Walk up through the items; each uniform says how many to pass over before the next pick."""
    item = 0
    for taken in range(len(picks)):
        wanted = len(picks) - taken
        chance = wanted / (n - item)
        while uniforms[taken] > chance:
            item += 1
            chance += (1 - chance) * (wanted / (n - item))
        picks[taken] = item
        item += 1


def _shuffle(uniforms: Doubles, picks: Indices) -> None:
    for last in range(len(picks)):
        other = int(uniforms[last] * (last + 1))
        picks[last], picks[other] = picks[other], picks[last]


def _for_size(loop: Callable[..., None], n: int) -> Callable[..., None]:
    return loop if n < _WORTH_COMPILING else _compiled(loop)


@functools.cache
def _compiled(loop: Callable[..., None]) -> Callable[..., None]:
    from matkmeans.conventions.compiling import kernel

    return kernel(loop)
