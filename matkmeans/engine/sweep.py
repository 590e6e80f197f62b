"""The kernels of the nearest-centre search: skip by the bound, then screen, then measure exactly."""

from typing import Any, NamedTuple

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.conventions.compiling import inline, kernel
from matkmeans.engine.lanes import (
    BATCH,
    filled_like,
    if_less,
    lane_count,
    lanes_of,
    new_row_list,
    new_vectors,
)
from matkmeans.engine.screen import UNIT, screened_gap
from matkmeans.engine.terms import Fused, length
from matkmeans.engine.tiles import CENTRES, measure, one_distance, pad, unsigned

_FAR = 1e30  # stands for any greater length, so that a gap fits in single precision


class Ledger(NamedTuple):
    """What the search remembers. A row cannot move while ``slack[row] > drift[its label]``."""

    labels: Integers  # k for a row that has none yet
    slack: Floats
    drift: Floats
    moves: Integers  # (row, former label); a block of rows logs from its own first index on


class Margins(NamedTuple):
    """A computed length is within ``relative * length + absolute`` of the true one."""

    relative: float
    absolute: float
    exact: bool  # the targets are the contract's own, so the exact kernel may settle a near tie
    squared: bool  # the total adds squared lengths


@kernel
def sweep(
    first: int, last: int, term: Any, X: Any, targets: Any, screen: Any, margins: Any, ledger: Any
) -> Any:
    """Give rows first..last their nearest target.

    Returns `first`, the end of the moves logged, the least that they save, the rows that the screen
    passed on, and the rows left in doubt.
    """
    rows, tally = new_row_list(), (first, 0.0)
    labels, slack, drift = ledger.labels, ledger.slack, ledger.drift
    unscreened = doubtful = 0
    for start in range(first, last, BATCH):
        count = 0
        for row in range(unsigned(start), unsigned(start + BATCH if start + BATCH < last else last)):
            rows[count] = row
            count += not slack[row] > drift[unsigned(labels[row])]  # no branch to mispredict
        if screen is not None:
            count, tally = _decide(term, X, rows, count, screen.weights, screen, margins, ledger, tally)
            unscreened += count
        count, tally = _decide(term, X, rows, count, targets, None, margins, ledger, tally)
        doubtful += count
    return first, tally[0], tally[1], unscreened, doubtful


@inline
def _decide(
    term: Any, X: Any, rows: Any, count: int, table: Any, screen: Any, margins: Any, ledger: Any, tally: Any
) -> Any:
    """Label the listed rows whose nearest target is certain. The others stay listed; returns how many."""
    labels, slack, drift, moves = ledger
    scores, (logged, saving), left, at = new_vectors(table), tally, 0, 0
    lanes, clusters = lane_count(scores), len(table)
    gaps, winners, savings, nearest = (
        lanes_of(scores, 0),
        lanes_of(scores, 1),
        lanes_of(scores, 2),
        lanes_of(scores, 3),
    )
    pad(rows, count)
    while at < count:
        best = second = squares = filled_like(scores[0], np.inf)
        winner = label = filled_like(best, 0.0)
        for centre in range(0, clusters, CENTRES):
            if screen is None:
                measured, squares = measure(term, X, rows, at, None, table, centre, scores)
            else:
                measured, squares = measure(Fused(), X, rows, at, screen.origin, table, centre, scores)
            for c in range(measured):  # every test is false for NaN, so a dropped centre never counts
                score = scores[c]
                if screen is not None:
                    score = score + screen.bias[unsigned(centre + c)]
                loser = if_less(score, best, best, score)
                second, winner = if_less(loser, second, loser, second), if_less(score, best, label, winner)
                best, label = if_less(score, best, score, best), label + 1.0
        if screen is None:
            near, far = length(term, best), length(term, second)
            far = if_less(far, _FAR, far, _FAR)
            gap, both = far - near, far + near
        else:
            gap, near, both = screened_gap(screen, best, second, squares)
        gap = gap - both * margins.relative - 2 * margins.absolute
        scores[0], scores[1], scores[2], scores[3] = gap, winner, gap * both if margins.squared else gap, best

        for lane in range(lanes if at + lanes < count else count - at):
            row = rows[at + lane]
            old, new, certain = labels[row], np.int32(winners[lane]), gaps[lane] > 0
            if not certain:
                if screen is None and margins.exact:
                    # A tied row stays where it is.
                    if (
                        new != old
                        and old < clusters
                        and not nearest[lane] < one_distance(term, X, row, table, old)
                    ):
                        new = old
                else:
                    rows[left] = row
                    left += 1
                    continue
            if new != old:
                labels[row] = new
                if old < clusters:
                    moves[unsigned(logged), 0], moves[unsigned(logged), 1] = row, old
                    logged += 1
                    saving += savings[lane] if certain else 0.0
            slack[row] = (np.float32(gaps[lane]) + drift[unsigned(new)]) * np.float32(1 - 4 * UNIT)
        at += lanes
    return left, (logged, saving)


@kernel
def add_drift(term: Any, before: Any, after: Any, margins: Any, drift: Any) -> None:
    """Add to each cluster's drift its own target's step and the longest step of another."""
    longest = runner_up = 0.0
    leader = 0
    for c in range(len(after)):
        step = length(term, one_distance(term, before, c, after, c)) * (1 + 2 * margins.relative)
        if not step >= 0:  # a target that vanishes draws no row; one that appears may draw any
            step = np.inf if after[c, 0] == after[c, 0] else 0.0
        if step > longest:
            longest, runner_up, leader = step, longest, c
        elif step > runner_up:
            runner_up = step
        drift[c] = (drift[c] + step) * (1 + 2 * UNIT)
    for c in range(len(after)):
        drift[c] = (drift[c] + (runner_up if c == leader else longest) + 4 * margins.absolute) * (
            1 + 2 * UNIT
        )
